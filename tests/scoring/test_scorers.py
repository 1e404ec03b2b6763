from dataclasses import replace

import pytest
from commands import EXAMPLES

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import ScoredAnswer
from inkscore.scoring.learned import LearnedScorer, Trained, train
from inkscore.scoring.reference import ReferenceScorer
from inkscore.scoring.scorer import Answer

READING, SCIENCE = load_assessment(EXAMPLES / "assessment.yaml").items.values()
GOOD = "She climbed it to guide the boats home safely. This shows she is brave."
WEAK = "She wanted to see the stars."


def learn(meaning, scored=READING.scored_answers):
    item = replace(READING, scored_answers=tuple(scored))
    return LearnedScorer(item, Trained.from_bytes(train(item, meaning).to_bytes()), meaning)


@pytest.fixture(scope="module")
def scorer(meaning):
    return learn(meaning)


def test_new_answers_are_scored_like_the_marked_ones(scorer):
    suggestions = scorer.suggest(list(map(Answer, [GOOD, "To guide the boats to the harbour.", WEAK])))
    assert [suggestion.score for suggestion in suggestions] == [2, 1, 0]
    assert suggestions[0].doubts == []


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("boats guide light brave caring harbour safely", "list of keywords"),
        ("Why did Mara climb the lighthouse, and what does this show about her?", "copied"),
        ("She is brave and helps the boats. " * 3, "repeats"),
        ("She didn't climb it to guide the boats home safely. This shows she is not brave.", "denies"),
        ("She climbed it to guide 900 boats home safely. This shows she is brave.", "number"),
        ("She climbed to give the boats a light. This shows she is cowardly.", "turns on words"),
        ("She climbed to sink the boats. This shows she is brave.", "turns on words"),
        ("To help the ships.", "turns on words"),
        ("brave", "turns on words"),
        ("She climbed it to guide the boats home safely. This shows she is ≠ brave.", "sign"),
        ("Photosynthesis turns carbon dioxide into sugar.", "unlike"),
        (
            GOOD
            + " Also, my uncle keeps bees behind his house, and every summer we collect honey for selling.",
            "longer",
        ),
    ],
)
def test_an_answer_that_the_evidence_does_not_cover_goes_to_a_person(scorer, text, doubt):
    assert doubt in " ".join(scorer.suggest([Answer(text)])[0].doubts)


def test_copies_of_a_few_marked_answers_are_no_evidence(meaning):
    assert learn(meaning, READING.scored_answers[:12] * 40).suggest([Answer(GOOD)])[0].doubts


def test_marks_that_never_differ_are_no_evidence(meaning):
    scored = [replace(answer, score=2) for answer in READING.scored_answers]
    assert learn(meaning, scored).suggest([Answer(GOOD)])[0].doubts


def test_a_handful_of_marks_gives_suggestions_on_the_teachers_own_scale(meaning):
    scored = [
        ScoredAnswer("She wanted to guide the boats. She is brave.", 1.5),
        ScoredAnswer("To see the view.", 0),
    ]
    good, weak = learn(meaning, scored).suggest(list(map(Answer, [GOOD, WEAK])))
    assert (good.score, weak.score) == (1.5, 0)
    assert good.doubts


def test_a_reference_answer_alone_gives_suggestions(meaning):
    texts = [
        "The cold glass makes the water vapour in the air condense.",
        "The water leaks through the glass.",
        "Water vapour in the air does not condense on the glass.",
    ]
    suggestions = ReferenceScorer(SCIENCE, meaning).suggest(list(map(Answer, texts)))
    assert [suggestion.score for suggestion in suggestions] == [1, 0, 0]
    assert all(suggestion.doubts for suggestion in suggestions)
