"""Where everything lies on a printed page, in millimetres from the top left of its frame.

The frame fits A4 and Letter alike, and is centred on either. Printed sheets outlive releases, so a change
to any size here needs a new FORMAT in `codes`, with the old sizes kept for the old one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)


def square(x: float, y: float, side: float) -> Rect:
    return Rect(x, y, x, y).grown(side / 2)


PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 186.0, 256.0
MARK, TICK = 6.0, 2.2
MARKS = [square(x, y, MARK) for x, y in Rect(0, 0, WIDTH, HEIGHT).grown(-MARK / 2).corners]
# A row down each side shows paper that has stretched between the corners.
TICKS = [square(x, y, TICK) for x in (TICK / 2, WIDTH - TICK / 2) for y in range(32, 225, 16)]
MODULES, MODULE = 37, 0.62  # of a code: a module is over three pixels at 150 dpi
CODE = MODULES * MODULE
# Twice, and far apart, so that a tear or a streak leaves one.
CODES = [Rect(176 - CODE, 0, 176, CODE), Rect(10, HEIGHT - CODE, 10 + CODE, HEIGHT)]
NAME, ID = Rect(10, 6, 104, 20), Rect(108, 6, 149, 20)

LEFT, RIGHT, TOP, BOTTOM = 5.0, 181.0, 26.0, 229.0  # of the prompts and boxes
RULE_SPACING = 9.0  # a little over wide-ruled paper's, for young hands
PRINT_SPACING = 6.0
ABOVE_BOX, BELOW_BOX = 1.0, 5.0
MAX_BOXES = 8  # on a page: as many as its code can describe
CAPTIONS = [Rect(box.left, 0, box.left + 22, PRINT_SPACING - 0.5) for box in (NAME, ID)]
PRINTED_LABELS = [Rect(box.left + 2, 10, box.right - 2, 10 + PRINT_SPACING) for box in (NAME, ID)]
FOOTER = [Rect(37, top, 176, top + PRINT_SPACING) for top in (HEIGHT - 18, HEIGHT - 12, HEIGHT - 6)]


@dataclass(frozen=True)
class AnswerBox:
    """A ruled box with its prompt above it."""

    item: bytes
    """See `codes.key_of`."""
    part: int
    part_count: int
    lines: int
    prompt_lines: int
    prompt_widths: tuple[int, int]
    """Of its widest line and its last."""
    has_gaps: bool
    """The prompt has blanks or choices, on which a student might answer."""

    @property
    def height(self) -> float:
        return self.prompt_lines * PRINT_SPACING + ABOVE_BOX + self.lines * RULE_SPACING


@dataclass(frozen=True)
class PlacedBox:
    prompt: list[Rect]
    """The room that each line of it takes."""
    frame: Rect
    rules: list[float]
    """The y of each line to write on. The last is the frame's own."""


def place(boxes: Sequence[AnswerBox]) -> list[PlacedBox]:
    placed, y = [], TOP
    for box in boxes:
        widths = [box.prompt_widths[0]] * (box.prompt_lines - 1) + [box.prompt_widths[1]]
        prompt = [
            Rect(LEFT, y + n * PRINT_SPACING, LEFT + width, y + (n + 1) * PRINT_SPACING)
            for n, width in enumerate(widths)
        ]
        frame = Rect(LEFT, prompt[-1].bottom + ABOVE_BOX, RIGHT, y + box.height)
        placed.append(
            PlacedBox(prompt, frame, [frame.top + (n + 1) * RULE_SPACING for n in range(box.lines)])
        )
        y = frame.bottom + BELOW_BOX
    return placed


def paper_rect(paper: str) -> Rect:
    width, height = PAPERS[paper]
    return Rect((WIDTH - width) / 2, (HEIGHT - height) / 2, (WIDTH + width) / 2, (HEIGHT + height) / 2)
