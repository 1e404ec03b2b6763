"""Find words written between the lines, and where each belongs. Lengths are in text heights.

Left in its line, such a word is passed over by the readers. Nothing here tells up from down.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkscore.arrays import Floats, Integers, Mask, runs
from inkscore.segmentation.ink import Ink
from inkscore.segmentation.lines import LineInk
from inkscore.segmentation.strips import BEND, middle_of

STEP = 8  # pixels along a line between the points of its middle
HOST_WIDTH = 8.0  # a shorter line may itself be an insertion
CLEAR, FAR = 0.2, 1.6  # an inserted letter keeps between these distances from its line's middle
NEARER = 0.65  # of the page's line spacing: a short line any further away is a line of its own
INDENT = 1.5  # and so is one that begins or ends with its neighbour
LETTER, TALLEST, WIDTH = 0.3, 0.5, 0.8  # the least of an inserted word, unlike dots, bars and quotes
JOINED_WIDTH = 1.6  # of a word that is a single mark, unlike the top of a T
WORD_GAP = 1.0  # within one insertion
WEDGE = 0.7  # how closely a caret's ink falls away from its point, as a correlation
CARET_OFFSET, CARET_WIDTH = (
    0.45,
    1.3,
)  # a caret's centre is at least this far on the other side, and it is narrow


@dataclass(frozen=True)
class Insertion:
    line: int
    x: float
    """Where in that line it belongs."""
    ink: LineInk
    has_caret: bool


def find_insertions(lines: Sequence[LineInk], ink: Ink) -> tuple[list[LineInk], list[Insertion]]:
    """The lines without their insertions and carets, and the insertions."""
    unit = ink.text_height
    hosts = [n for n, line in enumerate(lines) if np.ptp(line.xs) > HOST_WIDTH * unit]
    if not hosts:
        return list(lines), []
    left, top, width, height, _ = ink.boxes.T
    xs, ys = left + width // 2, top + height / 2
    columns = ink.labels.shape[1] // STEP + 1
    middles = np.array(
        [middle_of(lines[n].xs // STEP, lines[n].ys, columns, BEND * unit / STEP) for n in hosts]
    )
    ends = np.array([(lines[n].xs.min(), lines[n].xs.max()) for n in hosts])
    offsets = (
        np.where((xs > ends[:, :1]) & (xs < ends[:, 1:]), ys - middles[:, xs // STEP], np.inf) / unit
    )  # hosts x marks
    nearest = np.abs(offsets).argmin(axis=0)
    clearance = np.abs(offsets).min(axis=0) - height / unit / 2
    floating = ink.is_letter & (height > LETTER * unit) & (clearance > CLEAR) & (clearance < FAR)
    in_short_line = np.zeros(len(xs), bool)
    for n in set(range(len(lines))) - set(hosts):
        in_short_line[ink.labels[lines[n].ys, lines[n].xs]] = True
    spacing = np.median(np.diff([lines[n].ys.mean() for n in hosts])) / unit if len(hosts) > 1 else 0

    def caret_under(word: Integers, host: int) -> int:
        side = int(np.sign(offsets[host, word[0]]))
        beneath = (
            ink.is_letter & (xs > left[word].min()) & (xs < (left + width)[word].max()) & (nearest == host)
        )
        return _caret(ink, np.flatnonzero(beneath & (-side * offsets[host] > CARET_OFFSET)), side)

    bands = 2 * nearest + (offsets[nearest, np.arange(len(xs))] > 0)  # one above each line, and one below
    groups = (
        group
        for band in np.unique(bands[floating])
        for group in _groups(ink, np.flatnonzero(floating & (bands == band)))
    )
    found, taken = [], np.zeros(len(xs), bool)
    for word in (_grown(ink, group, floating) for group in groups):
        if taken[word].any() or not _is_writing(ink, word):
            continue
        distances = np.abs(offsets[:, word]).mean(axis=1)
        rivals = [int(host) for host in np.argsort(distances)[:2] if distances[host] < FAR + 1]
        if not rivals:
            continue
        host = max(rivals, key=lambda host: caret_under(word, host) > 0)
        caret, start, end = caret_under(word, host), left[word].min(), (left + width)[word].max()
        is_inside = ends[host, 0] + INDENT * unit < start and end < ends[host, 1] - INDENT * unit
        if caret or not in_short_line[word].any() or (is_inside and distances[host] < NEARER * spacing):
            own = _with_dots(ink, word)
            taken[[*own, caret]] = True
            x = float(xs[caret] if caret else (start + end) / 2)
            found.append(Insertion(hosts[host], x, _pixels(ink, own), caret > 0))
    return _without(lines, ink, taken, found)


def _without(
    lines: Sequence[LineInk], ink: Ink, taken: Mask, found: list[Insertion]
) -> tuple[list[LineInk], list[Insertion]]:
    """Takes marks out of the lines, drops the lines that this empties, and numbers the rest anew."""
    if not found:
        return list(lines), []
    keeps = [~taken[ink.labels[line.ys, line.xs]] for line in lines]
    kept = [
        n
        for n, (line, keep) in enumerate(zip(lines, keeps, strict=True))
        if keep.all() or ink.is_letter[ink.labels[line.ys[keep], line.xs[keep]]].any()
    ]
    if any(one.line not in kept for one in found):  # scattered marks, and no line to put them in
        return list(lines), []
    return (
        [LineInk(lines[n].xs[keeps[n]], lines[n].ys[keeps[n]]) for n in kept],
        [replace(one, line=kept.index(one.line)) for one in found],
    )


def _groups(ink: Ink, marks: Integers) -> list[Integers]:
    gap = int(WORD_GAP * ink.text_height)
    covered = np.zeros(ink.labels.shape[1] + gap, bool)
    for left, _, width, *_ in ink.boxes[marks]:
        covered[left : left + width + gap] = True
    lefts = ink.boxes[marks, 0]
    return [marks[(lefts >= start) & (lefts < end)] for start, end in runs(covered)]


def _is_writing(ink: Ink, marks: Integers) -> bool:
    widths, heights = ink.boxes[marks, 2:4].T / ink.text_height
    return bool(widths.sum() > (WIDTH if len(marks) > 1 else JOINED_WIDTH) and heights.max() > TALLEST)


def _grown(ink: Ink, word: Integers, floating: Mask) -> Integers:
    """With the letters beside it that happen to be nearer to another line."""
    left, top, width, height, _ = ink.boxes.T
    gap = WORD_GAP * ink.text_height
    beside = (left < (left + width)[word].max() + gap) & (left + width > left[word].min() - gap)
    middle = np.mean(top[word] + height[word] / 2)
    return np.union1d(word, np.flatnonzero(floating & beside & (top < middle) & (top + height > middle)))


def _caret(ink: Ink, marks: Integers, side: int) -> int:
    """The mark that is a wedge pointing to `side`, or 0."""
    for mark in marks[ink.boxes[marks, 2] < CARET_WIDTH * ink.text_height]:
        wedge = _pixels(ink, mark[None])
        outwards: Floats = np.abs(wedge.xs - wedge.xs.mean())
        if outwards.std() and side * np.corrcoef(outwards, wedge.ys)[0, 1] < -WEDGE:
            return int(mark)
    return 0


def _with_dots(ink: Ink, word: Integers) -> Integers:
    starts, ends = ink.boxes[:, :2], ink.boxes[:, :2] + ink.boxes[:, 2:4]
    room = CLEAR * ink.text_height
    within = (starts >= starts[word].min(axis=0) - room) & (ends <= ends[word].max(axis=0) + room)
    return np.flatnonzero(within.all(axis=1) & (ink.boxes[:, 4] > 0))


def _pixels(ink: Ink, marks: Integers) -> LineInk:
    left, top = ink.boxes[marks, :2].min(axis=0)
    right, bottom = (ink.boxes[marks, :2] + ink.boxes[marks, 2:4]).max(axis=0)
    ys, xs = np.nonzero(np.isin(ink.labels[top:bottom, left:right], marks))
    return LineInk(xs + left, ys + top)
