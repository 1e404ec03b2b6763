"""Boxes on a page, and putting decoded words back on it."""

from collections.abc import Sequence

from inkscore.v1.page_pb2 import Box, InkWord, SegmentedLine

SLIVER = 0.25  # of a run of ink: less than this, beside a larger piece, belongs to the next word


def box_values(box: Box) -> list[int]:
    """As the records keep it."""
    return [box.x, box.y, box.width, box.height]


def box_from(values: Sequence[int]) -> Box:
    x, y, width, height = values
    return Box(x=x, y=y, width=width, height=height)


def around(boxes: Sequence[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return Box(x=x, y=y, width=right - x, height=bottom - y)


def holds_middle_of(box: Box, other: Box) -> bool:
    return (
        0 <= other.x + other.width / 2 - box.x <= box.width
        and 0 <= other.y + other.height / 2 - box.y <= box.height
    )


def box_between(line: SegmentedLine, start: float, end: float, turns: int) -> Box:
    """The box around the ink between two shares of the strip's width, on a page that lies so turned."""
    if not turns:
        return _upright_box(line, start, end)
    words = [InkWord(start=word.start, end=word.end, box=turned(word.box, turns)) for word in line.words]
    return turned(_upright_box(SegmentedLine(box=turned(line.box, turns), words=words), start, end), -turns)


def turned(box: Box, turns: int) -> Box:
    """By quarters, anticlockwise about the origin."""
    for _ in range(turns % 4):
        box = Box(x=box.y, y=-box.x - box.width, width=box.height, height=box.width)
    return box


def _upright_box(line: SegmentedLine, start: float, end: float) -> Box:
    pieces = []
    for ink in line.words:
        first, last = (
            (min(max(at, ink.start), ink.end) - ink.start) / (ink.end - ink.start) for at in (start, end)
        )
        if last > first:
            pieces.append(
                (last - first, ink.box, ink.box.x + first * ink.box.width, ink.box.x + last * ink.box.width)
            )
    if not pieces:
        pieces = [(1, line.box, line.box.x + start * line.box.width, line.box.x + end * line.box.width)]
    pieces = [piece for piece in pieces if piece[0] >= SLIVER] or pieces
    left, right = round(min(piece[2] for piece in pieces)), round(max(piece[3] for piece in pieces))
    top, bottom = min(box.y for _, box, *_ in pieces), max(box.y + box.height for _, box, *_ in pieces)
    return Box(x=left, y=top, width=max(right - left, 1), height=bottom - top)
