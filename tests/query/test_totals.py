import pytest

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Assessment, Choice, Item
from inkscore.assessment.record import from_record, to_record
from inkscore.errors import InkscoreError
from inkscore.query.export.students import StudentWork
from inkscore.query.export.totals import gradebook_row
from inkscore.v1.results_pb2 import AnswerResult


def row_of(*marks, answer=0, lowest=0, dropped="", excused=""):
    """Items a, b, c and so on, to 4 points. A mark is a final score, or a status with a suggestion of 4."""
    names = "abcde"[: len(marks)]
    answers = [
        AnswerResult(item=name, status=f"STATUS_{mark.upper()}", machine_score=4)
        if isinstance(mark, str)
        else AnswerResult(item=name, status="STATUS_REVIEWED", score=mark)
        for name, mark in zip(names, marks, strict=True)
    ]
    choices = (Choice(answer, tuple(names)),) if answer else ()
    assessment = Assessment("t", {name: Item(name, "Why?", lowest, 4) for name in names}, choices=choices)
    return gradebook_row(StudentWork("007", "", answers, frozenset(excused), frozenset(dropped)), assessment)


def total(*marks, **options):
    row = row_of(*marks, **options)
    return row.total if row.HasField("total") else None, row.out_of


def test_a_blank_counts_as_the_lowest_score():
    assert total(3, "blank", 0.1, 0.2) == (3.3, 16)
    assert total(3, "blank", lowest=1) == (4, 8)


@pytest.mark.parametrize("status", ["needs_review", "pending", "missing", "absent", "failed"])
def test_an_open_answer_leaves_the_total_empty_and_its_suggestion_out(status):
    row = row_of(3, status)
    assert not row.HasField("total")
    assert not row.cells[1].HasField("score")
    assert row.note == f"{status.replace('_', ' ')}: b"


def test_dropped_and_excused_items_count_neither_way():
    assert total(3, "missing", 4, dropped="b", excused="c") == (3, 4)
    assert total(3, 4, excused="ab") == (None, 0)
    assert row_of(3, 4, excused="ab").note == "excused"
    assert row_of("absent", "absent").note == "absent"


def test_a_mark_off_the_items_scale_is_not_added():
    assert row_of(3, 10).note == "marked on an earlier scale: b"


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ((1, 4, 3), 7),
        ((1, "blank", 3), 4),
        ((1, "missing", 3), 4),
        ((1, "blank", "blank"), 1),
        ((1, "blank", "missing"), None),
        ((1, "needs_review", 3), None),
        ((1, "failed", 3), None),
        (("absent", "absent", "absent"), None),
    ],
)
def test_the_best_two_of_three_count(marks, expected):
    assert total(*marks, answer=2) == (expected, 8)


def test_a_choice_spent_on_a_dropped_item_costs_nothing():
    assert total(1, 3, "blank", answer=2, dropped="a") == (3, 4)
    assert total("blank", 3, 2, answer=2, dropped="a") == (5, 8)


def with_choices(folder, choices):
    items = "".join(
        f"- {{id: q{n}, prompt: Why, max_score: {most}}}\n" for n, most in enumerate([2, 2, 2, 5])
    )
    (folder / "a.yaml").write_text(f"id: t\nitems:\n{items}choices: {choices}\n")
    return load_assessment(folder / "a.yaml")


def test_choices_come_from_the_file_and_are_stored(tmp_path):
    assessment = with_choices(tmp_path, "{answer: 2, of: [q0, q1, q2]}")
    assert from_record(to_record(assessment)).choices == (Choice(2, ("q0", "q1", "q2")),)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ("{answer: 1, of: [q0, q9]}", "no item's id"),
        ("[{answer: 1, of: [q0, q1]}, {answer: 1, of: [q1, q2]}]", "given twice"),
        ("{answer: 2, of: [q0, q1]}", "less than the number"),
        ("{answer: 1, of: [q0, q3]}", "same min_score and max_score"),
    ],
)
def test_an_unfair_or_impossible_choice_is_refused(tmp_path, choices, words):
    with pytest.raises(InkscoreError, match=words):
        with_choices(tmp_path, choices)
