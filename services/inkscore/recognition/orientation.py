"""Find which way up a page is, by which way it reads."""

from collections.abc import Sequence
from math import inf

import cv2

from inkscore.ctc.frames import Frames
from inkscore.images import decode_grey
from inkscore.recognition.character_reader import CharacterReader
from inkscore.v1.page_pb2 import FLAG_FAINT_INK, InkWord, Segmentation, SegmentedLine

# Hesitation is in nats for each letter: 0 to 0.3 on upright writing, and 0.35 to 1.4 upside down.
POOR = 0.25  # a page that reads better than this is upright, and is not read again
LEGIBLE = 0.6  # a turned page must read at least this well,
CLEARER, MARGIN = 0.5, 0.15  # with at most this share of the hesitation, and at least this much less
SURE = 0.05  # a line that reads this well is on the front of the sheet, even if it is its own mirror image
MIN_LETTERS = 5  # fewer can read well both ways ("no", "pod"), and so can any number of digits
SAMPLE_LINES = 3  # the longest


def turned_upright(
    page: Segmentation, first: Sequence[Frames], reader: CharacterReader
) -> Segmentation | None:
    """The page as it reads best, or None if it is best as it is. `first` is what its lines gave."""
    as_it_is = _hesitation(first)
    if as_it_is < POOR and not page.HasField("sideways"):
        return None
    ways = [_half_turned(page)]
    if page.HasField("sideways"):
        ways += [page.sideways, _half_turned(page.sideways)]
    mirrored = Segmentation(
        lines=[SegmentedLine(box=line.box, strip=_flipped(line.strip, 1)) for line in page.lines]
    )
    best, way = min(((_sampled(way, reader), way) for way in [*ways, mirrored]), key=lambda pair: pair[0])
    if best >= min(LEGIBLE, CLEARER * as_it_is, as_it_is - MARGIN):
        return None
    return _without_the_back(page, first, _read(mirrored.lines, reader)) if way is mirrored else way


def _without_the_back(
    page: Segmentation, first: Sequence[Frames], mirrored: Sequence[Frames]
) -> Segmentation:
    """Writing that reads better in a mirror shows through from the back of the sheet."""
    return Segmentation(
        width=page.width,
        height=page.height,
        lines=[
            line
            for line, front, back in zip(page.lines, first[: len(page.lines)], mirrored, strict=True)
            if front.hesitation() < min(max(CLEARER * back.hesitation(), SURE), LEGIBLE)
        ],
        printed=page.printed,
        flags=sorted({*page.flags, FLAG_FAINT_INK}),
    )


def _read(lines: Sequence[SegmentedLine], reader: CharacterReader) -> list[Frames]:
    return [reader.head.frames(read) for read in reader.read([decode_grey(line.strip) for line in lines])]


def _hesitation(lines: Sequence[Frames]) -> float:
    letters = [max(line.letter_count(), 1) for line in lines]
    total = sum(line.hesitation() * count for line, count in zip(lines, letters, strict=True))
    return total / sum(letters) if lines else inf


def _sampled(page: Segmentation, reader: CharacterReader) -> float:
    """The hesitation on the page's longest lines; infinite if they say too little to go by."""
    longest = sorted([*page.lines, *page.printed], key=lambda line: -max(line.box.width, line.box.height))[
        :SAMPLE_LINES
    ]
    lines = _read(longest, reader)
    letters = max((sum(map(str.isalpha, line.best_path())) for line in lines), default=0)
    return _hesitation(lines) if letters >= MIN_LETTERS else inf


def _half_turned(page: Segmentation) -> Segmentation:
    """No step of segmentation tells up from down, so only the strips and their order change."""
    return Segmentation(
        width=page.width,
        height=page.height,
        lines=map(_half_turned_line, reversed(page.lines)),
        printed=map(_half_turned_line, reversed(page.printed)),
        flags=page.flags,
        quarter_turns=page.quarter_turns + 2,
    )


def _half_turned_line(line: SegmentedLine) -> SegmentedLine:
    return SegmentedLine(
        box=line.box,
        strip=_flipped(line.strip, -1),
        words=_reversed(line.words),
        crossed_out=_reversed(line.crossed_out),
    )


def _flipped(strip: bytes, axes: int) -> bytes:
    """`axes` is 1 for left to right, and -1 for top to bottom as well."""
    return cv2.imencode(".png", cv2.flip(decode_grey(strip), axes))[1].tobytes()


def _reversed(runs: Sequence[InkWord]) -> list[InkWord]:
    return [InkWord(start=1 - run.end, end=1 - run.start, box=run.box) for run in reversed(runs)]
