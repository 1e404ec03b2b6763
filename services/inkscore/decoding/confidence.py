"""The chance that each word is right. The weights are fitted by `benchmarks/fit_reading.py`."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from inkscore.arrays import Floats
from inkscore.ctc.beam import START
from inkscore.ctc.frames import Frames
from inkscore.decoding.language import Language
from inkscore.decoding.words import Guess, fit
from inkscore.text import words_of

WITH_FRAMES = (3.07, 0.32, -0.28, -0.35, -0.89, -1.93, 1.76, 1.34, -0.83, 0.12)
WITHOUT_FRAMES = (3.15, 0.33, -0.07, -3.88, -1.64)


def confidences(words: Sequence[Guess], frames: Frames | None, language: Language) -> list[float]:
    if not words:
        return []
    log_odds = evidence(words, frames, language) @ (WITHOUT_FRAMES if frames is None else WITH_FRAMES)
    return [float(chance) for chance in 1 / (1 + np.exp(-log_odds))]


def evidence(words: Sequence[Guess], frames: Frames | None, language: Language) -> Floats:
    """Words x features."""
    parts = [words_of(word.text) for word in words]
    known = [all(part.isdigit() or language.knows(part) for part in word) for word in parts]
    rarity = [min(-sum(language.log_word(START, part) for part in word), 20) for word in parts]
    doubt = [np.log1p(-(word.word_reader or 0)) for word in words]
    columns: list[Any] = [np.ones(len(words)), known, rarity, doubt]
    if frames is None:
        return np.column_stack([*columns, np.full(len(words), fmean(doubt))])
    letters = frames.letters
    return np.column_stack(
        [
            *columns,
            [np.log1p(-min(fit(letters.between(w.start, w.end), w.letters), 0)) for w in words],
            np.full(len(words), np.sqrt(frames.hesitation())),
            [np.log(len(word.letters)) for word in words],
            [word.word_reader is not None and word.margin is None for word in words],
            [word.margin is not None for word in words],
            [min(word.margin or 0, 5) for word in words],
        ]
    )
