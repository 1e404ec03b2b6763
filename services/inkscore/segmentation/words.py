"""Split lines of ink at the gaps between their words. Lengths are in text heights."""

from collections.abc import Sequence

import numpy as np

from inkscore.arrays import Floats, Integers, runs
from inkscore.segmentation.lines import LineInk

WORD_GAP = 0.45  # of bare paper parts two words, unless the page shows its own spacing
GAP_RANGE = (0.25, 1.2)  # within which the page's own is believed
WIDEST_GAP = 2.0  # a wider one says nothing more about the spacing
MIN_GAPS = 12
DISTINCT = 2.5  # gaps between words are at least this many times as wide as those between letters


def find_words(lines: Sequence[LineInk], text_height: float) -> list[list[LineInk]]:
    """Each line's words."""
    spans = [np.array(runs(np.bincount(line.xs) > 0)) for line in lines]
    gaps = [(span[1:, 0] - span[:-1, 1]) / text_height for span in spans]
    least = _word_gap(np.concatenate([[], *gaps]))
    return [
        _split(line, span[1:, 0][gap >= least]) for line, span, gap in zip(lines, spans, gaps, strict=True)
    ]


def _word_gap(gaps: Floats) -> float:
    """The width that best parts the gaps into narrow and wide, by Otsu's criterion."""
    if len(gaps) < MIN_GAPS:
        return WORD_GAP
    gaps = np.sort(np.minimum(gaps, WIDEST_GAP))
    counts, sums = np.arange(1, len(gaps)), np.cumsum(gaps)[:-1]
    narrow, wide = sums / counts, (gaps.sum() - sums) / counts[::-1]
    best = np.argmax(counts * counts[::-1] * (wide - narrow) ** 2)
    width = float(gaps[best : best + 2].mean())
    return (
        width if wide[best] >= DISTINCT * narrow[best] and GAP_RANGE[0] <= width <= GAP_RANGE[1] else WORD_GAP
    )


def _split(line: LineInk, starts: Integers) -> list[LineInk]:
    word = np.searchsorted(starts, line.xs, side="right")
    return [LineInk(line.xs[word == n], line.ys[word == n]) for n in range(len(starts) + 1)]
