"""Find which way up a page is, by which way it reads."""

from collections.abc import Sequence
from math import inf

import cv2

from inkscore.ctc.frames import Frames
from inkscore.images import decode_grey
from inkscore.recognition.character_reader import CharacterReader
from inkscore.v1.page_pb2 import InkWord, Segmentation, SegmentedLine

# Hesitation is in nats for each letter: 0 to 0.3 on upright writing, and 0.35 to 1.4 upside down.
POOR = 0.25  # a page that reads better than this is upright, and is not read again
LEGIBLE = 0.6  # a turned page must read at least this well,
CLEARER, MARGIN = 0.5, 0.15  # with at most this share of the hesitation, and at least this much less
MIN_LETTERS = 5  # fewer can read well both ways ("no", "pod"), and so can any number of digits
SAMPLE_LINES = 3  # the longest


def turned_upright(
    page: Segmentation, first: Sequence[Frames], reader: CharacterReader
) -> Segmentation | None:
    """The page the right way up, or None if it is best as it is. `first` is what its lines gave."""
    as_it_is = _hesitation(first)
    if as_it_is < POOR and not page.HasField("sideways"):
        return None
    ways = [_half_turned(page)]
    if page.HasField("sideways"):
        ways += [page.sideways, _half_turned(page.sideways)]
    best, way = min(((_sampled(way, reader), way) for way in ways), key=lambda pair: pair[0])
    return way if best < min(LEGIBLE, CLEARER * as_it_is, as_it_is - MARGIN) else None


def _hesitation(lines: Sequence[Frames]) -> float:
    letters = [max(line.letter_count(), 1) for line in lines]
    total = sum(line.hesitation() * count for line, count in zip(lines, letters, strict=True))
    return total / sum(letters) if lines else inf


def _sampled(page: Segmentation, reader: CharacterReader) -> float:
    """The hesitation on the page's longest lines; infinite if they say too little to go by."""
    longest = sorted([*page.lines, *page.printed], key=lambda line: -max(line.box.width, line.box.height))[
        :SAMPLE_LINES
    ]
    lines = [reader.head.frames(read) for read in reader.read([decode_grey(line.strip) for line in longest])]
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
    strip = cv2.rotate(decode_grey(line.strip), cv2.ROTATE_180)
    return SegmentedLine(
        box=line.box,
        strip=cv2.imencode(".png", strip)[1].tobytes(),
        words=_mirrored(line.words),
        crossed_out=_mirrored(line.crossed_out),
    )


def _mirrored(runs: Sequence[InkWord]) -> list[InkWord]:
    return [InkWord(start=1 - run.end, end=1 - run.start, box=run.box) for run in reversed(runs)]
