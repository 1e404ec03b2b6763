from dataclasses import replace

import numpy as np
import pytest
from commands import EXAMPLES

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Item, PageFacts
from inkscore.scoring.expansion import expanded_keywords
from inkscore.scoring.features import Features
from inkscore.scoring.keyword_network import keyword_features
from inkscore.scoring.keywords import found_keywords, keywords_of
from inkscore.scoring.scorer import Answer
from inkscore.scoring.scorers import Scorers
from inkscore.storage.blobs import Blobs

READING, SCIENCE = load_assessment(EXAMPLES / "assessment.yaml").items.values()
DROPS = replace(SCIENCE, notes="Dew is water that condenses on grass. Volcanoes erupt lava.")
MARKED = ["Moisture in the air turns to water.", "The water leaks out."], np.array([1, 0])


def test_keywords_come_from_the_reference_unless_the_teacher_gives_them():
    assert keywords_of(SCIENCE) == ("water", "vapour", "air", "cools", "condenses", "cold", "glass")
    assert keywords_of(replace(SCIENCE, keywords=("water vapour",))) == ("water vapour",)


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("evaporates", "It evaporated.", True),
        ("evaporate", "It will evaperate.", True),
        ("water vapour", "Water vapor rises.", True),
        ("water vapour", "The vapour of water.", False),
        ("mitosis", "By meiosis.", False),
        ("alkene", "An alkane.", False),
        ("10000", "10001", False),
    ],
)
def test_a_keyword_is_found_in_its_forms_but_never_in_another_word(keyword, text, found):
    assert bool(found_keywords([keyword], Answer(text))) == found


@pytest.mark.parametrize("weighting", ["tfidf", "lda", "frequency"])
def test_expansion_draws_on_related_notes_and_good_answers_only(weighting):
    added = set(expanded_keywords(replace(DROPS, query_expansion=weighting), *MARKED)) - set(
        keywords_of(DROPS)
    )
    assert added == {"dew", "grass", "moisture", "turns"}


def test_expansion_from_the_question_leaves_the_reference_out():
    keywords = expanded_keywords(replace(DROPS, expand_from="question"), *MARKED)
    assert "moisture" in keywords
    assert "vapour" not in keywords


def test_with_no_text_to_search_nothing_is_added():
    assert expanded_keywords(SCIENCE, [], np.empty(0)) == list(keywords_of(SCIENCE))


def test_the_papers_features_count_spotted_keywords_too(meaning):
    item = Item("q", "Who?", 0, 1, reference_answers=("Mara carried the lantern.",))
    answer = Answer("Mara took it and Mara ran", frozenset({"lantern"}), PageFacts(1, 7, 25, 0.9))
    (row,) = keyword_features(item, keywords_of(item), Features([answer], meaning))
    assert row == pytest.approx([2, 2 / 3, 7, 3, 2 / 3, 6, 2 / 6, 3 / 6, 2 / 2, 2 / 1, 1])


def test_the_keyword_network_is_a_method_by_name(meaning):
    new, seen = READING.scored_answers[:30], READING.scored_answers[30:]
    item = replace(READING, method="keyword_network", scored_answers=seen)
    scorer = Scorers(Blobs.in_memory(), meaning).get(item)
    guesses = [one.score for one in scorer.suggest([Answer(answer.text) for answer in new])]
    assert np.mean(np.equal(guesses, [answer.score for answer in new])) >= 0.7  # chance is a third
    assert "boats" in scorer.keywords
