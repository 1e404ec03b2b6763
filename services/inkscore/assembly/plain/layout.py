"""Where each line lies among its neighbours, however the page was turned or tilted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

import numpy as np

from inkscore.arrays import Floats
from inkscore.v1.page_pb2 import Box

# In word heights:
OUT, IN = -0.5, 0.6  # from the left edge of the writing: hands stray by less
ROOM = 1.0  # left at the end of a line, beyond what the next word needed
CLOSEST_LINES, WIDEST_LINES = 1.0, 3.0  # from one line to the next, with no empty rule between them
LONG_LINE = 6.0  # a shorter one shows no tilt
GAP = 1.55  # of the usual step from line to line
FULL_PAGE = 0.65  # of its height: a page that ends above this was left unfilled
MAX_TILT = 0.4  # radians: segmentation levels no more


class Indent(Enum):
    OUT = 0
    FLUSH = 1
    IN = 2


@dataclass(frozen=True)
class Extent:
    """Of a line on the upright page, in word heights."""

    left: float
    right: float
    first_word: float
    """Its width."""
    widest_gap: float
    y: float
    across: float
    down: float
    """Its start, as shares of the page's width and height."""


@dataclass(frozen=True)
class Position:
    """None is for what the page does not show."""

    indent: Indent | None
    after_gap: bool | None
    after_short_line: bool | None
    opens_page: bool


def extents_on(lines: Sequence[Sequence[Box]], width: int, height: int, turns: int) -> list[Extent]:
    """Each line is the boxes of its words."""
    if not lines:
        return []
    words = [_turned(_corners(boxes), -turns * np.pi / 2) for boxes in lines]  # words x corners x 2
    unit = max(float(np.median(np.concatenate([np.ptp(line[..., 1], axis=1) for line in words]))), 1)
    page = _turned(_corners([Box(width=width, height=height)]), -turns * np.pi / 2)[0]
    centres = (line.mean(axis=1).T for line in words)
    slopes = [np.polyfit(xs, ys, 1)[0] for xs, ys in centres if np.ptp(xs) > LONG_LINE * unit]
    tilt = float(np.clip(np.arctan(np.median(slopes or [0])), -MAX_TILT, MAX_TILT))
    extents = []
    for line in words:
        across, down = (line[0].mean(axis=0) - page.min(axis=0)) / np.maximum(np.ptp(page, axis=0), 1)
        xs, ys = np.moveaxis(_turned(line, -tilt) / unit, 2, 0)
        middle = float(np.median(ys.mean(axis=1)))
        gap = float(max(xs[2:].min(axis=1) - xs[1:-1].max(axis=1), default=0))  # not the one after a number
        extents.append(Extent(xs.min(), xs.max(), np.ptp(xs[0]), gap, middle, float(across), float(down)))
    return extents


def positions_in(pages: Sequence[Sequence[tuple[Extent, bool]]]) -> list[Position]:
    """For every line of a script. Each comes with whether it may start with a number."""
    steps = [b.y - a.y for page in pages for (a, _), (b, _) in pairwise(page) if b.y - a.y > CLOSEST_LINES]
    step = min(float(np.percentile(steps, 40)), WIDEST_LINES) if steps else WIDEST_LINES
    widths = [line.right - line.left for page in pages for line, numbered in page if not numbered]
    positions, last, room = [], None, 0.0
    for page in filter(None, pages):
        starts = [line.left for line, numbered in page if not numbered]
        edge = float(np.percentile(starts, 35, method="nearest")) if starts else None
        right = max(line.right for line, _ in page)
        right = right if edge is None else max(right, edge + float(np.percentile(widths, 90)))
        for n, (line, _) in enumerate(page):
            if last is None:
                positions.append(Position(_indent(line, edge), None, None, opens_page=True))
            else:
                gap = bool(line.y - last.y > GAP * step) if n else (last.down < FULL_PAGE or None)
                positions.append(
                    Position(_indent(line, edge), gap, bool(room > line.first_word + ROOM), not n)
                )
            last, room = line, float(right - line.right)
    return positions


def _indent(line: Extent, edge: float | None) -> Indent | None:
    if edge is None:
        return None
    return Indent.OUT if line.left - edge < OUT else Indent.IN if line.left - edge > IN else Indent.FLUSH


def _corners(boxes: Sequence[Box]) -> Floats:
    return np.array([[(b.x + x, b.y + y) for x in (0, b.width) for y in (0, b.height)] for b in boxes], float)


def _turned(points: Floats, angle: float) -> Floats:
    """Clockwise as it is seen, since y runs down."""
    turned: Floats = points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return turned
