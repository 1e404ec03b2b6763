"""Share a form's ink out among its regions. Lengths are in millimetres."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Integers, Mask
from inkscore.segmentation.forms import UNIT, Form
from inkscore.segmentation.ink import punched_holes
from inkscore.segmentation.marks import Marks
from inkscore.segmentation.writing import MAX_MARKS
from inkscore.sheets.geometry import Rect

MARKED = 0.14  # darkness: a little under what can be read, so that a pale word is one mark
INSIDE = 0.1  # of a mark lies in the region that it belongs to
SHARED = 0.25  # and if this much lies in another too, it may be either's
WORD_GAP, DOT_GAP = 7.0, 1.5  # writing that runs over an edge goes on across these: along, and up or down
LETTER, LARGE_LETTER = (
    1.5,
    3.0,
)  # high. One large mark outside the regions, or two smaller together, is writing
STREAK = 8.0  # a mark so long and thinner than a letter is a streak, a staple or the edge of the paper
LONGEST_WORD, THIN = 60.0, 8  # and so is a longer one than any word, if so many times as long as it is wide
RIM = 1.5  # from the desk or the edge of the view: a mark there is the shadow of the paper's edge
SPILT = 3  # letters wholly above or below a region: they are kept, but may have been meant for another
AT_ONCE = 400  # marks that are compared with all others, which bounds the memory for a page of noise
NOBODY, PRINT = -1, -2


@dataclass(frozen=True)
class Shares:
    marks: Marks
    owners: Integers
    """For each mark, its field, or NOBODY or PRINT."""
    strays: list[Rect]
    """Writing that belongs to no region, in pixels."""
    disputed: set[int]
    """Fields with writing that may be another's."""
    is_noise: bool = False


def share_out(form: Form) -> Shares:
    marks = Marks.of(form.darkness > MARKED)
    if len(marks.boxes) > MAX_MARKS:
        return Shares(marks, np.full(len(marks.boxes), NOBODY), [], set(), is_noise=True)
    starts, ends = marks.boxes[:, :2], marks.boxes[:, :2] + marks.boxes[:, 2:4]
    rooms = np.array(form.print_rooms).reshape(-1, 1, 4)
    is_print = ((starts >= rooms[..., :2]) & (ends <= rooms[..., 2:])).all(axis=2).any(axis=0)
    is_print |= marks.boxes[:, 4] == 0  # the paper itself
    read = [n for n, field in enumerate(form.fields) if field.is_read]
    inside = np.zeros((len(form.fields) + 1, len(starts)))
    for n in read:
        left, top, right, bottom = form.fields[n].frame
        inside[n] = marks.count(
            (marks.xs >= left) & (marks.xs < right) & (marks.ys >= top) & (marks.ys < bottom)
        )
    inside /= np.maximum(marks.boxes[:, 4], 1)
    owners = np.where(is_print, PRINT, np.where(inside.max(axis=0) >= INSIDE, inside.argmax(axis=0), NOBODY))

    is_letter = (marks.boxes[:, 3] >= LETTER * UNIT) & (marks.boxes[:, 4] >= 2 * LETTER * UNIT)
    loose = owners == NOBODY
    loose &= ~np.logical_or(*punched_holes(marks.labels, marks.boxes, loose & is_letter))
    loose &= ~_of_the_paper(marks, loose, form.is_desk)
    _follow_over_edges(marks.boxes, owners, loose, is_letter)

    claims = (inside >= SHARED) & is_letter & ~is_print
    disputed = set(np.flatnonzero(claims[:, claims.sum(axis=0) > 1].any(axis=1)).tolist())
    for n in read:
        frame = form.fields[n].frame
        if (
            is_letter & (owners == n) & ((ends[:, 1] < frame.top) | (starts[:, 1] > frame.bottom))
        ).sum() >= SPILT:
            disputed.add(n)
    return Shares(marks, owners, _strays(marks.boxes[loose & is_letter & (owners == NOBODY)]), disputed)


def _of_the_paper(marks: Marks, loose: Mask, is_desk: Mask) -> Mask:
    """Marks that no pen made."""
    found, rim = np.zeros_like(loose), int(RIM * UNIT)
    height, width = is_desk.shape
    for mark in np.flatnonzero(loose & (marks.boxes[:, 2:4].max(axis=1) >= LETTER * UNIT)):
        left, top, across, down = marks.boxes[mark, :4].tolist()
        points = cv2.findNonZero(
            (marks.labels[top : top + down, left : left + across] == mark).view(np.uint8)
        )
        thin, long = sorted(cv2.minAreaRect(points)[1])
        found[mark] = (
            min(left, top, width - left - across, height - top - down) < rim
            or is_desk[top - rim : top + down + rim, left - rim : left + across + rim].any()
            or long > (STREAK * UNIT if thin < LETTER * UNIT else max(THIN * thin, LONGEST_WORD * UNIT))
        )
    return found


def _beside(boxes: Integers, others: Integers) -> Mask:
    """Boxes x others: whether one goes on from the other, along a line or as its dot."""
    starts, ends = boxes[:, None, :2], boxes[:, None, :2] + boxes[:, None, 2:4]
    gaps = np.maximum(others[:, :2] - ends, starts - others[:, :2] - others[:, 2:4]) / UNIT
    is_dot = boxes[:, None, 3] < LETTER * UNIT
    beside: Mask = (gaps[..., 0] < WORD_GAP) & (gaps[..., 1] < np.where(is_dot, DOT_GAP, 0))
    return beside


def _follow_over_edges(boxes: Integers, owners: Integers, loose: Mask, is_letter: Mask) -> None:
    """Gives loose marks, in place, to the region whose writing they continue."""
    leading = np.flatnonzero((owners >= 0) & is_letter)
    while len(leading) and len(waiting := np.flatnonzero(loose & (owners == NOBODY))):
        for some in np.array_split(waiting, len(waiting) // AT_ONCE + 1):
            beside = _beside(boxes[some], boxes[leading])
            owners[some] = np.where(beside.any(axis=1), owners[leading[beside.argmax(axis=1)]], NOBODY)
        leading = waiting[(owners[waiting] >= 0) & is_letter[waiting]]


def _strays(boxes: Integers) -> list[Rect]:
    """Of letters, the runs that could mean something."""
    group = np.zeros(len(boxes), int)
    if len(boxes) <= AT_ONCE:  # more are told of as one
        group = np.arange(len(boxes))
        for first, second in np.argwhere(np.triu(_beside(boxes, boxes), 1)).tolist():
            group[group == group[second]] = group[first]
    runs = (boxes[group == number] for number in np.unique(group))
    return [
        Rect(*run[:, :2].min(axis=0), *(run[:, :2] + run[:, 2:4]).max(axis=0))
        for run in runs
        if len(run) > 1 or run[0, 2:4].max() >= LARGE_LETTER * UNIT
    ]
