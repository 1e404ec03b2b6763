"""Answers that the held-out evidence does not speak for, however sure the scorer is.

Most limits come from the item's own scored answers, so that what its honest writers do is let through.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from inkscore.arrays import Floats, Mask, runs
from inkscore.assessment.model import Item
from inkscore.scoring.digression import Topic
from inkscore.scoring.features import STOP_WORDS, content_stems, phrases_of
from inkscore.scoring.negation import Denials, disowns, negations
from inkscore.scoring.numerals import numbers_in, plain_signs
from inkscore.scoring.same_answer import answer_key, figures_of
from inkscore.scoring.spelling import Speller
from inkscore.scoring.word_order import WordOrder
from inkscore.text import words_of

UNUSUAL = 0.5  # percent of scored answers that a limit taken from them may stop
UNUSUAL_DENIAL = 3.5  # percent: honest answers deny many things, and a planted "not" looks much like theirs
LONG = 90  # percent of scored answers that are shorter
SHORT = 8  # content words: up to here, one unknown word or denial can reverse an answer
TERSE = 3  # content words: up to here, even the spelling may be what is marked
FEW_FIGURES = 15  # content words: up to here, a number is likely to be the point of the answer
LIST_WORDS = 5  # an answer this long has some grammar, unless it is a list
LIST_SHARE = 0.15  # of function words; prose has about half
GLUE_WORDS, GLUE_SHARE = 12, 0.1  # the same, for function words of up to three letters; prose has a third
EXPECTED = 0.2  # of good answers are lists, or call something false: the item asks for that
DISORDER = -0.5  # nats of evidence for word order, under which there is none
RUN = 4  # words that must match in a row to count as copied or repeated
COPIED_SHARE = 0.8  # of an answer's words
QUOTATION = 25  # words: the longest copied stretch that is never doubted
REPEATED_SHARE = 0.4  # of an answer's words; saying it all twice is 0.5
DIGRESSION = 7.0  # nats that are never doubted: about a sentence on another subject
REVERSAL = 0.3  # nats: under this, hardly any scored answer states what is denied
_OPPOSING = re.compile(r"\b(?:un|in|im|ir|il|non|dis|de|anti)(?=[a-z]{3})|less\b")
_JOINING = frozenset({"and", "or"})


class Guards:
    def __init__(self, item: Item, texts: Sequence[str], scores: Floats, embeddings: Floats) -> None:
        self._item, self._embeddings = item, embeddings
        words = [words_of(text) for text in texts]
        given = [words_of(text) for text in (item.prompt, item.passage)]
        self._order, self._topic = WordOrder(words + given), Topic(words + given)
        credited = [text for text, score in zip(texts, scores, strict=True) if score > item.min_score]
        self._denials = Denials(credited)
        self._disputes = _is_expected([disowns(text) for text in credited])

        lengths = [len(one) for one in words]
        self._long, self._longest = np.percentile(lengths, LONG), max(lengths)
        nearest = (embeddings @ embeddings.T - 2 * np.eye(len(texts))).max(axis=1)
        self._unlike = np.percentile(nearest, UNUSUAL)
        self._quotation = _limit([_longest(_copied(item, one)) for one in words], QUOTATION)
        self._digression = _limit([self._topic.digression(one, counted=True) for one in words], DIGRESSION)
        reversals = [self._denials.reversal(text, counted=True) for text in credited]
        self._reversal = _limit(reversals, REVERSAL, UNUSUAL_DENIAL)
        best = [_is_list(one) for one, score in zip(words, scores, strict=True) if score == scores.max()]
        self._lists = item.asks_for_list or _is_expected(best)

        self._respell = Speller(item, texts)
        scored = zip(texts, scores.tolist(), strict=True)
        self._used = {(score, term) for text, score in scored for term in _terms(text)}

    def doubts(self, text: str, embedding: Floats, score: float) -> Iterator[str]:
        words, lowest = words_of(text), score == self._item.min_score
        if not words or (self._embeddings @ embedding).max() < self._unlike:
            yield "It is unlike any of the scored answers."
        if len(words) > self._longest:
            yield "It is longer than any of the scored answers."
        new = self._unused(text, score)
        if new and _is_short(text) and not self._has_only_slips(text, score):
            yield "It turns on words that no answer with this score used."
        if len(content_stems(text)) <= FEW_FIGURES and new & {*figures_of(text), *_values(text)}:
            yield "It gives a number or sign that no answer with this score gave."
        if lowest:
            if len(words) > self._long:
                yield "It is a long answer with the lowest score."
            return
        disowning = disowns(text) and not self._disputes
        if disowning or self._denials.reversal(text) > (REVERSAL if _is_short(text) else self._reversal):
            yield "It denies something that the scored answers state."
        yield from plain_gaming(self._item, text, lists=self._lists, quotation=self._quotation)
        if not (self._lists or _is_list(words)) and self._order.evidence(words) < DISORDER:
            yield "Its words are in no sensible order."
        if self._topic.digression(words) > self._digression:
            yield "Part of it seems to be padding, or about something else."

    def _has_only_slips(self, text: str, score: float) -> bool:
        """Not so "unsoluble" for "soluble", nor "isnot", which hides a denial from the other guards."""
        meant = self._respell(text)
        opposed = len(_OPPOSING.findall(text.lower())) > len(_OPPOSING.findall(meant))
        denied = negations(text) != negations(meant)
        return len(content_stems(text)) > TERSE and not (opposed or denied or self._unused(meant, score))

    def _unused(self, text: str, score: float) -> set[str | tuple[float, ...]]:
        return {term for term in _terms(text) if (score, term) not in self._used}


def plain_gaming(
    item: Item, text: str, *, lists: bool = False, quotation: float = QUOTATION
) -> Iterator[str]:
    """The signs that take no scored answers to see."""
    words = words_of(text)
    if _is_list(words) and not (lists or item.asks_for_list):
        yield "It reads like a list of keywords."
    copied = _copied(item, words)
    if copied.sum() > COPIED_SHARE * len(words) or _longest(copied) > quotation:
        yield "Much of it is copied from the prompt or the passage."
    if _repeated(words).sum() > REPEATED_SHARE * len(words):
        yield "It repeats itself."


def _copied(item: Item, words: list[str]) -> Mask:
    given = _given_runs(item.prompt, item.passage)
    return _covered([run in given for run in phrases_of(words, RUN)])


@lru_cache(64)
def _given_runs(*texts: str) -> set[str]:
    return {run for text in texts for run in phrases_of(words_of(text), RUN)}


def _limit(values: Sequence[float], least: float, percent: float = UNUSUAL) -> float:
    return float(np.percentile(np.maximum([least, *values], least), 100 - percent, method="lower"))


def _is_short(text: str) -> bool:
    return len(content_stems(text)) <= SHORT


def _is_list(words: list[str]) -> bool:
    words = [word for word in words if word not in _JOINING]
    function = [word for word in words if word in STOP_WORDS]
    if len(words) >= GLUE_WORDS and sum(len(word) <= 3 for word in function) < GLUE_SHARE * len(words):
        return True
    return len(words) >= LIST_WORDS and len(function) < LIST_SHARE * len(words)


def _is_expected(seen: Sequence[bool]) -> bool:
    return sum(seen) > max(EXPECTED * len(seen), 1)


def _terms(text: str) -> set[str | tuple[float, ...]]:
    """Each number is there as written and by value, since either can decide the mark."""
    return {*answer_key(text), *_values(text)}


def _values(text: str) -> list[tuple[float, ...]]:
    return [number.values for number in numbers_in(plain_signs(text))]


def _repeated(words: list[str]) -> Mask:
    first: dict[str, int] = {}
    return _covered(
        [first.setdefault(run, start) < start for start, run in enumerate(phrases_of(words, RUN))]
    )


def _covered(starts: list[bool]) -> Mask:
    """The words of the runs that start at these places."""
    return np.convolve(starts or [False], np.ones(RUN)) > 0


def _longest(mask: Mask) -> int:
    return max((end - start for start, end in runs(mask)), default=0)
