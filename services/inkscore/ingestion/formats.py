"""Opens a scan and gives its pages one at a time, upright as a viewer shows them."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pi_heif
import pypdfium2
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from inkscore.errors import UnreadableError
from inkscore.files import MAX_SCAN, opened
from inkscore.ingestion.transparency import on_white

MAX_PAGES = 2_000  # in one file
MAX_PIXELS = 120_000_000  # on one page: more than A3 at 600 dpi, or a 108-megapixel photo
MAX_SIDE = 30_000  # pixels
PDF_PAGES_HELD = 10  # pdfium keeps each page's pictures until the document is closed
PDF_DPI = 200
PDF_SIDES = (1_700, 3_500)  # pixels on the longer side: phone apps give their pages any size
JPEG_QUALITY = 95  # as pages are stored: high enough to keep the edges of thin strokes
FORMATS = ("PNG", "JPEG", "TIFF", "HEIF")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
TIFF_SUBFILE_TYPE, TIFF_THUMBNAIL = 254, 1

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # checked here for every frame, with a plainer message
warnings.filterwarnings("ignore", module=r"PIL\.")  # about damaged metadata; damaged pixels raise


def read_pages(source: Path | BinaryIO) -> Iterator[bytes | UnreadableError]:
    """Each page as a JPEG, or why that page is lost. Raises if the file does not open at all.

    The content decides the type, not the name.
    """
    # Given a name and not a file, Pillow maps an uncompressed TIFF and scrambles it if it is turned.
    with opened(source, MAX_SCAN) as file:
        if not (head := file.read(1024)):
            raise UnreadableError("the file is empty")
        is_image = head.startswith(SIGNATURES) or head[4:8] == b"ftyp"
        yield from _pdf_pages(file) if b"%PDF-" in head and not is_image else _frames(file, is_image)


def is_whole(path: Path) -> bool:
    """Whether its writer has finished. pdfium mends a PDF that is cut short, so the end is checked too."""
    try:
        with path.open("rb") as file:
            is_pdf = b"%PDF-" in file.read(1024)
            file.seek(max(file.seek(0, io.SEEK_END) - 1024, 0))
            if is_pdf and b"%%EOF" not in file.read():
                return False
        return not any(isinstance(page, UnreadableError) for page in read_pages(path))
    except (OSError, UnreadableError):
        return False


def _pdf_pages(file: BinaryIO) -> Iterator[bytes | UnreadableError]:
    with _pdf(file) as document:
        _check_length(length := len(document))
    for first in range(0, length, PDF_PAGES_HELD):
        with _pdf(file) as document:
            document.init_forms()  # or writing in form fields would not be drawn
            for index in range(first, min(first + PDF_PAGES_HELD, length)):
                yield _pdf_page(document, index)


def _pdf(file: BinaryIO) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadableError("the PDF is encrypted; save a copy with no password") from None
        raise UnreadableError("the PDF is corrupt, cut short or has no pages") from None


def _pdf_page(document: pypdfium2.PdfDocument, index: int) -> bytes | UnreadableError:
    try:
        with closing(document[index]) as page:
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                if too_large := _too_large(*picture.get_px_size()):
                    return too_large
            longer = max(page.get_size())
            return _as_jpeg(page.render(float(np.clip(longer * PDF_DPI / 72, *PDF_SIDES)) / longer).to_pil())
    except (pypdfium2.PdfiumError, ValueError):
        return UnreadableError("the page is corrupt")


def _frames(file: BinaryIO, is_image: bool) -> Iterator[bytes | UnreadableError]:
    # Decoders raise errors of many types on damaged input, and each one means the same here.
    try:
        image = Image.open(file, formats=FORMATS)
    except Exception as error:
        if isinstance(error, UnidentifiedImageError) and not is_image:
            raise UnreadableError("unsupported type; use PDF, TIFF, PNG, JPEG or HEIC") from None
        raise UnreadableError("the image is corrupt or cut short") from None
    with image:
        if image.format in ("TIFF", "HEIF"):
            _check_length(_frames_in(file))
        # The extra frames of a phone's JPEG are depth and gain maps, not pages.
        for index in count() if image.format in ("TIFF", "HEIF") else [0]:
            try:
                if image.format in ("TIFF", "HEIF"):
                    image.seek(index)
            except EOFError:
                return
            except Exception:
                yield UnreadableError("the file is corrupt or cut short from this page on")
                return
            if not _is_thumbnail(image):
                yield _frame(image)


def _frames_in(file: BinaryIO) -> int:
    """As far as they can be counted, and no further than one past the limit."""
    frames = 1
    with suppress(Exception), Image.open(file, formats=FORMATS) as image:
        while frames <= MAX_PAGES:
            image.seek(frames)
            frames += 1
    return frames


def _too_large(width: int, height: int) -> UnreadableError | None:
    if width * height <= MAX_PIXELS and max(width, height) <= MAX_SIDE:
        return None
    limit = f"{MAX_PIXELS // 10**6} megapixels, and {MAX_SIDE:,} pixels a side"
    return UnreadableError(
        f"the image is {width} x {height} pixels; the most is {limit}, so scan it at 300 dpi"
    )


def _check_length(pages: int) -> None:
    if pages > MAX_PAGES:
        raise UnreadableError(f"it has more than {MAX_PAGES:,} pages; split it")


def _is_thumbnail(image: Image.Image) -> bool:
    if not isinstance(image, TiffImagePlugin.TiffImageFile) or image.tell() == 0:
        return False
    return bool(image.tag_v2.get(TIFF_SUBFILE_TYPE, 0) & TIFF_THUMBNAIL)


def _frame(image: Image.Image) -> bytes | UnreadableError:
    if too_large := _too_large(*image.size):
        return too_large
    try:
        return _as_jpeg(_in_eight_bits(ImageOps.exif_transpose(image)))
    except Exception:
        return UnreadableError("the image is corrupt or cut short")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """The image in 8-bit grey or colour, with white paper behind anything transparent."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion would clip these, not scale them
        deep = np.asarray(image, np.float32)
        return Image.fromarray((deep * (255 / max(deep.max(), 1e-6))).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        return on_white(image)
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _as_jpeg(image: Image.Image) -> bytes:
    """With no metadata: a photo's place and time are left behind."""
    image.info.clear()
    image.save(stored := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return stored.getvalue()
