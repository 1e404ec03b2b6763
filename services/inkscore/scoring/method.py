"""What every method that learns from scored answers offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from inkscore.arrays import Arrays, Floats, Integers
from inkscore.assessment.model import Item
from inkscore.scoring.features import Features, ScoredFeatures

FOLDS = 5
MOST_STEPS = 10  # between scores: on a finer scale too few answers stand at each for it to be learned alone
STEPS_FROM = 100  # scored answers

Predictor: TypeAlias = Callable[[Features], Floats]
"""A number for each answer, on the item's scale but not yet one of its scores.

Or a row for each: that number, then one or more sets of the chances that it passes each of `Examples.steps`.
"""


@dataclass(frozen=True)
class Examples:
    """An item's distinct scored answers."""

    item: Item
    answers: ScoredFeatures
    scores: Floats

    @cached_property
    def steps(self) -> Floats:
        """Examples x steps: 1 where the score is above each score but the highest. There may be no steps."""
        levels = np.unique(self.scores)[:-1]
        learnable = len(levels) <= MOST_STEPS and len(self.scores) >= STEPS_FROM
        return np.greater.outer(self.scores, levels if learnable else []).astype(np.float32)


@dataclass(frozen=True)
class Fitted:
    held_out: Floats
    """For each example, what the predictor gives when it has not seen that example's score."""
    arrays: Arrays
    """All that it learned."""


@dataclass(frozen=True)
class Method:
    fit: Callable[[Examples], Fitted]
    load: Callable[[Examples, Arrays], Predictor]


def folds(scores: Floats, count: int = FOLDS) -> list[tuple[Integers, Integers]]:
    """The rows to learn from and the rows to hold out, with each score spread evenly over the folds."""
    shuffled = np.random.default_rng(0).permutation(len(scores))
    order = shuffled[np.argsort(scores[shuffled], kind="stable")]
    held = [order[start::count] for start in range(min(count, len(scores)))]
    return [(np.setdiff1d(order, rows), rows) for rows in held]


CONSTANT = Method(
    lambda examples: Fitted(examples.scores, {}),
    lambda examples, _: lambda answers: np.full(len(answers), examples.scores[0]),
)
"""All that a single example can teach."""
