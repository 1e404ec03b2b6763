"""Find the stretches of a line that are surely crossed out. Lengths are in text heights.

`strikes` only raises a doubt about the page. These tests take words out of the answer, so they ask for more.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, runs
from inkscore.segmentation.ink import FAINT, Ink
from inkscore.segmentation.lines import LineInk
from inkscore.segmentation.strikes import DARK, WORKING_HEIGHT, shrunk, slopes_with_a_run

DENSE = 1.55  # a scribble is this many times as dense as the page's writing,
MIN_HOLES, HOLES = 7, 3.3  # and shuts in this many scraps of paper: in all, and for each text height
SCRIBBLE_EDGE = 0.4  # a scribble thins out over this distance
SLOPES = np.linspace(-0.2, 0.2, 11)
MIN_LENGTH = 1.7  # longer than the bar of an e or a t
THROUGH = 0.75  # of the width of the mark that it is part of; a join between letters covers less
OVERSHOOT = 3.0  # a stroke that runs on this far beyond the writing is a rule
RULED = 0.25  # and so is one that a rule continues for this share of a strike's least length
REACH = 0.5  # letters are sought this far above and below a stroke
CROSSED = 0.4  # of a strike's length has letters on each side; an underline has them on one
# And this share, and this length, has paper between it and the letter, unlike a row of joins.
ARCHED, MIN_ARCHED = 0.08, 0.3


def find_cross_outs(
    darkness: Floats, cleaned: Floats, lines: Sequence[LineInk], fills: Sequence[Floats], ink: Ink
) -> list[list[LineInk]]:
    """For each line, its crossed-out stretches. `cleaned` is `darkness` without its rules or long strikes."""
    if not lines:
        return []
    dense = DENSE * np.median(np.concatenate(fills))
    erased = darkness - cleaned > FAINT
    found = []
    for line, fill in zip(lines, fills, strict=True):
        struck = np.zeros(darkness.shape[1], bool)
        for start, end in (
            *_scribbles(darkness, line, ink, fill > dense),
            *_strikes(darkness, erased, line, ink),
        ):
            struck[max(int(start), 0) : int(end) + 1] = True
        members = ((line.xs >= start) & (line.xs < end) for start, end in runs(struck))
        found.append([LineInk(line.xs[member], line.ys[member]) for member in members if member.any()])
    return found


def _scribbles(darkness: Floats, line: LineInk, ink: Ink, is_dense: Mask) -> Iterator[tuple[float, float]]:
    marks = ink.labels[line.ys, line.xs]
    for mark in np.flatnonzero(2 * np.bincount(marks, is_dense) > np.bincount(marks)):
        xs, ys = line.xs[marks == mark], line.ys[marks == mark]
        paper = np.ones((np.ptp(ys) + 3, np.ptp(xs) + 3), np.uint8)
        paper[ys - ys.min() + 1, xs - xs.min() + 1] = (
            darkness[ys, xs] < np.percentile(darkness[ys, xs], 75) / 2
        )
        holes = xs.min() + cv2.connectedComponentsWithStats(paper, connectivity=4)[3][2:, 0]
        if len(holes) >= max(MIN_HOLES, HOLES * np.ptp(xs) / ink.text_height):
            # The mark may run on into a good word, whose loops are further apart.
            crowded = holes[(np.abs(holes[:, None] - holes) < ink.text_height / 2).sum(axis=1) > HOLES]
            edge = SCRIBBLE_EDGE * ink.text_height
            if len(crowded):
                yield max(crowded.min() - edge, xs.min()), min(crowded.max() + edge, xs.max())


def _strikes(darkness: Floats, erased: Mask, line: LineInk, ink: Ink) -> Iterator[tuple[float, float]]:
    margin = int(OVERSHOOT * ink.text_height)
    left, top = max(line.xs.min() - margin, 0), line.ys.min()
    crop = darkness[top : line.ys.max() + 1, left : line.xs.max() + margin]
    dark = crop > DARK * np.percentile(darkness[line.ys, line.xs], 75)
    scale = min(WORKING_HEIGHT / ink.text_height, 1)
    unit, small = ink.text_height * scale, shrunk(dark, scale)
    if not (slopes := slopes_with_a_run(small, SLOPES, int(MIN_LENGTH * unit) | 1, 0)):
        return
    own = np.zeros_like(dark)
    own[line.ys - top, line.xs - left] = True
    rules = erased[top : top + len(crop), left : left + crop.shape[1]]
    for first, last in _strokes_through_letters(
        [small, shrunk(own & dark, scale), shrunk(rules, scale)], slopes, unit
    ):
        start, end = left + first / scale, left + last / scale
        crossed = (line.xs >= start) & (line.xs < end)
        if not crossed.any() or max(line.xs.min() - start, end - line.xs.max()) > 0.9 * margin:
            continue
        mark = np.bincount(ink.labels[line.ys[crossed], line.xs[crossed]]).argmax()
        if end - start >= THROUGH * ink.boxes[mark, 2]:
            yield start, end


def _strokes_through_letters(
    layers: Sequence[Mask], slopes: Sequence[float], unit: float
) -> Iterator[tuple[int, int]]:
    height, width = layers[0].shape
    along, reach = np.ones((1, int(MIN_LENGTH * unit) | 1), np.uint8), int(REACH * unit) + 2
    for slope in slopes:
        rise = int(abs(slope) * width)
        shear = np.array([[1, 0, 0], [slope, 1, reach + 1 + (rise if slope < 0 else 0)]])
        size = (width, height + rise + 2 * reach + 4)
        sheared = (cv2.warpAffine(layer, shear, size, flags=cv2.INTER_NEAREST) for layer in layers)
        straight = cv2.morphologyEx(dark := next(sheared), cv2.MORPH_OPEN, along, borderValue=(0,))
        if not cv2.hasNonZero(straight):
            continue
        own, rules = sheared
        for outline in cv2.findContours(straight, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, length, thickness = cv2.boundingRect(outline)
            body = straight[y : y + thickness, x : x + length]
            middle = y + np.arange(thickness) @ body // np.maximum(body.sum(axis=0), 1)
            near = (middle.astype(int) + np.arange(-reach, reach + 1)[:, None], np.arange(x, x + length))
            stroke, letters = dark[near] > 0, own[near] > 0
            if not all(
                _has_letters(stroke[side], letters[side], unit) for side in (np.s_[reach::-1], np.s_[reach:])
            ):
                continue
            beside = rules[max(y - reach // 3, 0) : y + thickness + reach // 3].max(axis=0)
            before, after = beside[max(x - along.size, 0) : x], beside[x + length : x + length + along.size]
            if before.size and after.size and max(before.mean(), after.mean()) < RULED:
                yield x, x + length


def _has_letters(dark: Mask, own: Mask, unit: float) -> bool:
    """On one side of a stroke, which lies along row 0."""
    joined = np.logical_and.accumulate(dark)
    thickness = int(np.percentile(joined.sum(axis=0), 25)) + 1
    arched = (own & ~joined).any(axis=0).sum()
    return bool(
        own[thickness:].any(axis=0).mean() >= CROSSED
        and arched >= max(ARCHED * own.shape[1], MIN_ARCHED * unit)
    )
