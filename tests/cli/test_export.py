import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from commands import inkscore, scores, table
from PIL import Image
from pypdf import PdfReader

from inkscore.assessment.model import Assessment, Item, KeyIdea
from inkscore.query.export import formats, students
from inkscore.query.export.feedback import feedback_pdf
from inkscore.query.export.file_names import file_stem
from inkscore.query.export.students import StudentWork
from inkscore.storage.blobs import Blobs
from inkscore.v1.results_pb2 import AnswerResult

NAMES = ["007", "10", "9", "=1+1", "../../Up", "<r>&</r>", "_x0041_", "王小明", "ann", "Ann", "http://a.b"]
WORDS = "@SUM(A1) <b>bold</b> ) Tj\u2028光"


@pytest.fixture
def graded(room):
    """Everyone has a final 2 for q1. For q2, 007 has an answer that needs review, and 10 has none."""
    Path("a.yaml").write_text(
        "id: t\nitems:\n- {id: q1, prompt: Which city, max_score: 2, accepted_words: Paris, "
        "scored_answers: key.csv}\n"
        "- {id: q2, prompt: Why, max_score: 3}\n"
    )
    Path("key.csv").write_text("text,score\n" + "Paris,2\n" * 60)
    rows = [(name, "q1", "Paris") for name in NAMES] + [("007", "q2", WORDS)]
    rows += [(name, "q2", "") for name in NAMES[2:]]
    with Path("typed.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("student", "item", "text"), *rows])
    result = room.grade("typed.csv")
    assert result.exit_code == 0, result.output
    return room


def export(kind, name, *options):
    result = inkscore("export", kind, name, "--folder", "out", *options)
    assert result.exit_code == 0, result.output
    return Path(name)


def text_of(pdf):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def test_the_gradebook_has_final_marks_and_keeps_text_as_text(graded):
    header, *rows = openpyxl.load_workbook(export("gradebook", "g.xlsx")).active.rows
    assert [cell.value for cell in header] == ["student", "name", "q1", "q2", "total", "out_of", "note"]
    assert {(row[0].data_type, row[0].hyperlink) for row in rows} == {("s", None)}
    values = {row[0].value: [cell.value for cell in row[2:]] for row in rows}
    assert set(values) == set(NAMES)
    assert list(values)[:3] == ["007", "9", "10"]
    assert values["007"] == [2, "needs_review", None, 5, "needs review: q2"]
    assert values["10"] == [2, "missing", None, 5, "missing: q2"]
    assert values["9"] == [2, "blank", 2, 5, None]
    assert {"007", "'=1+1", "王小明"} < {row["student"] for row in table(export("gradebook", "g.csv"))}


def test_grade_and_export_write_the_same_tables(graded):
    for kind in ("gradebook", "scores"):
        assert export(kind, "x.csv").read_bytes() == (graded.out / f"{kind}.csv").read_bytes()
    assert scores(graded.out)["007", "q2"]["text"].startswith("'@SUM")
    lines = [json.loads(line) for line in export("scores", "s.jsonl").read_text().splitlines()]
    assert len(lines) == 2 * len(NAMES)
    assert (lines[0]["student"], lines[0]["score"], lines[1]["score"]) == ("007", 2, None)
    assert lines[1]["text"].splitlines() == WORDS.splitlines()


def test_a_long_list_is_read_in_chunks_and_loses_nobody(graded, monkeypatch):
    monkeypatch.setattr(students, "SORTED_HERE", 4)
    monkeypatch.setattr(students, "CHUNK", 6)
    assert sorted(map(str, table(export("scores", "s.csv")))) == sorted(
        map(str, table(graded.out / "scores.csv"))
    )


def test_each_student_gets_feedback_with_nothing_of_anothers(graded):
    with zipfile.ZipFile(export("feedback", "f.zip")) as archive:
        texts = {name: text_of(archive.read(name)) for name in archive.namelist()}
    assert len({name.casefold() for name in texts}) == len(NAMES)
    assert not any("/" in name for name in texts)
    assert all(words in texts["王小明.pdf"] for words in ("王小明", "2 of 5", "Paris", "Left blank: 0 of 3"))
    assert [name for name, text in texts.items() if "<r>&</r>" in text] == ["_r_&__r_.pdf"]
    assert all(words in texts["007.pdf"] for words in ("No total yet", "Not marked yet"))
    assert text_of(export("feedback", "one.pdf", "--student", "007")) == texts["007.pdf"]


def test_feedback_shows_only_an_answers_own_part_and_no_verdict_that_the_mark_contradicts():
    page = Image.new("L", (800, 1000), 0)
    page.paste(255, (100, 200, 500, 300))
    page.save(stored := io.BytesIO(), "JPEG")
    blobs = Blobs.in_memory()
    ideas = (KeyIdea("The sun"), KeyIdea("The wind"))
    assessment = Assessment("t", {"q": Item("q", "Why?", 0, 2, key_ideas=ideas)})

    def feedback(**mark):
        answer = AnswerResult(
            item="q",
            machine_score=1,
            pages=[{"page_id": "p", "image_ref": blobs.put("image", stored.getvalue())}],
            parts=[
                {"page_id": "p", "box": {"x": 104, "y": 208, "width": 384, "height": 80}, "quarter_turns": 1}
            ],
            evidence={
                "key_ideas": [{"idea": one.idea, "points": 1, "found": one == ideas[0]} for one in ideas]
            },
            **mark,
        )
        pdf = feedback_pdf(StudentWork("ann", "", [answer]), assessment, blobs)
        return text_of(pdf), [one.image for one in PdfReader(io.BytesIO(pdf)).pages[0].images]

    text, (picture,) = feedback(status="STATUS_REVIEWED", score=1)
    assert (picture.size, picture.convert("L").getextrema()[0] > 200) == ((80, 384), True)
    assert "Found: The sun" in text
    assert "Not found: The wind" in text
    text, _ = feedback(status="STATUS_REVIEWED", score=2)
    assert ("The wind" in text, "ound" in text) == (True, False)
    text, pictures = feedback(status="STATUS_NEEDS_REVIEW")
    assert ("of 2" in text, "The sun" in text, pictures) == (False, False, [])


def test_a_gradebook_too_large_for_memory_is_the_same(graded, monkeypatch):
    small = list(openpyxl.load_workbook(export("gradebook", "g.xlsx")).active.values)
    monkeypatch.setattr(formats, "IN_MEMORY", 20)
    large = openpyxl.load_workbook(export("gradebook", "g.xlsx")).active.values
    assert str(list(large)).replace("_x005F", "") == str(small)


def test_an_export_among_the_scans_is_not_graded(graded):
    before = scores(graded.out)
    export("scores", "out/mine.csv")
    assert "mine.csv" not in graded.grade("typed.csv", "out").output + (graded.out / "pages.csv").read_text(
        "utf-8"
    )
    assert scores(graded.out) == before


def test_a_refused_export_says_why_and_writes_nothing(graded):
    for arguments, words in [
        (("gradebook", "x.pdf", "--folder", "out"), "end in .csv or .xlsx"),
        (("feedback", "x.pdf", "--folder", "out"), "name the student"),
        (("feedback", "x.pdf", "--folder", "out", "--student", "7"), "no student '7'"),
        (("scores", "x.csv", "--folder", "."), "no folder of `grade`"),
        (("scores", "x.csv"), "give --assessment"),
    ]:
        result = inkscore("export", *arguments)
        assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
    assert not list(Path().glob("*x.*"))


@pytest.mark.parametrize(
    ("name", "stem"),
    [("CON", "_CON"), ("..", "_"), ("-rf", "_-rf"), ("a\u202efdp.exe", "a_fdp.exe"), ("é" * 200, "é" * 60)],
)
def test_a_name_is_safe_as_a_file_name(name, stem):
    assert file_stem(name) == stem
