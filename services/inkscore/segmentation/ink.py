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
FAINT_LETTERS, FAINT_HEIGHT = 2, 0.4  # so many pale marks, of this share of the text's height, may be a word
FRINGED = 0.25  # of a stroke with its soft edges, the least that is ink
PALEST, GRAINS = 0.04, 5  # before a page is called blank, marks are sought this pale, grain permitting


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
    inked = is_ink[labels]

    is_ink &= ~_punched_holes(boxes, darkness.shape) & ~_ends_of_rules(boxes)
    labels = (np.cumsum(is_ink) * is_ink).astype(np.int32)[labels]
    boxes = np.concatenate([np.zeros_like(boxes[:1]), boxes[is_ink]])
    is_letter = _letter_sized(boxes, smallest)
    text_height = _text_height(boxes[is_letter])
    if text_height:
        faint = (
            _faint_letters(smooth, inked, FAINT, max(smallest, FAINT_HEIGHT * text_height)) >= FAINT_LETTERS
        )
    else:  # one very pale digit may be the whole answer
        grain = float(np.percentile(smooth[::4, ::4], 84))  # one standard deviation of the paper
        faint = _faint_letters(smooth, inked, min(max(GRAINS * grain, PALEST), FAINT), smallest) > 0
    return Ink(labels, boxes, is_letter, text_height, faint)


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


def _faint_letters(darkness: Floats, inked: Mask, floor: float, smallest: float) -> int:
    """How many letter-sized marks are mostly too pale to be ink, and so not the fringe of darker ones."""
    count, faint, boxes, _ = cv2.connectedComponentsWithStats((darkness > floor).view(np.uint8))
    pale = np.bincount(faint[inked], minlength=count) < FRINGED * boxes[:, 4]
    return int((pale & _letter_sized(boxes, smallest) & ~_ends_of_rules(boxes))[1:].sum())


def _text_height(boxes: Integers) -> float:
    if not len(boxes):
        return 0.0
    # Weighted towards larger marks, but not so far that one drawing decides.
    return float(np.quantile(boxes[:, 3], 0.5, weights=np.sqrt(boxes[:, 4]), method="inverted_cdf"))
