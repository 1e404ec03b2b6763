"""Segment each region of a form on its own, so that its doubts stay its own."""

from collections.abc import Iterator

import cv2
import numpy as np

from inkscore.arrays import Floats, Pixels
from inkscore.segmentation.forms import MAX_MISFIT, UNIT, Form, window
from inkscore.segmentation.ink import FRINGE, find_ink
from inkscore.segmentation.lines import find_lines
from inkscore.segmentation.records import Placement
from inkscore.segmentation.register import mapped
from inkscore.segmentation.ruling import Ruling
from inkscore.segmentation.shares import Shares, share_out
from inkscore.segmentation.strays import has_strays
from inkscore.segmentation.writing import MAX_LINES, read_off, without_drawings
from inkscore.sheets.geometry import Rect
from inkscore.v1 import page_pb2 as pb

MARGIN = 3 * UNIT  # around a region's ink: room for the fringes of its strokes, and for the readers
DUST = 1.6 * UNIT  # a region with no larger mark is blank: a copier's specks grow where they touch a rule
SPANS, NARROWEST = 0.7, 4.5 * UNIT  # a rule to write on crosses this share of a region, with this room above
COVERED = 0.002  # of a region: so much that is no paper is a thumb, a marker pen or the desk


def segment_form(form: Form, size: tuple[int, int]) -> pb.Segmentation:
    """`size` is the stored image's width and height."""
    start, end = mapped(
        form.to_image, [(0, len(form.darkness) / 2), (form.darkness.shape[1], len(form.darkness) / 2)]
    )
    turns = round(np.arctan2(*(end - start)[::-1]) / (np.pi / 2)) % 4
    page = pb.Segmentation(width=size[0], height=size[1], sheet=form.sheet, quarter_turns=turns)
    placement, shares = Placement(form.to_image, size), share_out(form)
    page.sheet.strays.extend(placement.box_around(np.array(stray.corners)) for stray in shares.strays)
    near_strays = set(_near_strays(form, shares))
    for n, field in enumerate(form.fields):
        extent = _extent(field.frame, shares, n)
        lines, flags = _segment(form, shares, n, extent, size) if field.is_read else ([], set())
        if not lines:
            flags |= set(field.if_blank)
        # Writing anywhere on the page may be the answer that a blank box lacks.
        if n in near_strays | shares.disputed or (shares.strays and not lines and field.region.item):
            flags.add(pb.FLAG_OUTSIDE_BOX)
        if form.sheet.misfit > MAX_MISFIT or shares.is_noise:
            flags.add(pb.FLAG_POOR_IMAGE if shares.is_noise else pb.FLAG_POOR_FIT)
        region = page.sheet.regions.add()
        region.CopyFrom(field.region)
        region.box.CopyFrom(placement.box_around(np.array(extent.corners)))
        region.flags[:] = sorted(flags | set(region.flags))
        for line in lines:
            line.region = n
        (page.lines if region.kind == pb.REGION_KIND_ANSWER else page.labels).extend(lines)
    flags = {flag for region in page.sheet.regions for flag in region.flags}
    page.flags.extend(sorted(flags | {pb.FLAG_OUTSIDE_BOX} if shares.strays else flags))
    return page


def _extent(frame: Rect, shares: Shares, field: int) -> Rect:
    own = shares.marks.boxes[shares.owners == field]
    corners = np.vstack([frame.corners, own[:, :2], own[:, :2] + own[:, 2:4]])
    return Rect(*corners.min(axis=0), *corners.max(axis=0))


