"""Find the lines of writing, and give each its own ink.

Smeared sideways, the ink of a line makes a ridge that follows it even where it slants or
bends. Each mark goes to the nearest ridge, and a mark that joins two lines is cut between them.
Lengths are in text heights.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.segmentation.ink import Ink

SMALL_HEIGHT = 10  # pixels to a text height, on the copy where ridges are found
SMEAR_ALONG = 1.6
SMEAR_ACROSS = 0.33
RIDGE_SPACING = 0.8  # two lines are never closer than this
RIDGE_FLOOR = 0.05  # of a typical ridge's strength: low enough for a lone letter
OWN_SHARE = 0.45  # a ridge with less of its ink in marks of its own is a row of loops or large capitals
ON_RIDGE = 0.2  # how near a mark must come to a ridge to be part of that line
CUT_SHARE = 0.15  # the least of a mark that is cut off for a second line
REACH = 0.9  # a mark that comes no nearer than this to a ridge belongs to no line
DOT_REACH = 2.0  # before and after a line: room for a minus sign or an ellipsis
JOIN_RISE = 0.9  # the most that a line rises or falls across a gap
JOIN_OVERLAP = 1.5


@dataclass(frozen=True)
class LineInk:
    """The pixels of one line."""

    xs: Integers
    ys: Integers

    def on_page(self, to_page: Floats) -> Floats:
        """2 x pixels: the xs and ys under a 2 x 3 affine map."""
        points: Floats = to_page @ np.stack([self.xs, self.ys, np.ones(len(self.xs))])
        return points


def find_lines(ink: Ink) -> list[LineInk]:
    """The lines from top to bottom."""
    if not ink.text_height:
        return []
    scale = min(SMALL_HEIGHT / ink.text_height, 1)
    ridges = _ridges(ink, scale)
    nearest, distance = _nearest(ridges, ink, scale)
    while (false := _false_ridges(ink, nearest)).size:
        ridges[np.isin(ridges, false)] = 0
        nearest, distance = _nearest(ridges, ink, scale)
    owner = _owners(ink, nearest, distance / ink.text_height)
    pieces = lines_of(ink, owner)
    return sorted(_joined(pieces, ink.text_height), key=lambda line: float(line.ys.mean()))


def lines_of(ink: Ink, owner: Integers) -> list[LineInk]:
    """From each ink pixel's line, or 0 for none."""
    members = (owner == number for number in np.flatnonzero(np.bincount(owner)) if number)
    return [LineInk(ink.xs[member], ink.ys[member]) for member in members]


def _ridges(ink: Ink, scale: float) -> Integers:
    """A small image in which each ridge's pixels hold its number."""
    height, width = ink.labels.shape
    size = (int(width * scale) + 1, int(height * scale) + 1)
    small = cv2.resize(ink.painted(ink.is_letter.astype(np.float32)), size, interpolation=cv2.INTER_AREA)
    unit = ink.text_height * scale
    smeared = cv2.GaussianBlur(
        small, (0, 0), sigmaX=SMEAR_ALONG * unit, sigmaY=SMEAR_ACROSS * unit, borderType=cv2.BORDER_CONSTANT
    )
    crest = smeared == cv2.dilate(smeared, np.ones((2 * int(RIDGE_SPACING * unit) + 1, 1), np.uint8))
    crest &= smeared > RIDGE_FLOOR * np.median(smeared[small > 0])
    _, labels = cv2.connectedComponents(cv2.dilate(crest.view(np.uint8), np.ones((2, 2), np.uint8)))
    return np.where(crest, labels, 0)


