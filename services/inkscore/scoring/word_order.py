"""Whether an answer's words stand in an order that its item's writers would use."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product, repeat

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from inkscore.arrays import Floats

PRIOR_PAIRS = 3.0  # pairs of each sort that count as seen, so that few answers give a weak opinion
DISCOUNT = 0.75  # of each pair's count, set aside for pairs never seen
SLIPS = 0.1  # the share of pairs in honest writing that follow no pattern
WINDOW = 60  # words compared at a time, which bounds the work on a long answer


class WordOrder:
    """A model of word pairs that falls back on sorts of word: each function word, and all the others."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        pairs = [pair for words in texts for pair in pairwise(words)]
        self._words, self._sorts = _Pairs(pairs), _Pairs([(_sort(a), _sort(b)) for a, b in pairs])

    def evidence(self, words: Sequence[str]) -> float:
        """The log odds, in nats, that the words were put in order and not drawn from a hat."""
        return sum(self._evidence(words[n : n + WINDOW]) for n in range(0, len(words), WINDOW))

    def _evidence(self, words: Sequence[str]) -> float:
        if len(words) < 3:
            return 0.0
        lifts = self._words.lifts(words, self._sorts.lifts([*map(_sort, words)], 1.0))
        np.fill_diagonal(lifts, 0)
        # Balanced, so that each word is as likely as any other to lead and to follow.
        for _ in range(5):
            lifts /= lifts.sum(axis=0)
            lifts /= lifts.sum(axis=1, keepdims=True)
        return float(np.log(SLIPS + (1 - SLIPS) * (len(words) - 1) * lifts.diagonal(1)).sum())


class _Pairs:
    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self._total, self._counts = len(pairs), Counter(pairs)
        self._leads, self._follows = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
        self._followers = Counter(a for a, _ in self._counts)

    def lifts(self, words: Sequence[str], otherwise: Floats | float) -> Floats:
        """How many times likelier each column's word is after each row's than anywhere."""
        seen = np.fromiter(map(self._counts.get, product(words, words), repeat(0)), float).reshape(
            len(words), -1
        )
        leads, follows, followers = np.array(
            [[counts[word] for word in words] for counts in (self._leads, self._follows, self._followers)]
        )
        own = (seen - DISCOUNT).clip(0) * self._total / follows.clip(1)
        spare = DISCOUNT * followers[:, None] + PRIOR_PAIRS
        lifts: Floats = (own + spare * otherwise) / (leads[:, None] + PRIOR_PAIRS)
        return lifts


def _sort(word: str) -> str:
    return word if word in ENGLISH_STOP_WORDS else ""
