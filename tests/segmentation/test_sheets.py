from copy import deepcopy
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from handwriting import Style, draw_page
from paper import CLEAN, Faults, Hand, photocopy, printed, scanned
from PIL import Image, ImageChops, ImageDraw, ImageOps

from inkscore.assessment.model import Assessment, Item
from inkscore.images import decode_grey
from inkscore.segmentation.known_rules import KnownRule, erase_known_rules
from inkscore.segmentation.sheets import Sheets
from inkscore.sheets import geometry
from inkscore.sheets.booklets import Addressee, booklet_of, new_key
from inkscore.v1 import page_pb2 as pb

ITEMS = {name: Item(name, "Why did she climb?", 0, 1, answer_lines=4) for name in ("q1", "q2", "q3")}
QUIZ = Assessment("quiz", ITEMS, sheet_keys=(new_key(),))
ANN = Addressee("007", "Ann Lee")
TEXT = "she went up the stairs\nto guide the boats home"


@cache
def _blank(named):
    return printed(QUIZ, [ANN] if named else [])[0]


def sheet(named=True):
    """With the first and the last item answered."""
    page = deepcopy(_blank(named))
    page.write("q1", TEXT)
    page.write("q3", "she was brave", Hand("indie", shade=110))
    return page


def segment(page, faults=CLEAN, assessment=QUIZ):
    return segment_image(scanned(page, faults), assessment)


def segment_image(image, assessment=QUIZ):
    return Sheets(assessment.layout()).segment(np.asarray(image.convert("L")))


def words(page):
    """For each item, how many each line has."""
    return {
        region.item: [len(line.words) for line in page.lines if line.region == n]
        for n, region in enumerate(page.sheet.regions)
        if region.kind == pb.REGION_KIND_ANSWER
    }


def flags(page):
    return {region.item: list(region.flags) for region in page.sheet.regions if region.item and region.flags}


WORDS = {"q1": [5, 5], "q2": [], "q3": [3]}
SCANS = {
    "one bit at 150 dpi": Faults(dpi=150, one_bit=True, angle=1.3),
    "600 dpi": Faults(dpi=600, angle=90),
    "A4 shrunk to Letter": Faults(on_letter=True, scale=0.94),
    "A4 cut off by Letter": Faults(on_letter=True),
    "an inverted back": Faults(angle=180.7),
    "a phone": Faults(angle=-125, perspective=0.06, curl=1.5, shadow=0.35),
    "a code torn off": Faults(torn=1, tear=62),
    "a mark torn off": Faults(torn=2, tear=50, seed=1),
    "a little damp": Faults(stretch=2),
}


@pytest.mark.parametrize("faults", SCANS.values(), ids=SCANS)
def test_a_sheet_registers_and_an_empty_box_is_blank(faults):
    page = segment(sheet(), faults)
    assert (page.sheet.booklet, page.sheet.page) == (booklet_of(QUIZ.sheet_keys[0], ANN), 1)
    assert (words(page), list(page.flags), len(page.labels)) == (WORDS, [], 0)
    assert page.quarter_turns == round(-faults.angle / 90) % 4


def test_boxes_lie_on_the_stored_image():
    paper = sheet()
    page, (left, y) = segment(paper, Faults(angle=180)), paper.pixel(geometry.LEFT, paper.box("q1").rules[0])
    first = page.lines[0].words[0].box
    assert 0 < page.width - first.x - first.width - left < 50
    assert abs(page.height - first.y - y) < 12


def test_a_photocopy_keeps_the_name_and_the_id_out_of_the_answers():
    paper = sheet(named=False)
    photocopy(paper, np.random.default_rng(0))
    paper.sign("Ann Lee", "007")
    page = segment(paper)
    assert (page.sheet.kind, words(page), flags(page)) == (pb.SHEET_KIND_COPY, WORDS, {})
    assert [page.sheet.regions[one.region].kind for one in page.labels] == [
        pb.REGION_KIND_NAME,
        pb.REGION_KIND_ID,
    ]


def test_an_extra_sheet_names_its_item():
    paper = printed(QUIZ, extra_sheets=2)[3]
    paper.write("q2", TEXT)
    page = segment(paper)
    assert (page.sheet.kind, page.sheet.page, words(page)) == (pb.SHEET_KIND_EXTRA, 2, {"q2": [5, 5]})


