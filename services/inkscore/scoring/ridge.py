"""Kernel ridge regression, with the exact leave-one-out predictions that come with it."""

from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats

PENALTIES = (0.1, 0.3, 1.0, 3.0)
OFFSET = 10.0  # added to the kernel, it stands in for an intercept


@dataclass(frozen=True)
class Ridge:
    weights: Floats
    held_out: Floats
    """For each example, what the model fitted to all the others predicts."""


def fit_ridge(kernel: Floats, targets: Floats, penalties: tuple[float, ...] = PENALTIES) -> Ridge:
    """With the penalty whose held-out predictions are best."""
    values, vectors = np.linalg.eigh(kernel + OFFSET)

    def fitted(penalty: float) -> Ridge:
        weights = vectors @ (vectors.T @ targets / (values + penalty))
        return Ridge(weights, targets - weights / (vectors**2 @ (1 / (values + penalty))))

    return min(map(fitted, penalties), key=lambda ridge: float(np.square(ridge.held_out - targets).sum()))


def predict(kernel: Floats, weights: Floats) -> Floats:
    predictions: Floats = (kernel + OFFSET) @ weights
    return predictions
