"""The chance that a line starts with given letters, for many lines and many beginnings at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.ctc.frames import BLANK, Frames

FLOOR = 1e-5  # the least chance of any class in any frame: this reader is sometimes sure and wrong


@dataclass(frozen=True)
class Prefixes:
    """Each row is one beginning of one line. Chances are logarithms."""

    alphabet: str
    chances: Floats
    """Lines x classes x frames."""
    lines: Integers
    last: Integers
    """The class of each row's last letter."""
    inked: Floats
    quiet: Floats
    """Rows x (1 + frames): of the paths up to each frame that end in that letter, and in a blank."""
    begins: Floats
    """That the line starts so, whatever follows."""

    @classmethod
    def empty(cls, lines: Sequence[Frames]) -> Self:
        """One row for each line."""
        alphabet, longest = lines[0].alphabet, max(map(len, lines))
        chances = np.full((len(lines), len(alphabet) + 1, longest), np.log(FLOOR))
        chances[:, BLANK] = 0
        for padded, line in zip(chances, lines, strict=True):
            padded[:, : len(line)] = np.log(line.probabilities.T + FLOOR)
        quiet = np.pad(chances[:, BLANK].cumsum(axis=1), ((0, 0), (1, 0)))
        rows = np.arange(len(lines))
        inked = np.full_like(quiet, -np.inf)
        return cls(alphabet, chances, rows, np.full_like(rows, BLANK), inked, quiet, np.zeros(len(lines)))

    @property
    def whole(self) -> Floats:
        """That the line says this and no more."""
        chances: Floats = np.logaddexp(self.inked[:, -1], self.quiet[:, -1])
        return chances

    def take(self, rows: Integers) -> Self:
        parts = (self.lines, self.last, self.inked, self.quiet, self.begins)
        return type(self)(self.alphabet, self.chances, *(part[rows] for part in parts))

    def extended(self, rows: Integers, texts: Sequence[str]) -> Self:
        """Each of these rows with its text added. Characters outside the alphabet are passed over."""
        grown = self.take(rows)
        classes = [[self.alphabet.index(c) + 1 for c in text if c in self.alphabet] for text in texts]
        for place in range(max(map(len, classes))):
            at = [row for row, spelt in enumerate(classes) if len(spelt) > place]
            letters = np.array([classes[row][place] for row in at])
            letter, blank = self.chances[grown.lines[at], letters], self.chances[grown.lines[at], BLANK]
            # A letter that repeats the last needs a blank between them.
            joined = np.where((letters == grown.last[at])[:, None], -np.inf, grown.inked[at, :-1])
            ready = np.logaddexp(grown.quiet[at, :-1], joined)
            grown.inked[at, 1:] = _staying(ready, letter)
            grown.quiet[at, 1:] = _staying(grown.inked[at, :-1], blank)
            grown.quiet[at, 0], grown.last[at] = -np.inf, letters
            grown.begins[at] = np.logaddexp.reduce(ready + letter, axis=1)
        return grown


def _staying(entering: Floats, chances: Floats) -> Floats:
    """Solves `here[t] = (here[t - 1] + entering[t]) * chances[t]` for every frame at once, in logarithms."""
    total = chances.cumsum(axis=1)
    here: Floats = total + np.logaddexp.accumulate(entering - total + chances, axis=1)
    return here
