from importlib.resources import files

import numpy as np
import pytest
from handwriting import FIRST_RULE, FONTS, RULE_SPACING, Style, draw_page
from PIL import ImageDraw, ImageFont

from inkscore.segmentation.page import segment_page
from inkscore.v1.page_pb2 import FLAG_INSERTED_WORDS

LINES = ["the sun shines on the water", "the ice does melt in the shade", "and it stays cold all day"]


def with_insertion(font, scale, rise, *, caret=True):
    """Returns the page, and the middle of the word's foot."""
    style = Style(font)
    page = draw_page("\n".join(LINES), style)
    before, after = segment_page(np.array(page.convert("L"))).lines[1].words[2:4]
    x, y = (before.box.x + before.box.width + after.box.x) // 2, FIRST_RULE + RULE_SPACING
    package, file, size = FONTS[font]
    small = ImageFont.truetype(str(files(package) / "files" / file), int(scale * size))
    pen = ImageDraw.Draw(page)
    pen.text((x, y - rise), "not", style.ink, small, anchor="ms")
    if caret:
        pen.line([(x - 8, y + 12), (x, y - 6), (x + 8, y + 12)], style.ink, 2)
    return page, (x, y - rise)


@pytest.mark.parametrize(("scale", "rise"), [(0.65, 30), (0.8, 36)])
@pytest.mark.parametrize("font", FONTS)
def test_a_word_above_a_caret_is_read_in_its_place(transcribe, font, scale, rise):
    page, (x, y) = with_insertion(font, scale, rise)
    read = transcribe(page)
    assert [line.text for line in read.lines] == [LINES[0], "the ice does not melt in the shade", LINES[2]]
    assert FLAG_INSERTED_WORDS in read.flags
    box = read.lines[1].words[3].box
    assert box.x < x < box.x + box.width
    assert box.y < y - 5 < box.y + box.height


@pytest.mark.parametrize("turns", range(4))
def test_it_needs_no_caret_and_the_page_may_be_turned(transcribe, turns):
    page, _ = with_insertion("kalam", 0.7, 32, caret=False)
    assert (
        transcribe(page.rotate(90 * turns, expand=True)).lines[1].text == "the ice does not melt in the shade"
    )


@pytest.mark.parametrize("font", FONTS)
def test_short_lines_and_quotes_are_no_insertions(font):
    text = f'{LINES[0]}\nnot\nshe said "it is hot" to Tim\'s sister\n{LINES[2]}\nlong'
    page = segment_page(np.array(draw_page(text, Style(font)).convert("L")))
    assert (len(page.lines), list(page.flags)) == (5, [])
