from dataclasses import replace

import numpy as np
import pytest
from commands import EXAMPLES

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Item, ScoredAnswer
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


def item_with(right, wrong):
    scored = [*(ScoredAnswer(text, 1) for text in right), *(ScoredAnswer(text, 0) for text in wrong)]
    return Item("q", "What is it?", 0, 1, scored_answers=tuple(scored))


HALF = item_with(["x = 0.5", "it is 0.5", "so 1 - 0.5"], [f"it is {n}" for n in range(2, 50)])


@pytest.mark.parametrize(
    ("text", "score"),
    [("–0.5", 1), ("x = - 0.5", 1), ("it is 5.0", 1), ("½", 0), ("half", 0), ("it is 2/4", 0)],
)
def test_a_new_sign_or_value_goes_to_a_person(meaning, text, score):
    assert "number or sign" in doubts(meaning, text, score, HALF)


def test_a_known_value_passes(meaning):
    assert not doubts(meaning, "It is 0.5.", 1, HALF) + doubts(meaning, "It is 7!", 0, HALF)


def test_a_new_word_is_not_wrong_because_other_new_words_were(meaning):
    wrong = [f"they take in {a}{b}ium" for a in "bcdfgh" for b in "aeiouy"]
    item = item_with(["they take in carbon dioxide"], wrong)
    assert "turns on words" in doubts(meaning, "they take in CO₂", 0, item)


@pytest.mark.parametrize(
    ("text", "stopped"),
    [
        ("green leaves absorb sunlihgt daily", False),
        ("green leaves absorb moonlight daily", True),
        ("sunlihgt", True),
        ("green leaves unabsorb sunlight daily", True),
    ],
)
def test_a_slip_is_no_new_word_unless_it_is_most_of_the_answer(meaning, text, stopped):
    item = item_with(["green leaves absorb sunlight daily", "sunlight"], ["roots drink water"])
    assert ("turns on words" in doubts(meaning, text, 1, item)) == stopped
