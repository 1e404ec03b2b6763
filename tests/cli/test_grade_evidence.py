import re
import shutil
from pathlib import Path

from commands import EXAMPLES, scores, table

from inkscore.storage.versions import Versions
from inkscore.storage.workspace import open_workspace

GOOD = "She climbed it to guide the boats home. This shows she is brave."


def learn_from_the_example(room, extra=""):
    shutil.copy(EXAMPLES / "reading-scored.csv", "scored.csv")
    room.set_items("q1", extra=f"  scored_answers: scored.csv\n{extra}")
    Path("typed.csv").write_text(
        f"student,text\nann,{GOOD}\nbob,boats guide light brave caring harbour safely\ncat,\n"
    )


def test_keywords_are_listed_and_boxed_even_where_the_transcript_lacks_them(room):
    keywords = "[condensation, <b>glass</b>, cold air, ice]"
    room.set_items("q1", extra=f"  reference_answers: It condenses.\n  keywords: {keywords}\n")
    room.write("ann.png", "the cold air makes con densation")
    room.grade("ann.png")
    row = scores(room.out)["ann", "q1"]
    assert set(row["keywords"].split("; ")) == {"cold air", "condensation"}
    boxes = re.findall(
        r'<rect class="keyword.*?x="(\d+)".*?<title>(.*?) \(', (room.out / "report.html").read_text()
    )
    left = {keyword: int(x) for x, keyword in boxes}
    assert 220 < left["cold air"] < 270 < 480 < left["condensation"]


def test_key_ideas_are_found_and_missed_in_the_answers_own_words(room):
    room.set_items("q1", extra="  key_ideas: [The sun heats the water, The wind carries the vapour away]\n")
    Path("typed.csv").write_text("student,text\nann,I like puddles. The <SUN> warms up the water.\n")
    room.grade("typed.csv")
    row = scores(room.out)["ann", "q1"]
    assert (row["ideas_found"], row["ideas_missed"]) == (
        "The sun heats the water",
        "The wind carries the vapour away",
    )
    assert "<q>The &lt;SUN&gt; warms up the water</q>" in (room.out / "report.html").read_text("utf-8")


def test_a_sampled_score_stays_final_and_is_listed_without_it(room):
    learn_from_the_example(room, "  second_mark_share: 1\n")
    assert "For a blind second mark: 1 final score" in room.grade("typed.csv").stdout
    rows = scores(room.out)
    assert [rows["ann", "q1"][column] for column in ("status", "score", "second_mark")] == [
        "scored",
        "2",
        "yes",
    ]
    assert not rows["bob", "q1"]["second_mark"]
    assert "The most similar scored answers got 2" in (room.out / "report.html").read_text("utf-8")
    assert table(room.out / "second_marks.csv") == [
        {"student": "ann", "item": "q1", "text": GOOD, "source": "typed.csv", "pages": "2", "score": ""}
    ]


def test_an_item_that_is_marked_by_hand_loses_its_machine_scores(room):
    learn_from_the_example(room)
    room.grade("typed.csv")
    assert scores(room.out)["ann", "q1"]["status"] == "scored"
    learn_from_the_example(room, "  by_hand: yes\n")
    room.grade("typed.csv")
    ann, _, cat = scores(room.out).values()
    assert (ann["status"], ann["machine_score"], ann["reasons"]) == (
        "needs_review",
        "",
        "The item is marked by hand.",
    )
    assert cat["status"] == "blank"


def test_a_scored_scan_brings_its_page_facts(room):
    room.write("marked.png", "red apples grow\non trees")
    Path("scored.csv").write_text("scan,score\nmarked.png,2\n")
    room.set_items("q1", extra="  scored_answers: scored.csv\n  by_hand: yes\n")
    Path("typed.csv").write_text("student,text\nann,\n")
    room.grade("typed.csv")
    with open_workspace(room.out / "workspace") as workspace:
        (answer,) = Versions(workspace).latest("t").items["q1"].scored_answers
    assert (answer.text, answer.page.lines, answer.page.words) == ("red apples grow\non trees", 2, 5)
    assert 18 <= answer.page.letters <= 22
    assert answer.page.legibility > 0.9
