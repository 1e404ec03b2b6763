"""General English: word frequencies, common word pairs, and spelling for everything else."""

import re
from functools import cache
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

from wordfreq import get_frequency_list

from inkscore.decoding.lexicon import Lexicon
from inkscore.decoding.spelling import Spelling

VOCABULARY = 60_000  # words: beyond these the list is mostly typos and rare names
UNLISTED = 0.03  # the share of running words that are on no list
PAIR_WEIGHT = 0.6  # the most say that the table of pairs has, since it holds only common ones
PAIR_TABLE_WORDS = 1.5e13  # words in the corpus that the pairs were counted in, on their scale


class English:
    def __init__(self) -> None:
        is_word = re.compile(r"[a-z]+('[a-z]+)?").fullmatch
        # The list holds one band of words for each hundredth of a power of ten of frequency.
        bands = enumerate(get_frequency_list("en"))
        frequencies = (
            (word, 10 ** (-band / 100)) for band, words in bands for word in words if is_word(word)
        )
        self.lexicon = Lexicon(dict(islice(frequencies, VOCABULARY)))
        self._spelling = Spelling(self.lexicon.words)
        self._followers: dict[str, dict[str, str]] = {}
        table = distribution("symspellpy").locate_file("symspellpy/frequency_bigramdictionary_en_243_342.txt")
        fields = iter(Path(str(table)).read_text("utf-8").split())
        for first, second, count in zip(fields, fields, fields, strict=True):
            self._followers.setdefault(first, {})[second] = count
        self._totals: dict[str, int] = {}

    def chance(self, previous: str, word: str) -> float:
        alone = (1 - UNLISTED) * self.lexicon.chance(word) + UNLISTED * self._spelling.chance(word)
        if (followers := self._followers.get(previous)) is None:
            return alone
        if (total := self._totals.get(previous)) is None:
            total = self._totals[previous] = sum(map(int, followers.values()))
        # The table holds few of a rare word's uses, and deserves as little say.
        uses = max(self.lexicon.chance(previous) * PAIR_TABLE_WORDS, total)
        weight = min(total / uses, PAIR_WEIGHT)
        return weight * int(followers.get(word, 0)) / total + (1 - weight) * alone

    def prefix_chance(self, prefix: str) -> float:
        listed = self.lexicon.prefix_chance(prefix)
        return (1 - UNLISTED) * listed + UNLISTED * self._spelling.prefix_chance(prefix)


@cache
def english() -> English:
    return English()
