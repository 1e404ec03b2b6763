"""When random blind marks show that a scorer keeps an item's promise, and when they show that it does not.

A checkpoint is planned from the scorer's confidence alone, before any of its marks is counted. So the
scorer chooses what is tested, and has no say in the result.
"""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binom

from inkscore.arrays import Floats
from inkscore.assessment.model import MIN_AGREEMENT
from inkscore.scoring.agreement import MIN_SURE, SLACK, least_confidence

# At each checkpoint in turn, the disagreement that the scorer must expect, as a share of what is allowed.
AIMS = (0.8, 2 / 3, 0.45)
RISK = 0.2 / len(AIMS)  # that answers under the promise pass one checkpoint
BEST_HOPE = 0.3  # of the allowed disagreement: a sample is never sized for less, whatever the scorer expects
# A sample has at most this many marks, or this share of the answers: a failure must leave some to try again.
USUAL_MARKS, MOST_SHARE, MOST_MARKS = 140, 0.2, 1_000
WORTHWHILE = 10  # answers that a checkpoint is expected to spare people
ALARM = 0.02  # chance of so many disagreements from a scorer that keeps its promise
JUDGED_EVERY = 50  # second marks: between these counts, being a little under the promise is mostly luck
RECENT = 200  # second marks: a long good record must not hide a change


def confidence_limit(confidences: Floats, promise: float, failed: int) -> float | None:
    """From which answers with no doubt on them are worth testing, after `failed` checkpoints."""
    if failed >= len(AIMS):
        return None
    allowed, sure = 1 - promise, np.sort(confidences)[::-1]
    expected = np.cumsum(sure) / np.arange(1, len(sure) + 1)
    fit = (expected >= 1 - AIMS[failed] * allowed) & (sure >= least_confidence(promise))
    fit &= np.diff(sure, append=-1) < 0  # a limit lets in all who are as sure
    fit[:WORTHWHILE] = False
    return float(sure[fit].min()) if fit.any() else None


def sample_size(expected: float, promise: float, *, left: int, marked: int) -> int:
    """Zero if no test is worth its marks. Of the answers over the limit, `marked` have been drawn so far.

    A larger sample is likelier to pass, and leaves fewer answers to the machine.
    """
    allowed, pool = 1 - promise, left + marked
    usual = USUAL_MARKS * max((1 - MIN_AGREEMENT) / (allowed + SLACK), 1)  # a higher promise takes more marks
    counts = np.arange(MIN_SURE, int(min(pool, max(usual, MOST_SHARE * pool), MOST_MARKS)))
    forgiven = binom.ppf(RISK, counts, allowed) - 1
    passing = binom.cdf(forgiven, counts, max(1 - expected, BEST_HOPE * allowed))
    spared = passing * (left - (counts - marked).clip(0))
    return int(counts[spared.argmax()]) if spared.max(initial=0) >= WORTHWHILE else 0


def passes(agreed: int, marks: int, promise: float, *, left: int, picked: int) -> bool:
    """An exact one-sided binomial test, on behalf of the answers that are `left`.

    People have `picked` some answers themselves since the draws began, and may have taken the easy ones.
    The sample stands for those too, so it must do well enough even if the machine was right on them all.
    """
    needed = (promise * left + picked) / (left + picked) if picked else promise
    return bool(binom.cdf(marks - agreed, marks, 1 - needed) <= RISK)


def falls_short(agreed: Sequence[bool], promise: float) -> tuple[int, int] | None:
    """For second marks in their order: how many agreed, and of how many, when they first fell short."""
    totals = np.cumsum([0, *agreed])
    ends = np.arange(1, len(totals))
    counts = np.minimum(ends, RECENT)
    good = totals[ends] - totals[ends - counts]
    short = binom.cdf(good, counts, promise) <= ALARM
    short |= (ends % JUDGED_EVERY == 0) & (good / counts < promise)
    return (int(good[short][0]), int(counts[short][0])) if short.any() else None
