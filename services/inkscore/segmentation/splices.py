"""Set an inserted word into its line's strip, so that the readers meet it in its place."""

import cv2
import numpy as np

from inkscore.arrays import Pixels
from inkscore.images import decode_grey
from inkscore.v1.page_pb2 import Box, InkWord, SegmentedLine

LARGER = 1.25  # insertions are written small


def spliced(line: SegmentedLine, insertion: SegmentedLine, x: float) -> SegmentedLine:
    """`x` is in pixels of the strip. The insertion goes into the nearest gap between words."""
    strip = decode_grey(line.strip)
    piece = _fitted(decode_grey(insertion.strip), strip)
    width, added = strip.shape[1], piece.shape[1]
    gaps = zip(
        [0, *(word.end for word in line.words)], [*(word.start for word in line.words), 1], strict=True
    )
    cut = min((round(width * (start + end) / 2) for start, end in gaps), key=lambda gap: abs(gap - x))

    def moved(run: InkWord) -> InkWord:
        start, end = (at + added * (at > cut) for at in (run.start * width, run.end * width))
        return InkWord(start=start / (width + added), end=end / (width + added), box=run.box)

    def set_in(run: InkWord) -> InkWord:
        start, end = ((cut + at * added) / (width + added) for at in (run.start, run.end))
        return InkWord(start=start, end=end, box=run.box)

    return SegmentedLine(
        box=_around(line.box, insertion.box),
        strip=cv2.imencode(".png", np.hstack([strip[:, :cut], piece, strip[:, cut:]]))[1].tobytes(),
        words=sorted([*map(moved, line.words), *map(set_in, insertion.words)], key=lambda run: run.start),
        crossed_out=[*map(moved, line.crossed_out), *map(set_in, insertion.crossed_out)],
    )


def _fitted(piece: Pixels, strip: Pixels) -> Pixels:
    """As tall as the strip, with the weight of its ink at the same height."""
    scale = min(LARGER, len(strip) / len(piece))
    size = (int(piece.shape[1] * scale) + 1, max(int(len(piece) * scale), 1))
    piece = cv2.resize(piece, size, interpolation=cv2.INTER_CUBIC)
    theirs, ours = (np.average(np.arange(len(p)), weights=255.01 - p.mean(axis=1)) for p in (strip, piece))
    spare = len(strip) - len(piece)
    above = int(np.clip(round(theirs - ours), 0, spare))
    return np.pad(piece, ((above, spare - above), (0, 0)), constant_values=255)


def _around(one: Box, other: Box) -> Box:
    left, top = min(one.x, other.x), min(one.y, other.y)
    right, bottom = (
        max(box.x + box.width for box in (one, other)),
        max(box.y + box.height for box in (one, other)),
    )
    return Box(x=left, y=top, width=right - left, height=bottom - top)
