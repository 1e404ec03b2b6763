"""How much of the marking the machine would do alone, and how well."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.scoring.evaluation.figures import MIN_ANSWERS, Estimate, share
from inkscore.scoring.scorer import Suggestion

CURVE_POINTS = 20


@dataclass(frozen=True)
class Cut:
    """If every score with at least this confidence were final."""

    confidence: float
    share: float
    agreement: Estimate


@dataclass(frozen=True)
class FinalScores:
    answers: int
    share: Estimate
    agreement: Estimate
    """Of those that are final."""
    reasons: dict[str, int]
    """Why the others are not, the commonest first. An answer may have several."""
    curve: list[Cut]


def final_scores(suggestions: Sequence[Suggestion], agreed: Mask) -> FinalScores:
    final = np.array([not one.doubts for one in suggestions])
    reasons = Counter(doubt for one in suggestions for doubt in one.doubts)
    curve = agreement_curve(np.array([one.confidence for one in suggestions]), agreed)
    agreement = share(agreed[final]) if final.any() else Estimate(why_not="no score is final")
    return FinalScores(int(final.sum()), share(final), agreement, dict(reasons.most_common()), curve)


def agreement_curve(confidence: Floats, agreed: Mask) -> list[Cut]:
    """From the surest few to all. Answers of equal confidence are never parted."""
    cuts = np.unique(np.quantile(confidence, np.arange(CURVE_POINTS) / CURVE_POINTS, method="lower"))
    return [
        Cut(cut, float(taken.mean()), share(agreed[taken]))
        for cut in cuts[::-1].tolist()
        if (taken := confidence >= cut).sum() >= MIN_ANSWERS
    ]
