import numpy as np
import pytest
from scipy.stats import binomtest, norm
from sklearn.ensemble import GradientBoostingRegressor

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring import trees
from inkscore.scoring.agreement import Z, decide, fit_agreement, wilson_lower_bound
from inkscore.scoring.blend import weigh
from inkscore.scoring.features import ScoredFeatures
from inkscore.scoring.method import Examples
from inkscore.scoring.methods import METHODS
from inkscore.scoring.odds import chances, fit_odds

ITEM = Item("q", "Why?", 0, 2)


def test_the_lower_bound_is_wilsons():
    interval = binomtest(88, 97).proportion_ci(2 * norm.cdf(Z) - 1, "wilson")
    assert wilson_lower_bound(88, 97) == pytest.approx(interval.low)


def test_stored_trees_predict_as_scikit_learns_do():
    random = np.random.default_rng(0)
    rows = random.normal(size=(200, 5)).astype(np.float32)
    model = GradientBoostingRegressor(max_depth=trees.DEPTH, min_samples_leaf=20, init="zero")
    model.fit(rows[:150], rows[:150, 0] * rows[:150, 1])
    arrays = trees.flatten([one.tree_ for one in model.estimators_[:, 0]], model.learning_rate)
    assert trees.sum_of_leaves(rows, arrays) == pytest.approx(model.predict(rows))


@pytest.mark.parametrize("method", METHODS)
def test_held_out_predictions_know_nothing_of_random_marks(meaning, method):
    random = np.random.default_rng(0)
    words = ["boat", "light", "storm", "brave", "climb", "rock", "night", "lamp", "wind", "home", "sea"]
    texts = [" ".join(random.choice(words, random.integers(3, 9))) for _ in range(120)]
    scores = random.integers(0, 3, len(texts)).astype(float)
    item = Item("q", "Why?", 0, 2, scored_answers=tuple(map(ScoredAnswer, texts, scores)))
    fitted = METHODS[method].fit(Examples(item, ScoredFeatures(item, texts, meaning, {}), scores))
    for column in np.column_stack([fitted.held_out]).T:
        assert np.corrcoef(column, scores)[0, 1] < 0.25


def test_the_blend_follows_the_data_when_there_is_enough():
    random = np.random.default_rng(0)
    predictions, prior = random.normal(size=(2000, 2)), (np.array([1.0, 0]), np.array([0.1, 0.1]))
    scores = predictions[:, 1] + random.normal(0, 0.5, 2000)
    assert weigh(predictions[:3], scores[:3], 0.8, *prior)[0] == pytest.approx([1, 0], abs=0.15)
    assert weigh(predictions, scores, 0.8, *prior)[0] == pytest.approx([0, 1], abs=0.1)


def marked(random, count, noise, top=2):
    predictions = random.normal(top / 2, 0.4 * top, count)
    return predictions, (predictions + random.normal(0, noise, count)).round().clip(0, top)


def agreement_of(item, predictions, scores, stopped=()):
    marks = scores[:, None].tolist()
    return fit_agreement(item, predictions, scores, marks, lambda _, held, __: ~np.isin(held, stopped))


def test_answers_that_the_guards_stop_are_no_evidence():
    random = np.random.default_rng(0)
    predictions = np.tile([0.0, 2.0], 500) + random.normal(0, 0.05, 1000)
    scores = predictions.round()
    scores[:80] = 2 - scores[:80]
    assert agreement_of(ITEM, predictions, scores)["final_from"] < np.inf
    assert agreement_of(ITEM, predictions, scores, stopped=np.arange(300, 1000))["final_from"] == np.inf


def test_the_chances_are_those_that_made_the_scores():
    predictions, scores = marked(np.random.default_rng(0), 4000, 0.4)
    at = np.array([[0.0], [0.5], [1.0], [1.7]])
    true = np.diff(norm.cdf([-np.inf, 0.5, 1.5, np.inf], at, 0.4))
    assert chances(at, fit_odds(predictions[:, None], scores, np.arange(3.0))) == pytest.approx(
        true, abs=0.04
    )


@pytest.mark.parametrize(
    ("count", "noise", "item"),
    [
        (150, 0.3, ITEM),
        (1000, 0.4, ITEM),
        (1000, 0.2, Item("q", "Why?", 0, 2, min_agreement=0.95)),
        (300, 0.9, Item("q", "Why?", 0, 10, allowed_difference=1)),
    ],
)
def test_final_scores_keep_the_promised_agreement_on_new_answers(count, noise, item):
    kept = []
    for seed in range(20):
        random = np.random.default_rng(seed)
        arrays = agreement_of(item, *marked(random, count, noise, item.max_score))
        predictions, scores = marked(random, 4000, noise, item.max_score)
        given, confidence = decide(item, predictions, arrays)
        if (final := confidence >= arrays["final_from"]).any():
            kept.append(np.mean(np.abs(given - scores)[final] <= item.allowed_difference))
    assert len(kept) >= 5
    assert np.mean(kept) >= item.min_agreement
    assert min(kept) >= item.min_agreement - 0.03


@pytest.mark.parametrize(("count", "noise"), [(45, 0), (500, 3)])
def test_nothing_is_final_on_little_or_poor_evidence(count, noise):
    assert agreement_of(ITEM, *marked(np.random.default_rng(0), count, noise))["final_from"] == np.inf


@pytest.mark.parametrize(
    ("low", "told_apart", "final"),
    [(1, 1, False), (10, 10, False), (25, 0, False), (25, 6, False), (25, 25, True)],
)
def test_nearly_uniform_marks_need_enough_others_that_are_told_apart(low, told_apart, final):
    scores = np.repeat([0.0, 2.0], [low, 300])
    predictions = np.random.default_rng(0).normal(2, 0.05, len(scores))
    predictions[:told_apart] -= 2
    assert (agreement_of(ITEM, predictions, scores)["final_from"] < np.inf) == final


def test_marks_within_the_allowed_difference_count_as_uniform():
    scores = np.repeat([0.0, 9.0, 10.0], [1, 50, 50])
    item = Item("q", "Why?", 0, 10, allowed_difference=1)
    assert agreement_of(item, scores, scores)["final_from"] == np.inf
