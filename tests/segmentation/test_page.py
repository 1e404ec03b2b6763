from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest
from handwriting import FIRST_RULE, MARGIN, RULE_SPACING, Style, draw_page

from inkscore.segmentation.light import even_out
from inkscore.segmentation.page import segment_line, segment_page
from inkscore.segmentation.rules import remove_rules
from inkscore.v1.page_pb2 import FLAG_CROSSED_OUT, FLAG_FAINT_INK, FLAG_POOR_IMAGE

TEXT = "the quick brown fox jumps over\na lazy dog by the gate\nand hops happily away again\nto play"
PAGE = Style(size=(1650, 1100))
BLACK = (20, 20, 20)


def grey(text, style=PAGE):
    return np.array(draw_page(text, style).convert("L"))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rules": None},
        {"rules": BLACK, "ink": BLACK},
        {"skew": 7},
        {"skew": -5, "font": "indie"},
        {"paper": (215, 190, 120), "shadow": 0.55},
        {"ink": (170, 170, 170)},
    ],
)
def test_lines_and_words_are_found_in_order(changes):
    page = segment_page(grey(TEXT, replace(PAGE, **changes)))
    assert [len(line.words) for line in page.lines] == [6, 6, 5, 2]
    assert not page.flags
    starts = [line.words[0].box.y for line in page.lines]
    assert starts == sorted(starts)


def test_boxes_are_in_the_pixels_of_the_original_image():
    image = cv2.resize(grey(TEXT, replace(PAGE, rules=None, skew=4)), None, fx=2, fy=2)
    outside = image < 128
    for line in segment_page(image).lines:
        for box in (word.box for word in line.words):
            assert outside[box.y : box.y + box.height, box.x : box.x + box.width].any()
            outside[box.y - 2 : box.y + box.height + 2, box.x - 2 : box.x + box.width + 2] = False
    assert not outside.any()


def test_lines_that_touch_are_parted():
    image = grey(TEXT, replace(PAGE, rules=None))
    cv2.line(image, (330, FIRST_RULE - 15), (335, FIRST_RULE + RULE_SPACING - 10), 30, 3)
    lines = segment_page(image).lines
    assert len(lines) == 4
    assert all(line.box.height < 1.3 * RULE_SPACING for line in lines)


def test_lines_with_their_own_slants_stay_whole():
    rising = grey(TEXT.split("\n")[0], replace(PAGE, rules=None, skew=4))
    falling = grey("\n\n\n\n" + TEXT.split("\n")[2], replace(PAGE, rules=None, skew=-4))
    assert [len(line.words) for line in segment_page(np.minimum(rising, falling)).lines] == [6, 5]


def test_rules_go_and_the_strokes_that_cross_them_stay_whole():
    style = replace(PAGE, ink=BLACK, rules=BLACK)
    writing = even_out(grey("gypsy jog quay", replace(style, rules=None))).darkness > 0.4
    cleaned = remove_rules(even_out(grey("gypsy jog quay", style)).darkness) > 0.4
    assert (cleaned & writing).sum() > 0.97 * writing.sum()
    assert not (cleaned & ~cv2.dilate(writing.view(np.uint8), np.ones((15, 15))).view(bool)).any()
    assert (
        cv2.connectedComponents(cleaned.view(np.uint8))[0]
        <= cv2.connectedComponents(writing.view(np.uint8))[0]
    )


def test_small_joined_up_writing_is_not_a_rule():
    darkness = np.zeros((1500, 2000), np.float32)
    xs = np.arange(200, 1800)
    ys = 500 + 4 * np.sin(xs / 5 + 2 * np.sin(xs / 17))
    cv2.polylines(darkness, [np.stack([xs, ys], axis=1).astype(np.int32)], False, 0.8, 3)
    assert remove_rules(darkness).sum() == darkness.sum()


def squared(image):
    image[20::40], image[:, 20::40] = 130, 130


def dotted(image):
    for y in range(100, 1000, 60):
        for x in range(100, 1500, 8):
            image[y : y + 2, x : x + 2] = 40


def punched(image):
    for y in (310, 820):
        cv2.circle(image, (60, y), 12, 10, -1)


def dusty(image):
    for x, y in np.random.default_rng(0).integers(50, 1000, (30, 2)):
        image[y : y + 2, x : x + 2] = 60


def edged(image):
    image[:, :8], image[-5:, 300:420] = 20, 40


def double_margin(gap):
    def draw(image):
        image[:, MARGIN + gap : MARGIN + gap + 2] = image[:, MARGIN : MARGIN + 2]

    return draw


