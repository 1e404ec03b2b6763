"""Recognise a page of the teacher's own worksheet, set it square and take its print away."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels
from inkscore.ids import digest
from inkscore.images import decode_grey
from inkscore.segmentation.alignment import Alignment, Features, align, landmarks, rough_fit
from inkscore.segmentation.forms import UNIT, Field, Form
from inkscore.segmentation.ink import FAINT, INK
from inkscore.segmentation.known_rules import erase_known_rules, rules_on
from inkscore.segmentation.light import even_out
from inkscore.segmentation.rules import DARKER
from inkscore.sheets.blanks import BLANK_SIDE
from inkscore.sheets.geometry import Rect
from inkscore.v1 import page_pb2 as pb
from inkscore.v1.layout_pb2 import Worksheet

RIVAL = 0.5  # of the most features that any page of the blank shares with it: fewer rule a page out
SURELY_LIKE = 40  # features: with fewer, a page that does not fit is no worksheet at all
BLACK = 0.45  # darkness of print that survives any copier
MAX_MISSING = 0.01  # of that print: with more gone, this is another page or another version
MISSING_WEIGHT, CLEAR_LEAD = 5, 150  # a page must lead by so many pixels of print, which is a short word
PRINT_FRINGE = 7  # pixels: toner spreads, and the fit is good to a pixel or two
BESIDE_DARK = 2 * UNIT + 1  # a picture's edge comes out differently on each copy


class _Blank:
    def __init__(self, png: bytes) -> None:
        grey = decode_grey(png)
        scale = BLANK_SIDE / max(grey.shape)
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        self.size = grey.shape[1], grey.shape[0]
        evened = even_out(grey)
        self.darkness, self.features = evened.darkness, Features.of(grey)
        self.is_dark = _spread(evened.is_desk, BESIDE_DARK)
        self.rules, self.unruled = list(rules_on(self.darkness)), self.darkness.copy()
        erase_known_rules(self.unruled, self.rules)
        self.landmarks = landmarks(self.darkness, self.is_dark)


@dataclass(frozen=True)
class _Match:
    number: int
    alignment: Alignment
    unruled: Floats
    """The blank's, bent as the page is."""
    seen: int
    missing: int
    """Pixels of that print."""

    @property
    def merit(self) -> int:
        return self.seen - MISSING_WEIGHT * self.missing


class Worksheets:
    def __init__(self, worksheet: Worksheet) -> None:
        self._regions, self._blanks = worksheet.regions, [_Blank(page) for page in worksheet.pages]
        self._layout = digest(b"".join(worksheet.pages))[:6]

    def find(self, grey: Pixels) -> Form | pb.Sheet | None:
        """A bare Sheet says what the problem is. None is for plain paper."""
        if min(grey.shape) < max(grey.shape) / 3:
            return None
        features = Features.of(grey)
        rough = {
            number: fit
            for number, blank in enumerate(self._blanks, 1)
            if (fit := rough_fit(blank.features, features, blank.size, grey.size))
        }
        most = max((count for count, _ in rough.values()), default=0)
        tried = (
            self._match(number, grey, fit) for number, (count, fit) in rough.items() if count >= RIVAL * most
        )
        if leaders := nlargest(2, filter(None, tried), key=lambda match: match.merit):
            best, *others = leaders
            is_clear = all(best.merit - other.merit >= CLEAR_LEAD for other in others)
            if is_clear and best.missing <= MAX_MISSING * best.seen:
                return self._form(best)
        is_like = leaders or most >= SURELY_LIKE
        return pb.Sheet(kind=pb.SHEET_KIND_WORKSHEET, problem=pb.SHEET_PROBLEM_NO_FIT) if is_like else None

    def _match(self, number: int, grey: Pixels, to_image: Floats) -> _Match | None:
        """Writing only adds ink, so it is print that the page lacks which tells one page from another."""
        blank = self._blanks[number - 1]
        if (alignment := align(blank.darkness, blank.landmarks, grey, to_image)) is None:
            return None
        unruled = cv2.remap(blank.unruled, alignment.bends[..., 0], alignment.bends[..., 1], cv2.INTER_LINEAR)
        expected = (unruled > BLACK) & ~blank.is_dark & ~_spread(alignment.page.is_desk, BESIDE_DARK)
        seen = np.count_nonzero(expected & _spread(alignment.page.darkness > INK, 3))
        return _Match(number, alignment, unruled, int(seen), int(np.count_nonzero(expected) - seen))

    def _form(self, match: _Match) -> Form:
        blank, page = self._blanks[match.number - 1], match.alignment.page
        sheet = pb.Sheet(
            kind=pb.SHEET_KIND_WORKSHEET,
            layout=self._layout,
            page=match.number,
            page_count=len(self._blanks),
            misfit=match.alignment.misfit,
        )
        ruled, rules = erase_known_rules(page.darkness, blank.rules)
        written = _is_written(page.darkness, match.unruled) & ~blank.is_dark
        fields, is_desk = list(self._fields(match.number, blank.size)), page.is_desk & ~blank.is_dark
        return Form(
            sheet, fields, page.darkness * written, ruled * written, rules, is_desk, match.alignment.to_image
        )

    def _fields(self, page: int, size: tuple[int, int]) -> Iterator[Field]:
        for n, one in enumerate(self._regions):
            if one.page == page:
                parts = [m for m, other in enumerate(self._regions) if one.item and other.item == one.item]
                region = pb.Region(
                    kind=one.kind, item=one.item, part=sum(m <= n for m in parts), part_count=len(parts)
                )
                shares = (one.x, one.y, one.x + one.width, one.y + one.height)
                yield Field(region, Rect(*np.multiply(shares, size * 2).tolist()))


def _is_written(darkness: Floats, printed: Floats) -> Mask:
    """Where ink is not print: also where a stroke crosses it, or is darker than the print under it."""
    shade = cv2.dilate(printed, np.ones((PRINT_FRINGE,) * 2, np.uint8))
    is_print = shade > FAINT
    beside: Pixels = ((darkness > INK) & ~is_print).view(np.uint8)
    beside = cv2.morphologyEx(beside, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    crossing = cv2.morphologyEx(beside, cv2.MORPH_CLOSE, np.ones((PRINT_FRINGE + 6,) * 2, np.uint8)) > 0
    # A copier darkens pale print, so ink is measured against what the print came to on this page.
    on_print = (printed > INK) & (printed < BLACK)
    gain = max(float(np.percentile(darkness[on_print] / printed[on_print], 80)), 1) if on_print.any() else 1
    kept: Mask = ~is_print | crossing | (darkness > DARKER * gain * shade + INK)
    return kept


def _spread(mask: Mask, side: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)) > 0
