"""Agreement between two sets of scores.

Scores lie along the last axis, so one call serves every resample. What cannot be estimated is NaN.
"""

from collections.abc import Callable

import numpy as np

from inkscore.arrays import Floats, Integers, Mask
from inkscore.scoring.agreement import is_within, wilson_lower_bound

COVERAGE = 0.95  # of every interval
Z = 1.959964  # standard errors to either side, for that coverage
RESAMPLES = 1_000
MOST_UNDEFINED = 0.05  # of resamples; with more, those that are left say little about the spread
ROUNDING = 1e-9  # points: 0.1 + 0.2 is 0.3


def quadratic_weighted_kappa(human: Floats, machine: Floats) -> Floats:
    """Disagreements weigh by their squared size in points, so a score that nobody gave is still a step."""
    by_chance = human.var(-1) + machine.var(-1) + (human.mean(-1) - machine.mean(-1)) ** 2
    return 1 - _ratio(np.square(human - machine).mean(-1), by_chance)


def agrees(human: Floats, machine: Floats, within: float = 0) -> Mask:
    return is_within(machine, human, within)


def mean_difference(human: Floats, machine: Floats) -> Floats:
    """Above zero if the machine is the more lenient."""
    difference: Floats = (machine - human).mean(-1)
    return difference


def mean_absolute_difference(human: Floats, machine: Floats) -> Floats:
    difference: Floats = np.abs(machine - human).mean(-1)
    return difference


def standardised_mean_difference(human: Floats, machine: Floats) -> Floats:
    """In the pooled standard deviation of the two."""
    pooled = (human.var(-1, ddof=1) + machine.var(-1, ddof=1)) / 2
    return _ratio(mean_difference(human, machine), np.sqrt(pooled))


def group_difference(human: Floats, machine: Floats, member: Mask) -> Floats:
    """A group's standing by the machine, less its standing by people, in standard deviations of everyone."""

    def standing(scores: Floats) -> Floats:
        theirs = _ratio((scores * member).sum(-1), member.sum(-1))
        return _ratio(theirs - scores.mean(-1), scores.std(-1, ddof=1))

    return standing(machine) - standing(human)


def confusion_matrix(human: Floats, machine: Floats) -> tuple[Floats, Integers]:
    """The scores that occur, and counts with a row for each of the person's."""
    levels, places = np.unique(np.stack([human, machine]), return_inverse=True)
    counts = np.zeros((len(levels), len(levels)), int)
    np.add.at(counts, tuple(places.reshape(2, -1)), 1)
    return levels, counts


def by_chance(human: Floats, outcome: Callable[[Floats, Floats], Floats]) -> float:
    """The mean outcome of a marker who gives each score as often as people do, at random."""
    levels, counts = np.unique(human, return_counts=True)
    shares = counts / len(human)
    return float(shares @ outcome(levels[:, None], levels[None, :]) @ shares)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    low, rest = wilson_lower_bound(np.array([successes, trials - successes]), np.array(trials), Z).tolist()
    return max(low, 0), min(1 - rest, 1)


def bootstrap_interval(statistic: Callable[..., Floats], *columns: Floats) -> tuple[float, float] | None:
    """By the percentiles of resampled answers. The same columns always give the same interval."""
    count = len(columns[0])
    drawn = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    values = statistic(*(column[drawn] for column in columns))
    if np.isnan(values).mean() > MOST_UNDEFINED:
        return None
    low, high = np.nanquantile(values, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2]).tolist()
    return low, high


def _ratio(above: Floats, below: Floats) -> Floats:
    ratio: Floats = above / np.where(below > ROUNDING, below, np.nan)
    return ratio
