"""From held-out predictions: which score to give, how sure it is, and from where it may be final."""

from collections.abc import Callable, Sequence

import numpy as np

from inkscore.arrays import Arrays, Floats, Integers, Mask
from inkscore.assessment.model import Item
from inkscore.scoring.method import folds
from inkscore.scoring.odds import chances, fit_odds

Z = 2.0  # standard errors of caution, since the best of many limits is taken
MIN_EVIDENCE = 30  # answers behind any such bound
MIN_SURE = 50  # held-out answers that would be final: more, since the best of many limits is taken
MIN_UNUSUAL = 20  # answers marked away from the usual score: a stray few show nothing of what is wrong
TOLD_APART = 1 / 3  # of those, at least, are given another score: low, so that hard items pass
CAUGHT = 0.5  # of those, at least, escape a final usual score
WORST_RISK = 2.5  # times the promised rate of disagreement: sure answers do not carry a worse one with them
ENOUGH = 20  # examples, from which their scores show how people use the scale
SPREAD = 1.1  # of predictions, for 1 of people's scores: kappa is highest a little above equal
MOST_STRETCH = 3.0  # predictions that hardly differ are noise
LIKELY = 0.65  # a score with this chance is given, wherever the stretched prediction falls
SLACK = 1e-9  # points


def fit_agreement(
    item: Item,
    held_out: Floats,
    scores: Floats,
    marks: Sequence[Sequence[float]],
    let_through: Callable[[Integers, Integers, Floats], Sequence[bool]],
) -> Arrays:
    """`marks` has all that people gave each example, or none if it is blank or not a student's.

    `let_through(seen, held, given)` says which held examples the guards of the seen ones pass with the given
    scores. Only those could be final, so only they are evidence.
    """
    outputs = np.column_stack([held_out])
    levels = np.unique(scores)
    # The general model knows the whole scale before any marks have shown it.
    if (item.reference_answers and len(scores) < ENOUGH) or len(levels) < 2:
        levels, outputs = np.array(item.levels()), outputs[:, :1]
    arrays = _fit(outputs, scores, levels)
    given, confidence, agreed = np.zeros((3, len(scores)))
    marked = np.array([len(given) > 0 for given in marks])
    final_from = np.inf
    if marked.sum() >= MIN_SURE:
        eligible = np.zeros(len(scores), bool)
        for seen, held in folds(scores):
            fitted = _fit(outputs[seen], scores[seen], levels)
            given[held], confidence[held] = decide(item, outputs[held], fitted)
            agreed[held] = [agrees(item, given[n], marks[n] or [given[n]]).mean() for n in held]
            sure = held[marked[held] & (confidence[held] >= least_confidence(item.min_agreement))]
            eligible[sure] = let_through(seen, sure, given[sure]) if sure.size else []
        telling = _tells_apart(item, scores[marked], given[marked], confidence[marked])[eligible[marked]]
        final_from = _lowest_safe(confidence[eligible], agreed[eligible], telling, item.min_agreement)
    return arrays | {"final_from": np.array(final_from)}


def least_confidence(promise: float) -> float:
    """Under this no score is final, however well surer ones do."""
    return 1 - WORST_RISK * (1 - promise)


def _fit(outputs: Floats, scores: Floats, levels: Floats) -> Arrays:
    arrays = fit_odds(outputs, scores, levels)
    expected = _expected(outputs, chances(outputs, arrays), levels)
    # Regression shrinks towards the mean, and would give the ends of the scale far less often than people do.
    stretch = np.clip(SPREAD * scores.std() / (expected.std() + SLACK), 1, MOST_STRETCH)
    trust = min(len(scores) / ENOUGH, 1) ** 2
    shift = scores.mean() - stretch * expected.mean()
    return arrays | {"line": np.array([1 + trust * (stretch - 1), trust * shift])}


def _expected(outputs: Floats, likely: Floats, levels: Floats) -> Floats:
    expected: Floats = likely @ levels if outputs.shape[1] > 1 else outputs[:, 0]
    return expected


def decide(item: Item, predictions: Floats, arrays: Arrays) -> tuple[Floats, Floats]:
    """The scores, and the chance that a person would agree with each."""
    outputs, levels = np.column_stack([predictions])[:, : len(arrays["centre"])], arrays["levels"]
    likely = chances(outputs, arrays)
    stretched = np.polyval(arrays["line"], _expected(outputs, likely, levels))
    chosen = np.abs(stretched[:, None] - levels).argmin(axis=1)
    if outputs.shape[1] > 1:
        chosen = np.where(likely.max(axis=1) >= LIKELY, likely.argmax(axis=1), chosen)
    return levels[chosen], (likely * agrees(item, levels[chosen, None], levels)).sum(axis=1).clip(0, 1)


def agrees(item: Item, machine: Floats | float, people: Floats | Sequence[float]) -> Floats:
    return is_within(machine, people, item.allowed_difference)


def is_within(machine: Floats | float, people: Floats | Sequence[float], points: float) -> Floats:
    close: Floats = np.abs(np.subtract(machine, people)) <= points + SLACK
    return close


def wilson_lower_bound(successes: Floats, trials: Floats, z: float = Z) -> Floats:
    spread = z * np.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    bound: Floats = (successes + z**2 / 2 - spread) / (trials + z**2)
    return bound


def _tells_apart(item: Item, scores: Floats, given: Floats, confidence: Floats) -> Mask:
    """For each confidence as the limit: do final scores do more than give everyone the usual score?

    Where nearly all marks are alike, that alone would agree with people often enough.
    """

    def within(values: Floats, low: float) -> Mask:
        return (values >= low - SLACK) & (values <= low + item.allowed_difference + SLACK)

    def at_least(cases: Mask) -> Floats:
        return wilson_lower_bound(cases.sum(axis=-1), np.array(cases.shape[-1]))

    low = max(np.unique(scores), key=lambda low: within(scores, low).sum())
    usual, given_usual = within(scores, low), within(given, low)
    if (~usual).sum() < MIN_UNUSUAL:
        return np.zeros(len(scores), bool)
    by_chance = 1 - at_least(given_usual[usual])
    told_apart = at_least(~given_usual[~usual]) > max(TOLD_APART, float(by_chance))
    caught = ~given_usual | agrees(item, given, scores).astype(bool)
    escape = caught[~usual] | (confidence[~usual] < confidence[:, None])
    return told_apart & (at_least(escape) >= CAUGHT)


def _lowest_safe(confidence: Floats, agreed: Floats, telling: Mask, min_agreement: float) -> float:
    """The confidence from which a score may be final; infinite if there is none."""
    order = np.argsort(-confidence)
    confidence, counts = confidence[order], np.arange(1, len(order) + 1)
    safe = wilson_lower_bound(np.cumsum(agreed[order]), counts) >= min_agreement
    safe &= telling[order] & (counts >= MIN_SURE)
    safe &= np.diff(confidence, append=-1) < 0  # a limit lets in all who are as sure
    return float(confidence[safe].min(initial=np.inf))
