"""Find the angle of the writing, and level it."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.segmentation.ink import INK

MAX_SKEW = 20  # degrees either way
SAMPLE = 20_000  # ink pixels that vote
BANDS = 500  # rows of the projection, over the page's longer side
MIN_GAIN = 1.03  # how much sharper than level an angle must be: a lone word has no clear angle


@dataclass(frozen=True)
class Levelled:
    darkness: Floats
    to_page: Floats
    """2 x 3: takes a levelled (x, y, 1) back to where it was."""


def level(darkness: Floats) -> Levelled:
    angle = skew_of(darkness > INK)
    if not angle:
        return Levelled(darkness, np.eye(2, 3))
    height, width = darkness.shape
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ turn[:, :2].T
    turn[:, 2] = -corners.min(axis=0)
    new_width, new_height = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
    return Levelled(cv2.warpAffine(darkness, turn, (new_width, new_height)), cv2.invertAffineTransform(turn))


def skew_of(ink: Mask) -> float:
    """Degrees clockwise: the direction along which the ink piles up in the sharpest rows."""
    points = cv2.findNonZero(ink.view(np.uint8))
    if points is None:
        return 0.0
    xs, ys = points.reshape(-1, 2)[:: len(points) // SAMPLE + 1].T
    band = max(max(ink.shape) / BANDS, 2)

    def sharpness(degrees: float) -> float:
        rows = (ys * np.cos(np.radians(degrees)) - xs * np.sin(np.radians(degrees))) / band
        return float(np.square(np.bincount((rows - rows.min()).astype(int))).sum())

    rough = max(range(-MAX_SKEW, MAX_SKEW + 1), key=sharpness)
    fine = max((rough + tenths / 10 for tenths in range(-8, 9, 2)), key=sharpness)
    return fine if sharpness(fine) > MIN_GAIN * sharpness(0) else 0.0
