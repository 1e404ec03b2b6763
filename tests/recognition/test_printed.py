import numpy as np
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import ImageDraw, ImageFont

from inkscore.segmentation.page import segment_page
from inkscore.v1.page_pb2 import FLAG_PRINTED_TEXT

PRINTED = ["Explain what happens to the water in the dish", "when it is left outside in the sun all day"]
PLAIN = Style(rules=None)


def form(written, style=PLAIN, *, top=30, size=32):
    page = draw_page(written, style)
    for n, line in enumerate(PRINTED):
        ImageDraw.Draw(page).text((150, top + 1.3 * size * n), line, "black", ImageFont.load_default(size))
    return page


@pytest.mark.parametrize(("font", "turns"), list(zip(FONTS, range(4), strict=True)))
def test_print_is_left_out_of_the_answer_and_kept_on_record(transcribe, font, turns):
    read = transcribe(form("\nit turns into a gas", Style(font)).rotate(90 * turns, expand=True))
    assert [line.text.lower() for line in read.lines] == ["it turns into a gas"]
    assert [line.literal for line in read.printed] == PRINTED
    assert list(read.flags) == [FLAG_PRINTED_TEXT]


def test_an_answer_written_at_the_end_of_a_printed_line_is_kept(transcribe):
    page = form("")
    end = 150 + int(ImageFont.load_default(32).getlength(PRINTED[1]))
    page.paste(draw_page("6", PLAIN).crop((150, 100, 220, 160)), (end + 10, 58))
    assert [line.text for line in transcribe(page).lines] == ["6"]


def test_print_alone_is_read_and_flagged_since_it_may_be_typed(transcribe):
    read = transcribe(form(""))
    assert [line.text for line in read.lines] == PRINTED
    assert list(read.flags) == [FLAG_PRINTED_TEXT]


@pytest.mark.parametrize("size", [20, 24, 44])
def test_print_of_any_size_is_found_whole(size):
    page = segment_page(np.array(form("\nit turns into a gas", size=size).convert("L")))
    assert (len(page.printed), len(page.lines)) == (2, 1)


@pytest.mark.parametrize("font", FONTS)
def test_the_neatest_writing_is_not_print(font):
    neat = "THE MOUTH OF THE TOOTH\nminimum illumination on the hill\n1001 1100 1010 8008\nno one owns a moon"
    for seed in range(3):
        page = segment_page(np.array(draw_page(neat, Style(font), seed).convert("L")))
        assert (len(page.lines), len(page.printed), list(page.flags)) == (4, 0, [])
