"""The steps that a plain page and a region of a sheet share, from their lines to their records."""

from collections.abc import Sequence

from inkscore.arrays import Floats
from inkscore.segmentation.cross_outs import find_cross_outs
from inkscore.segmentation.figures import drawings_in, has_fractions
from inkscore.segmentation.ink import Ink, find_ink, without_marks
from inkscore.segmentation.insertions import find_insertions
from inkscore.segmentation.lines import LineInk
from inkscore.segmentation.records import Placement
from inkscore.segmentation.retakes import is_blurred
from inkscore.segmentation.ruling import Ruling
from inkscore.segmentation.strikes import fill_of, has_cross_outs
from inkscore.v1.page_pb2 import (
    FLAG_BLURRED,
    FLAG_CROSSED_OUT,
    FLAG_INSERTED_WORDS,
    FLAG_NOT_PROSE,
    Flag,
    SegmentedLine,
)

# A page with more than these is noise or a photograph of something else, and reading it would take minutes.
MAX_MARKS = 20_000
MAX_LINES = 120


def without_drawings(darkness: Floats, ink: Ink) -> tuple[Floats, Ink, bool]:
    """Also says whether there were any."""
    if not (drawings := drawings_in(ink)).any():
        return darkness, ink, False
    darkness = without_marks(darkness, ink, drawings)
    return darkness, find_ink(darkness, ink.page_side), True


def read_off(
    lines: Sequence[LineInk],
    ink: Ink,
    darkness: Floats,
    cleaned: Floats,
    ruled: Floats,
    placement: Placement,
    ruling: Ruling | None = None,
) -> tuple[list[SegmentedLine], set[Flag]]:
    """`darkness` holds only the writing, `cleaned` its drawings and print too, and `ruled` also its rules."""
    hosts, insertions = find_insertions(lines, ink)
    has_insertions = bool(insertions)
    # Between rules, what floats is most often a piece of a letter. With no caret, it stays for a person.
    lines, insertions = (
        (hosts, insertions) if not ruling or all(one.has_caret for one in insertions) else (lines, [])
    )
    fills = [fill_of(line, ink.text_height) for line in lines]
    cross_outs = find_cross_outs(ruled, cleaned, lines, fills, ink)
    doubts = {
        FLAG_CROSSED_OUT: any(cross_outs) or has_cross_outs(ruled, lines, fills, ink.text_height),
        FLAG_INSERTED_WORDS: has_insertions,
        FLAG_BLURRED: is_blurred(darkness, ink),
        FLAG_NOT_PROSE: has_fractions(ink),
    }
    records = placement.records(darkness, lines, ink.text_height, cross_outs, insertions, ruling)
    return records, {flag for flag in doubts if doubts[flag]}
