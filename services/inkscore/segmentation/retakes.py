"""Faults of the image that only a new one mends."""

from collections.abc import Sequence

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.ink import Ink
from inkscore.segmentation.lines import LineInk

# How far a stroke takes to fade into the paper. Sharp scans and photos take 2 to 3.5 pixels.
SOFT_PIXELS, SOFT_SHARE = 4.5, 0.07  # and of the text's height: large writing bears more
SAMPLE = 5_000  # pixels of ink
TOUCHING = 2  # pixels from the edge of the image
MIN_PAGE = 8  # text heights: a smaller image was cropped to its writing on purpose
MIN_LETTERS = 3  # a line with fewer may be the edge of the paper


def is_blurred(darkness: Floats, ink: Ink) -> bool:
    if not ink.text_height:
        return False
    points = cv2.findNonZero((ink.labels[1:-1, 1:-1] > 0).view(np.uint8))
    if points is None:
        return False
    xs, ys = points.reshape(-1, 2)[:: len(points) // SAMPLE + 1].T + 1
    slopes = (
        np.hypot(darkness[ys, xs + 1] - darkness[ys, xs - 1], darkness[ys + 1, xs] - darkness[ys - 1, xs]) / 2
    )
    shade, slope = np.percentile([darkness[ys, xs], slopes], 90, axis=1)
    return bool(shade > slope * max(SOFT_PIXELS, SOFT_SHARE * ink.text_height))


def is_clipped(lines: Sequence[LineInk], ink: Ink, to_page: Floats, shape: tuple[int, ...]) -> bool:
    """Whether the edge of the image cuts through writing. `to_page` leads to an image of `shape`."""
    if min(shape) < MIN_PAGE * ink.text_height:
        return False
    cut = np.zeros(len(ink.boxes), bool)
    for line in lines:
        xs, ys = line.on_page(to_page)
        touching = np.minimum.reduce([xs, ys, shape[1] - 1 - xs, shape[0] - 1 - ys]) < TOUCHING
        marks = ink.labels[line.ys, line.xs]
        if np.count_nonzero(ink.is_letter[np.unique(marks)]) >= MIN_LETTERS:
            cut[marks[touching]] = True
    return bool((cut & ink.is_letter).any())
