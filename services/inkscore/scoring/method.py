"""What every method that learns from scored answers offers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.assessment.model import Item
from inkscore.scoring.features import Features

FOLDS = 5

Arrays: TypeAlias = dict[str, Floats]
Predictor: TypeAlias = Callable[[Features], Floats]
"""A number for each answer, on the item's scale but not yet one of its scores."""


@dataclass(frozen=True)
class Examples:
    """An item's distinct scored answers."""

    item: Item
    answers: Features
    scores: Floats


@dataclass(frozen=True)
class Fitted:
    held_out: Floats
    """For each example, what the method predicts when it has not seen that example's score."""
    arrays: Arrays
    """All that it learned. No objects: they are stored without pickle."""


@dataclass(frozen=True)
class Method:
    fit: Callable[[Examples], Fitted]
    load: Callable[[Examples, Arrays], Predictor]


def folds(scores: Floats) -> list[tuple[Integers, Integers]]:
    """The rows to learn from and the rows to hold out, with each score spread evenly over the folds."""
    shuffled = np.random.default_rng(0).permutation(len(scores))
    order = shuffled[np.argsort(scores[shuffled], kind="stable")]
    held = [order[start::FOLDS] for start in range(min(FOLDS, len(scores)))]
    return [(np.setdiff1d(order, rows), rows) for rows in held]