def test_an_old_print_registers_after_the_assessment_is_edited():
    edited = {"new": Item("new", "How?", 0, 1), "Q1": replace(ITEMS["q1"], prompt="Other", answer_lines=9)}
    page = segment(sheet(), assessment=replace(QUIZ, items=edited | {"q2": ITEMS["q2"]}))
    assert words(page) == {"Q1": [5, 5], "q2": [], "": [3]}


def test_one_code_is_enough_and_a_sheet_with_none_is_not_taken_for_plain_paper():
    paper = sheet()
    paper.deface_code(0)
    assert words(segment(paper)) == WORDS
    paper.deface_code(1)
    assert segment(paper, Faults(angle=20, perspective=0.03)).sheet.problem == pb.SHEET_PROBLEM_NO_CODE


def test_other_paper_is_told_apart():
    assert (
        segment(sheet(), assessment=replace(QUIZ, id="x")).sheet.problem == pb.SHEET_PROBLEM_OTHER_ASSESSMENT
    )
    assert segment_image(draw_page(TEXT, Style())) is None


def test_two_sheets_in_one_image_go_to_a_person():
    one = scanned(sheet(), Faults(dpi=150))
    assert segment_image(Image.fromarray(np.hstack([one, one]))).sheet.problem == pb.SHEET_PROBLEM_NO_FIT


