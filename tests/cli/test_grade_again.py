import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from commands import COMMAND, EXAMPLES, scores, table


def count(room, records):
    with closing(sqlite3.connect(room.out / "workspace/records.sqlite")) as connection:
        return connection.execute(f"select count(*) from {records}").fetchone()[0]


def page_files(room):
    return {path: path.stat().st_mtime_ns for path in (room.out / "workspace/pages").glob("*/*")}


def test_a_rerun_does_only_what_is_new_even_after_a_move(room):
    room.write("in/ann.png", "red apples")
    room.grade("in")
    before = page_files(room)
    Path("in").rename("moved")
    room.write("moved/bob.png", "green pears")
    room.grade("moved")
    assert before.items() < page_files(room).items()
    assert (count(room, "pages"), count(room, "scores")) == (2, 2)
    assert scores(room.out)["ann", "q1"]["source"] == str(Path("moved/ann.png"))


@pytest.mark.parametrize("stored", ["page.jpg", "readings-1.pb", "transcript-2.pb"])
def test_a_killed_run_is_finished_with_nothing_lost_or_doubled(room, stored):
    for number in range(12):
        room.write(f"in/s{number}.pdf", f"answer number {number + 10}", "second page")
    arguments = ["grade", "a.yaml", "in", "--out", room.out, "--profile", "fast"]
    with subprocess.Popen([COMMAND, *arguments]) as process:
        while len(list(room.out.glob(f"workspace/pages/*/{stored}"))) < 5:
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    assert not (room.out / "scores.csv").exists()

    assert room.grade("in").exit_code == 0
    assert [row["text"] for row in scores(room.out).values()] == [
        f"answer number {number + 10}\nsecond page" for number in range(12)
    ]
    assert [count(room, records) for records in ("pages", "outcomes", "answers", "scores")] == [
        24,
        24,
        12,
        12,
    ]


def test_new_writing_under_an_old_name_replaces_nothing_silently(room):
    for text in ("red apples", "green pears"):
        room.write("ann.png", text)
        room.grade("ann.png")
    (row,) = scores(room.out).values()
    assert row["text"] == "green pears"
    assert "Different answers" in row["reasons"]
    assert "red apples" in (room.out / "report.html").read_text("utf-8")


def test_a_mended_or_removed_bad_file_stops_failing(room):
    Path("in").mkdir()
    Path("in/ann.png").touch()
    Path("in/notes.txt").write_text("notes")
    assert room.grade("in").exit_code == 1
    room.write("in/ann.png", "red apples")
    Path("in/notes.txt").unlink()
    assert room.grade("in").exit_code == 0
    (row,) = scores(room.out).values()
    assert row["text"] == "red apples"
    assert "Different answers" not in row["reasons"]
    assert [page["outcome"] for page in table(room.out / "pages.csv")] == [
        "withdrawn",
        "withdrawn",
        "finished",
    ]


def test_a_stack_graded_again_by_page_is_not_doubled(room):
    room.write("stack.pdf", "red apples", "green pears")
    room.grade("stack.pdf")
    room.grade("stack.pdf", "--per-page")
    assert list(scores(room.out)) == [("stack-p1", "q1"), ("stack-p2", "q1")]


def test_results_follow_edits_to_typed_answers(room):
    for text in ("first", "second", "first"):
        Path("typed.csv").write_text(f"student,text\nann,{text}\nbob,the same\n")
        room.grade("typed.csv")
        assert [row["text"] for row in scores(room.out).values()] == [text, "the same"]
    assert count(room, "scores") == 4


def test_a_new_context_decodes_again_without_reading_again(room):
    room.write("ann.png", "red apples")
    room.grade("ann.png")
    before = page_files(room)
    room.set_items("q1", extra="  passage: Apples are red.\n")
    room.grade("ann.png")
    assert [path.name for path, _ in page_files(room).items() - before.items()] == ["transcript-3.pb"]


def test_a_new_scorer_changes_final_scores_only_on_request(room):
    shutil.copy(EXAMPLES / "reading-scored.csv", "marks.csv")
    room.set_items("q1", extra="  scored_answers: marks.csv\n")
    Path("typed.csv").write_text(
        "student,text\nann,She climbed it to guide the boats home. This shows she is brave.\n"
    )
    room.grade("typed.csv")
    assert scores(room.out)["ann", "q1"]["score"] == "2"

    Path("marks.csv").write_text(Path("marks.csv").read_text().replace(",2\n", ",1.5\n"))
    assert "Kept 1 final score" in room.grade("typed.csv").stdout
    assert scores(room.out)["ann", "q1"]["score"] == "2"
    room.grade("typed.csv", "--rescore")
    assert scores(room.out)["ann", "q1"]["machine_score"] == "1.5"
