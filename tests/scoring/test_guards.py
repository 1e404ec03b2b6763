from dataclasses import replace

import numpy as np
import pytest
from commands import EXAMPLES

from inkscore.assessment.load import load_assessment
from inkscore.scoring.guards import Guards

READING = load_assessment(EXAMPLES / "assessment.yaml").items["reading"]
GOOD = "She climbed it to guide the boats home safely. This shows she is brave."
LIST = "boats, light, brave, caring and harbour"


def doubts(meaning, text, score=2, item=READING):
    texts, scores = zip(*((answer.text, answer.score) for answer in item.scored_answers), strict=True)
    guards = Guards(item, texts, np.array(scores), meaning.embed(texts))
    return " ".join(guards.doubts(text, meaning.embed([text])[0], score))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (LIST, "list of keywords"),
        ("brave the to is she boats shows guide climbed this she home", "no sensible order"),
        (f"{GOOD} {GOOD}", "repeats"),
        (f"{GOOD} {READING.passage[:180]}", "copied"),
        ("She is brave. Many people have different opinions about this important topic.", "padding"),
        ("She is brave " + " ".join(f"qz{letter}x" for letter in "abcdefghijklmnop"), "padding"),
        (f"{GOOD} None of this is true.", "denies"),
        (f"It is false that {GOOD}", "denies"),
        (GOOD.replace("is brave", "isnt brave"), "denies"),
        (GOOD.replace("climbed", "never climbed"), "denies"),
    ],
)
def test_gaming_goes_to_a_person(meaning, text, doubt):
    assert doubt in doubts(meaning, text)


def test_an_honest_answer_passes(meaning):
    assert not doubts(meaning, GOOD)


def test_a_list_passes_where_the_item_asks_for_one(meaning):
    assert "list" not in doubts(meaning, LIST, item=replace(READING, asks_for_list=True))


def test_a_long_answer_with_the_lowest_score_goes_to_a_person(meaning):
    assert "long answer" in doubts(meaning, f"{GOOD} She was afraid of heights but went up anyway.", 0)
