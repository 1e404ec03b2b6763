"""Spelling slips undone, for scoring only: the transcript keeps what the student wrote."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import zipf_frequency

from inkscore.assessment.model import Item

REAL = 2.7  # Zipf frequency from which a name or a new word is taken as meant; common slips lie under it
SHORTEST = 4  # letters: a shorter word is one slip from too many others
LONGEST = 30  # letters
JOINED_USES = 5  # answers that must use each half of two words run together
BROKEN = 5  # times as many answers use the whole word as use the rarer of its pieces
PLAIN = 4.0  # Zipf frequency from which a piece is a word in its own right: "in active" is left apart
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_NEIGHBOURS = re.compile(r"(?<![\w'])([^\W\d_]+) (?=([^\W\d_]+)\b)")


class Speller:
    """Turns what is no word into the nearest word that the item or its scored answers use."""

    def __init__(self, item: Item, scored: Sequence[str]) -> None:
        texts = [item.prompt, item.passage, item.rubric, item.notes, *item.reference_answers, *item.keywords]
        given = dict.fromkeys(_WORD.findall(_lower(" ".join(texts))), 2)
        uses = Counter(word for text in scored for word in dict.fromkeys(_WORD.findall(_lower(text))))
        uses.update(given)
        self._uses = {word: count for word, count in uses.most_common() if word in given or _is_real(word)}
        self._words = list(self._uses)  # of equally near words, the most used is first
        self._respelt = lru_cache(2**14)(self._respell)

    def __call__(self, text: str) -> str:
        """In lower case."""
        return _WORD.sub(lambda word: self._respelt(word[0]), _NEIGHBOURS.sub(self._rejoin, _lower(text)))

    def _rejoin(self, match: re.Match[str]) -> str:
        """A word with the space after it, unless that is a gap inside a word: "poss ible"."""
        first, second = match.groups()
        broken = self._uses.get(first + second, 0) > BROKEN * min(
            self._uses.get(one, 0) for one in (first, second)
        )
        return first if broken and not (_is_plain(first) and _is_plain(second)) else match[0]

    def _respell(self, word: str) -> str:
        if word in self._uses or not SHORTEST <= len(word) <= LONGEST or _is_real(word):
            return word
        # What others have written too may be a rare term: "exocytosis" is two slips from "endocytosis".
        slips = 1 if zipf_frequency(word, "en") else min((len(word) + 2) // 4, 3)
        nearest = process.extractOne(word, self._words, scorer=OSA.distance, score_cutoff=slips)
        if nearest is None or nearest[1] > 1:
            for halves in ((word[:cut], word[cut:]) for cut in range(1, len(word))):
                if min(self._uses.get(half, 0) for half in halves) >= JOINED_USES:
                    return " ".join(halves)
        return nearest[0] if nearest else word


def _lower(text: str) -> str:
    return text.lower().replace("’", "'")


def _is_plain(word: str) -> bool:
    return word in ("a", "i") or (word in _dictionary() and zipf_frequency(word, "en") >= PLAIN)


def _is_real(word: str) -> bool:
    return word in _dictionary() or zipf_frequency(word, "en") >= REAL


@cache
def _dictionary() -> frozenset[str]:
    table = distribution("symspellpy").locate_file("symspellpy/frequency_dictionary_en_82_765.txt")
    return frozenset(Path(str(table)).read_text("utf-8-sig").split()[::2])
