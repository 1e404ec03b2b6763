"""Tell printed text from handwriting, with no template.

Type is set on exact levels, has plumb stems, and most of its letters mirror themselves. Neat handwriting and
handwriting fonts have one or two of these. What is in doubt stays in the answer, and so do italics.
A word written into a printed sentence, or a line of very neat capitals, can still pass for print, so every
page with print is flagged.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.segmentation.ink import Ink, without_marks
from inkscore.segmentation.lines import LineInk, lines_of
from inkscore.segmentation.phrases import find_phrases, setting_of

MIN_MARKS, MAX_MARKS = 10, 300  # in a phrase: fewer are regular by chance, and more are not one line
ON_LEVELS, ON_BASELINE = 0.75, 0.7  # of a phrase's marks; real handwriting reaches about 0.5 and 0.6
PLUMB, LEAN = 0.18, 0.1  # at least this share of the edges leans less than this slope
TRUE, TRUE_LEAN = 0.58, 0.04  # and this share of those less than this: a drawn stem wavers
FLAT = 0.035  # of the edges lie level, which tall, narrow writing lacks
MIRRORED = 0.5  # the typical letter's correlation with its mirror image; handwriting fonts reach about 0.4
# A phrase that fails those tests is print only if its letters are copies of printed ones.
MIN_COPIES, COPY = 2, 0.92  # letters, and their correlation
TRIED = 80  # printed marks, the nearest in size, for each letter
# In the heights of a phrase's letters:
SPACE = 0.3
LONG_WORD, BODY = 3.0, 2.0  # wide, and from ascender to descender
PUNCTUATION = 0.7  # a shorter mark stands on no level, and a narrower one is a copy of any stroke
DOT_ROOM = (1.0, 0.5)  # beside a word, and above and below it, for its dots and commas


@dataclass(frozen=True)
class Print:
    lines: list[LineInk]
    """From top to bottom."""
    text_height: float
    rest: Floats
    """The page without it."""


def find_print(darkness: Floats, ink: Ink) -> Print | None:
    phrases = [phrase for phrase in find_phrases(ink) if len(phrase) <= MAX_MARKS]
    words = [_typeset_words(darkness, ink, phrase) for phrase in phrases]
    if not any(words):
        return None
    known = np.concatenate([word for some in words for word in some])
    for phrase, some in zip(phrases, words, strict=True):
        if _is_copied(darkness, ink, others := phrase[~np.isin(phrase, known)], known):
            some.append(others)
    line_of = _with_punctuation(ink, [some for some in words if some])
    printed = line_of > 0
    lines = lines_of(ink, line_of[ink.numbers])
    height = float(np.median(ink.boxes[known, 3]))
    return Print(_in_reading_order(lines, height), height, without_marks(darkness, ink, printed))


def _in_reading_order(lines: list[LineInk], text_height: float) -> list[LineInk]:
    lines = sorted(lines, key=lambda line: float(line.ys.mean()))
    rows = np.cumsum(np.diff([line.ys.mean() for line in lines], prepend=0) > text_height / 2)
    return [lines[n] for n in np.lexsort(([line.xs.min() for line in lines], rows))]


def _typeset_words(darkness: Floats, ink: Ink, phrase: Integers) -> list[Integers]:
    """If the phrase is print, its words, less any that were written into it."""
    if len(phrase) < MIN_MARKS:
        return []
    height = np.median(ink.boxes[phrase, 3])
    letters = phrase[ink.boxes[phrase, 3] > PUNCTUATION * height]
    boxes = ink.boxes[letters]
    setting = setting_of(darkness, boxes)
    if setting.on_levels.mean() < ON_LEVELS or setting.baseline_share < ON_BASELINE:
        return []
    if not _is_square(darkness, boxes) or _mirroring(darkness, boxes) < MIRRORED:
        return []
    gaps = boxes[1:, 0] - np.maximum.accumulate(boxes[:, 0] + boxes[:, 2])[:-1]
    words = np.split(np.arange(len(letters)), np.flatnonzero(gaps > SPACE * height) + 1)

    def is_set(word: Integers) -> bool:
        # Letters that ran together may hold the line's only descender.
        is_long = boxes[word, 2].sum() > LONG_WORD * height and boxes[word, 3].max() <= BODY * height
        return bool(setting.on_levels[word].mean() >= 0.5) or bool(
            is_long and _is_square(darkness, boxes[word]) and setting.on_a_level[word].all()
        )

    return [letters[word] for word in words if is_set(word)]


def _crop(darkness: Floats, boxes: Integers, margin: int = 0) -> Floats:
    left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0)
    right, bottom = (boxes[:, :2] + boxes[:, 2:4]).max(axis=0) + margin
    return darkness[top:bottom, left:right]


def _is_square(darkness: Floats, boxes: Integers) -> bool:
    """Whether the marks have the plumb stems and the level bars of type."""
    crop = cv2.GaussianBlur(_crop(darkness, boxes, 2), (0, 0), 0.7)
    across, down = np.abs(cv2.Sobel(crop, cv2.CV_32F, 1, 0)), np.abs(cv2.Sobel(crop, cv2.CV_32F, 0, 1))
    plumb, true, flat = (
        float(np.average(edges, weights=across**2 + down**2 + 1e-9))
        for edges in (down < LEAN * across, down < TRUE_LEAN * across, across < LEAN * down)
    )
    return plumb >= PLUMB and true >= TRUE * plumb and flat >= FLAT


def _mirroring(darkness: Floats, boxes: Integers) -> float:
    def likeness(letter: Floats) -> float:
        letter = letter - letter.mean()
        return float(
            max(np.vdot(letter, np.flip(letter, axis)) for axis in (0, 1)) / (np.vdot(letter, letter) + 1e-9)
        )

    return float(np.median([likeness(_crop(darkness, box[None])) for box in boxes]))


def _is_copied(darkness: Floats, ink: Ink, marks: Integers, known: Integers) -> bool:
    """Whether the marks are set like print, and most of them match printed ones."""
    if len(marks) < MIN_COPIES or ink.boxes[marks, 3].max() > ink.boxes[known, 3].max() + 1:
        return False

    def has_twin(box: Integers) -> bool:
        letter = _crop(darkness, box[None])
        spare = ink.boxes[known, 2:4] - box[2:4]  # a wider mark may be letters that ran together
        alike = known[(spare >= -1).all(axis=1)][np.argsort(spare[(spare >= -1).all(axis=1)].sum(axis=1))][
            :TRIED
        ]
        windows = (_crop(darkness, ink.boxes[twin, None], 2) for twin in alike)
        return any(
            min(np.subtract(window.shape, letter.shape)) >= 0
            and cv2.matchTemplate(window, letter, cv2.TM_CCOEFF_NORMED).max() > COPY
            for window in windows
        )

    boxes = ink.boxes[marks]
    shaped = boxes[boxes[:, 2] > PUNCTUATION * boxes[:, 3]]
    return (
        sum(map(has_twin, shaped)) >= max(MIN_COPIES, len(shaped) / 2)
        and setting_of(darkness, boxes).baseline_share >= ON_BASELINE
    )


def _with_punctuation(ink: Ink, lines: list[list[Integers]]) -> Integers:
    """For each mark, the number of the line that has it in a word or just beside one; 0 for none."""
    line_of = np.zeros(len(ink.boxes), int)
    starts, ends = ink.boxes[:, :2], ink.boxes[:, :2] + ink.boxes[:, 2:4]
    for number, words in enumerate(lines, 1):
        marks = np.concatenate(words)
        height = np.median(ink.boxes[marks, 3])
        is_small = (ink.boxes[:, 2:4] <= PUNCTUATION * height).all(axis=1)
        room = np.multiply(DOT_ROOM, height)
        for word in words:
            beside = (starts > starts[word].min(axis=0) - room) & (ends < ends[word].max(axis=0) + room)
            line_of[beside.all(axis=1) & is_small & (line_of == 0)] = number
        line_of[marks] = number
    line_of[0] = 0
    return line_of
