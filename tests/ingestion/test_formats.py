import io
from pathlib import Path

import numpy as np
import pytest
from exercise_book import Pen
from handwriting import Style, draw_page
from PIL import Image, ImageDraw
from pypdf import PdfWriter
from pypdf.annotations import Rectangle

from inkscore.cli.reading import read_scans
from inkscore.errors import UnreadableError
from inkscore.ingestion.formats import read_pages
from inkscore.segmentation.page import segment_page
from inkscore.v1.page_pb2 import Context

TEXTS = ["the ice melts", "the water boils"]


def marked(shade=0):
    """A wide white page with a dark top left quarter."""
    image = Image.new("L", (200, 100), 255)
    image.paste(shade, (0, 0, 100, 50))
    return image


def quarters(stored):
    """The shade of each quarter: top left, top right, bottom left, bottom right."""
    return (
        np.array(Image.open(io.BytesIO(stored)).convert("L").resize((2, 2), Image.Resampling.NEAREST))
        .ravel()
        .tolist()
    )


def like(*shades):
    return pytest.approx(list(shades), abs=6)


@pytest.mark.parametrize("suffix", [".pdf", ".tif"])
def test_every_page_of_a_file_is_read(tmp_path, suffix):
    marked().save(path := tmp_path / f"a{suffix}", save_all=True, append_images=[marked(80), marked(160)])
    assert [quarters(page)[0] for page in read_pages(path)] == pytest.approx([0, 80, 160], abs=6)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "CMYK", "I;16", "F"])
def test_every_pixel_mode_is_read(tmp_path, mode):
    image = marked(0 if mode == "1" else 51)
    image = Image.fromarray(np.array(image, np.uint16) * 257) if mode == "I;16" else image.convert(mode)
    image.save(tmp_path / "a.tif")
    assert quarters(*read_pages(tmp_path / "a.tif")) == like(0 if mode == "1" else 51, 255, 255, 255)


def test_transparent_paper_is_white(tmp_path):
    image = Image.new("RGBA", (200, 100), (0, 0, 0, 0))
    image.paste((0, 0, 0, 255), (0, 0, 100, 50))
    image.save(tmp_path / "a.png")
    assert quarters(*read_pages(tmp_path / "a.png")) == like(0, 255, 255, 255)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "PNG"])
def test_a_photo_is_turned_upright_once_whatever_its_name(tmp_path, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    marked().rotate(90, expand=True).save(tmp_path / "a.HEIC", kind, exif=exif)
    (page,) = read_pages(tmp_path / "a.HEIC")
    assert quarters(page) == like(0, 255, 255, 255)
    assert not Image.open(io.BytesIO(page)).getexif()


def test_heic_is_read_and_turned_upright():
    # `marked()`, stored on its side with a rotation to undo that.
    assert quarters(*read_pages(Path(__file__).with_name("sideways.heic"))) == like(0, 255, 255, 255)


def test_a_phones_extra_jpeg_frames_are_not_pages(tmp_path):
    marked().save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[marked(99)])
    assert len(list(read_pages(tmp_path / "a.jpg"))) == 1


def test_a_pdf_is_drawn_as_a_viewer_shows_it(tmp_path):
    marked().save(path := tmp_path / "a.pdf")
    writer = PdfWriter(clone_from=path)
    writer.add_annotation(0, Rectangle((100, 50, 200, 100), interior_color="000000"))
    writer.pages[0].rotate(180)
    writer.write(path)
    assert quarters(*read_pages(path)) == like(255, 255, 0, 0)


def test_an_encrypted_pdf_says_so(tmp_path):
    marked().save(path := tmp_path / "a.pdf")
    writer = PdfWriter(clone_from=path)
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(path)
    with pytest.raises(UnreadableError, match="encrypted"):
        list(read_pages(path))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"PK\3\4 a document", "unsupported"),
        (b"%PDF-1.4 junk", "corrupt"),
        (b"\x89PNG", "corrupt"),
    ],
)
def test_a_bad_file_gives_its_reason(tmp_path, content, reason):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(UnreadableError, match=reason):
        list(read_pages(tmp_path / "a.png"))


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_cut_short_loses_no_page_silently(tmp_path, compression):
    path = tmp_path / "a.tif"
    marked().save(path, save_all=True, append_images=[marked(), marked()], compression=compression)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    first, *rest = read_pages(path)
    assert quarters(first) == like(0, 255, 255, 255)
    assert "cut short" in str(rest[-1])


def writing(ink):
    image = Image.new("RGBA", (900, 400), (0, 0, 0, 0))
    ImageDraw.Draw(image).text((100, 150), "the ice melts", ink, Pen().face())
    return image


def shades(image, folder):
    image.save(folder / "a.png")
    return np.array(Image.open(io.BytesIO(*read_pages(folder / "a.png"))).convert("L"))


@pytest.mark.parametrize("ink", ["white", "yellow", "#ddd", "navy"])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_ink_of_any_shade_shows_on_transparent_paper(tmp_path, ink, mode):
    page = segment_page(shades(writing(ink).convert(mode), tmp_path))
    assert [len(line.words) for line in page.lines] == [3]


def test_light_and_dark_ink_both_show_and_opaque_paper_stays_white(tmp_path):
    image = writing("white")
    image.paste("white", (100, 250, 800, 380))
    ImageDraw.Draw(image).text((120, 280), "in the sun", "black", Pen().face())
    grey = shades(image, tmp_path)
    assert len(segment_page(grey).lines) == 2
    assert np.median(grey[250:380, 100:800]) == 255


def test_writing_in_a_pdfs_ink_annotation_is_drawn(tmp_path):
    Image.new("L", (200, 100), 255).save(path := tmp_path / "a.pdf")
    writer, stroke = PdfWriter(clone_from=path), [[20, 75, 80, 75]]
    ink = {
        "/Subtype": "/Ink",
        "/Rect": [0, 50, 100, 100],
        "/InkList": stroke,
        "/C": [0, 0, 0],
        "/BS": {"/W": 9},
    }
    writer.add_annotation(0, ink)
    writer.write(path)
    assert quarters(*read_pages(path)) == like(0, 255, 255, 255)


def test_a_long_pdf_gives_every_page_in_order(tmp_path):
    greys = list(range(0, 250, 20))
    marked().save(path := tmp_path / "a.pdf", append_images=[marked(grey) for grey in greys[1:]])
    assert [quarters(page)[0] for page in read_pages(path)] == like(*greys)


def test_a_fax_of_several_pages_is_read(readers, tmp_path):
    first, second = (
        draw_page(text, Style()).convert("L").point(lambda v: 255 * (v > 140), "1") for text in TEXTS
    )
    first.save(path := tmp_path / "a.tif", append_images=[second], compression="group4")
    read = read_scans([path], readers, "fast", Context())
    assert [page.transcript.lines[0].text for page in read] == TEXTS


def test_a_photo_that_is_sent_is_turned_as_one_on_disk_is():
    exif = Image.Exif()
    exif[0x0112] = 3
    marked().rotate(180).save(sent := io.BytesIO(), "JPEG", exif=exif)
    assert quarters(*read_pages(sent)) == like(0, 255, 255, 255)
