"""How much a string looks like a word. Gives names, numbers and misspellings their chance."""

import string
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from inkscore.ctc.beam import NUMBER_MARKS

SYMBOLS = " '" + string.ascii_lowercase  # the space stands for both ends of a word
ORDER = 4
SMOOTHING = 8.0  # counts: how much of the shorter history's opinion each longer one starts with
NUMBER_START = 0.3  # of words outside the word list, the share that start with a digit
DIGIT = 0.3  # for any digit after a digit: the same for all, and high, so that none is changed or dropped
NUMBER_END = 0.45
ODD = 0.002  # for a change between letters and digits, as in H2O, and for a rare character


class Spelling:
    """A character n-gram model of the words of a word list."""

    def __init__(self, words: Sequence[str]) -> None:
        gap = " " * (ORDER - 1)
        codes = np.zeros(128, np.int64)
        codes[[ord(symbol) for symbol in SYMBOLS]] = range(len(SYMBOLS))
        symbols = codes[np.frombuffer(f"{gap}{gap.join(words)} ".encode("ascii"), np.uint8)]
        grams = np.lib.stride_tricks.sliding_window_view(symbols, ORDER)
        grams = grams[grams[:, -2:].any(axis=1)]  # not the padding between words
        shape = (len(SYMBOLS),) * ORDER
        counts = np.bincount(np.ravel_multi_index(tuple(grams.T), shape), minlength=np.prod(shape))
        table = np.full(len(SYMBOLS), 1 / len(SYMBOLS))
        for dropped in range(ORDER - 1, -1, -1):
            seen = counts.reshape(shape).sum(axis=tuple(range(dropped)))
            table = (seen + SMOOTHING * table) / (seen.sum(axis=-1, keepdims=True) + SMOOTHING)
        self._table = table
        self.prefix_chance = lru_cache(2**16)(self._prefix_chance)

    def chance(self, word: str) -> float:
        return self.prefix_chance(word) * self._next(word, " ")

    def _prefix_chance(self, prefix: str) -> float:
        return self.prefix_chance(prefix[:-1]) * self._next(prefix[:-1], prefix[-1]) if prefix else 1.0

    def _next(self, before: str, character: str) -> float:
        if character in NUMBER_MARKS:
            return 1.0
        if before.rstrip(NUMBER_MARKS)[-1:].isdigit():
            return DIGIT if character.isdigit() else NUMBER_END if character == " " else ODD
        if character not in SYMBOLS:
            return NUMBER_START / 10 if character.isdigit() and not before else ODD
        gram = (before[1 - ORDER :] + character).rjust(ORDER)
        return float(self._table[tuple(max(SYMBOLS.find(symbol), 0) for symbol in gram)])
