import pytest
from handwriting import FONTS, Style, draw_page
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from inkscore.scoring.verdict import FLAG_REASONS
from inkscore.v1.page_pb2 import FLAG_BLURRED, FLAG_CLIPPED, FLAG_NOT_PROSE, Flag

LINES = ["the water gets warm in the sun", "and then it turns into a gas", "which rises into the clouds"]
TEXT = "\n".join(LINES)
PAGE = Style(size=(1650, 1100))


def test_every_flag_has_a_reason():
    assert set(FLAG_REASONS) == set(Flag.values()) - {0}
    assert all("again" in FLAG_REASONS[flag] for flag in (FLAG_BLURRED, FLAG_CLIPPED))


@pytest.mark.parametrize(("radius", "is_blurred"), [(1, False), (2.8, True)])
def test_a_blurred_page_asks_for_a_retake(transcribe, radius, is_blurred):
    page = draw_page(TEXT, Style("caveat")).filter(ImageFilter.GaussianBlur(radius))
    assert (FLAG_BLURRED in transcribe(page).flags) == is_blurred


@pytest.mark.parametrize(
    "box", [(0, 0, 620, 1100), (200, 0, 1650, 1100), (0, 138, 1650, 1100), (0, 0, 1650, 268)]
)
def test_a_clipped_page_asks_for_a_retake(transcribe, box):
    assert FLAG_CLIPPED in transcribe(draw_page(TEXT, PAGE).crop(box)).flags


def sun(pen):
    pen.ellipse((500, 500, 800, 800), outline=PAGE.ink, width=3)


def triangle(pen):
    pen.line([(400, 850), (900, 850), (650, 480), (400, 850)], PAGE.ink, 3)


def square(pen):
    pen.rectangle((400, 500, 800, 880), outline=PAGE.ink, width=3)


def table(pen):
    for left in range(200, 1400, 400):
        for top in range(440, 860, 140):
            pen.rectangle((left, top, left + 402, top + 142), outline=PAGE.ink, width=3)


@pytest.mark.parametrize("figure", [sun, triangle, square, table])
@pytest.mark.parametrize("lines", [[], LINES])
def test_a_figure_is_flagged_and_gives_no_words(transcribe, figure, lines):
    page = draw_page("\n".join(lines), PAGE)
    figure(ImageDraw.Draw(page))
    read = transcribe(page)
    assert [line.text for line in read.lines] == lines
    assert FLAG_NOT_PROSE in read.flags


@pytest.mark.parametrize("lines", [[], LINES])
def test_a_box_to_write_in_is_no_figure(transcribe, lines):
    page = draw_page("\n".join(lines), Style(rules=None, size=PAGE.size))
    ImageDraw.Draw(page).rectangle((100, 70, 1550, 600), outline="black", width=2)
    read = transcribe(page)
    assert ([line.text for line in read.lines], list(read.flags)) == (lines, [])


@pytest.mark.parametrize(
    ("text", "is_formula"), [("3 + 4 = 7", True), ("y = 2x + 1", True), ("mass = 15 g", False)]
)
def test_a_sum_is_flagged(transcribe, text, is_formula):
    assert (FLAG_NOT_PROSE in transcribe(draw_page(text, Style())).flags) == is_formula


@pytest.mark.parametrize("font", FONTS)
def test_a_fraction_is_flagged(transcribe, font):
    page = draw_page("3\n4", Style(font, rules=None))
    ImageDraw.Draw(page).line([(148, 164), (192, 164)], PAGE.ink, 3)
    assert FLAG_NOT_PROSE in transcribe(page).flags


def test_noughts_in_the_margin_are_not_silently_taken_for_holes(transcribe):
    page = draw_page("", Style(rules=None, size=(1650, 1200)))
    for top in (200, 700):
        ImageDraw.Draw(page).ellipse([60, top, 96, top + 36], outline=Style().ink, width=3)
    read = transcribe(page)
    assert read.lines or read.flags


@pytest.mark.parametrize("shade", [150, 170, 205])
def test_a_soft_or_pale_one_is_never_silently_lost(transcribe, shade):
    page = draw_page("it weighs      25 grams", Style(rules=None))
    stroke = Image.new("RGB", page.size, "white")
    ImageDraw.Draw(stroke).line([(760, 105), (760, 152)], (shade,) * 3, 9)
    read = transcribe(ImageChops.multiply(page, stroke.filter(ImageFilter.GaussianBlur(2.5))))
    assert read.flags or len(read.lines[0].words) == 5
