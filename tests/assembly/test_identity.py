import numpy as np
import pytest

from inkscore.assembly.identity import Matcher, Written
from inkscore.assessment.roster import Roster
from inkscore.assessment.roster_files import Student
from inkscore.ctc.frames import Frames

ALPHABET = " abcdefghijklmnopqrstuvwxyz0123456789"
CLASS = [
    Student("0041", "Jon Smith"),
    Student("0042", "Joan Smith"),
    Student("0043", "Okafor, Zoë Ada"),
    Student("0044", "Sam Li"),
    Student("0977", "Sam Li"),
]


def written(text, unsure=None):
    """`unsure` gives, by place, another character that is nearly as likely."""
    chances = np.zeros((2 * len(text) + 1, len(ALPHABET) + 1), np.float32)
    chances[::2, 0] = 1
    for n, character in enumerate(text):
        chances[2 * n + 1, ALPHABET.index(character) + 1] = 1
    for n, other in (unsure or {}).items():
        chances[2 * n + 1, ALPHABET.index(other) + 1] = 0.5
    return Written(text, Frames(ALPHABET, chances / chances.sum(axis=1, keepdims=True)))


@pytest.mark.parametrize(
    ("name", "number", "student"),
    [
        ("jon smith", "0041", "0041"),
        ("smith joan", "42", "0042"),
        ("zoe okafor", "oo43", "0043"),
        ("zoe okafov", "0043", "0043"),
        ("zoe", "0043", "0043"),
        ("zoe ada okafor", "", "0043"),
        ("sam li", "0977", "0977"),
        ("", "0977", "0977"),
        ("sam li", "", None),
        ("jon smith", "", None),
        ("zoe", "", None),
        ("", "0043", None),
        ("", "", None),
        ("jon smith", "0042", None),
        ("zoe okafor", "0041", None),
        ("zoe okafor", "0048", None),
        ("tom smith", "0047", None),
        ("priya patel", "0044", None),
    ],
)
def test_a_page_is_matched_only_beyond_doubt(name, number, student):
    found = Matcher(CLASS).match(written(name), written(number))
    assert (found.student and found.student.id, bool(found.doubt)) == (student, student is None)


def test_the_ink_counts_and_not_only_its_best_reading():
    matcher, name = Matcher(CLASS), written("zoe okafor")
    assert matcher.match(name, written("0048", {3: "3"})).student == CLASS[2]
    assert matcher.match(written("sam li"), written("0044", {1: "9", 2: "7", 3: "7"})).student is None


def test_a_file_names_a_student_only_exactly():
    labels = [
        "0041",
        "6a/joan_smith",
        "Zoe Ada Okafor",
        "0977 Sam Li",
        "41",
        "Sam Li",
        "Jon",
        "Jon Smith/0042",
    ]
    assert [Roster(CLASS).named(label) for label in labels] == [*CLASS[:3], CLASS[4], *[None] * 4]
