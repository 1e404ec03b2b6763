"""Transcript mapping: lays a person's transcript along the ink, word by word."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import exp

from inkscore.ctc.align import align
from inkscore.ctc.frames import Frames
from inkscore.decoding.words import fit
from inkscore.errors import UnreadableError
from inkscore.ink.spotting import query_of
from inkscore.ink.writing import Writing
from inkscore.v1.page_pb2 import Box

FLOOR = 1e-4  # of any class: ink that the transcript leaves out must not drag its words astray
MAX_CELLS = 30_000_000  # frames x letters, which is several full pages and 1 GB


@dataclass(frozen=True)
class MappedWord:
    text: str
    line: int
    box: Box
    fit: float
    """From 0 to 1: the chance that the reader gives each of its letters, on average."""


def map_transcript(writing: Writing, transcript: str) -> list[MappedWord]:
    """Signs that stand alone, and words that the reader has no letters for, stay with the word before."""
    letters = writing.frames.letters
    words: list[tuple[str, str]] = []
    for word in transcript.split():
        spelt = "".join(query_of(word, letters.alphabet))
        if words and not (spelt and words[-1][1]):
            words[-1] = (f"{words[-1][0]} {word}", words[-1][1] + spelt)
        else:
            words.append((word, spelt))
    if not (text := "".join(spelt for _, spelt in words)):
        raise UnreadableError("its transcript has no letters or digits")
    if len(letters) * len(text) > MAX_CELLS:
        raise UnreadableError("it is too long to map at once; split it into pages")
    if (alignment := align(Frames(letters.alphabet, letters.probabilities + FLOOR), text)) is None:
        raise UnreadableError("its transcript is longer than its writing could be")
    mapped = []
    for (word, spelt), (a, b) in zip(
        words, pairwise([0, *accumulate(len(s) for _, s in words)]), strict=True
    ):
        start, end = alignment.positions[a], alignment.positions[b - 1] + 1
        line = writing.line_at(alignment.positions[(a + b) // 2])
        chance = exp(fit(letters.between(start, end), spelt) / len(spelt))
        mapped.append(MappedWord(word, line, writing.box(line, start, end), chance))
    return mapped
