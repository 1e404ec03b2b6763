"""Notice writing that is struck through or scribbled out. Lengths are in text heights."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels
from inkscore.segmentation.lines import LineInk

SLOPES = np.linspace(-0.12, 0.12, 7)
MIN_LENGTH = 2.0  # longer than the bar of a t
CLEARANCE, REACH = 0.12, 0.4  # letters are sought between these distances above and below the stroke
CROSSED = 0.38  # of the stroke's length has letters on each side; an underline has them on one
DARK = 0.6  # of the writing's darkness: a printed rule is paler
SCRIBBLE_RATIO = 2.9  # a scribble is this many times as dense as the page's writing,
SCRIBBLE_FILL = 0.65  # and inks this share of a letter's room
WORKING_HEIGHT = 24  # pixels to a text height


def has_cross_outs(
    darkness: Floats, lines: Sequence[LineInk], fills: Sequence[Floats], text_height: float
) -> bool:
    """`darkness` still holds its rules, since a long strike passes for one. `fills` are from `fill_of`."""
    if not lines:
        return False
    every = np.concatenate(fills)
    if every.max() > max(SCRIBBLE_RATIO * np.median(every), SCRIBBLE_FILL):
        return True
    return any(_is_struck(darkness, line, text_height) for line in lines)


def fill_of(line: LineInk, text_height: float) -> Floats:
    """For each pixel of ink, the inked share of a letter-sized patch around it."""
    ys, xs = line.ys - line.ys.min(), line.xs - line.xs.min()
    ink = np.zeros((ys.max() + 1, xs.max() + 1), np.float32)
    ink[ys, xs] = 1
    patch = (int(text_height), int(0.45 * text_height))
    fills: Floats = cv2.blur(ink, patch, borderType=cv2.BORDER_CONSTANT)[ys, xs]
    return fills


def shrunk(mask: Mask, scale: float) -> Pixels:
    """1 where a quarter or more of the mask is set, so that thin strokes survive."""
    size = (int(mask.shape[1] * scale) + 1, int(mask.shape[0] * scale) + 1)
    shares = cv2.resize(mask * np.uint8(255), size, interpolation=cv2.INTER_AREA)
    return (shares > 63).view(np.uint8)


def slopes_with_a_run(ink: Pixels, slopes: Floats, length: int, slack: int) -> list[float]:
    """Those at which ink may run straight for so long, give or take `slack` rows. Shearing costs far more."""
    thick = cv2.dilate(np.pad(ink, ((slack + 1,) * 2, (0, 0))), np.ones((slack + 2, 1), np.uint8))
    return [
        slope for slope in slopes if cv2.hasNonZero(cv2.erode(thick, _sloping(slope, length), borderValue=0))
    ]


@lru_cache(1_024)
def _sloping(slope: float, length: int) -> Pixels:
    """Every other pixel of the line that a shear by `slope` makes level."""
    xs = np.arange(0, length, 2)
    ys = np.floor(-slope * xs).astype(int)
    line = np.zeros((np.ptp(ys) + 1, length), np.uint8)
    line[ys - ys.min(), xs] = 1
    return line


def _is_struck(darkness: Floats, line: LineInk, text_height: float) -> bool:
    crop = darkness[line.ys.min() : line.ys.max() + 1, line.xs.min() : line.xs.max() + 1]
    dark = crop > DARK * np.percentile(darkness[line.ys, line.xs], 75)
    scale = min(WORKING_HEIGHT / text_height, 1)
    ink = shrunk(dark, scale)
    height, width = ink.shape
    unit = text_height * scale
    length, near, far = int(MIN_LENGTH * unit) | 1, int(CLEARANCE * unit) + 1, int(REACH * unit) + 2
    for slope in slopes_with_a_run(ink, SLOPES, length, 1):
        rise = int(abs(slope) * width)
        shear = np.array([[1, 0, 0], [slope, 1, far + (rise if slope < 0 else 0)]])
        level = cv2.warpAffine(ink, shear, (width, height + rise + 2 * far), flags=cv2.INTER_NEAREST)
        thickened = cv2.dilate(level, np.ones((2, 1), np.uint8))
        straight = cv2.erode(thickened, np.ones((1, length), np.uint8), borderValue=0)
        ys, xs = np.divmod(np.flatnonzero(straight.view(bool)), width)
        if not len(ys):
            continue
        beside = cv2.dilate(level, np.ones((far - near, 1), np.uint8), anchor=(0, 0)).astype(np.float32)
        share = cv2.blur(beside, (length, 1))
        above, below = share[ys - far, xs], share[np.minimum(ys + near, len(share) - 1), xs]
        if (np.minimum(above, below) > CROSSED).any():
            return True
    return False
