"""Statistics as they are reported: with an interval, or with the reason why there is no figure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.scoring.evaluation import statistics

MIN_ANSWERS = 10  # behind any figure: with fewer, resampling understates the doubt
TOO_FEW = f"fewer than {MIN_ANSWERS} answers"
NO_SPREAD = "the scores do not vary"


@dataclass(frozen=True)
class Estimate:
    value: float | None = None
    low: float | None = None
    high: float | None = None
    why_not: str = ""
    """Why it cannot be estimated, if it has no value."""


@dataclass(frozen=True)
class Agreement:
    answers: int
    qwk: Estimate
    exact: Estimate
    adjacent: Estimate
    mean_difference: Estimate
    mean_absolute_difference: Estimate
    smd: Estimate


def estimate(statistic: Callable[..., Floats], *columns: Floats) -> Estimate:
    if len(columns[0]) < MIN_ANSWERS:
        return Estimate(why_not=TOO_FEW)
    if np.isnan(value := float(statistic(*columns))):
        return Estimate(why_not=NO_SPREAD)
    return Estimate(value, *statistics.bootstrap_interval(statistic, *columns) or (None, None))


def share(outcomes: Mask) -> Estimate:
    if len(outcomes) < MIN_ANSWERS:
        return Estimate(why_not=TOO_FEW)
    return Estimate(float(outcomes.mean()), *statistics.wilson_interval(int(outcomes.sum()), len(outcomes)))


def kappa(human: Floats, other: Floats) -> Estimate:
    """Against marks that are all alike, any scorer gets 0 or nothing, which says nothing about it."""
    if len(human) >= MIN_ANSWERS and not np.ptp(human):
        return Estimate(why_not=NO_SPREAD)
    return estimate(statistics.quadratic_weighted_kappa, human, other)


def agreement(human: Floats, other: Floats, step: float) -> Agreement:
    """Scores are adjacent if they are at most one step apart."""
    return Agreement(
        len(human),
        kappa(human, other),
        share(statistics.agrees(human, other)),
        share(statistics.agrees(human, other, step)),
        estimate(statistics.mean_difference, human, other),
        estimate(statistics.mean_absolute_difference, human, other),
        estimate(statistics.standardised_mean_difference, human, other),
    )


def chance_agreement(human: Floats, step: float) -> Agreement:
    """Expected values, which need no interval."""
    return Agreement(
        len(human),
        qwk=Estimate(0),
        exact=Estimate(statistics.by_chance(human, statistics.agrees)),
        adjacent=Estimate(statistics.by_chance(human, lambda a, b: statistics.agrees(a, b, step))),
        mean_difference=Estimate(0),
        mean_absolute_difference=Estimate(statistics.by_chance(human, lambda a, b: np.abs(a - b))),
        smd=Estimate(0),
    )
