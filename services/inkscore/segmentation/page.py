"""The steps of segmentation, in order."""

import cv2
import numpy as np

from inkscore.arrays import Pixels
from inkscore.segmentation.figures import has_frames
from inkscore.segmentation.ink import Ink, find_ink
from inkscore.segmentation.light import Evened, even_out
from inkscore.segmentation.lines import LineInk, find_lines
from inkscore.segmentation.printed import find_print
from inkscore.segmentation.records import Placement
from inkscore.segmentation.retakes import is_clipped
from inkscore.segmentation.rules import remove_rules
from inkscore.segmentation.sideways import quarter_turned, runs_down
from inkscore.segmentation.skew import Levelled, level
from inkscore.segmentation.strays import has_strays, is_debris, is_grain, without_borders
from inkscore.segmentation.strips import Strip
from inkscore.segmentation.words import find_words
from inkscore.segmentation.writing import MAX_LINES, MAX_MARKS, read_off, without_drawings
from inkscore.v1.page_pb2 import (
    FLAG_CLIPPED,
    FLAG_FAINT_INK,
    FLAG_NOT_PROSE,
    FLAG_POOR_IMAGE,
    FLAG_PRINTED_TEXT,
    FLAG_UNREAD_INK,
    Flag,
    Segmentation,
)

WORKING_PIXELS = 3_000_000  # A4 at 175 dpi: a line is still taller than the readers want it
WORKING_SIDE, MAX_ZOOM = 1_400, 3  # a smaller image is enlarged, or its writing would be as thin as a rule


def segment_page(grey: Pixels) -> Segmentation:
    height, width = grey.shape
    zoom = float(np.clip(WORKING_SIDE / max(height, width), 1, MAX_ZOOM))
    scale = min((WORKING_PIXELS / grey.size) ** 0.5, zoom)
    resampling = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    evened = even_out(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=resampling), zoom)
    if evened.too_dark:
        return Segmentation(width=width, height=height, flags=[FLAG_POOR_IMAGE])
    darkness = without_borders(evened.darkness)
    page, ink = _segment(level(darkness), evened, scale, grey)
    if runs_down(ink):
        page.sideways.CopyFrom(_segment(quarter_turned(darkness), evened, scale, grey)[0])
        page.sideways.quarter_turns = 1
    return page


def _segment(levelled: Levelled, evened: Evened, scale: float, grey: Pixels) -> tuple[Segmentation, Ink]:
    """Also returns all of the page's ink."""
    height, width = grey.shape
    poor = Segmentation(width=width, height=height, flags=[FLAG_POOR_IMAGE])
    cleaned = remove_rules(levelled.darkness)
    all_ink = find_ink(cleaned)
    if len(all_ink.boxes) > MAX_MARKS:
        return poor, all_ink
    darkness, ink = cleaned, all_ink
    if printed := find_print(darkness, ink):
        darkness, ink = printed.rest, find_ink(printed.rest)
    darkness, ink, has_drawings = without_drawings(darkness, ink)
    found = find_lines(ink)
    if len(found) + len(printed.lines if printed else []) > MAX_LINES:
        return poor, all_ink
    on_paper = [line for line in found if not is_grain(line, ink, levelled.to_page, evened.is_desk)]
    lines = [line for line in on_paper if not is_debris(line, ink, levelled.to_page, evened.darkness.shape)]
    flags = _unread_flags(evened, ink, lines, on_desk=len(on_paper) < len(found))

    placement = Placement(levelled.to_page / scale, (width, height))
    written, of_writing = read_off(lines, ink, darkness, cleaned, levelled.darkness, placement)
    typeset = placement.records(cleaned, printed.lines, printed.text_height) if printed else []
    doubts = {
        FLAG_PRINTED_TEXT: printed is not None,
        FLAG_CLIPPED: is_clipped(found, ink, levelled.to_page, evened.darkness.shape),
        FLAG_NOT_PROSE: has_drawings or has_frames(levelled.darkness, cleaned),
    }
    flags += sorted(of_writing | {flag for flag in doubts if doubts[flag]})
    if not written:  # print alone may have been typed, so it is read as the answer
        written, typeset = typeset, []
    return Segmentation(width=width, height=height, lines=written, printed=typeset, flags=flags), all_ink


def segment_line(grey: Pixels) -> Segmentation:
    """An image that is one line already. It is read as it is; the ink only places its words."""
    height, width = grey.shape
    evened = even_out(grey)
    ink = find_ink(remove_rules(evened.darkness))
    if not ink.text_height:
        return Segmentation(width=width, height=height, flags=_unread_flags(evened, ink, []))
    line = LineInk(ink.xs, ink.ys)
    record = Placement(np.eye(2, 3), (width, height)).record(
        line, Strip(grey, 0), find_words([line], ink.text_height)[0]
    )
    return Segmentation(width=width, height=height, lines=[record])


def _unread_flags(evened: Evened, ink: Ink, lines: list[LineInk], *, on_desk: bool = False) -> list[Flag]:
    """What the image shows beyond its lines. With no lines and none of these, it is blank."""
    doubts = {
        FLAG_FAINT_INK: ink.has_faint_marks,
        FLAG_UNREAD_INK: on_desk
        or ink.has_rings
        or has_strays(ink, lines)
        or (evened.has_dark_areas and not lines),
        FLAG_POOR_IMAGE: evened.too_dark,
    }
    return [flag for flag in doubts if doubts[flag]]
