"""The chance of each score, given a method's output: a logistic model of each score against the one below."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from inkscore.arrays import Arrays, Floats

# How far each weight may stray, as a standard deviation, from the model in which errors are simply normal.
SHARED = 1.0  # of all steps
LEVEL = 1.5  # of one step: how common its score is
OWN = 0.3  # of one step's other weights
CHANCE_SCALE = 4.0  # log odds for a whole unit of chance, near one half
LEAST_ERROR = 0.2  # of the smallest gap between scores: no few answers show a scorer to be better than this


def fit_odds(outputs: Floats, scores: Floats, levels: Floats) -> Arrays:
    """From held-out outputs. There are two levels or more."""
    gap = np.diff(levels).min()
    # One imagined miss keeps a handful of lucky predictions from making every score certain.
    variance = (np.square(outputs[:, 0] - scores).sum() + np.ptp(levels) ** 2 / 4) / (len(scores) + 1)
    arrays = {
        "levels": levels,
        "variance": np.array(max(variance, (LEAST_ERROR * gap) ** 2)),
        "centre": outputs.mean(axis=0),
    }
    inputs, given = _inputs(outputs, arrays), np.equal.outer(scores, levels)
    spreads = np.full((len(levels), inputs.shape[2]), OWN)
    spreads[0], spreads[1:, 0] = SHARED, LEVEL

    def weights_of(strays: Floats) -> Floats:
        moved = strays.reshape(spreads.shape) * spreads
        weights: Floats = moved[0] + moved[1:] + np.eye(inputs.shape[2])[1]
        return weights

    def loss(strays: Floats) -> tuple[float, Floats]:
        logs = _log_chances(inputs, weights_of(strays))
        excess = (given - np.exp(logs)).cumsum(axis=1)[:, :-1]
        slopes = np.einsum("ns,nsi->si", excess, inputs)
        gradient = np.vstack([slopes.sum(axis=0), slopes]) * spreads
        return strays @ strays / 2 - logs[given].sum(), strays + gradient.ravel()

    best = minimize(loss, np.zeros(spreads.size), jac=True, method="L-BFGS-B", options={"maxiter": 100})
    return arrays | {"weights": weights_of(best.x)}


def chances(outputs: Floats, arrays: Arrays) -> Floats:
    """Answers x levels."""
    found: Floats = np.exp(_log_chances(_inputs(outputs, arrays), arrays["weights"]))
    return found


def _inputs(outputs: Floats, arrays: Arrays) -> Floats:
    """Answers x steps x inputs: 1, the log odds under normal errors, this step's chances, and all steps'."""
    levels, count = arrays["levels"], len(outputs)
    normal = (outputs[:, :1] - (levels[1:] + levels[:-1]) / 2) * np.diff(levels) / arrays["variance"]
    passing = CHANCE_SCALE * (outputs - arrays["centre"])[:, 1:]
    own = passing.reshape(count, passing.shape[1] // (len(levels) - 1), len(levels) - 1).transpose(0, 2, 1)
    return np.dstack([np.ones_like(normal), normal, own, passing[:, None].repeat(len(levels) - 1, axis=1)])


def _log_chances(inputs: Floats, weights: Floats) -> Floats:
    rises = np.einsum("nsi,si->ns", inputs, weights)
    logs: Floats = log_softmax(np.pad(rises.cumsum(axis=1), ((0, 0), (1, 0))), axis=1)
    return logs
