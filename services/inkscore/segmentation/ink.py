"""Tell ink from paper, dust, punched holes and show-through."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers, Mask

INK = 0.18  # darkness that a stroke must reach somewhere to be read
FAINT = 0.08  # darkness below which a mark is taken for the grain of the paper
EDGE = 0.3  # of the writing's darkness: where a stroke ends
SMALLEST_LETTER = 1 / 250  # of the page's longer side: 1.2 mm on A4
MIN_LETTER_PIXELS = 5
SMALLEST_HOLE = 1 / 100  # of the page's longer side
HOLE_MARGIN = 1 / 15
TALLEST_STROKE, STRAIGHT = 120, 20  # pixels, and height over width: no hand draws a 1 so long and true
MIN_FAINT_LETTERS = 1  # on a page with no darker ink, one pale digit may be the whole answer
FAINT_SHARE = 0.25  # faint letters for each dark one, beyond which the page may hold a second, paler pen


@dataclass(frozen=True)
class Ink:
    """The page's marks: its connected pieces of ink."""

    labels: Integers
    """Height x width: each pixel's mark; 0 is paper."""
    boxes: Integers
    """Marks x 5: left, top, width, height and area. Row 0 is unused."""
    is_letter: Mask
    """For each mark, whether it is too large to be a dot or a speck."""
    text_height: float
    """Of a typical mark, in pixels; 0 if there is no letter."""
    has_faint_marks: bool


def find_ink(darkness: Floats) -> Ink:
    smooth = cv2.GaussianBlur(darkness, (3, 3), 0.6)
    smallest = max(SMALLEST_LETTER * max(darkness.shape), MIN_LETTER_PIXELS)
    strong = smooth > INK
    shade = float(np.percentile(smooth[strong], 80)) if strong.any() else INK
    weak = smooth > min(max(EDGE * shade, FAINT), INK)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(weak.view(np.uint8))
    # A stroke is dark along its length, not in one grain.
    is_ink = np.bincount(labels[strong], minlength=count) >= np.maximum(0.1 * boxes[:, 4], 3)
    is_ink[0] = False
    faint = _faint_letters(smooth, is_ink[labels], smallest)

    is_ink &= ~_punched_holes(boxes, darkness.shape) & ~_ends_of_rules(boxes)
    labels = (np.cumsum(is_ink) * is_ink).astype(np.int32)[labels]
    boxes = np.concatenate([np.zeros_like(boxes[:1]), boxes[is_ink]])
    is_letter = _letter_sized(boxes, smallest)
    has_faint_marks = faint >= max(MIN_FAINT_LETTERS, FAINT_SHARE * int(is_letter.sum()))
    return Ink(labels, boxes, is_letter, _text_height(boxes[is_letter]), has_faint_marks)


def _punched_holes(boxes: Integers, shape: tuple[int, ...]) -> Mask:
    """Solid discs in the margins."""
    left, top, width, height, area = boxes.T
    margin = HOLE_MARGIN * max(shape)
    inset = np.minimum.reduce([left, top, shape[1] - left - width, shape[0] - top - height])
    disc = (np.abs(width - height) < 0.2 * width) & (area > 0.7 * width * height)
    holes: Mask = disc & (inset < margin) & (height > SMALLEST_HOLE * max(shape))
    return holes


def _ends_of_rules(boxes: Integers) -> Mask:
    """Upright rules that the page's edge cuts too short to be traced."""
    return (boxes[:, 3] > TALLEST_STROKE) & (boxes[:, 3] > STRAIGHT * boxes[:, 2])


def _letter_sized(boxes: Integers, smallest: float) -> Mask:
    return (boxes[:, 3] >= smallest) & (boxes[:, 4] >= 2 * smallest)


def _faint_letters(darkness: Floats, inked: Mask, smallest: float) -> int:
    """How many letter-sized marks are too pale to be ink, and not the fringe of darker ones."""
    count, faint, boxes, _ = cv2.connectedComponentsWithStats((darkness > FAINT).view(np.uint8))
    alone = np.bincount(faint[inked], minlength=count) == 0
    return int((alone & _letter_sized(boxes, smallest))[1:].sum())


def _text_height(boxes: Integers) -> float:
    if not len(boxes):
        return 0.0
    # Weighted towards larger marks, but not so far that one drawing decides.
    return float(np.quantile(boxes[:, 3], 0.5, weights=np.sqrt(boxes[:, 4]), method="inverted_cdf"))