def _segment(
    form: Form, shares: Shares, field: int, extent: Rect, size: tuple[int, int]
) -> tuple[list[pb.SegmentedLine], set[pb.Flag]]:
    if shares.is_noise:
        return [], set()
    height, width = form.darkness.shape
    rows, columns = window(Rect(*np.minimum(extent.grown(MARGIN), (width, height) * 2)))
    frame, own = form.fields[field].frame, _clear_of_others(shares, field, rows, columns)
    cleaned = cv2.copyTo(form.darkness[rows, columns], own)
    darkness, ink, has_drawings = without_drawings(cleaned, find_ink(cleaned, max(form.darkness.shape)))
    is_dust = ink.boxes[:, 2:4].max() < DUST
    lines, ruling = [], None
    if ink.text_height and not is_dust:
        if len(rules := _rules_in(form, frame, columns)):
            ruling = Ruling(rules - rows.start, cv2.copyTo(form.ruled[rows, columns], own))
            lines = ruling.lines(ink)
        if not lines:
            lines, ruling = find_lines(ink), None
    if len(lines) > MAX_LINES:
        return [], {pb.FLAG_POOR_IMAGE}
    to_image = form.to_image @ np.array([[1, 0, columns.start], [0, 1, rows.start], [0, 0, 1]])
    written, flags = read_off(lines, ink, darkness, cleaned, cleaned, Placement(to_image, size), ruling)
    corners = mapped(form.to_image, frame.corners)
    doubts = {
        pb.FLAG_FAINT_INK: ink.has_faint_marks,
        pb.FLAG_UNREAD_INK: (not is_dust and (not lines or has_strays(ink, lines)))
        or form.is_desk[window(frame)].mean() > COVERED,
        pb.FLAG_NOT_PROSE: has_drawings,
        pb.FLAG_CLIPPED: ((corners < 0) | (corners > size)).any(),
    }
    return written, flags | {flag for flag in doubts if doubts[flag]}


def _rules_in(form: Form, frame: Rect, columns: slice) -> Floats:
    """Rules x columns: the ys of those that there is room to write on."""
    along, rules, above = np.arange(columns.start, columns.stop), [], frame.top
    for xs, ys in sorted(form.rules, key=lambda rule: rule[1, 0]):
        spans = min(xs[-1], frame.right) - max(xs[0], frame.left) > SPANS * (frame.right - frame.left)
        if spans and above + NARROWEST < ys.mean() < frame.bottom + MARGIN:
            rules.append(np.interp(along, xs, ys))
            above = ys.mean()
    return np.array(rules)


def _clear_of_others(shares: Shares, field: int, rows: slice, columns: slice) -> Pixels:
    """0 on and around the marks that are not this field's."""
    marks = shares.marks
    clear: Pixels = np.full(marks.labels[rows, columns].shape, 255, np.uint8)
    first, last = np.searchsorted(marks.ys, [rows.start, rows.stop])
    xs, ys = marks.xs[first:last] - columns.start, marks.ys[first:last] - rows.start
    within, own = (xs >= 0) & (xs < clear.shape[1]), shares.owners[marks.numbers[first:last]] == field
    clear[ys[within & ~own], xs[within & ~own]] = 0
    clear = cv2.erode(clear, np.ones((FRINGE + 2,) * 2, np.uint8))
    clear[ys[within & own], xs[within & own]] = 255
    return clear


def _near_strays(form: Form, shares: Shares) -> Iterator[int]:
    """For each stray, the nearest answer and any nearly as near; and a name that it may be correcting."""
    frames = np.array([field.frame for field in form.fields]).reshape(-1, 4)
    is_answer = np.array([field.region.kind == pb.REGION_KIND_ANSWER for field in form.fields], bool)
    for stray in shares.strays:
        gaps = np.hypot(*np.maximum(frames[:, :2] - stray[2:], stray[:2] - frames[:, 2:]).clip(0).T)
        if is_answer.any():
            yield from np.flatnonzero(is_answer & (gaps < gaps[is_answer].min() + 10 * UNIT)).tolist()
        if any(not field.is_read and gap < 3 * UNIT for field, gap in zip(form.fields, gaps, strict=True)):
            yield from range(len(form.fields))  # the booklet may have changed hands
