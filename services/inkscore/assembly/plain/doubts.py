"""Where a split needs a person."""

import re
from collections.abc import Iterator

from inkscore.assembly.plain.clues import Clues
from inkscore.assembly.plain.habits import Habits
from inkscore.assembly.plain.lattice import Weighed
from inkscore.assembly.plain.layout import Indent
from inkscore.assembly.plain.moves import NOWHERE, Role
from inkscore.assembly.plain.numbers import numbers_opening

SURE = 0.97  # that a line is in the right answer; a script has about ten starts to get right
RIVAL = 0.005  # an item with this chance of a doubtful line waits with it
USUAL = 0.15  # a form of number with less than this chance is not the student's own
REASONS = {
    Role.UNNUMBERED: "an answer seems to start here, but no question number was read",
    Role.MISNUMBERED: "the question number read here does not fit what is written",
    Role.REPEATED: "a question number comes a second time",
    Role.WITHOUT_START: "this continues an answer whose start was not found",
    Role.STRAY: "this writing belongs to no item",
}
UNSURE = "it is not clear which item this writing answers"
FIGURE = "the figure here may be a question number or part of the answer"
AFTER_ROOM = "this page starts with no number, though the page before it was not full"
IN_LINE = "another answer may start in the middle of this line"


def doubts_at(
    clues: Clues, line: Weighed, habits: Habits, unanswered: dict[int, tuple[int, str]], *, has_more: bool
) -> Iterator[tuple[str, set[int]]]:
    """Each reason, and the items besides the line's own that it touches.

    `has_more` says that the next line goes on with the same answer.
    """
    move = line.move
    rivals = {item for item, chance in line.items.items() if chance >= RIVAL}
    if move.role in REASONS:
        yield REASONS[move.role], rivals
    elif clues.line is None:
        return  # it has no text to misplace, and the lines after it answer for themselves
    elif line.items[move.state.item] + (move.role == Role.HEADING) * line.items.get(NOWHERE, 0) < SURE:
        yield UNSURE, rivals
    elif opening := move.opening:
        is_usual = habits.form_chance(opening.number.form) >= USUAL
        is_bare = clues.as_figure > 0.5 or opening.number.text == "i"
        is_bare &= not (move.state.is_empty and has_more)
        if opening.loses_figure or (is_bare and not is_usual and clues.position.indent is not Indent.OUT):
            yield FIGURE, rivals
    elif move.role == Role.TEXT and clues.position.opens_page and clues.position.after_gap:
        yield AFTER_ROOM, rivals | set(unanswered)
    elif move.role == Role.HEADING and clues.heading_odds < 1 and unanswered:
        yield REASONS[Role.UNNUMBERED], set(unanswered)
    if move.role != Role.HEADING and (others := _started_within(clues, line, habits, unanswered)):
        yield IN_LINE, others


def _started_within(
    clues: Clues, line: Weighed, habits: Habits, unanswered: dict[int, tuple[int, str]]
) -> set[int]:
    """As where short answers stand side by side, or in two columns."""
    text = clues.text[line.move.opening.length if line.move.opening else 0 :].strip()
    found = set()
    for start in (word.start() for word in re.finditer(r"(?<= )\S", text)):
        is_apart = clues.has_columns or text[start - 2] in ".!?"
        for number in numbers_opening(text[start : start + 16].lower()):
            is_mention = text[start].islower() if number.form.word else not text[start + len(number.text) :]
            is_own = number.value is None or habits.form_chance(number.form) >= (
                USUAL if is_apart else 2 * USUAL
            )
            if number.likeness == 1 and is_own and not is_mention and (number.form.close or number.form.word):
                found |= _meant(number.value, number.part, unanswered)
    return found


def _meant(value: int | None, part: str, items: dict[int, tuple[int, str]]) -> set[int]:
    return {item for item, own in items.items() if value in (None, own[0]) and part in ("", own[1])}
