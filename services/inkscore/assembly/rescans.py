"""Whether two scans are of the same paper. In doubt they are not, and a person looks at both."""

import re

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from inkscore.arrays import Floats
from inkscore.assembly.pages import Page, PageReader
from inkscore.images import decode_grey
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import SegmentedLine, Transcript

SAME_TEXT = 0.8  # of the letters: two readings of one line differ too
SAME_SHAPE = 0.7  # correlation of two strips: rescans are above it, and another hand far below
HEIGHT = 16  # pixels to which a strip is shrunk
SOFTEN = 1.0  # pixels of that, which forgives a slightly different straightening


def same_paper(one: Page, other: Page, reader: PageReader) -> bool:
    """Both must say the same, in the same hand: many children give the same short answer."""
    if (
        one.transcript is None
        or other.transcript is None
        or not _read_alike(one.transcript, other.transcript)
    ):
        return False
    if one.work and one.work == other.work:
        return True
    if not one.transcript.lines:  # two drawings, say: there is nothing to compare
        return one.is_blank and other.is_blank
    first, second = reader.ink(one), reader.ink(other)
    if first is None or second is None or len(first.segmentation.lines) != len(second.segmentation.lines):
        return False
    pairs = zip(first.segmentation.lines, second.segmentation.lines, strict=True)
    return all(likeness(a, b) >= SAME_SHAPE for a, b in pairs)


def likeness(one: SegmentedLine, other: SegmentedLine) -> float:
    """From -1 to 1."""
    a, b = _ink(one), _ink(other)
    size = (max(HEIGHT * a.shape[1] // a.shape[0], HEIGHT), HEIGHT)
    shapes = [
        cv2.GaussianBlur(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), (0, 0), SOFTEN)
        for ink in (a, b)
    ]
    # Every line is darkest along its middle; only what differs along it tells one from another.
    x, y = (shape - shape.mean(axis=1, keepdims=True) for shape in shapes)
    return float((x * y).sum() / max(np.sqrt((x * x).sum() * (y * y).sum()), 1e-9))


def _read_alike(one: Transcript, other: Transcript) -> bool:
    if [(n.region, len(n.crossed_out)) for n in one.lines] != [
        (n.region, len(n.crossed_out)) for n in other.lines
    ]:
        return False
    return all(
        Levenshtein.normalized_similarity(letters_of(a.text), letters_of(b.text)) >= SAME_TEXT
        and re.findall(r"\d", a.text) == re.findall(r"\d", b.text)
        for a, b in zip(one.lines, other.lines, strict=True)
    )


def _ink(line: SegmentedLine) -> Floats:
    darkness = 1 - decode_grey(line.strip).astype(np.float32) / 255
    x, y, width, height = cv2.boundingRect((darkness > 0.5).astype(np.uint8))
    return darkness[y : y + height, x : x + width] if width else darkness
