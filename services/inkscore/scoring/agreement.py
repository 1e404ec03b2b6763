"""From held-out predictions: where scores part, how sure each is, and which may be final."""

import numpy as np

from inkscore.arrays import Floats, Mask

MIN_AGREEMENT = 0.85  # of final scores with the person's, exactly
Z = 2.0  # standard errors of caution: more than a single test needs, since the best of many limits is taken
MIN_EVIDENCE = 30  # held-out answers that must be among those that would be final
MIN_CONFIDENCE = 0.7  # however well the surer answers do, they do not carry a doubtful one with them
MIN_FOR_QUANTILES = 20  # scored answers


class Agreement:
    def __init__(self, held_out: Floats, scores: Floats) -> None:
        self._held_out, self._scores = held_out, scores
        self._levels, counts = np.unique(scores, return_counts=True)
        if len(scores) >= MIN_FOR_QUANTILES:
            # Regression shrinks towards the mean; these cuts give each score as often as people gave it.
            self._cuts = np.quantile(held_out, np.cumsum(counts)[:-1] / len(scores))
        else:
            self._cuts = (self._levels[1:] + self._levels[:-1]) / 2
        self._bandwidth = max(float(held_out.std()), 1e-6) * len(scores) ** -0.2
        self.held_out_confidence = sure = self._confidence(held_out, 1 - np.eye(len(scores)))
        self.final_from = _lowest_safe_confidence(sure, self.score(held_out) == scores)
        """The confidence from which a score may be final; infinite if there is none."""

    def score(self, predictions: Floats) -> Floats:
        scores: Floats = self._levels[np.searchsorted(self._cuts, predictions)]
        return scores

    def confidence(self, predictions: Floats) -> Floats:
        """How often people gave the same score to held-out answers with a prediction like this."""
        return self._confidence(predictions, 1.0)

    def _confidence(self, predictions: Floats, counted: Floats | float) -> Floats:
        inside = predictions.clip(self._held_out.min(), self._held_out.max())
        near = counted * np.exp(-(((inside[:, None] - self._held_out) / self._bandwidth) ** 2) / 2)
        agreed = (near * (self.score(predictions)[:, None] == self._scores)).sum(axis=1)
        chances: Floats = (agreed + 1 / max(len(self._levels), 2)) / (near.sum(axis=1) + 1)
        return chances


def wilson_lower_bound(successes: Floats, trials: Floats, z: float = Z) -> Floats:
    spread = z * np.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    bound: Floats = (successes + z**2 / 2 - spread) / (trials + z**2)
    return bound


def _lowest_safe_confidence(confidence: Floats, agreed: Mask) -> float:
    order = np.argsort(-confidence)
    counts = np.arange(1, len(order) + 1)
    safe = wilson_lower_bound(np.cumsum(agreed[order]), counts) >= MIN_AGREEMENT
    safe &= (counts >= MIN_EVIDENCE) & (confidence[order] >= MIN_CONFIDENCE)
    return float(confidence[order][safe].min(initial=np.inf))
