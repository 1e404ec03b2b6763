"""Fit a sheet's frame to an image, and measure how well it fits."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.sightings import Sighting
from inkscore.segmentation.squares import Squares
from inkscore.sheets.geometry import CODE, CODES, MARKS, TICKS, Rect

# Millimetres from where it is expected, within which a square is sought:
REACH = 6.0  # under half the way to the next tick
REACH_GROWTH = 0.25  # more for each one from the code, which is too small to show the perspective
MIN_PER_SIDE = 4  # squares
OUTLIERS = 2  # squares whose centres a tear or a pen may have moved


@dataclass(frozen=True)
class Fit:
    to_image: Floats
    """3 x 3: from millimetres on the frame to pixels."""
    misfit: float
    """Millimetres."""
    unseen: list[Rect]
    """The marks and ticks that are not there."""


def fit_frame(sightings: Sequence[Sighting], squares: Squares) -> Fit | None:
    """From the codes outwards: the corner marks, and then the ticks."""
    on_frame = [corner for one in sightings for corner in CODES[one.code.place].corners]
    on_image = [corner for one in sightings for corner in one.corners]
    unit = cv2.arcLength(sightings[0].corners.astype(np.float32), True) / (4 * CODE)

    def from_codes(mark: Rect) -> float:
        return min(
            float(np.hypot(*np.subtract(mark.centre, CODES[one.code.place].centre))) for one in sightings
        )

    for mark in sorted(MARKS, key=from_codes):
        affine = np.linalg.lstsq(np.column_stack([on_frame, np.ones(len(on_frame))]), np.array(on_image))[0]
        reach = (REACH + REACH_GROWTH * from_codes(mark)) * unit
        centre = squares.nearest(np.array([*mark.centre, 1]) @ affine, (mark.right - mark.left) * unit, reach)
        if centre is not None:
            on_frame.append(mark.centre)
            on_image.append(centre)

    # Where a mark is torn off, a blot may have been taken for it.
    pairs, marks = np.hstack([on_frame, on_image]), range(4 * len(sightings), len(on_frame))
    guesses = (pairs, *(np.delete(pairs, mark, axis=0) for mark in marks))
    best = None
    for fit in filter(None, (_refined(guess, squares) for guess in guesses)):
        best = min(best or fit, fit, key=lambda one: len(one.unseen))
        if len(best.unseen) <= OUTLIERS:
            break
    return best


def _refined(pairs: Floats, squares: Squares) -> Fit | None:
    """Each row of `pairs` is a point on the frame, and on the image."""
    to_image = cv2.findHomography(pairs[:, :2].copy(), pairs[:, 2:].copy())[0]
    for _ in range(2):
        seen = {} if to_image is None else _seen(to_image, squares)
        if (
            min(sum(one.left == side for one in seen) for side in {tick.left for tick in TICKS})
            < MIN_PER_SIDE
        ):
            return None
        wanted, found = np.array([one.centre for one in seen]), np.array(list(seen.values()))
        to_image = cv2.findHomography(wanted, found)[0]
    errors = np.sort(np.hypot(*(mapped(np.linalg.inv(to_image), found) - wanted).T))
    return Fit(to_image, float(errors[-1 - OUTLIERS]), [one for one in (*MARKS, *TICKS) if one not in seen])


def mapped(matrix: Floats, points: Sequence[tuple[float, float]] | Floats) -> Floats:
    """Points x 2, under a homography."""
    placed: Floats = cv2.perspectiveTransform(np.array(points, float)[None], matrix)[0]
    return placed


def _seen(to_image: Floats, squares: Squares) -> dict[Rect, Floats]:
    seen = {}
    for square in (*MARKS, *TICKS):
        corners = mapped(to_image, square.corners)
        side = cv2.contourArea(corners.astype(np.float32)) ** 0.5
        centre = squares.nearest(corners.mean(axis=0), side, REACH * side / (square.right - square.left))
        if centre is not None:
            seen[square] = centre
    return seen