@pytest.mark.parametrize(
    ("flaw", "rules"),
    [
        (squared, None),
        (dotted, None),
        *product([punched, dusty, *map(double_margin, (4, 5, 6, 8))], [PAGE.rules, BLACK]),
        (double_margin(12), PAGE.rules),
    ],
)
@pytest.mark.parametrize("skew", [0, 0.3, 2])
def test_a_page_with_no_writing_is_blank(flaw, rules, skew):
    image = grey("", replace(PAGE, rules=rules, shadow=0.2))
    flaw(image)
    turn = cv2.getRotationMatrix2D((800, 500), skew, 1)
    image = cv2.warpAffine(image, turn, PAGE.size, borderMode=cv2.BORDER_REPLICATE)
    edged(image)
    page = segment_page(image)
    assert (list(page.lines), list(page.flags)) == ([], [])


@pytest.mark.parametrize(
    ("start", "end", "flags"),
    [
        ((150, 140), (800, 134), [FLAG_CROSSED_OUT]),
        ((340, 139), (480, 136), [FLAG_CROSSED_OUT]),
        ((150, 155), (480, 156), []),
    ],
)
def test_a_strike_is_flagged_and_an_underline_is_not(start, end, flags):
    image = grey(TEXT)
    cv2.line(image, start, end, 45, 2)
    assert list(segment_page(image).flags) == flags


def test_a_scribble_is_flagged():
    image = np.full((900, 1600), 250, np.uint8)
    for y in (200, 320, 440):
        for x in range(200, 1400, 55):
            cv2.ellipse(image, (x, y), (18, 24), 0, 0, 360, 40, 2)
    assert not segment_page(image).flags
    cv2.polylines(
        image, [np.random.default_rng(0).integers((600, 300), (670, 340), (60, 2), np.int32)], False, 40, 2
    )
    assert list(segment_page(image).flags) == [FLAG_CROSSED_OUT]


def test_one_digit_is_not_a_blank():
    assert len(segment_page(grey("1")).lines) == 1


def test_marks_too_faint_to_read_are_neither_read_nor_called_blank():
    page = segment_page(grey(TEXT, replace(PAGE, ink=(212, 212, 208)))[:, ::-1].copy())
    assert (list(page.lines), list(page.flags)) == ([], [FLAG_FAINT_INK])


@pytest.mark.parametrize("text", ["=", "-"])
def test_a_lone_sign_is_not_a_blank(text):
    page = segment_page(grey(text))
    assert page.lines or page.flags


def test_a_single_line_is_blank_on_the_same_terms_as_a_page():
    image = np.full((60, 900), 250, np.uint8)
    assert not segment_line(image).flags
    image[30:32, 100:120] = 30
    assert segment_line(image).flags
    assert FLAG_POOR_IMAGE in segment_line(np.full((60, 900), 8, np.uint8)).flags


def test_very_pale_pencil_is_not_a_blank():
    assert segment_page(grey(TEXT, replace(PAGE, ink=(230, 230, 226)))).flags


def test_a_marker_pen_is_not_a_blank():
    image = grey("")
    cv2.line(image, (600, 300), (640, 800), 20, 60)
    assert segment_page(image).flags


@pytest.mark.parametrize("shade", [185, 195, 205, 215])
def test_a_paler_sentence_after_a_long_dark_one_is_read_or_flagged(shade):
    pencil = grey("\n" * 8 + "She is brave", replace(PAGE, ink=(shade,) * 3, rules=None))
    page = segment_page(np.minimum(grey(f"{TEXT}\n{TEXT}"), pencil))
    assert FLAG_FAINT_INK in page.flags or [len(line.words) for line in page.lines[8:]] == [3]


@pytest.mark.parametrize("shrink", [3, 4])
def test_a_low_resolution_page_keeps_its_lines(shrink):
    small = cv2.resize(grey(TEXT), None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    assert len(segment_page(small).lines) == 4


def test_a_black_image_is_not_a_blank():
    assert list(segment_page(np.full((800, 600), 8, np.uint8)).flags) == [FLAG_POOR_IMAGE]


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (30, 30)])
def test_an_image_of_any_shape_is_handled(shape):
    assert not segment_page(np.full(shape, 255, np.uint8)).lines


def test_round_letters_in_the_margin_are_not_punched_holes():
    image = np.full((1100, 1650), 250, np.uint8)
    for x, y in product(range(40, 400, 45), (200, 500, 800)):
        cv2.circle(image, (x, y), 16, 40, 2)
    assert [line.box.x < 30 for line in segment_page(image).lines] == [True] * 3
