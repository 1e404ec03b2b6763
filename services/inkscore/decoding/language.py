"""An item's language: a trigram model of its own material, on top of general English."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import log

from inkscore.ctc.beam import SENTENCE_ENDS, START, History
from inkscore.decoding.english import english
from inkscore.decoding.lexicon import Lexicon
from inkscore.text import words_of

DISCOUNT = 0.85  # counts taken from each n-gram for unseen ones; high, as the material is small
CONTEXT_WEIGHT = 0.5  # the material's say, beside general English
# The expected number must have no edge over the one that was written, nor through the words after it.
ANY_NUMBER = "0"
_has_digit = re.compile(r"\d").search
NEVER = 1e-300  # keeps the logarithm of a very long string's chance finite


class Language:
    """Interpolated Kneser-Ney smoothing, whose lowest order is general English."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._english = english()
        self._followers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        sentences = (sentence for text in texts for sentence in re.split(f"[{SENTENCE_ENDS}]", text))
        for sentence in sentences:
            history = START
            for word in words_of(sentence):
                self._count(_numberless(history), word)
                history = (history[1], word)
        self._totals = {history: counts.total() for history, counts in self._followers.items()}
        self._lexicon = Lexicon(self._followers.get((), {}))
        self._weight = CONTEXT_WEIGHT if self._totals else 0.0
        self.log_word = lru_cache(2**16)(self._log_word)
        self.log_prefix = lru_cache(2**16)(self._log_prefix)

    def expects(self, word: str) -> bool:
        """Whether the item's own material has it."""
        return bool(self._lexicon.chance(word))

    def knows(self, word: str) -> bool:
        return self.expects(word) or bool(self._english.lexicon.chance(word))

    def log_words(self, words: Iterable[str]) -> float:
        """The chance of these words, as the start of a sentence."""
        history, total = START, 0.0
        for word in words:
            total += self.log_word(history, word)
            history = (history[1], word)
        return total

    def _count(self, history: tuple[str, ...], word: str) -> None:
        """A shorter history counts the different contexts that a word follows, not its uses."""
        if _has_digit(word):
            return
        self._followers[history][word] += 1
        if history and self._followers[history][word] == 1:
            self._count(history[1:], word)

    def _log_word(self, history: History, word: str) -> float:
        history = _numberless(history)
        general = own = self._english.chance(history[1], word)
        for before in ((), history[1:], history):
            if total := self._totals.get(before):
                counts = self._followers[before]
                own = (max(counts[word] - DISCOUNT, 0) + DISCOUNT * len(counts) * own) / total
        return log(self._weight * own + (1 - self._weight) * general + NEVER)

    def _log_prefix(self, prefix: str) -> float:
        own, general = self._lexicon.prefix_chance(prefix), self._english.prefix_chance(prefix)
        return log(self._weight * own + (1 - self._weight) * general + NEVER)


def _numberless(history: History) -> History:
    first, second = (ANY_NUMBER if _has_digit(word) else word for word in history)
    return first, second
