"""A page's lines as one run of frames, so that a phrase or a transcript can pass over their ends."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import ceil

import numpy as np

from inkscore.ctc.frames import Frames
from inkscore.ink.boxes import box_between
from inkscore.v1.page_pb2 import Box, Segmentation

LETTER = 1  # frames: the reader marks a letter at about its middle, and it reaches so far to each side


class Writing:
    def __init__(self, page: Segmentation, lines: Sequence[Frames]) -> None:
        """There is at least one line. What is crossed out becomes a space."""
        self._page, self._lengths = page, [len(line) for line in lines]
        self._starts = [0, *accumulate(length + 1 for length in self._lengths)]
        alphabet = lines[0].alphabet
        space = np.eye(len(alphabet) + 1, dtype=np.float32)[[alphabet.index(" ") + 1]]
        chances = np.concatenate([part for line in lines for part in (line.probabilities, space)])
        for ink, start, length in zip(page.lines, self._starts, self._lengths, strict=False):
            for struck in ink.crossed_out:
                chances[start + int(struck.start * length) : start + ceil(struck.end * length)] = space
        self.frames = Frames(alphabet, chances)

    def line(self, line: int) -> Frames:
        return self.frames.between(self._starts[line], self._starts[line] + self._lengths[line])

    def line_at(self, frame: int) -> int:
        return bisect_right(self._starts, frame) - 1

    def boxes(self, start: int, end: int) -> list[Box]:
        """Around the letters in these frames: one box for each line that they lie on."""
        return [self.box(line, start, end) for line in range(self.line_at(start), self.line_at(end - 1) + 1)]

    def box(self, line: int, start: int, end: int) -> Box:
        edges = np.array([start - LETTER, end + LETTER]) - self._starts[line]
        first, last = np.clip(edges / self._lengths[line], 0, 1).tolist()
        return box_between(self._page.lines[line], first, last, self._page.quarter_turns)
