"""Stretches of an answer that read more like general English than like its item's answers."""

from collections import Counter
from collections.abc import Sequence
from math import log

from wordfreq import word_frequency

OWN_WORDS = 0.15  # the share of an honest answer's words that come from general English
NO_WORD = 0.7  # nats for each: one is a misspelling, and ten in a row are gibberish


class Topic:
    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self._counts = Counter(word for words in texts for word in words)
        self._total = self._counts.total()

    def digression(self, words: Sequence[str], *, counted: bool = False) -> float:
        """The log odds, in nats, that its most foreign stretch is about something else.

        `counted` says that the words are one of the texts, and are to be left out.
        """
        own = Counter(words if counted else ())
        total = max(self._total - own.total(), 1)
        most = stretch = 0.0
        for word in words:
            here = (self._counts[word] - own[word]) / total
            if general := word_frequency(word, "en"):
                stretch = max(stretch - log(OWN_WORDS + (1 - OWN_WORDS) * here / general), 0)
            elif not here:
                stretch += NO_WORD
            most = max(most, stretch)
        return most
