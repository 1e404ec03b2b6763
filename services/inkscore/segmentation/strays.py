"""Ink that is not read: what lies on the image's rim, and what belongs to no line."""

from collections.abc import Sequence

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.segmentation.ink import FAINT, Ink
from inkscore.segmentation.lines import LineInk

BORDER = 0.012  # of the image's width or height
BORDER_RUN, MIN_BORDER_RUN = 0.05, 60  # of the side, and in pixels: no stroke hugs an edge for so long
# In text heights:
SLIVER_WIDTH, SLIVER_HEIGHT = 0.6, 1.8
DOT_SIZE = (0.35, 0.85)  # wide and high: the dot of an i, or an apostrophe, flung far above its line
RIM, TOUCHING = 0.4, 0.06  # from the edge of the image
MIN_PAGE = 8  # on a smaller crop, good writing touches the rim too
RIM_SHARE = 0.9  # of a line's ink
GRAIN_MARKS = 3  # more in a row on a dark background are writing in a shadow
SIGN_WIDTHS = (1 / 200, 1 / 25)  # of the page's longer side
STRAY_LETTERS = 1.0  # typical marks' worth of ink that may go unread without a person being asked


def without_borders(darkness: Floats) -> Floats:
    """Erase the slivers of shadow that a scanner leaves along the edges of the image."""
    cleaned = darkness.copy()
    for turns in range(4):
        side = np.rot90(cleaned, turns)  # a view, with this side on top
        depth = int(BORDER * len(side))
        band = side[: depth + 1]
        along = np.ones((1, max(int(BORDER_RUN * side.shape[1]), MIN_BORDER_RUN) | 1), np.uint8)
        band[cv2.morphologyEx((band > FAINT).astype(np.uint8), cv2.MORPH_OPEN, along) > 0] = 0
        _, marks = cv2.connectedComponents((band > FAINT).astype(np.uint8))
        band[np.isin(marks, np.setdiff1d(marks[: depth // 3 + 1], [0, *marks[-1]]))] = 0
    return cleaned


def is_debris(line: LineInk, ink: Ink, to_page: Floats, shape: tuple[int, ...]) -> bool:
    """Whether a line is the paper's edge, or writing that the image cuts through."""
    if np.ptp(line.xs) < SLIVER_WIDTH * ink.text_height and np.ptp(line.ys) > SLIVER_HEIGHT * ink.text_height:
        return True
    if min(shape) < MIN_PAGE * ink.text_height:
        return False
    xs, ys = line.on_page(to_page)
    inset = np.minimum.reduce([xs, ys, shape[1] - xs, shape[0] - ys]) / ink.text_height
    marks = ink.labels[line.ys, line.xs]
    cut = np.isin(marks, marks[inset < TOUCHING])
    return bool(np.mean(cut | (inset < RIM)) > RIM_SHARE)


def is_grain(line: LineInk, ink: Ink, to_page: Floats, is_desk: Mask) -> bool:
    """Whether a line seems to be the desk's. It may also be a digit in deep shadow."""
    x, y = np.clip(line.on_page(to_page).mean(axis=1), 0, np.subtract(is_desk.shape, 1)[::-1]).astype(int)
    return bool(is_desk[y, x] and ink.is_letter[np.unique(ink.labels[line.ys, line.xs])].sum() <= GRAIN_MARKS)


def has_strays(ink: Ink, lines: Sequence[LineInk]) -> bool:
    """Whether enough ink to mean something is in no line."""
    if not lines:  # the whole answer may be a sign too flat to be a letter, such as =
        widths = ink.boxes[:, 2] / ink.page_side
        return bool((ink.is_letter | ((widths > SIGN_WIDTHS[0]) & (widths < SIGN_WIDTHS[1]))).any())
    is_dot = (ink.boxes[:, 2:4] < np.multiply(DOT_SIZE, ink.text_height)).all(axis=1)
    stray = ink.is_letter & ~is_dot
    for line in lines:
        stray[ink.labels[line.ys, line.xs]] = False
    areas = ink.boxes[:, 4]
    return bool(stray.any() and areas[stray].sum() >= STRAY_LETTERS * np.median(areas[ink.is_letter]))
