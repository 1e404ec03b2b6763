"""A weighted word list that can say how likely any beginning of a word is."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate


class Lexicon:
    def __init__(self, weights: Mapping[str, float]) -> None:
        total = sum(weights.values())
        self._chances = {word: weight / total for word, weight in weights.items()}
        self.words = sorted(weights)
        self._before = [0.0, *accumulate(self._chances[word] for word in self.words)]

    def chance(self, word: str) -> float:
        return self._chances.get(word, 0.0)

    def prefix_chance(self, prefix: str) -> float:
        first = bisect_left(self.words, prefix)
        last = bisect_left(self.words, prefix + "\U0010ffff", first)
        return self._before[last] - self._before[first]
