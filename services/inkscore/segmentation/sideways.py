"""Notice writing that runs down the image. A column of digits does too, so recognition has the last word."""

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.ink import Ink
from inkscore.segmentation.skew import Levelled, level

MIN_MARKS = 3  # fewer have no direction
SMALL_MARK = 6  # pixels to a typical mark's side, on the copy that is smeared
SMEAR = 6  # such sides: about a word


def runs_down(ink: Ink) -> bool:
    """Whether the ink stays denser when smeared downwards than when smeared across."""
    if ink.is_letter.sum() < MIN_MARKS:
        return False
    side = float(np.median(np.sqrt(ink.boxes[ink.is_letter, 2:4].prod(axis=1))))
    step = max(int(side / SMALL_MARK), 1)
    small = ink.is_letter[ink.labels[::step, ::step]].astype(np.float32)
    length = int(SMEAR * side / step)
    down, across = (
        np.square(cv2.blur(small, size, borderType=cv2.BORDER_CONSTANT)).sum()
        for size in ((1, length), (length, 1))
    )
    return bool(down > across)


def quarter_turned(darkness: Floats) -> Levelled:
    """Turned anticlockwise, then levelled."""
    levelled = level(cv2.rotate(darkness, cv2.ROTATE_90_COUNTERCLOCKWISE))
    back = np.array([[0, -1, darkness.shape[1] - 1], [1, 0, 0]])
    return Levelled(levelled.darkness, back @ np.vstack([levelled.to_page, [0, 0, 1]]))
