"""Draw one line alone, straightened, for the readers."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Pixels
from inkscore.segmentation.ink import FRINGE
from inkscore.segmentation.lines import LineInk

BEND = 5.0  # text heights over which the line's middle is averaged: follows the line, not its letters
TRIM = 0.1  # percent of the ink left off the top and the bottom, so one long tail shrinks no line
MARGIN_ACROSS = 0.05  # of the strip's height: the character reader does best on a tight crop
MARGIN_ALONG = 0.5  # text heights
SLANTS = np.arange(-3, 13) / 10  # pixels to the right for each pixel up
UPRIGHTING = 0.6  # of the slant: the readers expect some lean, but not a lot
SOFTNESS = 0.5  # below 1, it lightens the edges of strokes, which keeps small loops open


@dataclass(frozen=True)
class Strip:
    pixels: Pixels
    left: int
    """The x on the page of the strip's first column."""


def draw_strip(darkness: Floats, line: LineInk, text_height: float) -> Strip:
    margin = int(MARGIN_ALONG * text_height) + FRINGE
    left, top = max(line.xs.min() - margin, 0), max(line.ys.min() - FRINGE, 0)
    crop = darkness[top : line.ys.max() + FRINGE, left : line.xs.max() + margin]
    xs, ys = line.xs - left, line.ys - top
    own = np.zeros(crop.shape, np.uint8)
    own[ys, xs] = 1
    shade = float(np.percentile(crop[ys, xs], 95))
    alone = np.minimum(crop / shade, 1) * cv2.dilate(own, np.ones((FRINGE, FRINGE), np.uint8))

    middle = middle_of(xs, ys, crop.shape[1], BEND * text_height)
    above, below = np.percentile(ys - middle[xs], [TRIM, 100 - TRIM])
    spare = MARGIN_ACROSS * (below - above) + 1
    drops = np.arange(np.floor(above - spare), below + spare)[:, None]
    columns = np.arange(crop.shape[1]) - UPRIGHTING * _slant(xs, ys - middle[xs]) * drops
    rows = drops + np.interp(columns, np.arange(len(middle)), middle)
    straight = cv2.remap(alone, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR)
    return Strip((255 * (1 - straight).clip(0, 1) ** SOFTNESS).round().astype(np.uint8), int(left))


def middle_of(xs: Floats, ys: Floats, width: int, reach: float) -> Floats:
    """The y of the line's middle at each x: a straight line, bent gently towards the ink."""
    # The added term holds the slope near level on a line too short to show one.
    slope = ((xs - xs.mean()) * (ys - ys.mean())).mean() / (xs.var() + (reach / 3) ** 2)
    straight = ys.mean() + slope * (np.arange(width) - xs.mean())
    sums = np.stack([np.bincount(xs, ys - straight[xs], width), np.bincount(xs, minlength=width)])
    offset, weight = cv2.GaussianBlur(
        sums, (2 * int(2 * reach) + 1, 1), reach, borderType=cv2.BORDER_CONSTANT
    )
    middle: Floats = straight + offset / (weight + 0.05 * weight.max())
    return middle


def _slant(xs: Floats, drops: Floats) -> float:
    """The lean at which the strokes pile up in the sharpest columns."""

    def sharpness(slant: float) -> float:
        columns = xs + slant * drops
        return float(np.square(np.bincount((columns - columns.min()).astype(int))).sum())

    return float(max(SLANTS, key=sharpness))
