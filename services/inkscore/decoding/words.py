"""The words of a line while it is being decoded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from inkscore.ctc.align import align
from inkscore.ctc.frames import Frames
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import CandidateWord

WORST_FIT = -60.0  # nats, for a text that the frames cannot hold at all


@dataclass(frozen=True)
class Guess:
    """One word with the punctuation around it, and what is known in its favour."""

    text: str
    start: int = 0
    end: int = 0
    """The frames that it takes up, exclusive."""
    word_reader: float | None = None
    """The word reader's log probability, if it read this word."""
    margin: float | None = None
    """Where the readers differed, the log odds by which this reading won."""

    @property
    def letters(self) -> str:
        return letters_of(self.text)


def fit(frames: Frames, letters: str) -> float:
    """How well the letters fit the frames: a log probability."""
    alignment = align(frames, letters)
    return max(alignment.log_probability, WORST_FIT) if alignment else WORST_FIT


def from_search(text: str, frames: Frames) -> list[Guess]:
    """The beam search's caseless text as words, with the capitals that the ink shows."""
    alignment = align(frames.letters, letters_of(text))
    if alignment is None:
        return []
    positions = iter(alignment.positions)
    cased = "".join(_in_its_case(c, frames, next(positions)) if c.isalnum() else c for c in text)
    spaced = re.sub(r"(?<=[^\W\d]{2})([.,;:!?]+)(?=[^\W\d])", r"\1 ", cased)
    words = _with_marks_attached(Guess(_evenly_cased(part)) for part in spaced.split())
    return _between_letters(words, alignment.positions, len(frames))


def from_word_reader(words: Iterable[CandidateWord]) -> list[Guess]:
    return _with_marks_attached(Guess(word.text, word_reader=word.log_probability) for word in words)


def placed(words: Sequence[Guess], frames: Frames) -> list[Guess]:
    """The words with their frames."""
    alignment = align(frames.letters, "".join(word.letters for word in words))
    return (
        _between_letters(words, alignment.positions, len(frames)) if alignment else spread(words, len(frames))
    )


def spread(words: Sequence[Guess], length: int) -> list[Guess]:
    """The words laid along a line in proportion to their letters, for want of an alignment."""
    ends = [0, *accumulate(len(word.letters) + 1 for word in words)]
    edges = [round(length * end / max(ends[-1], 1)) for end in ends]
    return [replace(word, start=a, end=b) for word, (a, b) in zip(words, pairwise(edges), strict=True)]


def _between_letters(words: Sequence[Guess], at: Sequence[int], length: int) -> list[Guess]:
    """From the frame of each letter. Each word reaches halfway to its neighbours."""
    joins = list(accumulate(len(word.letters) for word in words))[:-1]
    edges = [0, *((at[join - 1] + at[join] + 1) // 2 for join in joins), length]
    return [replace(word, start=a, end=b) for word, (a, b) in zip(words, pairwise(edges), strict=False)]


def _in_its_case(letter: str, frames: Frames, frame: int) -> str:
    def chance(form: str) -> float:
        return float(frames.probabilities[frame, frames.alphabet.index(form) + 1])

    return max((form for form in (letter, letter.upper()) if form in frames.alphabet), key=chance)


def _evenly_cased(word: str) -> str:
    """A lone capital inside a longer word is a large small letter; `pH` and `NaCl` are left alone."""
    return re.sub(r"(?<=[a-z]{2})[A-Z](?![A-Z])|(?<=[a-z])[A-Z](?=[a-z]{2})", lambda m: m[0].lower(), word)


def _with_marks_attached(parts: Iterable[Guess]) -> list[Guess]:
    """Joins each part that has no letters to a neighbouring word."""
    words: list[Guess] = []
    leading = ""
    for part in parts:
        is_ending = re.fullmatch(r"('(s|t|d|m|ll|re|ve)|n't)\W*", part.text)
        if words and (is_ending or not part.letters):
            gap = "" if is_ending or part.text[0] in ".,;:!?)" else " "
            words[-1] = replace(words[-1], text=words[-1].text + gap + part.text)
        elif not part.letters:
            leading += part.text + " "
        else:
            words.append(replace(part, text=leading + part.text))
            leading = ""
    return words
