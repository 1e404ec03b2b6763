import json
from pathlib import Path

import pypdf
import pypdfium2
import worksheet
from commands import inkscore, scores, table
from draw_scans import ANSWERS
from draw_stack import STUDENTS, draw_stack
from paper import DPI, Faults, SheetPage, scanned

from inkscore.assessment.load import load_assessment
from inkscore.sheets.pdf import plan_sheets
from inkscore.text import words_of


def write_assessment(*items, **more):
    listed = [{"id": f"q{n}", "prompt": "Why?", "max_score": 2} | item for n, item in enumerate(items, 1)]
    Path("a.yaml").write_text(json.dumps({"id": "t", "items": listed, **more}))


def test_the_demo_stack_is_sorted_out(tmp_path):
    draw_stack(tmp_path)
    out = tmp_path / "out"
    result = inkscore(
        "grade", tmp_path / "assessment.yaml", tmp_path / "scans", "--out", out, "--profile", "fast"
    )
    assert "Students: 7 (5 complete, 1 incomplete, 1 absent)" in result.stdout
    assert sorted(row["problem"] for row in table(out / "problems.csv")) == ["doubled", "missing"]
    rows, ids = scores(out), {one.name.split()[0].lower(): one.id for one in STUDENTS}
    for item, answers in ANSWERS.items():
        for student, text in answers.items():
            assert words_of(rows[ids[student], item]["text"]) == words_of(text)
    assert (rows["001", "reading"]["score"], rows["005", "science"]["status"]) == ("2", "blank")


def test_booklets_a_master_and_extra_sheets_are_printed_and_nothing_is_overwritten(room):
    Path("class.csv").write_text("id,name\n007,Ann Lee\n008,Bob Ray\n")
    write_assessment({"answer_lines": 30}, {}, {}, roster="class.csv")
    for name, options, pages in (
        ("1", [], 6),
        ("2", ["--master"], 3),
        ("3", ["--extra", "2"], 6),
        ("4", [], 6),
    ):
        assert inkscore("sheets", "a.yaml", "--out", name, *options).exit_code == 0
        assert len(pypdf.PdfReader(name).pages) == pages
    assert ["Bob Ray" in pypdf.PdfReader(name).pages[-1].extract_text() for name in "123"] == [
        True,
        False,
        False,
    ]
    assert Path("1").read_bytes() == Path("4").read_bytes()
    assert "exists already" in inkscore("sheets", "a.yaml", "--out", "class.csv").stderr


def test_a_booklet_is_graded_after_edits_with_each_box_in_its_own_items_context(room):
    Path("class.csv").write_text("id,name\n007,Ann Lee\n")
    write_assessment({}, {}, roster="class.csv")
    inkscore("sheets", "a.yaml")
    with pypdfium2.PdfDocument("sheets.pdf") as pdf:
        page = SheetPage(
            pdf[0].render(DPI / 72).to_pil(), plan_sheets(load_assessment(Path("a.yaml")))[0], DPI
        )
    for item in ("q1", "q2"):
        page.write(item, "it is a stoma tal cell")
    scanned(page).save("scan.png")
    Path("class.csv").write_text("id,name\n006,Bob Ray\n007,Anne Lee\n")

    def texts(*passages):
        write_assessment(*({"passage": one, "answer_lines": 2} for one in passages), roster="class.csv")
        room.grade("scan.png")
        return [scores(room.out)["007", item]["text"] for item in ("q1", "q2")]

    joined, apart = "it is a stomatal cell", "it is a stoma tal cell"
    assert texts(joined, apart) == [joined, apart]
    assert texts(apart, joined) == [apart, joined]


def test_a_worksheet_is_graded_and_read_again_when_its_regions_change(room):
    Path("class.csv").write_text("id,name\n007,Ann Lee\n008,Bob Ray\n")
    Path("blank.pdf").write_bytes(pdf := worksheet.blank_pdf(["Why does ice melt?", "Where does rain go?"]))
    (paper,) = worksheet.copies_of(pdf)
    for text, (left, y, right) in (("Bob Ray", worksheet.NAME_LINE), ("008", worksheet.ID_LINE)):
        paper.scrawl(text, left + 2, [y], right)
    paper.scrawl(
        "the sun warms it", worksheet.LEFT, worksheet.rules_under(worksheet.TOPS[0]), worksheet.RIGHT
    )
    scanned(paper, Faults(angle=179)).save("scan.png")
    for written, empty in (("q1", "q2"), ("q2", "q1")):
        regions = worksheet.regions_of([written, empty])
        write_assessment({}, {}, roster="class.csv", worksheet={"blank": "blank.pdf", "regions": regions})
        assert "Pages in: 1 " in room.grade("scan.png").stdout
        rows = scores(room.out)
        assert (rows["008", written]["text"], rows["008", empty]["status"]) == ("the sun warms it", "blank")
        assert "print" not in rows["008", written]["reasons"]