def test_a_sheet_that_shows_through_its_back_is_not_a_second_copy():
    assert segment_image(ImageOps.mirror(sheet().image).point(lambda grey: 205 + grey // 5)) is None


@pytest.mark.parametrize("stretch", [9, 25])
def test_a_stretched_sheet_is_refused(stretch):
    page = segment(sheet(), Faults(stretch=stretch))
    refused = [item for item, own in flags(page).items() if pb.FLAG_POOR_FIT in own]
    assert refused == list(ITEMS) or page.sheet.problem == pb.SHEET_PROBLEM_NO_FIT


def test_a_box_that_is_torn_or_cut_off_is_not_blank():
    assert pb.FLAG_CLIPPED in flags(segment(sheet(), Faults(torn=0, tear=130, seed=1)))["q2"]
    image = scanned(sheet())
    assert pb.FLAG_CLIPPED in flags(segment_image(image.crop((0, 0, image.width, 1300))))["q3"]


def test_writing_over_the_edge_is_kept():
    paper = sheet()
    paper.scrawl("over the edge", 156, paper.box("q2").rules, 198)
    page = segment(paper)
    assert (words(page), flags(page)) == (WORDS | {"q2": [3]}, {})
    box = page.sheet.regions[3].box
    assert box.x + box.width > paper.pixel(geometry.RIGHT + 3, 0)[0]


@pytest.mark.parametrize("y", [190, 272], ids=["under the boxes", "in the margin"])
def test_work_outside_the_boxes_is_flagged_on_the_nearest_box_and_on_blank_ones(y):
    paper = sheet()
    paper.scrawl("and one more reason", 60, [y], 180)
    page = segment(paper)
    assert words(page) == WORDS
    assert flags(page) == {"q2": [pb.FLAG_OUTSIDE_BOX], "q3": [pb.FLAG_OUTSIDE_BOX]}
    assert len(page.sheet.strays) == 1


def test_work_beside_the_footer_is_flagged():
    paper = sheet()
    paper.scrawl("and one more reason", 80, [geometry.FOOTER[1].bottom - 1], 175)
    assert flags(segment(paper))["q3"] == [pb.FLAG_OUTSIDE_BOX]


def test_a_long_flat_stroke_is_not_blank():
    paper = sheet()
    y = paper.box("q2").rules[1] - 4
    paper.stroke([(30, y), (55, y)])
    assert flags(segment(paper)) == {"q2": [pb.FLAG_UNREAD_INK]}


def test_an_answer_beside_the_prompt_is_not_lost():
    paper = sheet()
    paper.scrawl("yes", 70, [paper.box("q2").prompt[0].bottom - 2], 180)
    assert flags(segment(paper))["q2"] == [pb.FLAG_OUTSIDE_BOX]


@pytest.mark.parametrize("prompt", ["Ice melts at ____ degrees.", "Underline the verb: the dog ran."])
def test_an_empty_box_under_a_prompt_that_can_be_answered_on_goes_to_a_person(prompt):
    gapped = Assessment("quiz", {"q1": Item("q1", prompt, 0, 1)})
    assert flags(segment(printed(gapped)[0], assessment=gapped)) == {"q1": [pb.FLAG_PRINTED_TEXT]}


@pytest.mark.parametrize("y", [geometry.NAME.bottom - 2, 14.8], ids=["below the print", "level with it"])
def test_a_name_written_on_a_named_booklet_holds_back_all_its_answers(y):
    paper = sheet()
    paper.scrawl("Bob Ray", 50, [y], 100)
    assert flags(segment(paper)) == {item: [pb.FLAG_OUTSIDE_BOX] for item in ITEMS}


def test_a_cross_out_holds_back_only_its_own_box():
    paper = sheet()
    y = paper.box("q1").rules[0]
    paper.stroke([(22, y - 1.6), (58, y - 2)])
    assert flags(segment(paper)) == {"q1": [pb.FLAG_CROSSED_OUT]}


@pytest.mark.parametrize(("text", "shade"), [("1", 60), ("-", 60), ("=", 60), ("o", 60), ("7", 225)])
def test_the_least_answer_is_not_blank(text, shade):
    paper = sheet()
    paper.write("q2", text, Hand(shade=shade))
    page = segment(paper)
    assert words(page)["q2"] or flags(page).get("q2")


def test_a_marker_pen_is_not_blank():
    paper = sheet()
    y = paper.box("q2").rules[1]
    paper.stroke([(30, y), (90, y)], width=8, shade=20)
    assert pb.FLAG_UNREAD_INK in flags(segment(paper))["q2"]


@pytest.mark.parametrize("shade", [0, 255], ids=["black lid", "white lid"])
def test_punched_holes_and_a_staple_are_no_writing(shade):
    paper = sheet()
    for y in (88, 168):
        ImageDraw.Draw(paper.image).circle(paper.pixel(-1, y), 23, shade, 120, 2)
    paper.stroke([(-5, -4), (3, -12)], 0.6)
    page = segment(paper)
    assert (words(page), flags(page)) == (WORDS, {})


def test_a_line_on_a_rule_is_shown_with_it():
    strip = decode_grey(segment(sheet()).lines[0].strip)
    assert ((strip < 235).mean(axis=1) > 0.95).any()


def test_two_lines_squeezed_onto_one_rule_stay_two():
    paper = sheet()
    y = paper.box("q2").rules[1]
    paper.scrawl(TEXT, 10, [y - 4.4, y], 180, Hand(size=0.65))
    assert words(segment(paper))["q2"] == [5, 5]


@pytest.mark.parametrize("degrees", [4, 9])
def test_a_line_that_climbs_across_the_rules_stays_whole(degrees):
    paper, ink = sheet(), sheet()
    ink.image = Image.new("L", ink.image.size, 255)
    y = paper.box("q2").rules[2] + 4
    ink.scrawl("she went up the stairs to guide all the boats home", 10, [y], 180)
    paper.image = ImageChops.darker(
        paper.image, ink.image.rotate(degrees, center=ink.pixel(10, y), fillcolor=255)
    )
    assert len(words(segment(paper))["q2"]) == 1


def test_a_sheet_under_specks_is_flagged_throughout():
    paper = sheet()
    specks = np.random.default_rng(0).random((paper.image.height // 2, paper.image.width // 2)) < 0.002
    marks = Image.fromarray(cv2.dilate(specks.view(np.uint8), np.ones((7, 1), np.uint8)) == 0)
    paper.image = ImageChops.darker(paper.image, marks.resize(paper.image.size).convert("L"))
    assert list(flags(segment(paper))) == list(ITEMS)


def test_a_rule_that_swells_and_fades_in_black_and_white_leaves_no_dashes():
    darkness = np.zeros((100, 700), np.float32)
    darkness[50:52, 50:650] = np.where(np.arange(600) % 40 < 12, 0.7, 0.3)
    erase_known_rules(darkness, [KnownRule(50, 50, 650)])
    assert not darkness.any()


def test_a_one_beside_a_faded_frame_is_not_erased_in_its_place():
    darkness = np.zeros((120, 100), np.float32)
    darkness[36:80, 62:64] = 0.8
    erase_known_rules(darkness, [KnownRule(50, 30, 84, is_upright=True)])
    assert darkness[36:80, 62:64].all()
