"""Notice what is not prose: drawings, tables and fractions."""

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.segmentation.ink import Ink

# A drawing is a mark of at least this size both ways:
DRAWING = 5.0  # heights of the page's other marks
LONE_DRAWING, LONE_PIXELS = (
    0.13,
    200,
)  # of the page's longer side (4 cm on A4), where there are too few of those
MIN_LETTERS = 5
# Straight-sided figures are erased with the rules, and are found among them.
SHRINK = 2
DRAWN = 0.35  # darkness: paler lines are the paper's own
SMALLEST_CELL = 0.012  # of the page's longer side: the gap in a double margin is narrower
TABLE_CELLS = (4, 80)  # more are squared paper
SMALLEST_SHAPE = 0.06  # of the same: a smaller one is a letter's loop on an underline
WALLED = 0.7  # of a cell's height has a rule beside it; tall letters between two rules make no table
WIDEST_COLUMN = 0.8  # of a table: a wider one is ruled paper with a margin
BOX_WIDTH = 0.6  # of the page's: a wider frame is a box to write in
RULING = 0.6  # of the page's area: a larger grid is the paper's own
# In text heights:
BAR_LENGTHS, BAR_THICKNESS = (0.6, 4.0), 0.3
BAR_REACH = 1.0  # a numerator and a denominator lie this close to their bar, and no closer to other writing


def drawings_in(ink: Ink) -> Mask:
    """For each mark, whether it is far too large to be writing."""
    sides = ink.boxes[:, 2:4].min(axis=1)
    least = max(LONE_DRAWING * ink.page_side, LONE_PIXELS)
    if (letters := ink.is_letter & (sides < least)).sum() >= MIN_LETTERS:
        least = DRAWING * max(np.median(ink.boxes[letters, 3]), min(ink.text_height, least / DRAWING))
    drawings: Mask = sides > least
    return drawings


def has_frames(darkness: Floats, cleaned: Floats) -> bool:
    """Whether what was erased as rules makes a table or a closed shape."""
    height, width = darkness.shape
    size = (width // SHRINK + 1, height // SHRINK + 1)
    rules = darkness - cleaned > DRAWN
    if not rules.any():
        return False
    erased, inked = (
        (cv2.resize(mask.view(np.uint8) * 255, size, interpolation=cv2.INTER_AREA) > 0).view(np.uint8)
        for mask in (rules, darkness > DRAWN)
    )
    outlines, (family,) = cv2.findContours(inked, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(outline) for outline in outlines])
    is_cell = (family[:, 3] >= 0) & (boxes[:, 2:].min(axis=1) > SMALLEST_CELL * max(size))
    for frame in np.unique(family[is_cell, 3]):
        left, top, across, down = boxes[frame]
        cells = boxes[is_cell & (family[:, 3] == frame)]
        cells = cells[[erased[y : y + h, x : x + w].sum() > min(w, h) for x, y, w, h in cells]]
        on_edge = min(left, top, size[0] - left - across, size[1] - top - down) <= 1
        if on_edge or not len(cells) or len(cells) > TABLE_CELLS[1] or across * down > RULING * np.prod(size):
            continue
        walled = sum(erased[y : y + h, x : x + w].max(axis=1).mean() > WALLED for x, y, w, h in cells)
        is_table = walled >= TABLE_CELLS[0] and cells[:, 2].max() < WIDEST_COLUMN * across
        is_shape = min(across, down) > SMALLEST_SHAPE * max(size) and across < BOX_WIDTH * size[0]
        if is_table or is_shape:
            return True
    return False


def has_fractions(ink: Ink) -> bool:
    """Whether a bar has marks just above it and just below it, and none beside those, as an underline has."""
    left, top, width, height, _ = ink.boxes.T / max(ink.text_height, 1)
    right, bottom = left + width, top + height
    is_bar = (
        (width > BAR_LENGTHS[0]) & (width < BAR_LENGTHS[1]) & (height < np.minimum(BAR_THICKNESS, width / 4))
    )
    is_figure = ink.is_letter & (height > 2 * BAR_THICKNESS)

    def is_term(bar: int, gaps: Floats) -> bool:
        within = (left > left[bar] - BAR_THICKNESS) & (right < right[bar] + BAR_THICKNESS)
        term = is_figure & within & (gaps > -height[bar]) & (gaps < BAR_REACH)
        if not term.any():
            return False
        middle = float(np.mean(top[term] + height[term] / 2))
        near = (right > left[bar] - BAR_REACH) & (left < right[bar] + BAR_REACH)
        return not (is_figure & near & ~within & (top < middle) & (bottom > middle)).any()

    return any(
        is_term(bar, top[bar] - bottom) and is_term(bar, top - bottom[bar])
        for bar in np.flatnonzero(is_bar).tolist()
    )
