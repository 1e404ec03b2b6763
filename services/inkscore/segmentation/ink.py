"""Tell ink from paper, dust, punched holes and show-through."""

from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers, Mask
from inkscore.segmentation.marks import Marks

INK = 0.18  # darkness that a stroke must reach somewhere to be read
FAINT = 0.08  # darkness below which a mark is taken for the grain of the paper
EDGE = 0.3  # of the writing's darkness: where a stroke ends
SMALLEST_LETTER = 1 / 250  # of the page's longer side: 1.2 mm on A4
MIN_LETTER_PIXELS = 5
SMALLEST_HOLE = 1 / 100  # of the page's longer side
HOLE_MARGIN = 1 / 15
HOLE_DRIFT = 0.07  # the slope of a row of holes, on a page that lies 4 degrees askew
TALLEST_STROKE, STRAIGHT = 120, 20  # pixels, and height over width: no hand draws a 1 so long and true
FAINT_LETTERS, FAINT_HEIGHT = 2, 0.4  # so many pale marks, of this share of the text's height, may be a word
FAINT_DIGIT = 1.0  # and a single one of this share may be a digit
STROKE = 2.5  # a mark this many times as long as it is wide is a stroke, however soft: a 1 is solid too
SMUDGE_SHADE, SMUDGE_EDGE = 0.5, 5  # a smudge is no darker than this, and fades over this many pixels or more
SOLID = 0.75  # of its outline is filled; a letter that is out of focus still has hollows
MAX_SMUDGES = 8  # more such marks are blurred writing
PALE = 0.28  # darkness: ink no darker, among more marks that are too faint, is only the darkest of those
RIM, ON_RIM = 0.72, 0.85  # beyond this share of its radius, the outline of a hole has this share of its ink
FRINGE = 5  # pixels: the soft edges of strokes are this wide
FRINGED = 0.25  # of a stroke with its soft edges, the least that is ink
PALEST, GRAINS = 0.04, 5  # before a page is called blank, marks are sought this pale, grain permitting


@dataclass(frozen=True)
class Ink(Marks):
    """The page's marks: its connected pieces of ink."""

    is_letter: Mask
    """For each mark, whether it is too large to be a dot or a speck."""
    text_height: float
    """Of a typical mark, in pixels; 0 if there is no letter."""
    has_faint_marks: bool
    page_side: int
    """The page's longer side, in pixels."""
    has_rings: bool = False
    """Some were dropped as the outlines of punched holes, and may have been noughts."""


def find_ink(darkness: Floats, page_side: int | None = None) -> Ink:
    """`page_side` is the longer side of the page that this is only a part of, which has no punched holes."""
    side = page_side or max(darkness.shape)
    smooth = cv2.GaussianBlur(darkness, (3, 3), 0.6)
    smallest = max(SMALLEST_LETTER * side, MIN_LETTER_PIXELS)
    strong = smooth[smooth > INK]
    shade = float(np.percentile(strong, 80)) if len(strong) else INK
    marks = Marks.of(smooth > min(max(EDGE * shade, FAINT), INK))
    boxes = marks.boxes
    # A stroke is dark along its length, not in one grain.
    is_ink = marks.count(smooth[marks.ys, marks.xs] > INK) >= np.maximum(0.1 * boxes[:, 4], 3)
    smudges = (mark for mark in np.flatnonzero(is_ink) if _is_smudge(smooth, boxes[mark]))
    few = list(islice(smudges, MAX_SMUDGES + 1))
    if smudged := 0 < len(few) <= MAX_SMUDGES:
        is_ink[few] = False
    inked = marks.painted(is_ink)

    discs, rings = punched_holes(marks.labels, boxes, is_ink & (side == max(darkness.shape)))
    is_ink &= ~discs & ~rings & ~_ends_of_rules(boxes)
    if shade <= PALE and is_ink.any() and _is_show_through(smooth, marks.painted(is_ink), smallest):
        return _ink_of(marks.only(np.zeros_like(is_ink)), smallest, side, faint=True)
    ink = _ink_of(marks.only(is_ink), smallest, side)
    if ink.text_height:
        pale = _pale_boxes(smooth, inked, FAINT)
        faint = (
            _letter_sized(pale, max(smallest, FAINT_HEIGHT * ink.text_height)).sum() >= FAINT_LETTERS
            or _letter_sized(pale, max(smallest, FAINT_DIGIT * ink.text_height)).any()
        )
    else:  # one very pale digit may be the whole answer
        grain = float(np.percentile(smooth[::4, ::4], 84))  # one standard deviation of the paper
        pale = _pale_boxes(smooth, inked, min(max(GRAINS * grain, PALEST), FAINT))
        faint = _letter_sized(pale, smallest).any()
    return replace(ink, has_faint_marks=bool(faint or smudged), has_rings=bool(rings.any()))


