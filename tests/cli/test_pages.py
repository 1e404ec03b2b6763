"""The commands on a folder of `grade`, with real ink."""

import csv
from pathlib import Path

from commands import inkscore, scores, table
from handwriting import Style, draw_page
from paper import Faults, Hand, printed, scanned
from typer.testing import CliRunner

from inkscore.assessment.load import load_assessment
from inkscore.cli.folder import reached
from inkscore.cli.main import app
from inkscore.v1.assembly_service_pb2 import CorrectTranscriptRequest


def settle(room, *arguments):
    return inkscore(*arguments, "--folder", room.out)


def texts(room):
    return {key: row["text"] for key, row in scores(room.out).items() if row["text"]}


def test_photocopies_are_confirmed_by_a_person_or_matched_to_a_roster(room):
    room.set_items("q1", "q2")
    pages = []
    for name, number, hand in (("Ann Lee", "007", Hand()), ("Bob Ray", "008", Hand("indie"))):
        (page,) = printed(load_assessment(Path("a.yaml")))
        page.sign(name, number, hand)
        page.write("q1", "the water boils", hand)
        pages.append(page)
    loose = draw_page("and then it rains", Style()).convert("L")
    again = scanned(pages[0], Faults(dpi=150, angle=181))
    scanned(pages[0]).save("stack.tif", save_all=True, append_images=[scanned(pages[1]), loose, again])
    assert "Page problems: 4 (3 unidentified, 1 loose)" in room.grade("stack.tif").stdout
    assert scores(room.out) == {}

    asked = CliRunner().invoke(app, ["pages", "confirm", "--folder", "out"], input="\n-\n-\n-\n")
    assert "It reads: Ann Lee" in asked.stdout
    assert texts(room) == {("Ann Lee", "q1"): "the water boils"}

    Path("class.csv").write_text("id,name\n007,Ann Lee\n008,Bob Ray\n009,Cy Li\n")
    Path("a.yaml").write_text(Path("a.yaml").read_text() + "roster: class.csv\n")
    assert "Students: 3 (2 complete, 1 absent)" in room.grade(".").stdout
    assert (
        settle(room, "pages", "attach", "stack.tif:3", "--student", "Bob Ray", "--item", "q2").exit_code == 0
    )
    assert [row["problem"] for row in table(room.out / "problems.csv")] == ["doubled"]
    assert "no page stack.tif:9" in settle(room, "pages", "discard", "stack.tif:9").stderr

    # Under another name the file is taken in anew, and what was said of its pages holds.
    Path("stack.tif").rename("monday.tif")
    room.grade(".")
    assert texts(room) == {
        ("007", "q1"): "the water boils",
        ("008", "q1"): "the water boils",
        ("008", "q2"): "and then it rains",
    }
    assert [row["status"] for (who, _), row in scores(room.out).items() if who == "009"] == ["absent"] * 2
    settle(room, "roster", "excuse", "Cy Li")
    assert "Cy Li (009): absent; excused" in settle(room, "roster", "list").stdout


def test_search_and_corrections_keep_to_an_answers_own_lines(room):
    room.set_items("q1", "q2")
    draw_page("Q1 the apples are red\nQ2 the pears are green", Style()).save(Path("in.png"))
    Path("in/ann").mkdir(parents=True)
    Path("in.png").rename("in/ann/1.png")
    room.write("in/ann/2.png", "and very sweet")
    room.grade("in", "--per-folder")
    assert texts(room) == {
        ("ann", "q1"): "the apples are red",
        ("ann", "q2"): "the pears are green\nand very sweet",
    }
    with reached("", room.out) as (client, name):
        first, second = client.answers(name)
        assert [hit.answer_id for hit in client.search(name, "are")] == [first.answer_id, second.answer_id]
        assert list(client.search(name, "pears", item="q1")) == []
        assert first.parts[0].box.y < second.parts[0].box.y
        words = [
            {"page_id": page.page_id, "word": 1, "text": text}
            for page, text in zip(second.pages, ("pairs", "verry"), strict=True)
        ]
        client.assembly.CorrectTranscript(
            CorrectTranscriptRequest(answer_id=second.answer_id, answer_revision=1, corrections=words)
        )
        assert [len(list(client.search(name, word))) for word in ("pears", "pairs")] == [0, 1]
    room.grade("in")
    assert texts(room)["ann", "q2"] == "the pairs are green\nand verry sweet"
    assert "found 1 usable line by 1 writer" in settle(room, "adapt", "--out", "school.npz").stderr

    page = str(Path("in/ann/1.png"))
    assert "  2  q1" in settle(room, "pages", "split", page, "1=q1").stdout
    assert list(texts(room).values()) == ["the apples are red\nQ2 the pairs are green\nand verry sweet"]


def test_marks_from_paper_are_entered_once_and_train_the_item(room):
    good, poor = "the water evaporates into the air", "the dog drank it all"
    with Path("typed.csv").open("w", newline="") as file:
        rows = [
            (f"0{n}", f"{(good, poor)[n % 2]} {when}")
            for n, when in enumerate(["so", "then", "now", "too", "here", "there", "yet", "still"])
        ]
        csv.writer(file).writerows([("student", "text"), *rows])
    room.grade("typed.csv")
    assert scores(room.out)["06", "q1"]["machine_score"] == ""
    marked = "".join(f"0{n};{2 - 2 * (n % 2)}\n" for n in range(6))
    Path("marks.csv").write_text(f"Student;Score\n{marked}6;2\n")
    result = settle(room, "marks", "marks.csv")
    assert (result.exit_code, "row 8: '6' is not one known student" in result.stderr) == (1, True)
    rows = list(scores(room.out).values())
    assert [row["status"] for row in rows] == ["reviewed"] * 6 + ["needs_review"] * 2
    assert [row["machine_score"] for row in rows[6:]] == ["2", "0"]
    assert "Entered 0 marks; 6 there already" in settle(room, "marks", "marks.csv").stdout
    Path("marks.csv").write_text("student,score\n00,1\n02,1\n04,1\n")
    assert "Entered 3 marks" in settle(room, "marks", "marks.csv").stdout
    assert scores(room.out)["06", "q1"]["machine_score"] == "1"
