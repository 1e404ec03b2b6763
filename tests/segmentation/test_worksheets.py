import json
from dataclasses import replace

import numpy as np
import pytest
from handwriting import Style, draw_page
from paper import CLEAN, Faults, photocopy, scanned
from worksheet import LEFT, NAME_LINE, RIGHT, TOPS, blank_pdf, copies_of, regions_of, rules_under

from inkscore.assessment.load import load_assessment
from inkscore.assessment.record import from_record, to_record
from inkscore.errors import InkscoreError
from inkscore.ingestion.blanks import with_blank
from inkscore.segmentation.sheets import Sheets
from inkscore.v1 import page_pb2 as pb

PROMPTS = {
    "a": "Why did Mara climb?",
    "b": "Why do drops form?",
    "c": "What do plants need?",
    "d": "How do bees help?",
}
PDF = blank_pdf(list(PROMPTS.values()))


def assessment_in(folder, blank=PDF, regions=None):
    (folder / "blank").write_bytes(blank)
    items = [{"id": name, "prompt": prompt, "max_score": 1} for name, prompt in PROMPTS.items()]
    worksheet = {"blank": "blank", "regions": regions or regions_of(list(PROMPTS))}
    (folder / "a.yaml").write_text(json.dumps({"id": "w", "items": items, "worksheet": worksheet}))
    return from_record(to_record(with_blank(load_assessment(folder / "a.yaml"))))


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return Sheets(assessment_in(tmp_path_factory.mktemp("worksheet")).layout())


def filled(number, question=0, pdf=PDF):
    paper = copies_of(pdf)[number - 1]
    photocopy(paper, np.random.default_rng(number))
    paper.scrawl("Ann Lee", NAME_LINE[0] + 2, [NAME_LINE[1]], NAME_LINE[2])
    paper.scrawl("she went up the stairs\nto guide the boats home", LEFT, rules_under(TOPS[question]), RIGHT)
    return paper


def segment(sheets, paper, faults=CLEAN):
    return sheets.segment(np.asarray(scanned(paper, faults).convert("L")))


def lines_of(page):
    return [(page.sheet.regions[line.region].item, len(line.words)) for line in page.lines]


@pytest.mark.parametrize(
    ("number", "question", "faults"),
    [
        (1, 0, Faults(dpi=150, one_bit=True, angle=181, on_letter=True, scale=0.94)),
        (2, 1, Faults(angle=60, perspective=0.05, curl=1, shadow=0.3)),
    ],
)
def test_a_page_is_known_by_its_print_which_is_removed_and_raises_no_flag(sheets, number, question, faults):
    page, item = segment(sheets, filled(number, question), faults), list(PROMPTS)[2 * number - 2 + question]
    assert (page.sheet.kind, page.sheet.page, page.sheet.page_count) == (pb.SHEET_KIND_WORKSHEET, number, 2)
    assert (lines_of(page), list(page.flags), len(page.labels)) == ([(item, 5)] * 2, [], 1)


def test_writing_outside_the_regions_is_flagged(sheets):
    paper = filled(1)
    paper.scrawl("it condenses", LEFT, [230], RIGHT)
    regions = segment(sheets, paper).sheet.regions
    assert {one.item: list(one.flags) for one in regions if one.flags} == {"b": [pb.FLAG_OUTSIDE_BOX]}


def test_another_version_or_a_stretched_copy_goes_to_a_person(sheets):
    other = filled(1, pdf=blank_pdf([PROMPTS["a"], "Where does rain go?"]))
    assert segment(sheets, other).sheet.problem == pb.SHEET_PROBLEM_NO_FIT
    page = segment(sheets, filled(1), Faults(stretch=12))
    assert page.sheet.problem == pb.SHEET_PROBLEM_NO_FIT or pb.FLAG_POOR_FIT in page.flags


def test_plain_paper_is_no_worksheet(sheets):
    assert segment(sheets, draw_page("she went up the stairs", Style(size=(1650, 2300)))) is None
    assert sheets.segment(np.full((900, 700), 255, np.uint8)) is None


def test_pages_with_the_same_print_are_not_guessed(tmp_path):
    layout = assessment_in(tmp_path).layout()
    layout.worksheet.pages[1] = layout.worksheet.pages[0]
    assert segment(Sheets(layout), filled(1)).sheet.problem == pb.SHEET_PROBLEM_NO_FIT


def test_a_photo_serves_as_the_blank(tmp_path):
    scanned(copies_of(PDF)[0], Faults(perspective=0.015, angle=2, shadow=0.3)).save(tmp_path / "photo.jpg")
    region = {"item": "a", "x": 0.12, "y": 0.22, "width": 0.76, "height": 0.2}
    sheets = Sheets(assessment_in(tmp_path, (tmp_path / "photo.jpg").read_bytes(), [region]).layout())
    paper = copies_of(PDF)[0]
    paper.scrawl("she went up the stairs", LEFT + 5, rules_under(TOPS[0])[1:], RIGHT)
    page = segment(sheets, paper, replace(CLEAN, angle=-1))
    assert (lines_of(page), list(page.flags)) == ([("a", 5)], [])


REGION = {"item": "a", "x": 0.1, "y": 0.1, "width": 0.5, "height": 0.2}


@pytest.mark.parametrize(
    ("regions", "message"),
    [
        ([REGION | {"item": "z"}], r"regions\[0\] is for 'z'"),
        ([REGION | {"page": 3}], "the blank has no page 3"),
        ([REGION | {"x": 0.6}], "runs off the page"),
        ([REGION | {"x": 20}], "should be a share"),
        ([REGION | {"kind": "name"}], "either an item, or"),
        ([REGION, REGION | {"item": "b", "y": 0.2}], r"regions\[1\] overlaps"),
    ],
)
def test_a_mistake_in_the_regions_is_named(tmp_path, regions, message):
    with pytest.raises(InkscoreError, match=message):
        assessment_in(tmp_path, regions=regions)


def test_a_blank_that_does_not_open_is_named(tmp_path):
    with pytest.raises(InkscoreError, match=r"worksheet\.blank: .*unsupported type"):
        assessment_in(tmp_path, b"PK a document")
