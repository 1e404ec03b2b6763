from dataclasses import replace

import numpy as np
import pytest
from commands import EXAMPLES, inkscore, scores

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Item, KeyIdea
from inkscore.scoring.reference import ReferenceScorer, expected_scores
from inkscore.scoring.scorer import Answer
from inkscore.scoring.scorers import Scorers
from inkscore.storage.blobs import Blobs

READING, SCIENCE = load_assessment(EXAMPLES / "assessment.yaml").items.values()
PLANTS = Item(
    "plants",
    "Why do plants need leaves?",
    0,
    3,
    key_ideas=(KeyIdea("Leaves absorb sunlight.", 2), KeyIdea("Leaves take in carbon dioxide.")),
)


def suggest(item, meaning, *texts):
    return Scorers(Blobs.in_memory(), meaning).get(item).suggest([Answer(text) for text in texts])


def test_the_closest_of_several_references_judges_an_answer(meaning):
    item = replace(
        SCIENCE, reference_answers=("The glass is below the dew point.", *SCIENCE.reference_answers)
    )
    texts = ["The glass is colder than the dew point.", "Vapor in the air condenses on it.", "It leaks."]
    assert [one.score for one in suggest(item, meaning, *texts)] == [1, 1, 0]


def test_the_scale_is_the_items_own(meaning):
    item = replace(SCIENCE, min_score=1, max_score=3, score_step=0.5)
    right, wrong = suggest(item, meaning, SCIENCE.reference_answers[0], "I do not know.")
    assert (right.score, wrong.score) == (3, 1)


def test_an_answer_is_judged_alike_in_any_company(meaning):
    text, others = "The air gets cold and turns to water.", ["", "?", "word " * 400]
    alone, together = (expected_scores(SCIENCE, [text, *more], meaning) for more in ([], others))
    assert np.isfinite(together).all()
    assert together[0] == pytest.approx(alone[0], abs=0.02)


def test_a_suggestion_shows_its_keywords_and_names_a_list(meaning):
    answer = Answer("water vapor air cools condensed cold", spotted=frozenset({"glass"}))
    (suggestion,) = ReferenceScorer(SCIENCE, meaning).suggest([answer])
    written = {one.keyword: one.written for one in suggestion.evidence.keywords}
    assert (written["condenses"], written["glass"]) == (("condensed",), ())
    assert "list of keywords" in suggestion.doubts[0]


@pytest.mark.parametrize(
    ("text", "score", "words"),
    [
        (
            "They catch light from the sun. They also let carbon dioxide in.",
            3,
            ["They catch light from the sun.", "They also let carbon dioxide in."],
        ),
        ("Leaves are green. They soak up sunlight.", 2, ["They soak up sunlight.", ""]),
        (
            "Leaves don't absorb sunlight, but they take in carbon dioxide.",
            1,
            ["", "but they take in carbon dioxide."],
        ),
        ("It is not true that leaves absorb sunlight and take in carbon dioxide.", 0, ["", ""]),
        ("Leaves never absorb sunlight or take in carbon dioxide.", 0, ["", ""]),
        ("To look pretty.", 0, ["", ""]),
    ],
)
def test_key_ideas_earn_their_points_unless_denied(meaning, text, score, words):
    (suggestion,) = suggest(PLANTS, meaning, text)
    assert [idea.words for idea in suggestion.evidence.key_ideas] == words
    assert suggestion.score == score
    assert suggestion.doubts


def test_a_trained_score_is_final_only_if_the_key_ideas_add_up_to_it(meaning):
    text = "She climbed it to guide the boats home safely. This shows she is brave."
    reason = KeyIdea("She wanted to guide the boats home.")
    (borne_out,) = suggest(replace(READING, key_ideas=(reason, KeyIdea("She is brave."))), meaning, text)
    (unexplained,) = suggest(replace(READING, key_ideas=(reason, KeyIdea("She is lazy."))), meaning, text)
    assert (borne_out.score, borne_out.doubts) == (2, [])
    assert [idea.found for idea in unexplained.evidence.key_ideas] == [True, False]
    assert "key ideas" in unexplained.doubts[0]


def test_a_factual_item_is_graded_from_the_command_line(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "id: a\nitems:\n  - {id: q, prompt: Halve 7., max_score: 1,"
        " accepted_numbers: [3.5], scored_answers: q.csv}"
    )
    (tmp_path / "q.csv").write_text("text,score\n" + "3.5,1\n" * 40)
    (tmp_path / "new.csv").write_text("student,text\nann,It is 3.5\nben,3.5 or 4\n")
    inkscore("grade", tmp_path / "a.yaml", tmp_path / "new.csv", "--out", tmp_path / "out")
    ann, ben = (scores(tmp_path / "out")[name, "q"] for name in ("ann", "ben"))
    assert (ann["status"], ann["score"]) == ("scored", "1")
    assert (ben["status"], ben["machine_score"]) == ("needs_review", "0")
