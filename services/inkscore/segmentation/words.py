"""Split a line's ink at the gaps between its words."""

import numpy as np

from inkscore.arrays import runs
from inkscore.segmentation.lines import LineInk

WORD_GAP = 0.45  # text heights of bare paper that part two words


def find_words(line: LineInk, text_height: float) -> list[LineInk]:
    spans: list[list[int]] = []
    for start, end in runs(np.bincount(line.xs) > 0):
        if spans and start - spans[-1][1] < WORD_GAP * text_height:
            spans[-1][1] = end
        else:
            spans.append([start, end])
    members = ((line.xs >= start) & (line.xs < end) for start, end in spans)
    return [LineInk(line.xs[member], line.ys[member]) for member in members]