def _nearest(ridges: Integers, ink: Ink, scale: float) -> tuple[Integers, Floats]:
    """For each ink pixel, the nearest ridge and how many pixels away it is."""
    distance, cell = cv2.distanceTransformWithLabels(
        (ridges == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    ridge_of_cell = np.zeros(cell.max() + 1, np.int32)
    ridge_of_cell[cell[ridges > 0]] = ridges[ridges > 0]
    at = ((ink.ys * scale).astype(int), (ink.xs * scale).astype(int))
    return ridge_of_cell[cell[at]], distance[at] / scale


def _tally(marks: Integers, ridges: Integers, shape: tuple[int, int]) -> Integers:
    """Marks x ridges: how many of the given pixels each pair has."""
    return np.bincount(marks * shape[1] + ridges, minlength=shape[0] * shape[1]).reshape(shape)


def _false_ridges(ink: Ink, nearest: Integers) -> Integers:
    """Ridges that run through parts of other lines' letters, or through nothing but fragments."""
    shares = _tally(ink.numbers, nearest, (len(ink.boxes), nearest.max() + 1))[ink.is_letter]
    totals = shares.sum(axis=0)
    # A mark is a ridge's own if nearly all of it is nearer to that ridge than to any other.
    own = np.where(shares >= (1 - 2 * CUT_SHARE) * shares.sum(axis=1, keepdims=True), shares, 0)
    tallest = np.where(own > 0, ink.boxes[ink.is_letter, 3:4], 0).max(axis=0)
    false = (totals > 0) & ((own.sum(axis=0) < OWN_SHARE * totals) | (tallest < 0.5 * ink.text_height))
    if np.count_nonzero(totals) < 2:
        return np.empty(0, int)
    # Of two ridges through the same large letters, only the weaker goes.
    touching = (shares > 0).T.astype(np.float32) @ (shares > 0).astype(np.float32) > 0
    rank = np.argsort(np.argsort(totals))
    has_weaker_rival = (touching & false & (rank < rank[:, None])).any(axis=1)
    return np.flatnonzero(false & ~has_weaker_rival & (rank < rank.max()))


def _owners(ink: Ink, nearest: Integers, distance: Floats) -> Integers:
    """For each ink pixel, its line's ridge, or 0 for none."""
    shape = (len(ink.boxes), int(nearest.max()) + 1)
    shares = _tally(ink.numbers, nearest, shape)
    close = distance < ON_RIDGE
    crossed = _tally(ink.numbers[close], nearest[close], shape) > 0
    claims = crossed & (shares >= CUT_SHARE * shares.sum(axis=1, keepdims=True))
    main = np.where(claims.any(axis=1), (shares * claims).argmax(axis=1), shares.argmax(axis=1))
    owner = np.where(claims[ink.numbers, nearest], nearest, main[ink.numbers])

    owner[np.bincount(ink.numbers[distance < REACH], minlength=shape[0])[ink.numbers] == 0] = 0

    # Dots count only among a line's letters, or just after them.
    letter = ink.is_letter[ink.numbers]
    left, right = np.full(shape[1], np.inf), np.full(shape[1], -np.inf)
    np.minimum.at(left, owner[letter], ink.xs[letter].astype(float))
    np.maximum.at(right, owner[letter], ink.xs[letter].astype(float))
    reach = DOT_REACH * ink.text_height
    return np.where((ink.xs > left[owner] - reach) & (ink.xs < right[owner] + reach), owner, 0)


def _joined(pieces: list[LineInk], text_height: float) -> list[LineInk]:
    """Join the pieces of a line that wide gaps broke apart."""

    def level_at(piece: LineInk, x: int) -> float:
        return float(np.median(piece.ys[np.abs(piece.xs - x) < 4 * text_height]))

    starts = [(int(piece.xs.min()), level_at(piece, piece.xs.min())) for piece in pieces]
    ends = [(int(piece.xs.max()), level_at(piece, piece.xs.max())) for piece in pieces]
    links = sorted(
        (abs(start_y - end_y) + 0.1 * abs(start_x - end_x), before, after)
        for before, (end_x, end_y) in enumerate(ends)
        for after, (start_x, start_y) in enumerate(starts)
        if start_x > max(end_x - JOIN_OVERLAP * text_height, starts[before][0])
        and abs(start_y - end_y) < JOIN_RISE * text_height
    )
    following: dict[int, int] = {}
    for _, before, after in links:
        if before not in following and after not in following.values():
            following[before] = after
    lines = []
    for first in sorted(set(range(len(pieces))) - set(following.values())):
        chain = [first]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        lines.append(
            LineInk(
                np.concatenate([pieces[n].xs for n in chain]), np.concatenate([pieces[n].ys for n in chain])
            )
        )
    return lines
