"""The scorer for an item with accepted words or numbers.

It learns nothing, so each of the item's scored answers is a fair test of it. A score is final only if
those tests bear out such scores, and the answer has nothing around its fact that they have not covered.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isclose, log10
from statistics import median_low

import numpy as np

from inkscore.assessment.model import AcceptedNumber, Item
from inkscore.scoring.agreement import MIN_EVIDENCE, wilson_lower_bound
from inkscore.scoring.keywords import counts_as, found_keywords, keywords_of
from inkscore.scoring.negation import disowns, negations
from inkscore.scoring.numerals import Number, numbers_in, plain_signs
from inkscore.scoring.scorer import Answer, Evidence, Suggestion

NEAR = 0.05  # of an accepted number: closer than this may be rounding, which a person may allow
LIST_PARTS = 3  # "Paris, France" is one answer; three parts are a list of guesses
REACH = 60  # characters from a fact in which a denial or a rival counts
PLAIN_PRIOR, DOUBTFUL_PRIOR = 0.9, 0.6  # guesses at the agreement with people, which marks soon outweigh
# Not "a", which may be a choice or a unit.
FILLER = frozenset({"an", "the", "it", "it's", "its", "is", "was", "are", "they", "answer", "="})
FACT = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands for the fact among an answer's other words
_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s.,;:!\"'()]")
_PARTING = re.compile(r"[,;/]|\band\b")
_HEDGE = re.compile(r"\b(?:or|either|between)\b")
_CLAUSE_END = re.compile(r"[,;:.!]|\b(?:but|because|so|it)\b")
_BOUND = re.compile(r"(?:[<>≠≤≥]=?|!=|\b(?:than|over|under|above|below|at least|at most)) ?$")
_IS_NOT = re.compile(r" (?:is|are|was|were)(?: not|n'?t| wrong)\b")

DENIED = "It seems to deny the accepted answer, or to give only a bound."
HEDGED = "It gives several answers."
NO_EVIDENCE = "The scored answers do not yet show that the accepted answers mark this item as people do."


@dataclass(frozen=True)
class _Check:
    right: bool
    frame: tuple[str, ...]
    """Its words and signs, with FACT for the fact; empty if it has no others but filler."""
    doubt: str = ""


class FactualScorer:
    def __init__(self, item: Item) -> None:
        self._item = item
        self._given = {number.values[0] for number in numbers_in(plain_signs(item.prompt))}
        self._marks: defaultdict[str, list[float]] = defaultdict(list)
        self._tried: Counter[tuple[bool, bool]] = Counter()
        self._agreed: Counter[tuple[bool, bool]] = Counter()
        borne_out = [*map(self._check, item.reference_answers), _Check(True, ()), _Check(False, ())]
        refuted: list[_Check] = []
        for answer in item.scored_answers:
            check = self._check(answer.text)
            agreed = abs(self._score(check) - answer.score) <= item.allowed_difference
            self._marks[_tidy(answer.text)].append(answer.score)
            self._tried[check.right, not check.doubt] += 1
            self._agreed[check.right, not check.doubt] += agreed
            (borne_out if agreed else refuted).append(check)
        self._borne_out, self._refuted = Counter(borne_out), Counter(refuted)

    @property
    def models(self) -> list[str]:
        return []

    @property
    def keywords(self) -> Sequence[str]:
        return keywords_of(self._item)

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        return [self._suggestion(answer) for answer in answers]

    def _suggestion(self, answer: Answer) -> Suggestion:
        check, evidence = self._check(answer.text), Evidence(found_keywords(self.keywords, answer))
        score, kind = self._score(check), (check.right, not check.doubt)
        marks = self._marks.get(_tidy(answer.text), [score])
        if (marked := median_low(marks)) != score:
            doubt = "A person gave these very words this score, though the accepted answers give another."
            return Suggestion(marked, (marks.count(marked) + 1) / (len(marks) + 2), [doubt], evidence)
        doubts = list(self._doubts(check))
        prior = DOUBTFUL_PRIOR if check.doubt or check not in self._borne_out else PLAIN_PRIOR
        return Suggestion(score, (self._agreed[kind] + 2 * prior) / (self._tried[kind] + 2), doubts, evidence)

    def _doubts(self, check: _Check) -> Iterator[str]:
        least = self._item.min_agreement
        if check.doubt:
            yield check.doubt
        elif self._borne_out[check] <= least * (self._borne_out[check] + self._refuted[check]):
            if check.right:
                yield "It has an accepted answer; check its other words and its unit."
            else:
                yield "It has no accepted answer, but may say the same in another way."
        elif FACT in check.frame and _Check(True, check.frame) not in self._borne_out:
            yield "Its number may be right in the unit that it gives."
        agreed, tried = self._agreed[check.right, True], self._tried[check.right, True]
        if tried < MIN_EVIDENCE or wilson_lower_bound(np.array(agreed), np.array(tried)) < least:
            yield NO_EVIDENCE

    def _score(self, check: _Check) -> float:
        return self._item.max_score if check.right else self._item.min_score

    def _check(self, text: str) -> _Check:
        text = plain_signs(text)
        checks = [check for check in (self._check_words(text), self._check_numbers(text)) if check]
        # A wrong number beside an accepted word, or the reverse, shows in the frame of the right one.
        return max(checks, key=lambda check: check.right, default=_Check(False, ("", *_TOKEN.findall(text))))

    def _check_words(self, text: str) -> _Check | None:
        found = [place for words in self._item.accepted_words for place in _places(plain_signs(words), text)]
        if not found:
            return None
        stated = [place for place in found if not _denied(text, *place[:2])]
        rest = text
        for first, last, _ in found:
            rest = rest[:first] + " " * (last - first) + rest[last:]
        if not stated or disowns(rest):
            return _Check(False, (), DENIED)
        start, end, exact = max(stated, key=lambda place: (place[2], place[1] - place[0]))
        rivals = [part for part in _PARTING.split(rest) if 0 < len(_content(part)) <= 2]
        listed = len(rivals) + 1 >= LIST_PARTS and not self._item.asks_for_list
        if listed or (_HEDGE.search(rest) and _content(_HEDGE.sub("", rest))):
            return _Check(False, (), HEDGED)
        return _Check(
            True, _frame(text, start, end), "" if exact else "It spells an accepted word otherwise."
        )

    def _check_numbers(self, text: str) -> _Check | None:
        accepted, numbers = self._item.accepted_numbers, numbers_in(text)
        if not (accepted and numbers):
            return None
        # Working comes before the last equals sign.
        equals = text.rfind("=")
        numbers = [one for one in numbers if one.start > equals] or numbers
        fitting = [one for one in numbers if any(_fits(value, accepted) for value in one.values)]
        if not fitting:
            last = numbers[-1]
            near = any(_is_near(value, one.value) for value in last.values for one in accepted)
            doubt = "Its number differs from an accepted one only a little, or in its sign or its scale."
            return _Check(False, _frame(text, last.start, last.end), doubt if near else "")
        stated = [one for one in fitting if not _denied(text, one.start, one.end)]
        if not stated or disowns(text):
            return _Check(False, (), DENIED)
        if self._hedges(text, stated[-1], set(numbers) - set(fitting)):
            return _Check(False, (), HEDGED)
        doubt = "" if _fits(stated[-1].values[0], accepted) else "Its number can be read in two ways."
        return _Check(True, _frame(text, stated[-1].start, stated[-1].end), doubt)

    def _hedges(self, text: str, right: Number, wrong: set[Number]) -> bool:
        """Whether a wrong number is offered beside the right one, and not as a reason for it."""
        between = [
            (one, text[min(one.end, right.end) : max(one.start, right.start)])
            for one in wrong
            if abs(one.start - right.start) < REACH and not _denied(text, one.start, one.end)
        ]
        return any(
            _HEDGE.search(words)
            or (one.values[0] not in self._given and re.fullmatch(r" ?(\w+ ?)?([,;-]|and|to) ?| ", words))
            for one, words in between
        )


def _places(phrase: str, text: str) -> Iterator[tuple[int, int, bool]]:
    """Where the text has the phrase, signs included, and whether to the letter."""
    sought, tokens = _TOKEN.findall(phrase), list(_TOKEN.finditer(text))
    for first in range(len(tokens) - len(sought) + 1 if sought else 0):
        run = tokens[first : first + len(sought)]
        if all(map(counts_as, written := [token[0] for token in run], sought)):
            yield run[0].start(), run[-1].end(), written == sought


def _denied(text: str, start: int, end: int) -> bool:
    before = text[max(start - REACH, 0) : start]
    return bool(negations(_CLAUSE_END.split(before)[-1]) or _BOUND.search(before) or _IS_NOT.match(text, end))


def _content(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token not in FILLER]


def _frame(text: str, start: int, end: int) -> tuple[str, ...]:
    before, after = _content(text[:start]), _TOKEN.findall(text[end:])
    return (*before, FACT, *after) if before or after else ()


def _fits(value: float, accepted: Sequence[AcceptedNumber]) -> bool:
    gaps = ((abs(value - one.value), one) for one in accepted)
    return any(gap <= one.tolerance + 1e-12 * abs(one.value) for gap, one in gaps)


def _is_near(value: float, accepted: float) -> bool:
    if not (0 < abs(value) < np.inf and accepted):
        return False
    powers = log10(abs(value)) - log10(abs(accepted))
    return isclose(10 ** (powers - round(powers)), 1, rel_tol=NEAR if round(powers) == 0 else 1e-6)


def _tidy(text: str) -> str:
    return plain_signs(text).rstrip(".")
