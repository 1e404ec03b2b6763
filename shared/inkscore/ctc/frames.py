"""A line's character probabilities, and the views of them that the algorithms need."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Self

import numpy as np

from inkscore.arrays import Floats

BLANK = 0
TINY = 1e-12  # keeps logarithms finite


@dataclass(frozen=True)
class Frames:
    """Class 0 is the CTC blank; class n is `alphabet[n - 1]`."""

    alphabet: str
    probabilities: Floats  # frames x classes

    def __len__(self) -> int:
        return len(self.probabilities)

    def between(self, start: int, end: int) -> Self:
        return type(self)(self.alphabet, self.probabilities[start:end])

    def caseless(self) -> Self:
        """Capitals pooled with their small letters."""
        return self._pooled(keep_marks=True)

    @cached_property
    def letters(self) -> Self:
        """Caseless letters and digits; spaces and punctuation count as blanks."""
        return self._pooled(keep_marks=False)

    def folded(self, table: Mapping[int, int]) -> Self:
        """Each character that the table translates, pooled with the one that it becomes."""
        chances = self.probabilities.copy()
        for old, new in table.items():
            if chr(old) in self.alphabet and chr(new) in self.alphabet:
                source, target = self.alphabet.index(chr(old)) + 1, self.alphabet.index(chr(new)) + 1
                chances[:, target] += chances[:, source]
                chances[:, source] = 0
        return type(self)(self.alphabet, chances)

    def gaps(self) -> Floats:
        """For each frame, the chance of a space, or of a mark that parts words."""
        parting = [n for n, c in enumerate(self.alphabet, BLANK + 1) if not c.isalnum() and c != "'"]
        chances: Floats = self.probabilities[:, parting].sum(axis=1)
        return chances

    def best_path(self) -> str:
        """The most likely character of each frame, with no language model."""
        classes = [label for label, _ in groupby(self.probabilities.argmax(axis=1).tolist())]
        return " ".join("".join(self.alphabet[label - 1] for label in classes if label != BLANK).split())

    def letter_count(self) -> float:
        """About how many letters and digits the reader sees."""
        return float((1 - self.letters.probabilities[:, BLANK]).sum())

    def hesitation(self) -> float:
        """How far the reader is from certain, in nats for each letter that it sees."""
        return float(-np.log(self.letters.probabilities.max(axis=1)).sum() / max(self.letter_count(), 1))

    def _pooled(self, *, keep_marks: bool) -> Self:
        alphabet, order, starts = _pooling(self.alphabet, keep_marks)
        return type(self)(alphabet, np.add.reduceat(self.probabilities[:, order], starts, axis=1))


@cache
def _pooling(alphabet: str, keep_marks: bool) -> tuple[str, list[int], list[int]]:
    """The pooled alphabet, the old classes sorted by pool, and where each pool starts among them."""
    pools = ["", *(c.lower() if keep_marks or c.isalnum() else "" for c in alphabet)]
    order = sorted(range(len(pools)), key=pools.__getitem__)
    ordered, names = sorted(pools), sorted(set(pools))
    return "".join(names), order, [ordered.index(name) for name in names]
