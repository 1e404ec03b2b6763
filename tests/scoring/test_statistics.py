import numpy as np
import pytest
from scipy.stats import binomtest, norm
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from inkscore.scoring.agreement import MIN_AGREEMENT, Agreement, Z, wilson_lower_bound
from inkscore.scoring.ridge import OFFSET, fit_ridge


def test_held_out_predictions_equal_refitting_without_each_example():
    random = np.random.default_rng(0)
    points, targets = random.normal(size=(25, 6)), random.normal(size=25)
    kernel = points @ points.T
    refitted = cross_val_predict(
        KernelRidge(0.3, kernel="precomputed"), kernel + OFFSET, targets, cv=LeaveOneOut()
    )
    assert fit_ridge(kernel, targets, (0.3,)).held_out == pytest.approx(refitted)


def test_the_lower_bound_is_wilsons():
    interval = binomtest(88, 97).proportion_ci(2 * norm.cdf(Z) - 1, "wilson")
    assert wilson_lower_bound(88, 97) == pytest.approx(interval.low)


def marked(random, count, noise):
    predictions = random.normal(1, 0.8, count)
    return predictions, (predictions + random.normal(0, noise, count)).round().clip(0, 2)


@pytest.mark.parametrize("count", [150, 1000])
def test_final_scores_keep_the_promised_agreement_on_new_answers(count):
    kept = []
    for seed in range(30):
        random = np.random.default_rng(seed)
        agreement = Agreement(*marked(random, count, 0.3))
        predictions, scores = marked(random, 2000, 0.3)
        if (final := agreement.confidence(predictions) >= agreement.final_from).any():
            kept.append(np.mean((agreement.score(predictions) == scores)[final]))
    assert len(kept) >= 5
    assert np.mean(kept) >= MIN_AGREEMENT
    assert min(kept) >= MIN_AGREEMENT - 0.03


@pytest.mark.parametrize(("count", "noise"), [(25, 0), (500, 3)])
def test_nothing_is_final_on_little_or_poor_evidence(count, noise):
    assert Agreement(*marked(np.random.default_rng(0), count, noise)).final_from == np.inf
