"""Finds words and phrases in the ink itself, so also where the transcript has them wrong."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkscore.ctc.frames import Frames
from inkscore.ctc.spot import Place, spot
from inkscore.text import letters_of, words_of

# Log odds that the text is written there, from `evidence`. Fitted by `benchmarks/spotting.py`.
WEIGHTS = (-0.35, -2.14, 0.89, 2.96)
LONG = 12  # letters: a longer text is forgiven no more, or a phrase would be found with a word wrong
WORST = 40.0  # nats: no place that costs more has a chance worth giving

Query = tuple[str, ...]


@dataclass(frozen=True)
class Hit:
    place: Place
    confidence: float
    transcribed: bool
    """The page's transcript has this text too."""


def query_of(text: str, alphabet: str) -> Query:
    """Its words as the reader could see them, with no case, marks or accents. Empty if it cannot."""
    plain = (c if c in alphabet else unicodedata.normalize("NFKD", c)[0] for c in text.lower())
    words = (letters_of(word) for word in words_of("".join(plain)))
    query = tuple(filter(None, words))
    return query if set("".join(query)) <= set(alphabet) else ()


def find(frames: Frames, queries: Sequence[Query], transcript: str) -> list[list[Hit]]:
    """For each query, its places, the likeliest first."""
    written = " ".join(["", *(letters_of(word) for word in words_of(transcript)), ""])
    return [
        _hits(query, places, written.count(f" {' '.join(query)} "))
        for query, places in zip(queries, spot(frames, queries, WORST), strict=True)
    ]


def evidence(query: Query, place: Place, *, transcribed: bool) -> tuple[float, ...]:
    length, cost = min(len("".join(query)), LONG), max(place.cost, 0)
    return (1.0, cost / length, np.log(length), float(transcribed))


def _hits(query: Query, places: Sequence[Place], in_transcript: int) -> list[Hit]:
    """The best places are taken to be the ones that the transcript has."""
    hits = []
    for rank, place in enumerate(places):
        log_odds = np.dot(WEIGHTS, evidence(query, place, transcribed=rank < in_transcript))
        hits.append(Hit(place, float(1 / (1 + np.exp(-log_odds))), rank < in_transcript))
    return hits
