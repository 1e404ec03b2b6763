"""The small network that both papers put on their features: one hidden layer, an output for each score."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from inkscore.arrays import Arrays, Floats
from inkscore.scoring.features import Features
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds

DECAY = 3.0  # of the weights: without it, thirty answers are learned by heart
STEPS = 200
FARTHEST = 4.0  # standard deviations: a feature far outside what was seen counts as this far


def network_method(describe: Callable[[Examples], Callable[[Features], Floats]], hidden: int) -> Method:
    """`describe(examples)` gives a row of features for each answer, and may not look at the scores."""

    def fit(examples: Examples) -> Fitted:
        rows, scores = describe(examples)(examples.answers), examples.scores
        held_out = np.full(len(scores), scores.mean())
        for seen, held in folds(scores):
            held_out[held] = expected_score(rows[held], fit_network(rows[seen], scores[seen], hidden))
        return Fitted(held_out, fit_network(rows, scores, hidden))

    def load(examples: Examples, arrays: Arrays) -> Predictor:
        rows_of = describe(examples)
        return lambda answers: expected_score(rows_of(answers), arrays)

    return Method(fit, load)


def fit_network(rows: Floats, scores: Floats, hidden: int) -> Arrays:
    levels, classes = np.unique(scores, return_inverse=True)
    if len(levels) == 1:
        return {"levels": levels}
    arrays = {"levels": levels, "mean": rows.mean(axis=0), "spread": rows.std(axis=0) + 1e-6}
    network = MLPClassifier((hidden,), "tanh", solver="lbfgs", alpha=DECAY, max_iter=STEPS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(_standard(rows, arrays), classes)
    layers = [np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)]
    return arrays | {"inner": layers[0], "outer": layers[1]}


def expected_score(rows: Floats, arrays: Arrays) -> Floats:
    levels = arrays["levels"]
    if len(levels) == 1:
        return np.full(len(rows), levels[0])
    inner, outer = arrays["inner"], arrays["outer"]
    logits = np.tanh(_standard(rows, arrays) @ inner[:-1] + inner[-1]) @ outer[:-1] + outer[-1]
    if len(levels) == 2:  # scikit-learn gives two classes one output
        logits = np.column_stack([np.zeros(len(rows)), logits])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    expected: Floats = odds @ levels / odds.sum(axis=1)
    return expected


def _standard(rows: Floats, arrays: Arrays) -> Floats:
    standard: Floats = ((rows - arrays["mean"]) / arrays["spread"]).clip(-FARTHEST, FARTHEST)
    return standard