def without_marks(darkness: Floats, ink: Ink, marks: Mask) -> Floats:
    own = ink.painted(marks)
    fringed = cv2.dilate(own.view(np.uint8), np.ones((FRINGE, FRINGE), np.uint8)) > 0
    return np.where(fringed & (own | (ink.labels == 0)), np.float32(0), darkness)


def _ink_of(marks: Marks, smallest: float, side: int, *, faint: bool = False) -> Ink:
    is_letter = _letter_sized(marks.boxes, smallest)
    text_height = _text_height(marks.boxes[is_letter])
    return Ink(
        **vars(marks), is_letter=is_letter, text_height=text_height, has_faint_marks=faint, page_side=side
    )


def _is_smudge(darkness: Floats, box: Integers) -> bool:
    left, top, width, height = box[:4].tolist()
    crop = darkness[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
    if box[4] < 2 * SMUDGE_EDGE * max(width, height) or crop.max() > SMUDGE_SHADE:
        return False
    if max(width, height) > STROKE * min(width, height):
        return False
    body = (crop > crop.max() / 2).view(np.uint8)
    if body.sum() < SOLID * cv2.contourArea(cv2.convexHull(cv2.findNonZero(body))):
        return False
    return bool(np.percentile(np.hypot(*np.gradient(crop)), 95) * SMUDGE_EDGE < crop.max())


def _is_show_through(darkness: Floats, inked: Mask, smallest: float) -> bool:
    marks = cv2.connectedComponents(inked.view(np.uint8))[0] - 1
    return int(_letter_sized(_pale_boxes(darkness, inked, FAINT), smallest).sum()) > max(marks, FAINT_LETTERS)


def punched_holes(labels: Integers, boxes: Integers, is_ink: Mask) -> tuple[Mask, Mask]:
    """Solid discs in the margins, and the row of rings that a white scanner lid makes of them."""
    shape = labels.shape
    left, top, width, height, area = boxes.T
    margin = HOLE_MARGIN * max(shape)
    inset = np.minimum.reduce([left, top, shape[1] - left - width, shape[0] - top - height])
    possible = is_ink & (np.abs(width - height) < 0.2 * width) & (inset < margin)
    possible &= height > SMALLEST_HOLE * max(shape)
    discs: Mask = possible & (area > 0.7 * width * height)
    rings = [
        mark
        for mark in np.flatnonzero(possible & ~discs).tolist()
        if _is_lone_ring(labels, boxes, is_ink, mark)
    ]
    holes = np.zeros_like(discs)
    for ring in rings:  # one alone may be a nought, and so may two that are close
        steps = np.abs(boxes[rings, :2] - boxes[ring, :2])
        apart = (steps.max(axis=1) > margin) & (steps.min(axis=1) < HOLE_DRIFT * steps.max(axis=1))
        holes[ring] = (apart & (np.abs(height[rings] - height[ring]) < 0.1 * height[ring])).any()
    return discs, holes


def _is_lone_ring(labels: Integers, boxes: Integers, is_ink: Mask, mark: int) -> bool:
    """An o in a word is as round, but has letters beside it."""
    left, top, width, height = boxes[mark, :4]
    near = labels[max(top - height, 0) : top + 2 * height, max(left - width, 0) : left + 2 * width]
    around = np.flatnonzero(np.bincount(near.ravel()))
    if (is_ink[around] & (boxes[around, 2:4].min(axis=1) > width / 4)).sum() > 1:
        return False
    ys, xs = np.nonzero(labels[top : top + height, left : left + width] == mark)
    radii = np.hypot((2 * xs + 1) / width - 1, (2 * ys + 1) / height - 1)
    return bool(np.mean((radii > RIM) & (radii < 1.1)) > ON_RIM)


def _ends_of_rules(boxes: Integers) -> Mask:
    """Upright rules that the page's edge cuts too short to be traced."""
    return (boxes[:, 3] > TALLEST_STROKE) & (boxes[:, 3] > STRAIGHT * boxes[:, 2])


def _letter_sized(boxes: Integers, smallest: float) -> Mask:
    return (boxes[:, 3] >= smallest) & (boxes[:, 4] >= 2 * smallest)


def _pale_boxes(darkness: Floats, inked: Mask, floor: float) -> Integers:
    """Of the marks that are mostly too pale to be ink, and so not the fringe of darker ones."""
    marks = Marks.of(darkness > floor)
    is_pale = marks.count(inked[marks.ys, marks.xs]) < FRINGED * marks.boxes[:, 4]
    return marks.boxes[is_pale & ~_ends_of_rules(marks.boxes)]


def _text_height(boxes: Integers) -> float:
    if not len(boxes):
        return 0.0
    # Weighted towards larger marks, but not so far that one drawing decides.
    return float(np.quantile(boxes[:, 3], 0.5, weights=np.sqrt(boxes[:, 4]), method="inverted_cdf"))
