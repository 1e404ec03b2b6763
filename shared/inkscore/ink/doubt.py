"""When a reading is too unsure to score by."""

from collections.abc import Sequence
from statistics import fmean

from inkscore.v1.page_pb2 import Line

# Mean word confidence.
DOUBTFUL_LINE = 0.5
DOUBTFUL_TEXT = 0.85


def is_doubtful(lines: Sequence[Line]) -> bool:
    chances = [word.confidence for line in lines for word in line.words]
    return bool(chances) and (
        fmean(chances) < DOUBTFUL_TEXT or min(line.confidence for line in lines if line.words) < DOUBTFUL_LINE
    )
