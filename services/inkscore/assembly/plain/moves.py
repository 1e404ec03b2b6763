"""What each line of a script could be, given those before it, and how likely that is.

The chances are round figures for how students write, and only their ratios matter.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import exp
from typing import NamedTuple

from inkscore.assembly.plain.clues import AS_WORDS, Clues, Opening
from inkscore.assembly.plain.habits import Habits
from inkscore.assembly.plain.layout import Indent, Position
from inkscore.assembly.plain.numbers import JOINED, ROMAN, Number, numbers_opening

# That the next line starts an answer, goes on with one, starts a list, or is a list's next entry:
STARTS, GOES_ON, STARTS_LIST, NEXT_ENTRY = 0.2, 0.7, 0.04, 0.5
# That the next answer is to the next item, to one further on, or to an earlier one:
IN_ORDER, AHEAD, BACK = 0.8, 0.3, 0.06
SKIPPED = 0.12
# Of an answer:
NO_NUMBER, WRONG_NUMBER, UNKNOWN_NUMBER, NO_ITEM = 5e-3, 1e-3, 1e-3, 1e-4
TAKEN_UP, TAKEN_UP_SILENTLY = 0.05, 2e-3  # again later, with "continued" and without
PART_ALONE, PART_LEFT_OUT = 0.3, 0.2  # "b)" for 2b, and "2." for 2a
NO_TEXT = 0.15  # a number with nothing under it
FIGURE_FIRST, LIST_FIRST = 0.03, 0.03  # that an answer starts with a given figure, or list mark
MID_SENTENCE = 0.25  # that it starts with a small letter, under a full line with no stop
PREAMBLE = 0.03  # a sentence above the first answer
MISPLACED = 1e-3  # that a page goes on from a given other one, and not from the one before it
# Of a list's entry:
LIST_FORM, OTHER_LIST_FORM, ENTRY_MISSED, OUT_OF_STEP = 0.3, 0.03, 0.03, 2e-3
ONE_ENTRY = 0.1  # that a list has no second
GUESSES = 3  # items that are tried for a start with no number, besides the next
BEFORE, NOWHERE = -2, -1
"""In place of an item: above the first answer, and in writing that belongs to none."""


@dataclass(frozen=True)
class _Placing:
    """How often a kind of line is out, flush and in; after a gap; and after a short line."""

    indents: tuple[float, float, float]
    gap: float
    short: float

    def indent_chance(self, at: Position) -> float:
        return 1 if at.indent is None else self.indents[at.indent.value]

    def chance(self, at: Position) -> float:
        return (
            self.indent_chance(at)
            * _either(at.after_gap, self.gap)
            * _either(at.after_short_line, self.short)
        )


TEXT = _Placing((0.02, 0.88, 0.1), gap=0.03, short=0.25)
FIRST_TEXT = _Placing((0.05, 0.7, 0.25), gap=0.1, short=0.9)  # under a number by itself
ENTRY = _Placing((0.03, 0.57, 0.4), gap=0.05, short=0.85)
START_AFTER_SHORT = 0.85


class Role(Enum):
    HEADING = auto()
    TEXT = auto()
    NUMBERED = auto()
    UNNUMBERED = auto()
    MISNUMBERED = auto()
    REPEATED = auto()
    WITHOUT_START = auto()
    STRAY = auto()


class State(NamedTuple):
    item: int = BEFORE
    begun: frozenset[int] = frozenset()
    entry: tuple[str, str, int] | None = None
    """The last of an open list: its kind, its closing mark and its count."""
    is_empty: bool = False
    """The item has only its number so far."""


class Move(NamedTuple):
    state: State
    chance: float
    role: Role
    opening: Opening | None = None


class Moves:
    """For one line."""

    def __init__(
        self, clues: Clues, numbers: Sequence[tuple[int, str]], habits: Habits, guesses: Sequence[int]
    ) -> None:
        """`guesses` are the items, from the likeliest to start here with no number."""
        self._clues, self._numbers, self._habits = clues, numbers, habits
        self._guesses = guesses
        at = clues.position
        self._start = STARTS * habits.gap_chance(at) * _either(at.after_short_line, START_AFTER_SHORT)
        self._as_first = clues.as_text + FIGURE_FIRST * clues.as_figure
        self._as_list = LIST_FIRST * sum(o.chance for o in clues.openings if _first_entry([o.number]))

    def after(self, state: State) -> Iterator[Move]:
        for move in (*self._going_on(state), *self._numbered(state), *self._unnumbered(state)):
            topic = exp(self._clues.topics[move.state.item]) if move.state.item >= 0 else 1
            cut_short = NO_TEXT if state.is_empty and move.state.item != state.item else 1
            if state.entry and state.entry[2] == 1 and move.role != Role.TEXT:
                cut_short *= ONE_ENTRY
            yield move._replace(chance=move.chance * topic * cut_short)

    def _going_on(self, state: State) -> Iterator[Move]:
        clues, on = self._clues, state._replace(is_empty=False)
        if state.item == BEFORE:
            if clues.heading_odds:
                topic = exp(max(clues.topics))  # a title names the topic as well as an answer does
                placed = (
                    TEXT.indents[0] if clues.position.indent is Indent.OUT and clues.heading_odds < 1 else 1
                )
                yield Move(
                    state, STARTS * placed * min(clues.heading_odds, 2) * clues.as_text * topic, Role.HEADING
                )
            return
        if state.is_empty:
            yield Move(on, FIRST_TEXT.chance(clues.position) * self._as_first, Role.TEXT)
        else:
            yield Move(on, GOES_ON * TEXT.chance(clues.position) * clues.as_text, Role.TEXT)
        for opening in clues.openings:
            chance, number = opening.chance * ENTRY.chance(clues.position), opening.number
            for entry in _entries(number):
                fit = OTHER_LIST_FORM if number.value is None and self._named(number, state) else 1
                yield Move(on._replace(entry=entry), chance * fit * _entry_chance(entry, state), Role.TEXT)
            if number.part and state.item >= 0 and self._numbers[state.item] == (number.value, ""):
                yield Move(on, chance * NEXT_ENTRY, Role.TEXT)  # the student's own parts of one item

    def _numbered(self, state: State) -> Iterator[Move]:
        placed = self._start * self._habits.indent_chance(self._clues.position)
        for opening in self._clues.openings:
            number, chance = opening.number, placed * opening.chance
            chance *= self._form_chance(number)
            chance *= 1 if opening.is_continued else self._unlike_prose(opening.length)
            named = self._named(number, state)
            for item, fit in named.items():
                if item not in state.begun and opening.is_continued:
                    yield self._begin(state, item, chance * fit * TAKEN_UP, Role.WITHOUT_START, opening)
                elif item not in state.begun:
                    yield self._begin(state, item, chance * fit * _order(state, item), Role.NUMBERED, opening)
                elif opening.is_continued or (state.is_empty and item == state.item and number.part):
                    if opening.is_continued and item == state.item and not self._clues.position.opens_page:
                        fit *= TAKEN_UP  # there is no need to say so
                    yield self._begin(state, item, chance * fit * TAKEN_UP / AS_WORDS, Role.NUMBERED, opening)
                else:
                    yield self._begin(state, item, chance * fit * TAKEN_UP_SILENTLY, Role.REPEATED, opening)
            if number.value is not None:
                for item in set(self._likely_next(state)) - named.keys():
                    wrong = chance * WRONG_NUMBER * _order(state, item)
                    yield self._begin(state, item, wrong, Role.MISNUMBERED, opening)
                if not named and number.value <= 2 * max(self._numbers)[0] + 1:
                    yield Move(State(NOWHERE, state.begun), chance * UNKNOWN_NUMBER, Role.STRAY)

    def _unnumbered(self, state: State) -> Iterator[Move]:
        clues = self._clues
        # A number that was not read still stands where the others do.
        indent = (TEXT.indent_chance(clues.position) + self._habits.indent_chance(clues.position)) / 2
        chance = self._start * indent * (self._as_first + self._as_list) * self._unlike_prose(0)
        if state.item == BEFORE:
            chance /= max(clues.heading_odds, 1)
        for item in self._likely_next(state):
            yield self._begin(state, item, chance * NO_NUMBER * _order(state, item), Role.UNNUMBERED)
        if (item := next((one for one in self._guesses if one in state.begun), state.item)) != state.item:
            misplaced = MISPLACED * TEXT.chance(clues.position) * clues.as_text * clues.position.opens_page
            yield self._begin(state, item, chance * NO_NUMBER * TAKEN_UP + misplaced, Role.UNNUMBERED)
        if state.item != NOWHERE:
            yield Move(
                State(NOWHERE, state.begun),
                chance * (PREAMBLE if state.item == BEFORE and clues.heading_odds < 1 else NO_ITEM),
                Role.STRAY,
            )

    def _begin(
        self, state: State, item: int, chance: float, role: Role, opening: Opening | None = None
    ) -> Move:
        rest = self._clues.text[opening.length if opening else 0 :].strip().lower()
        first = _first_entry(numbers_opening(rest[:8]))
        return Move(State(item, state.begun | {item}, first, not rest), chance, role, opening)

    def _unlike_prose(self, start: int) -> float:
        runs_on = self._clues.in_sentence and self._clues.text[start:].lstrip()[:1].islower()
        return MID_SENTENCE if runs_on else 1

    def _form_chance(self, number: Number) -> float:
        if number.value is None:
            return PART_ALONE if number.form.close else PART_ALONE * OTHER_LIST_FORM
        if number.part.isdigit() and (number.value, number.part) in self._numbers:
            return 1  # "2.1" has its own stop, however the student closes other numbers
        return self._habits.form_chance(number.form)

    def _named(self, number: Number, state: State) -> dict[int, float]:
        """The items that a number could mean, each with the chance that it would be written so."""
        value = number.value or (self._numbers[state.item][0] if state.item >= 0 else None)
        parts = {part: item for item, (own, part) in enumerate(self._numbers) if own == value}
        if number.part in parts:
            return {parts[number.part]: 1}
        if not parts or number.value is None or (number.part and "" not in parts):
            return {}
        return {min(parts.values()): PART_LEFT_OUT if number.part in ("", "a") else OUT_OF_STEP}

    def _likely_next(self, state: State) -> list[int]:
        left = [item for item in self._guesses if item not in state.begun]
        following = [min(later)] if (later := [item for item in left if item > state.item]) else []
        return list(dict.fromkeys(following + left[:GUESSES]))


def ending_chance(state: State, items: int) -> float:
    return SKIPPED ** (items - len(state.begun)) * (NO_TEXT if state.is_empty else 1)


def _order(state: State, item: int) -> float:
    if item < state.item:
        return BACK
    return IN_ORDER if state.begun.issuperset(range(max(state.item, -1) + 1, item)) else AHEAD


def _entries(number: Number) -> Iterator[tuple[str, str, int]]:
    """The entries of a list that a number could be."""
    close = number.form.close
    if number.form.word not in ("", "("):
        return
    if number.value is not None:
        if not number.part:
            yield "digit", close, number.value
    elif close:
        if number.part in ROMAN:
            yield "roman", close, ROMAN.index(number.part) + 1
        if len(number.part) == 1:
            yield "letter", close, ord(number.part) - ord("a") + 1


def _first_entry(numbers: Sequence[Number]) -> tuple[str, str, int] | None:
    entries = (entry for number in numbers if number.likeness >= JOINED for entry in _entries(number))
    return next((entry for entry in entries if entry[1] and entry[2] == 1), None)


def _entry_chance(entry: tuple[str, str, int], state: State) -> float:
    kind, close, count = entry
    starts = (NEXT_ENTRY if state.is_empty else STARTS_LIST) * (LIST_FORM if close else OTHER_LIST_FORM)
    if state.entry and state.entry[0] == kind and (step := count - state.entry[2]) in (1, 2):
        return (
            NEXT_ENTRY
            * (1 if close == state.entry[1] else OTHER_LIST_FORM)
            * (1 if step == 1 else ENTRY_MISSED)
        )
    return starts * (1 if count == 1 else ENTRY_MISSED if count == 2 else OUT_OF_STEP)


def _either(seen: bool | None, chance: float) -> float:
    return 1 if seen is None else chance if seen else 1 - chance
