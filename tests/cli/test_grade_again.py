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


@pytest.mark.parametrize("stored", ["page.jpg", "segmentation-readings-1.pb", "transcript-2.pb"])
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
    for options in (["--per-page"], []):
        room.grade("stack.pdf", *options)
        assert list(scores(room.out)) == [("stack-p1", "q1"), ("stack-p2", "q1")]
    room.grade("stack.pdf", "--per-file")
    assert list(scores(room.out)) == [("stack", "q1")]


def test_a_renamed_or_refiled_scan_is_not_doubled(room):
    room.set_items("q1", "q2")
    room.write("in/q1/IMG_1.png", "red apples")
    room.grade("in")
    Path("in/q1/IMG_1.png").rename("in/q1/ann.png")
    room.grade("in")
    Path("in/q1").rename("in/q2")
    room.grade("in")
    assert {key: row["text"] for key, row in scores(room.out).items()} == {
        ("ann", "q1"): "",
        ("ann", "q2"): "red apples",
    }


def test_a_student_keeps_their_name_whatever_else_is_in_the_run(room):
    room.write("6a/sam.png", "red apples")
    room.write("6b/sam.png", "green pears")
    room.grade("6a", "6b")
    room.grade("6a")
    assert list(scores(room.out)) == [("6a/sam", "q1"), ("6b/sam", "q1")]


def test_removed_and_overwritten_work_stays_until_it_is_pruned(room):
    room.write("in/bob.png", "blue plums")
    for text in ("red apples", "green pears", "red apples"):
        room.write("in/ann.png", text)
        result = room.grade("in")
        Path("in/bob.png").unlink(missing_ok=True)
        assert [row["text"] for row in scores(room.out).values()] == [text, "blue plums"]
    assert "--prune" in result.stderr
    room.grade("in", "--prune")
    (row,) = scores(room.out).values()
    assert row["text"] == "red apples"
    assert "Different answers" not in row["reasons"]


@pytest.mark.parametrize(
    ("next_scan", "texts"),
    [(["blue plums"], ["blue plums", "green pears", ""]), (None, ["red apples", "green pears", "ripe figs"])],
)
def test_a_damaged_stack_gives_way_only_to_one_that_holds_its_pages(room, next_scan, texts):
    room.write("scan.tif", "red apples", "green pears", "ripe figs")
    whole = Path("scan.tif").read_bytes()
    Path("scan.tif").write_bytes(whole[:-100_000])
    assert room.grade("scan.tif", "--per-page").exit_code == 1
    Path("scan.tif").write_bytes(whole)
    if next_scan:
        room.write("scan.tif", *next_scan)
    assert room.grade("scan.tif", "--per-page").exit_code == (1 if next_scan else 0)
    assert [row["text"] for row in scores(room.out).values()] == texts


def test_earlier_results_among_the_scans_are_not_graded(room):
    room.write("in/ann.png", "red apples")
    for name in ("in/first", "in/second"):
        room.out = Path(name)
        assert room.grade("in").exit_code == 0
    assert list(scores(room.out)) == [("ann", "q1")]


def test_a_damaged_workspace_is_named(room):
    room.write("ann.png", "red apples")
    room.grade("ann.png")
    shutil.rmtree(room.out / "workspace/pages")
    assert "the workspace has lost pages/" in room.grade("ann.png").stderr
    (room.out / "workspace/records.sqlite").write_bytes(b"junk" * 100)
    result = room.grade("ann.png")
    assert result.exit_code == 2
    assert "cannot be used" in result.stderr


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


def test_a_folder_holds_one_assessment(room):
    room.write("ann.png", "red apples")
    room.grade("ann.png")
    Path("a.yaml").write_text(Path("a.yaml").read_text().replace("id: t", "id: other"))
    assert "holds the assessment 't'" in room.grade("ann.png").stderr
