"""A page's lines as one run of frames, so that a phrase or a transcript can pass over their ends."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from inkscore.ctc.frames import Frames
from inkscore.decoding.boxes import box_between
from inkscore.v1.page_pb2 import Box, SegmentedLine

LETTER = 1  # frames: the reader marks a letter at about its middle, and it reaches so far to each side


class Writing:
    def __init__(self, inks: Sequence[SegmentedLine], lines: Sequence[Frames]) -> None:
        """There is at least one line."""
        self._inks, self._lengths = inks, [len(line) for line in lines]
        alphabet = lines[0].alphabet
        space = np.eye(len(alphabet) + 1, dtype=np.float32)[[alphabet.index(" ") + 1]]
        self.frames = Frames(
            alphabet, np.concatenate([p for line in lines for p in (line.probabilities, space)])
        )
        self._starts = [0, *accumulate(length + 1 for length in self._lengths)]

    def line_at(self, frame: int) -> int:
        return bisect_right(self._starts, frame) - 1

    def boxes(self, start: int, end: int) -> list[Box]:
        """Around the letters in these frames: one box for each line that they lie on."""
        return [self.box(line, start, end) for line in range(self.line_at(start), self.line_at(end - 1) + 1)]

    def box(self, line: int, start: int, end: int) -> Box:
        edges = np.array([start - LETTER, end + LETTER]) - self._starts[line]
        first, last = np.clip(edges / self._lengths[line], 0, 1).tolist()
        return box_between(self._inks[line], first, last)
