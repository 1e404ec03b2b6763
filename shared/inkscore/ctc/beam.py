"""Prefix beam search over caseless frames, under a word language model."""

from dataclasses import dataclass
from math import exp, log
from typing import Protocol, TypeAlias

import numpy as np

from inkscore.ctc.frames import BLANK, TINY, Frames

History: TypeAlias = tuple[str, str]
"""The two words before this one; empty strings at the start of a sentence."""
START: History = ("", "")
SENTENCE_ENDS = ".!?"
LARGEST_EXPONENT = 700  # that a float holds
NUMBER_MARKS = ".,/:"  # part of the number, so that 3.5 costs a language model no more than 35


class WordModel(Protocol):
    def log_word(self, history: History, word: str) -> float: ...

    def log_prefix(self, prefix: str) -> float:
        """The chance that a word starts so."""


@dataclass(frozen=True)
class Search:
    """Costs and bonuses are in nats. `benchmarks/fit_reading.py` shows the effect of changing each."""

    language_weight: float = 0.7
    word_bonus: float = 0.3
    """Offsets the language model's liking for fewer words."""
    mark_cost: float = 0.5
    """For each punctuation mark, so that one is no free way to end a word."""
    added_space_cost: float = 5.0
    """The reader often misses the space between close words."""
    dropped_space_cost: float = 3.0
    blank_power: float = 2.0
    """Saying nothing is free to a language model. This makes it dear where the ink shows a character."""
    ink_floor: float = 0.001
    """A character that the ink makes less likely than this is never tried, whatever the context."""
    width: int = 24
    margin: float = 8.0
    """Hypotheses this far behind the best are dropped."""
    hopeless: float = 9.0
    """Extensions this far behind are not tried."""


class _Prefix:
    """A node in the tree of texts tried so far, with its language score."""

    __slots__ = ("children", "finished", "history", "last", "score", "text", "word")

    def __init__(self, text: str, word: str, history: History, finished: float, lookahead: float) -> None:
        self.text, self.word, self.history, self.finished = text, word, history, finished
        self.score = finished + lookahead
        self.last = text[-1:] or " "
        self.children: dict[str, _Prefix] = {}


def search(frames: Frames, model: WordModel, history: History, settings: Search) -> tuple[str, History]:
    """The best text for a line, and the history that it leaves for the next line."""

    def extend(prefix: _Prefix, character: str) -> _Prefix:
        if (child := prefix.children.get(character)) is None:
            child = prefix.children[character] = _extended(prefix, character, model, settings)
        return child

    add_space = exp(-settings.added_space_cost)
    drop_space = exp(-settings.dropped_space_cost)
    # For each prefix, the chance of its paths that end in a blank, and of those that do not.
    beam = {_Prefix("", "", history, 0, 0): [1.0, 0.0]}
    for blank, options in _options(frames, settings):
        grown = {prefix: [(quiet + inked) * blank, 0.0] for prefix, (quiet, inked) in beam.items()}
        if not options:
            beam = grown
            continue
        # Most extensions are hopeless on the ink alone, and not worth asking the language model about.
        hopeless = exp(-settings.hopeless) * max([blank, *(chance for _, chance in options)])
        lead = next(iter(beam)).score
        for prefix, (quiet, inked) in beam.items():
            least = hopeless * exp(min(lead - prefix.score, LARGEST_EXPONENT))
            for character, chance in options:
                if (either := (quiet + inked) * chance) < least:
                    continue
                if character == " ":
                    grown[prefix][0] += either * (1 if prefix.last == " " else drop_space)
                    if prefix.last == " ":
                        continue
                fresh = either
                if character == prefix.last:
                    grown[prefix][1] += inked * chance
                    fresh = quiet * chance
                grown.setdefault(extend(prefix, character), [0.0, 0.0])[1] += fresh
                if fresh * add_space >= least and prefix.word and character.isalnum():
                    spaced = extend(extend(prefix, " "), character)
                    grown.setdefault(spaced, [0.0, 0.0])[1] += fresh * add_space
        beam = _pruned(grown, settings)

    ended: dict[_Prefix, float] = {}
    for prefix, chances in beam.items():
        end = prefix if prefix.last == " " else extend(prefix, " ")
        ended[end] = ended.get(end, TINY**2) + sum(chances)
    best = max(ended, key=lambda end: log(ended[end]) + end.score)
    return best.text.strip(), best.history


def _options(frames: Frames, settings: Search) -> list[tuple[float, list[tuple[str, float]]]]:
    """For each frame, the chance of a blank and the characters worth trying."""
    options: list[list[tuple[str, float]]] = [[] for _ in range(len(frames))]
    characters = frames.probabilities[:, BLANK + 1 :]
    at, labels = np.nonzero(characters > settings.ink_floor)
    for frame, label, chance in zip(
        at.tolist(), labels.tolist(), characters[at, labels].tolist(), strict=True
    ):
        options[frame].append((frames.alphabet[label], chance))
    blanks = frames.probabilities[:, BLANK]
    return list(
        zip(
            np.where(blanks > settings.ink_floor, blanks**settings.blank_power, 0).tolist(),
            options,
            strict=True,
        )
    )


def _extended(prefix: _Prefix, character: str, model: WordModel, settings: Search) -> _Prefix:
    text, history, finished = prefix.text + character, prefix.history, prefix.finished
    last = prefix.word[-1:]
    if (
        character.isalnum()
        or (character == "'" and last.isalnum())
        or (character in NUMBER_MARKS and last.isdigit())
    ):
        word = prefix.word + character
        lookahead = settings.language_weight * model.log_prefix(word) + settings.word_bonus
        return _Prefix(text, word, history, finished, lookahead)
    if word := prefix.word.rstrip("'" + NUMBER_MARKS):
        finished += settings.language_weight * model.log_word(history, word) + settings.word_bonus
        history = (history[1], word)
    if character != " ":
        finished -= settings.mark_cost
    return _Prefix(text, "", START if character in SENTENCE_ENDS else history, finished, 0)


def _pruned(beam: dict[_Prefix, list[float]], settings: Search) -> dict[_Prefix, list[float]]:
    scores = {prefix: log(total) + prefix.score for prefix, (a, b) in beam.items() if (total := a + b) > 0}
    kept = sorted(scores, key=scores.__getitem__, reverse=True)[: settings.width]
    worst = scores[kept[0]] - settings.margin
    scale = sum(beam[kept[0]])  # or a long line's chances would underflow
    return {p: [beam[p][0] / scale, beam[p][1] / scale] for p in kept if scores[p] >= worst}
