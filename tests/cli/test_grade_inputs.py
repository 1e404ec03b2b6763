import shutil
from pathlib import Path

from commands import scores, table


def texts(room):
    return {answer: row["text"] for answer, row in scores(room.out).items()}


def test_each_file_is_one_answer_even_with_the_same_bytes(room):
    room.write("in/007.pdf", "first page", "second page")
    shutil.copy("in/007.pdf", "in/Zoë.pdf")
    Path("in/.DS_Store").touch()
    assert room.grade("in", "in/007.pdf").exit_code == 0
    assert texts(room) == {(student, "q1"): "first page\nsecond page" for student in ("007", "Zoë")}


def test_each_page_of_a_stack_can_be_one_answer(room):
    room.write("stack.pdf", "first page", "", "third page")
    room.grade("stack.pdf", "--per-page")
    assert list(texts(room).items()) == [
        (("stack-p1", "q1"), "first page"),
        (("stack-p2", "q1"), ""),
        (("stack-p3", "q1"), "third page"),
    ]
    assert scores(room.out)["stack-p2", "q1"]["status"] == "blank"


def test_folders_name_the_items(room):
    room.set_items("q1", "q2")
    for name in ("in/q1/ann.png", "in/Q2/ann.png", "in/q2/bob.png"):
        room.write(name, "some words")
    assert room.grade("in").exit_code == 0
    assert [row["status"] for row in scores(room.out).values()] == ["needs_review"] * 2 + [
        "missing",
        "needs_review",
    ]


def test_two_classes_with_the_same_file_names_stay_apart(room):
    room.write("6a/scan1.png", "red apples")
    room.write("6b/scan1.png", "green pears")
    room.grade("6a", "6b")
    assert texts(room) == {("6a/scan1", "q1"): "red apples", ("6b/scan1", "q1"): "green pears"}


def test_bad_files_are_named_and_the_rest_are_graded(room):
    room.write("in/ann.png", "some words")
    Path("in/bob.png").write_bytes(Path("in/ann.png").read_bytes()[:2000])
    Path("in/cy.pdf").touch()
    Path("in/di.docx").write_bytes(b"PK\3\4")
    result = room.grade("in")
    assert result.exit_code == 1
    for message in (
        "bob.png, page 1: the image is corrupt",
        "cy.pdf: the file is empty",
        "di.docx: unsupported",
    ):
        assert message in result.stderr
    rows = list(scores(room.out).values())
    assert [(row["status"], row["score"]) for row in rows] == [("needs_review", "")] + [("failed", "")] * 3
    assert [row["outcome"] for row in table(room.out / "pages.csv")] == ["finished"] + ["failed"] * 3


def test_typed_answers_are_accounted_for_row_by_row(room):
    Path("typed.csv").write_text(
        "student,item,text\nann,q1,yes\nbob,q1,\ncy,q9,lost\n,q1,whose\ndi,q1,a\ndi,q1,b\n"
    )
    result = room.grade("typed.csv")
    assert "Typed answers in: 6 (4 finished, 2 failed)" in result.stdout
    assert "row 4: the assessment has no item 'q9'" in result.stderr
    assert "row 5: it names no student" in result.stderr
    rows = scores(room.out)
    assert rows["bob", "q1"]["status"] == "blank"
    assert "Different answers" in rows["di", "q1"]["reasons"]


def test_users_text_stays_text_in_the_spreadsheet_and_the_report(room):
    Path("typed.csv").write_text("student,text\n@ann,=1+1\n<b>bob,<script>alert(1)</script>\n")
    room.grade("typed.csv")
    assert scores(room.out)["'@ann", "q1"]["text"] == "'=1+1"
    report = (room.out / "report.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)" in report
    assert "<script" not in report
    assert "<b>" not in report


def test_the_report_holds_its_images_and_loads_nothing(room):
    room.write("ann.pdf", "first page", "second page")
    room.grade("ann.pdf")
    report = (room.out / "report.html").read_text("utf-8")
    assert report.count(' src="data:image/jpeg;base64,') == report.count(" src=") == 2
    assert "href=" not in report
    assert report.index("first page") < report.index("second page")


def test_scored_answers_may_be_scans(room):
    room.write("marked/good.png", "the water evaporates")
    room.write("marked/poor.png", "the dog drank it")
    Path("marked/marks.csv").write_text("scan,score\ngood.png,2\npoor.png,0\n")
    room.set_items("q1", extra="  scored_answers: marked/marks.csv\n")
    Path("typed.csv").write_text("student,text\nann,all the water evaporates\nbob,a dog drank it\n")
    room.grade(".")
    assert {student: row["machine_score"] for (student, _), row in scores(room.out).items()} == {
        "ann": "2",
        "bob": "0",
    }


def test_a_teachers_own_scores_file_is_not_overwritten(room):
    room.write("ann.png", "some words")
    room.out.mkdir()
    (room.out / "scores.csv").write_text("mine")
    assert room.grade("ann.png").exit_code == 2
    assert (room.out / "scores.csv").read_text() == "mine"
