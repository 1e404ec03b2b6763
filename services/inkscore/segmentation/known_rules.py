"""Erase a rule whose place is known to within a few millimetres."""

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.forms import UNIT
from inkscore.segmentation.rules import erase_along, running_median

SEARCH = int(2.5 * UNIT)  # pixels to either side: what is left of a curl once the page is set square
SLAB = 4 * UNIT
CLEAR = 4  # pixels from a rule's middle to bare paper
SEEN = 0.15  # darkness: more counts for no more, so that a rule wins by being unbroken
RIDGE = 0.35  # how far a rule's row must stand out from those beside it, as a share of an unbroken one
PULL = 0.01  # of that is lost for each pixel from its place, so that an underline loses to it
UNBROKEN = 0.4  # of its usual shade is reached nearly all along it, unless the scan was black and white


def erase_known_rule(darkness: Floats, y: float, left: float, right: float) -> None:
    """In place. For an upright rule, pass the transposed view."""
    top, slabs = round(y) - SEARCH - CLEAR, max(int((right - left) // SLAB), 1)
    band = darkness[top : top + 2 * (SEARCH + CLEAR) + 1, int(left) : int(left) + slabs * SLAB]
    cover = cv2.resize(np.minimum(band, SEEN), (slabs, len(band)), interpolation=cv2.INTER_AREA) / SEEN
    cover = cv2.blur(cover, (1, 2), anchor=(0, 0)) / 2 + cv2.blur(cover, (1, 2), anchor=(0, 1)) / 2
    ridges = cover[CLEAR:-CLEAR] - np.minimum(cover[: -2 * CLEAR], cover[2 * CLEAR :])
    ridges -= PULL * np.abs(np.arange(-SEARCH, SEARCH + 1))[:, None]
    found = np.flatnonzero(ridges.max(axis=0) > RIDGE)
    xs = np.arange(int(left) - SEARCH, int(right) + SEARCH + 1)
    if len(found) < slabs / 3:  # it has all but dropped out, and leaves a few dashes at most
        erase_along(darkness, xs, np.full(len(xs), y), 1.0, 2, CLEAR - 1)
        return
    rows = running_median(ridges.argmax(axis=0)[found], 7) + top + CLEAR
    middles = int(left) + (found + 0.5) * SLAB
    sampled = xs[SEARCH:-SEARCH:5]
    offsets = np.arange(1 - CLEAR, CLEAR)
    across = darkness[np.interp(sampled, middles, rows).round().astype(int) + offsets[:, None], sampled]
    palest, usual, darkest = np.sort(across.max(axis=0))[
        (len(sampled) * np.array([0.1, 0.4, 0.6])).astype(int)
    ]
    shade = darkest if palest > UNBROKEN * usual > 0 else 1.0
    thickness = max(int(np.sort((across > UNBROKEN * shade).sum(axis=0))[len(sampled) // 2]), 2)
    erase_along(darkness, xs, np.interp(xs, middles, rows), shade, thickness, CLEAR)
