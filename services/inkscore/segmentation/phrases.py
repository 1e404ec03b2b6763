"""Chain marks into phrases, whatever the size of the page's other writing, and measure how they are set."""

from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats, Integers, Mask
from inkscore.segmentation.ink import Ink

# In the heights of the marks themselves:
PHRASE_GAP = 2.2  # wider than a printed space with a comma in it
ABREAST = 0.6  # of the shorter of two neighbours lies beside the taller
UNLIKE = 2.2  # a mark this many times as tall as another is not of its phrase
LEVEL, MIN_LEVEL = 0.04, 0.45  # and in pixels: how far from a level a printed letter ends, scanned
BOW = 0.15  # how far the middle of a line bends from straight on curled paper
LEVELS = 3  # x-height, the top of a t and ascenders; as many below, since the page may be upside down
BOWED_MARKS = 20  # fewer would fit a curve by chance


@dataclass(frozen=True)
class Setting:
    on_levels: Mask
    """For each mark, whether it ends at heights that other marks share, both above and below."""
    on_a_level: Mask
    """The same, above or below."""
    baseline_share: float
    """Of the marks end at the commonest level."""


def find_phrases(ink: Ink) -> list[Integers]:
    """Each phrase's marks, from left to right."""
    marks = np.flatnonzero(ink.is_letter)
    marks = marks[np.argsort(ink.boxes[marks, 0], kind="stable")]
    left, top, width, height = ink.boxes[marks, :4].T
    phrase = np.arange(len(marks))
    for n, end in enumerate(np.searchsorted(left, left + width + PHRASE_GAP * height)):
        near = slice(n + 1, end)
        shared = np.minimum(top[near] + height[near], top[n] + height[n]) - np.maximum(top[near], top[n])
        low, high = np.minimum(height[near], height[n]), np.maximum(height[near], height[n])
        for other in n + 1 + np.flatnonzero((shared > ABREAST * low) & (high < UNLIKE * low)):
            if phrase[other] != phrase[n]:
                phrase[phrase == phrase[other]] = phrase[n]
    return [marks[phrase == number] for number in np.unique(phrase)]


def setting_of(darkness: Floats, boxes: Integers) -> Setting:
    """`boxes` are those of two marks or more, from left to right."""
    ends = np.array([_ends(darkness, box) for box in boxes]).T  # the tops, and the bottoms
    height = float(np.median(ends[1] - ends[0]))
    ends = _straightened(ends, boxes[:, 0] + boxes[:, 2] / 2, height)
    tops, bottoms = (_levels(side, max(LEVEL * height, MIN_LEVEL)) for side in ends)
    above, below = tops.max(axis=0), bottoms.max(axis=0)
    return Setting(above & below, above | below, float(max(tops[0].mean(), bottoms[0].mean())))


def _ends(darkness: Floats, box: Integers) -> tuple[float, float]:
    """Where a mark's darkness falls to half, above and below, in fractions of a pixel."""
    left, top, width, height = box[:4].tolist()
    rows = [0.0, *darkness[top : top + height, left : left + width].max(axis=1).tolist(), 0.0]
    half = max(rows) / 2
    first, *_, last = [n for n, row in enumerate(rows) if row >= half] * 2
    return (
        top + first - (rows[first] - half) / (rows[first] - rows[first - 1]),
        top + last + (rows[last] - half) / (rows[last] - rows[last + 1]),
    )


def _straightened(ends: Floats, xs: Floats, height: float) -> Floats:
    first, second = np.triu_indices(len(xs), max(len(xs) // 4, 1))
    ends = ends - xs * np.median((ends[:, second] - ends[:, first]) / np.maximum(xs[second] - xs[first], 1))
    near = np.abs(ends - np.median(ends, axis=1, keepdims=True)) < BOW * height
    side = near.sum(axis=1).argmax()
    if len(np.unique(xs[near[side]])) < BOWED_MARKS:
        return np.asarray(ends)
    unbent: Floats = ends - np.polynomial.Polynomial.fit(xs[near[side]], ends[side, near[side]], 2)(xs)
    return unbent


def _levels(ends: Floats, tolerance: float) -> Mask:
    """Levels x marks, the commonest first. One mark alone makes no level."""
    alike = np.abs(ends[:, None] - ends) < tolerance
    levels = np.zeros((LEVELS, len(ends)), bool)
    for level in levels:
        members = alike[alike.sum(axis=1).argmax()]
        level[:] = members & (members.sum() > 1)
        alike = alike & ~level
    return levels
