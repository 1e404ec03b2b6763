import numpy as np
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import ImageDraw

from inkscore.segmentation.page import segment_page
from inkscore.v1.page_pb2 import FLAG_CROSSED_OUT

TEXT = "the water becomes warmer colder in the shade\nand then it turns into ice"
KEPT = ["the water becomes colder in the shade", "and then it turns into ice"]


def marked(style, first, last, rise):
    """With a stroke along some words of the first line, `rise` pixels above the rule."""
    page = draw_page(TEXT, style)
    words = segment_page(np.array(page.convert("L"))).lines[0].words
    start, end = words[first].box.x - 4, words[last].box.x + words[last].box.width + 4
    ImageDraw.Draw(page).line([(start, 149 - rise), (end, 147 - rise)], style.ink, 3)
    return page


@pytest.mark.parametrize(("font", "turns"), list(zip(FONTS, range(4), strict=True)))
def test_a_struck_word_is_left_out_of_the_text_and_kept_in_the_literal_reading(transcribe, font, turns):
    read = transcribe(marked(Style(font), 3, 3, 10).rotate(90 * turns, expand=True))
    assert [line.text.lower() for line in read.lines] == KEPT
    assert (len(read.lines[0].crossed_out), len(read.lines[0].literal.split())) == (1, 8)
    assert FLAG_CROSSED_OUT in read.flags


def test_a_struck_line_stays_on_record(transcribe):
    read = transcribe(marked(Style(), 0, -1, 10))
    assert [line.text for line in read.lines] == ["", KEPT[1]]
    assert "warmer" in read.lines[0].literal
    assert FLAG_CROSSED_OUT in read.flags


@pytest.mark.parametrize("font", FONTS)
def test_an_underlined_word_is_kept(transcribe, font):
    read = transcribe(marked(Style(font), 3, 3, -4))
    assert "\n".join(line.text.lower() for line in read.lines) == TEXT
    assert not read.flags


def test_a_scribble_takes_neither_neighbour_with_it(transcribe):
    page = draw_page(TEXT, Style())
    box = segment_page(np.array(page.convert("L"))).lines[0].words[3].box
    points = np.random.default_rng(0).integers((box.x, 120), (box.x + box.width, 152), (25, 2))
    ImageDraw.Draw(page).line([tuple(point) for point in points], Style().ink, 2)
    read = transcribe(page)
    assert [line.text for line in read.lines] == KEPT
    assert read.lines[0].crossed_out


def test_black_squared_paper_strikes_nothing_out():
    image = np.array(draw_page(TEXT, Style(rules=None, ink=(20, 20, 20))).convert("L"))
    for offset in (0, 1):
        image[18 + offset :: 40], image[:, 18 + offset :: 40] = 30, 30
    assert not any(line.crossed_out for line in segment_page(image).lines)
