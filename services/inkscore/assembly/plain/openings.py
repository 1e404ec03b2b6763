"""The ways in which a line's first few characters can be read.

They come from the ink, since the transcript's word list makes "2a" into "20" and "1" into "I".
"""

from collections import defaultdict
from heapq import nlargest

import numpy as np

from inkscore.ctc.frames import BLANK, Frames
from inkscore.v1.page_pb2 import SegmentedLine

BEAM = 16
LEAST = 1e-3  # chance of a character in a frame, or of a whole opening
LENGTH = 8  # characters: "(12 b). " fits
LONG_WORDS = ("que", "ans")  # and these take as many again
GAP_AS_SPACE = 0.7  # the reader runs "6" and "12" together, even across a margin


def read_openings(frames: Frames, ink: SegmentedLine) -> dict[str, float]:
    """In lower case, each with its chance. A prefix beam search that stops early."""
    frames = frames.caseless()
    ended: dict[str, float] = defaultdict(float)
    beam = {("", BLANK): 1.0}  # by the text so far, and the class of the last frame
    for chances in _with_spaces(frames, ink).probabilities:
        grown: dict[tuple[str, int], float] = defaultdict(float)
        for label in np.flatnonzero(chances > LEAST).tolist():
            character, chance = "" if label == BLANK else frames.alphabet[label - 1], float(chances[label])
            for (text, last), so_far in beam.items():
                is_repeat = label == last or (character == " " and text[-1:] in ("", " "))
                longer = text if is_repeat else text + character
                if len(longer) >= LENGTH * (1 + longer.startswith(LONG_WORDS)):
                    ended[longer] += so_far * chance
                else:
                    grown[longer, label] += so_far * chance
        beam = dict(nlargest(BEAM, grown.items(), key=lambda entry: entry[1]))
        if sum(beam.values()) < LEAST:
            break
    for (text, _), chance in beam.items():
        ended[text] += chance
    total = sum(ended.values())
    return {text: chance / total for text, chance in ended.items() if chance > LEAST * total}


def _with_spaces(frames: Frames, ink: SegmentedLine) -> Frames:
    """With a likely space in the gap after the first run of ink."""
    if len(ink.words) < 2:
        return frames
    chances = frames.probabilities.copy()
    middle = min(int((ink.words[0].end + ink.words[1].start) / 2 * len(frames)), len(frames) - 1)
    moved = GAP_AS_SPACE * chances[middle, BLANK]
    chances[middle, BLANK] -= moved
    chances[middle, frames.alphabet.index(" ") + 1] += moved
    return Frames(frames.alphabet, chances)
