"""Answers that the held-out evidence does not speak for, however sure the scorer is."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.text import words_of

UNLIKE = 1  # percent of scored answers that are this far from their nearest neighbour
LONG = 75  # percent of scored answers that are shorter
LIST_WORDS = 6  # an answer this long has some grammar, unless it is a list
LIST_SHARE = 0.15  # of function words; prose has about half
COPIED_SHARE = 0.8  # of three-word runs that stand in the prompt or passage
REPEATED_SHARE = 0.3  # of three-word runs that repeat an earlier one
NEW_SHARE = 0.1  # of an answer's content words: in a short answer, one unknown word can reverse it
NEGATION = re.compile(
    r"\b(no|not|never|none|neither|nor|nothing|cannot|\w+n't|(do|does|did|is|was|ca|wo)nt)\b"
)
FIGURE = re.compile(r"(?<![\w)])[-−]?\d+(?:[.,/]\d+)*|[<>=≠≤≥%+×÷°]")


class Guards:
    def __init__(self, item: Item, texts: Sequence[str], scores: Floats, embeddings: Floats) -> None:
        self._lowest, self._texts, self._embeddings = item.min_score, texts, embeddings
        self._given = set(_runs(words_of(f"{item.prompt} {item.passage}")))
        lengths = [len(words_of(text)) for text in texts]
        self._long, self._longest = np.percentile(lengths, LONG), max(lengths)
        self._unlike = np.percentile((embeddings @ embeddings.T - 2 * np.eye(len(texts))).max(axis=1), UNLIKE)
        self._used = {
            (score, term) for text, score in zip(texts, scores, strict=True) for term in _terms(text)
        }

    def doubts(self, text: str, embedding: Floats, score: float) -> Iterator[str]:
        words = words_of(text)
        likeness = self._embeddings @ embedding
        if not words or likeness.max() < self._unlike:
            yield "It is unlike any of the scored answers."
        if len(words) > self._longest:
            yield "It is longer than any of the scored answers."
        new = [term for term in _terms(text) if (score, term) not in self._used]
        if len(new) > NEW_SHARE * sum(word not in ENGLISH_STOP_WORDS for word in words):
            yield "It turns on words that no answer with this score used."
        if score == self._lowest:
            if len(words) > self._long:
                yield "It is a long answer with the lowest score."
            return
        runs = _runs(words)
        if len(words) >= LIST_WORDS and np.mean([word in ENGLISH_STOP_WORDS for word in words]) < LIST_SHARE:
            yield "It reads like a list of keywords."
        if runs and np.mean([run in self._given for run in runs]) > COPIED_SHARE:
            yield "It is mostly copied from the prompt or the passage."
        if len(set(runs)) < (1 - REPEATED_SHARE) * len(runs):
            yield "It repeats itself."
        if _negations(text) > _negations(self._texts[int(likeness.argmax())]):
            yield "It denies something that the most similar scored answer does not."
        if any(FIGURE.fullmatch(term) for term in new):
            yield "It gives a number or sign that no answer with this score gave."


def _terms(text: str) -> set[str]:
    return {*words_of(text), *FIGURE.findall(text)}


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))


def _negations(text: str) -> int:
    return len(NEGATION.findall(" ".join(words_of(text))))
