"""Splits a script: gathers each line's clues, weighs the ways to read them, and names its doubts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from inkscore.assembly.plain.clues import Clues, gather
from inkscore.assembly.plain.doubts import UNSURE, doubts_at
from inkscore.assembly.plain.habits import Habits
from inkscore.assembly.plain.lattice import Weighed, weigh
from inkscore.assembly.plain.moves import BEFORE, NOWHERE, Moves, Role
from inkscore.assembly.plain.numbers import item_numbers
from inkscore.assembly.plain.spans import Doubt, Span, Split
from inkscore.assembly.plain.topics import Topics
from inkscore.assessment.model import Item
from inkscore.ink.page import PageInk
from inkscore.v1.page_pb2 import Transcript

MAX_PAGES, MAX_LINES = 48, 1_500  # two full examination booklets
LOOK_AHEAD = 4  # lines, to guess the item of an answer with no number
HABIT = 0.8  # a number that is this sure shows how the student writes the others


def split_script(pages: Sequence[Transcript], items: Sequence[Item], inks: Iterable[PageInk | None]) -> Split:
    """The pages are one student's, in order, each with its ink if there is any. The items are all of them."""
    ids = [item.id for item in items]
    if problem := _size_problem(pages):
        return _unsplit(pages, ids, problem)
    clues, numbers = gather(pages, inks, Topics(items)), item_numbers(ids)
    first = _weighed(clues, numbers, [Habits()] * len(clues), set())
    habits, numbered = (
        _habits(clues, first),
        {n.move.state.item for n in first if n.move.role == Role.NUMBERED},
    )
    lines = _weighed(clues, numbers, habits, numbered)
    spans = _spans(pages, clues, lines)
    if spans.keys() == {BEFORE} and any(one.heading_odds <= 1 for one in clues):
        return _unsplit(pages, ids, "no question number was read")
    return Split(
        {ids[item]: tuple(own) for item, own in spans.items() if item >= 0},
        tuple(spans.get(BEFORE, ())),
        tuple(spans.get(NOWHERE, ())),
        tuple(_doubts(clues, lines, habits, ids)),
    )


def _size_problem(pages: Sequence[Transcript]) -> str:
    if len(pages) > MAX_PAGES or sum(len(page.lines) for page in pages) > MAX_LINES:
        return (
            f"one student's script has at most {MAX_PAGES} pages and {MAX_LINES:,} lines; "
            "give each student their own file or folder"
        )
    return ""


def _unsplit(pages: Sequence[Transcript], ids: Sequence[str], reason: str) -> Split:
    strays = tuple(Span(n, 0, len(page.lines)) for n, page in enumerate(pages) if page.lines)
    return Split({}, (), strays, (Doubt(reason, strays[0].page if strays else 0, 0, tuple(ids)),))


def _weighed(
    clues: Sequence[Clues], numbers: Sequence[tuple[int, str]], habits: Sequence[Habits], numbered: set[int]
) -> list[Weighed]:
    """`numbered` are the items whose own numbers seem to be there."""

    def guesses(line: int) -> list[int]:
        ahead = list(map(sum, zip(*(one.topics for one in clues[line : line + LOOK_AHEAD]), strict=True)))
        return sorted(range(len(numbers)), key=lambda item: (item in numbered, -ahead[item]))

    return weigh([Moves(one, numbers, habits[n], guesses(n)) for n, one in enumerate(clues)])


def _habits(clues: Sequence[Clues], lines: Sequence[Weighed]) -> list[Habits]:
    """For each line, from the other lines: a number is no evidence for itself."""
    seen = {
        n: (move.opening.number.form if move.opening.number.value else None, clues[n].position)
        for n, line in enumerate(lines)
        if (move := line.move).opening and move.role == Role.NUMBERED and line.items[move.state.item] >= HABIT
    }
    return [Habits([one for m, one in seen.items() if m != n]) for n in range(len(clues))]


def _spans(
    pages: Sequence[Transcript], clues: Sequence[Clues], lines: Sequence[Weighed]
) -> dict[int, list[Span]]:
    moves = {(one.page, one.line): line.move for one, line in zip(clues, lines, strict=True)}
    spans: dict[int, list[Span]] = defaultdict(list)
    for page, transcript in enumerate(pages):
        for n in range(len(transcript.lines)):
            move = moves.get((page, n))
            own, opening = spans[move.state.item if move else BEFORE], move.opening if move else None
            if own and not opening and (own[-1].page, own[-1].end_line) == (page, n):
                own[-1] = replace(own[-1], end_line=n + 1)
            else:
                own.append(Span(page, n, n + 1, opening.length if opening else 0))
    return spans


def _doubts(
    clues: Sequence[Clues], lines: Sequence[Weighed], habits: Sequence[Habits], ids: Sequence[str]
) -> Iterator[Doubt]:
    """One for each run of doubtful lines on a page, at its first: a person settles a page at a time."""
    answered = {line.move.state.item for one, line in zip(clues, lines, strict=True) if one.line is not None}
    unanswered = {item: number for item, number in enumerate(item_numbers(ids)) if item not in answered}
    runs: list[tuple[str, int, int, set[int]]] = []
    last, place, before = -2, (0, 0), BEFORE
    for n, (one, line) in enumerate(zip(clues, lines, strict=True)):
        place = place if one.line is None else (one.page, one.line)
        has_more = any(after.move.role == Role.TEXT for after in lines[n + 1 : n + 2])
        for reason, items in doubts_at(one, line, habits[n], unanswered, has_more=has_more):
            if reason != UNSURE or last < n - 1 or runs[-1][1] != place[0]:
                runs.append((reason, *place, set()))
            runs[-1][3].update(items, [line.move.state.item])
            if line.move.role in (
                Role.UNNUMBERED,
                Role.STRAY,
            ):  # it may be more of the last, or any skipped one
                runs[-1][3].update([before], unanswered)
            if line.move.role == Role.WITHOUT_START:  # its start may be in any answer above
                runs[-1][3].update(earlier.move.state.item for earlier in lines[:n])
            last = n
        before = line.move.state.item
    for reason, page, first, items in runs:
        yield Doubt(reason, page, first, tuple(ids[item] for item in sorted(items) if item >= 0))
