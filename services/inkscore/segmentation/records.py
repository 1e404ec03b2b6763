"""From a line's ink to its stored record."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats
from inkscore.segmentation.insertions import Insertion
from inkscore.segmentation.lines import LineInk
from inkscore.segmentation.ruling import Ruling
from inkscore.segmentation.splices import spliced
from inkscore.segmentation.strips import Strip, draw_strip
from inkscore.segmentation.words import find_words
from inkscore.v1.page_pb2 import Box, InkWord, SegmentedLine


@dataclass(frozen=True)
class Placement:
    """Where the working copy lies on the stored image."""

    to_page: Floats
    """Takes (x, y, 1) to the stored image: 2 x 3, or 3 x 3 with perspective."""
    size: tuple[int, int]
    """The stored image's width and height."""

    def records(
        self,
        darkness: Floats,
        lines: Sequence[LineInk],
        text_height: float,
        cross_outs: Sequence[Sequence[LineInk]] = (),
        insertions: Sequence[Insertion] = (),
        ruling: Ruling | None = None,
    ) -> list[SegmentedLine]:
        records = []
        for n, (line, words) in enumerate(zip(lines, find_words(lines, text_height), strict=True)):
            is_whole = all(one.line != n for one in insertions)  # a crop would show an insertion twice
            strip = (ruling.strip(line) if ruling and is_whole else None) or draw_strip(
                darkness, line, text_height
            )
            record = self.record(line, strip, words, cross_outs[n] if cross_outs else ())
            # From the right, so that the places of the others do not move.
            for insertion in sorted((one for one in insertions if one.line == n), key=lambda one: -one.x):
                (added,) = self.records(darkness, [insertion.ink], text_height)
                record = spliced(record, added, insertion.x - strip.left)
            records.append(record)
        return records

    def record(
        self, line: LineInk, strip: Strip, words: Sequence[LineInk], crossed_out: Sequence[LineInk] = ()
    ) -> SegmentedLine:
        return SegmentedLine(
            box=self._box(line),
            strip=cv2.imencode(".png", strip.pixels)[1].tobytes(),
            words=[self._run(word, strip) for word in words],
            crossed_out=[self._run(stretch, strip) for stretch in crossed_out],
        )

    def _run(self, part: LineInk, strip: Strip) -> InkWord:
        start, end = (
            float((x - strip.left) / strip.pixels.shape[1]) for x in (part.xs.min(), part.xs.max() + 1)
        )
        return InkWord(start=start, end=end, box=self._box(part))

    def _box(self, part: LineInk) -> Box:
        return self.box_around(np.column_stack([part.xs, part.ys]))

    def box_around(self, points: Floats) -> Box:
        """Of pairs of x and y."""
        transform = cv2.transform if len(self.to_page) == 2 else cv2.perspectiveTransform
        placed = np.floor(transform(points.reshape(1, -1, 2).astype(float), self.to_page))
        x, y, width, height = cv2.boundingRect(placed.astype(np.int32))
        left, right = (min(max(end, 0), self.size[0]) for end in (x, x + width))
        top, bottom = (min(max(end, 0), self.size[1]) for end in (y, y + height))
        return Box(x=left, y=top, width=right - left, height=bottom - top)
