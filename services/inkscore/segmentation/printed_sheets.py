"""Recognise a page of `inkscore sheets`, set it square and take its print away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from inkscore.arrays import Floats, Pixels
from inkscore.segmentation.forms import UNIT, Field, Form, halved, scaling, set_square, window
from inkscore.segmentation.known_rules import KnownRule, erase_known_rules
from inkscore.segmentation.light import even_out
from inkscore.segmentation.register import Fit, fit_frame
from inkscore.segmentation.shares import MARKED
from inkscore.segmentation.sightings import Sighting, read_codes, read_codes_patiently
from inkscore.segmentation.squares import find_squares
from inkscore.sheets import geometry
from inkscore.sheets.codes import Code, key_of
from inkscore.sheets.geometry import Rect
from inkscore.v1 import page_pb2 as pb
from inkscore.v1.layout_pb2 import Layout

SEARCH_SIDE = 2_700  # pixels: a larger image is halved, which leaves A4 at 115 dpi or more
MIN_SIDE = 400  # pixels: a smaller image could show no code
# In millimetres:
PAPER_EDGE = 3.0  # is left out, with the shadow that a scanner gives it
LEEWAY = 0.7  # around print, besides the misfit
CODE_LEEWAY = 1.5  # a code lies between the squares, where curled paper bows
PRINT_GAP = 4.0  # no line of print has so wide a space in it, so what follows one is writing
LOST = 22.0  # two squares this close that are both unseen were torn off or covered, not punched out


def find_printed_sheet(grey: Pixels, layout: Layout) -> Form | pb.Sheet | None:
    """A bare Sheet says what the problem is. None is for plain paper."""
    if min(grey.shape) < MIN_SIDE:
        return None
    small, factor = grey, 1
    while max(small.shape) > SEARCH_SIDE:
        small, factor = halved(small), 2 * factor
    squares, sightings = find_squares(small), read_codes(small)
    if not sightings:
        if not squares.show_a_sheet():
            return None
        sightings = [Sighting(one.code, one.corners / factor) for one in read_codes_patiently(grey)]
    if not sightings:
        return pb.Sheet(problem=pb.SHEET_PROBLEM_NO_CODE)
    codes = [one.code for one in sightings]
    if len({replace(code, place=0) for code in codes}) > 1 or len(set(codes)) < len(
        codes
    ):  # two pages in one
        return pb.Sheet(problem=pb.SHEET_PROBLEM_NO_FIT)
    if (code := codes[0]).assessment != key_of(layout.assessment_id):
        return pb.Sheet(problem=pb.SHEET_PROBLEM_OTHER_ASSESSMENT)
    sheet = pb.Sheet(
        kind=code.kind,
        layout=code.layout.hex(),
        booklet=code.booklet,
        page=code.page,
        page_count=code.page_count,
    )
    if (fit := fit_frame(sightings, squares)) is None:
        sheet.problem = pb.SHEET_PROBLEM_NO_FIT
        return sheet
    sheet.misfit = fit.misfit
    return _form(grey, sheet, code, replace(fit, to_image=scaling(factor) @ fit.to_image), layout.items)


def _form(grey: Pixels, sheet: pb.Sheet, code: Code, fit: Fit, items: Sequence[str]) -> Form:
    view = geometry.paper_rect(code.paper).grown(-PAPER_EDGE)

    def in_pixels(rect: Rect) -> Rect:
        return Rect(*(UNIT * np.subtract(rect, (view.left, view.top) * 2)).tolist())

    to_image = fit.to_image @ np.array([[1 / UNIT, 0, view.left], [0, 1 / UNIT, view.top], [0, 0, 1]])
    width, height = in_pixels(view)[2:]
    evened = even_out(set_square(grey, to_image, (int(width), int(height))))
    boxes, leeway = geometry.place(code.boxes), LEEWAY + min(fit.misfit, geometry.TICK)
    for square in (*geometry.MARKS, *geometry.TICKS):
        evened.darkness[window(in_pixels(square.grown(leeway)))] = 0
    for room in geometry.CODES:
        evened.darkness[window(in_pixels(room.grown(CODE_LEEWAY)))] = 0
    frames = [(geometry.NAME, 1), (geometry.ID, 1), *((box.frame, len(box.rules)) for box in boxes)]
    known = [rule for frame, lines in frames for rule in _rules_of(in_pixels(frame), lines)]
    ruled, rules = erase_known_rules(evened.darkness, known)

    rooms, unbroken = (
        [*geometry.CAPTIONS],
        [*geometry.FOOTER, *(geometry.PRINTED_LABELS if code.booklet else [])],
    )
    for box, placed in zip(code.boxes, boxes, strict=True):
        (rooms if box.has_gaps else unbroken).extend(placed.prompt)
    rooms = [in_pixels(one) for one in rooms]
    rooms += [_as_far_as_printed(in_pixels(one), evened.darkness) for one in unbroken]
    fields = [replace(one, frame=in_pixels(one.frame)) for one in _fields(code, boxes, fit, items)]
    return Form(
        sheet,
        fields,
        evened.darkness,
        ruled,
        rules,
        evened.is_desk,
        to_image,
        [one.grown(leeway * UNIT) for one in rooms],
    )


def _as_far_as_printed(room: Rect, darkness: Floats) -> Rect:
    """The code does not say how long a name or a footer is, and the rest of its room may be written in."""
    inked = np.flatnonzero((darkness[window(room)] > MARKED).any(axis=0))
    ends = inked[:-1][np.diff(inked) > PRINT_GAP * UNIT]
    return room._replace(right=room.left + float(ends[0]) + UNIT) if len(ends) else room


def _rules_of(frame: Rect, lines: int) -> list[KnownRule]:
    level = [KnownRule(y, frame.left, frame.right) for y in np.linspace(frame.top, frame.bottom, lines + 1)]
    return level + [KnownRule(x, frame.top, frame.bottom, is_upright=True) for x in (frame.left, frame.right)]


def _fields(
    code: Code, boxes: Sequence[geometry.PlacedBox], fit: Fit, items: Sequence[str]
) -> Iterator[Field]:
    for kind, frame in ((pb.REGION_KIND_NAME, geometry.NAME), (pb.REGION_KIND_ID, geometry.ID)):
        yield Field(pb.Region(kind=kind), frame, is_read=not code.booklet)
    unseen = np.array([square.centre for square in fit.unseen]).reshape(-1, 2)
    lost = unseen[(np.linalg.norm(unseen[:, None] - unseen, axis=2) < LOST).sum(axis=1) > 1, 1]
    for box, placed in zip(code.boxes, boxes, strict=True):
        named = [item for item in items if key_of(item) == box.item]
        is_cut = ((lost > placed.frame.top - LOST / 2) & (lost < placed.frame.bottom + LOST / 2)).any()
        region = pb.Region(
            kind=pb.REGION_KIND_ANSWER,
            item=named[0] if len(named) == 1 else "",
            part=box.part,
            part_count=box.part_count,
            flags=[pb.FLAG_CLIPPED] if is_cut else [],
        )
        yield Field(region, placed.frame, if_blank=(pb.FLAG_PRINTED_TEXT,) if box.has_gaps else ())
