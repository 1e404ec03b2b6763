"""Whether an answer gives one of an item's accepted words or numbers, and in what form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, isclose, log10

from inkscore.assessment.model import AcceptedNumber, Item
from inkscore.scoring.keywords import counts_as
from inkscore.scoring.negation import disowns, negations
from inkscore.scoring.numerals import Number, cased_signs, numbers_in, plain_signs

NEAR = 0.05  # of an accepted number: closer than this may be rounding, which a person may allow
LIST_PARTS = 3  # "Paris, France" is one answer; three parts are a list of guesses
PLACES = 9  # decimal places: two notations of one value may differ beyond them
REACH = 60  # characters from a fact in which a denial or a rival counts
# Not "a", which may be a choice or a unit.
FILLER = frozenset({"an", "the", "it", "it's", "its", "is", "was", "are", "they", "answer", "="})
_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s.,;:!\"'()]")
_PARTING = re.compile(r"[,;/]|\band\b")
_HEDGE = re.compile(r"\b(?:or|either|between)\b")
_CLAUSE_END = re.compile(r"[,;:.!]|\b(?:but|because|so|it)\b")
_BOUND = re.compile(r"(?:[<>≠≤≥]=?|!=|\b(?:than|over|under|above|below|at least|at most)) ?$")
_IS_NOT = re.compile(r" (?:is|are|was|were)(?: not|n'?t| wrong)\b")
_LEAD_IN = re.compile(r"^(?:(?:it is|it's|the answer is|answer:) |= ?)(?=\S)", re.IGNORECASE)
_PIECE = re.compile(r"\d+|[^\W\d]+|\S")
_DECIMAL = re.compile(r"(-?[$£€]?)(?:0|[1-9]\d*)(\.\d+)?")

DENIED = "It seems to deny the accepted answer, or to give only a bound."
HEDGED = "It gives several answers."


@dataclass(frozen=True)
class Pattern:
    """All of an answer but the digits of its number, which is a plain decimal."""

    frame: tuple[str, str]
    """What stands before and after the number, such as its unit."""
    notation: str
    """Its sign, its currency and its decimal places: -£#.##"""
    accepted: tuple[AcceptedNumber, ...]
    """Those that it fits."""


@dataclass(frozen=True)
class Check:
    right: bool
    doubt: str
    wording: tuple[str, float | None]
    """As written, with every sign and capital, and its number's value, which spacing can change."""
    values: frozenset[str | float]
    """What it may share with the same answer in another form."""
    pattern: Pattern | None


@dataclass(frozen=True)
class _Found:
    right: bool
    doubt: str
    number: Number | None = None


class AcceptedAnswers:
    def __init__(self, item: Item) -> None:
        self._item = item
        self._given = {number.values[0] for number in numbers_in(plain_signs(item.prompt))}

    def check(self, text: str) -> Check:
        text = cased_signs(text).removesuffix(".")
        folded = text.lower()
        finds = [one for one in (self._find_words(folded), self._find_numbers(folded)) if one]
        # A wrong number beside an accepted word, or the reverse, shows in the wording.
        found = max(finds, key=lambda one: one.right, default=_Found(False, ""))
        # Without a fact after it, "it is" may be part of the answer.
        lead_in = _LEAD_IN.match(text) if finds else None
        start, number = lead_in.end() if lead_in else 0, found.number
        numbers = (round(value, PLACES) for one in numbers_in(folded) for value in one.values)
        return Check(
            found.right,
            found.doubt,
            (_spaced(text[start:]), number.values[0] if number else None),
            frozenset(["".join(_content(folded)), *numbers]),
            self._pattern(text, start, number) if number else None,
        )

    def _pattern(self, text: str, start: int, number: Number) -> Pattern | None:
        accepted = tuple(one for one in self._item.accepted_numbers if _fits(number.values[0], [one]))
        decimal = _DECIMAL.fullmatch(text, number.start, number.end)
        if not decimal or (accepted and number.values[0] in self._given):  # it may only copy the question
            return None
        notation = decimal[1] + "#" + re.sub(r"\d", "#", decimal[2] or "")
        return Pattern((_spaced(text[start : number.start]), _spaced(text[number.end :])), notation, accepted)

    def _find_words(self, text: str) -> _Found | None:
        found = [place for words in self._item.accepted_words for place in _places(plain_signs(words), text)]
        if not found:
            return None
        stated = [place for place in found if not _denied(text, *place[:2])]
        rest = text
        for first, last, _ in found:
            rest = rest[:first] + " " * (last - first) + rest[last:]
        if not stated or disowns(rest):
            return _Found(False, DENIED)
        exact = any(place[2] for place in stated)
        rivals = [part for part in _PARTING.split(rest) if 0 < len(_content(part)) <= 2]
        listed = len(rivals) + 1 >= LIST_PARTS and not self._item.asks_for_list
        if listed or (_HEDGE.search(rest) and _content(_HEDGE.sub("", rest))):
            return _Found(False, HEDGED)
        return _Found(True, "" if exact else "It spells an accepted word otherwise.")

    def _find_numbers(self, text: str) -> _Found | None:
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
            return _Found(False, doubt if near else "", last)
        stated = [one for one in fitting if not _denied(text, one.start, one.end)]
        if not stated or disowns(text):
            return _Found(False, DENIED)
        if self._hedges(text, stated[-1], set(numbers) - set(fitting)):
            return _Found(False, HEDGED)
        doubt = "" if _fits(stated[-1].values[0], accepted) else "Its number can be read in two ways."
        return _Found(True, doubt, stated[-1])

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


def _fits(value: float, accepted: Sequence[AcceptedNumber]) -> bool:
    gaps = ((abs(value - one.value), one) for one in accepted)
    return any(gap <= one.tolerance + 1e-12 * abs(one.value) for gap, one in gaps)


def _is_near(value: float, accepted: float) -> bool:
    if not (0 < abs(value) < inf and accepted):
        return False
    powers = log10(abs(value)) - log10(abs(accepted))
    return isclose(10 ** (powers - round(powers)), 1, rel_tol=NEAR if round(powers) == 0 else 1e-6)


def _spaced(text: str) -> str:
    return " ".join(_PIECE.findall(text))
