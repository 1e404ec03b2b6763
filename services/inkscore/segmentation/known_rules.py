"""Erase rules whose places are known to within a few millimetres."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.forms import UNIT
from inkscore.segmentation.ink import FAINT, INK
from inkscore.segmentation.marks import Marks
from inkscore.segmentation.rules import DARKER, erase_along, running_median

SEARCH = int(2.5 * UNIT)  # pixels to either side: what is left of a curl once the page is set square
SLAB = 4 * UNIT
CLEAR = 4  # pixels from a rule's middle to bare paper
SEEN = 0.15  # darkness: more counts for no more, so that a rule wins by being unbroken
RIDGE = 0.35  # how far a rule's row must stand out from those beside it, as a share of an unbroken one
PULL = 0.01  # of that is lost for each pixel from its place, so that an underline loses to it
EDGE = SEARCH + CLEAR + 2
DOT_GAP, SHORTEST = 2 * UNIT + 1, 8 * UNIT  # of a line to write on; the bar of a letter is shorter
SHORT, SHORT_PULL = 5, 0.08  # slabs: so short a rule cannot bow, and the stem of a letter could pass for it
SWOLLEN = 0.98  # of a rule's length, where no writing touches it, is no darker than its swellings
UNBROKEN = 0.4  # of its usual shade is reached nearly all along it, unless it is dotted or has broken up


class KnownRule(NamedTuple):
    at: float
    """Its y or, if it is upright, its x."""
    start: float
    end: float
    is_upright: bool = False


def erase_known_rules(darkness: Floats, rules: Sequence[KnownRule]) -> tuple[Floats, list[Floats]]:
    """In place. Returns a copy that still has the level rules, and for each of those, 2 x points along it.

    They must lie clear of the image's edges.
    """
    for rule in rules:
        if rule.is_upright:
            _erase(darkness.T, *rule[:3])
    return darkness.copy(), [_erase(darkness, *rule[:3]) for rule in rules if not rule.is_upright]


def rules_on(blank: Floats) -> Iterator[KnownRule]:
    """The thin lines, whole or dotted, of a page with no writing. One that slopes comes in level pieces."""
    for is_upright, darkness in ((False, blank), (True, cv2.transpose(blank))):
        inked = np.zeros(darkness.shape, np.uint8)
        inked[EDGE:-EDGE, EDGE:-EDGE] = darkness[EDGE:-EDGE, EDGE:-EDGE] > FAINT
        along = np.ones((1, DOT_GAP), np.uint8)
        joined = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, along)
        thin = cv2.morphologyEx(joined, cv2.MORPH_TOPHAT, np.ones((2 * CLEAR - 1, 1), np.uint8))
        marks = Marks.of(cv2.morphologyEx(thin, cv2.MORPH_CLOSE, along) > 0)
        for mark in np.flatnonzero(marks.boxes[:, 2] >= SHORTEST):
            xs, ys = marks.xs[marks.numbers == mark], marks.ys[marks.numbers == mark]
            if np.ptp(ys) < np.ptp(xs) / 4:
                pieces = np.ptp(ys) // SEARCH + 1
                for start, end in pairwise(np.linspace(xs.min(), xs.max() + 1, pieces + 1)):
                    yield KnownRule(float(ys[(xs >= start) & (xs < end)].mean()), start, end, is_upright)


def _erase(darkness: Floats, y: float, left: float, right: float) -> Floats:
    top, slabs = round(y) - SEARCH - CLEAR, max(int((right - left) // SLAB), 1)
    band = darkness[top : top + 2 * (SEARCH + CLEAR) + 1, int(left) : int(left) + slabs * SLAB]
    cover: Floats = (
        cv2.resize(np.minimum(band, SEEN), (slabs, len(band)), interpolation=cv2.INTER_AREA) / SEEN
    )
    cover = cv2.GaussianBlur(cover, (1, 3), 0)
    ridges: Floats = cover[CLEAR:-CLEAR] - np.minimum(cover[: -2 * CLEAR], cover[2 * CLEAR :])
    ridges -= (PULL if slabs > SHORT else SHORT_PULL) * np.abs(np.arange(-SEARCH, SEARCH + 1))[:, None]
    found = np.flatnonzero(ridges.max(axis=0) > RIDGE)
    xs = np.arange(int(left) - SEARCH, int(right) + SEARCH + 1)
    if len(found) < slabs / 3:  # it has all but dropped out, and leaves a few dashes at most
        rows, middles = np.array([y]), np.array([left])
    else:
        rows = running_median(ridges.argmax(axis=0)[found], 7) + top + CLEAR
        middles = int(left) + (found + 0.5) * SLAB
    sampled = xs[SEARCH:-SEARCH:5]
    offsets = np.arange(1 - CLEAR, CLEAR)
    across = darkness[np.interp(sampled, middles, rows).round().astype(int) + offsets[:, None], sampled]
    shades = np.sort(across.max(axis=0))
    palest, usual = shades[len(shades) // 10], shades[len(shades) // 2]
    # In black and white, a thin rule swells and fades along its length. Its swellings are no strokes.
    alone = across.max(axis=0)[np.maximum(across[0], across[-1]) < FAINT]
    swollen = np.sort(alone)[int(len(alone) * SWOLLEN)] / DARKER if len(alone) else 0
    shade = max(usual, swollen) if palest > max(UNBROKEN * usual, FAINT / 2) else max(shades[-1], INK)
    rows_inked = (across > UNBROKEN * shade).sum(axis=0)
    thickness = max(int(np.median(rows_inked[rows_inked > 0])), 2) if rows_inked.any() else 2
    centres = np.interp(xs, middles, rows)
    erase_along(darkness, xs, centres, shade, min(thickness, CLEAR), CLEAR)
    return np.stack([xs, centres])
