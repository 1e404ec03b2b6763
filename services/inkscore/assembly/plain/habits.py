"""How one student writes and places their question numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from inkscore.assembly.plain.layout import Position
from inkscore.assembly.plain.numbers import BARE, Form

# What is expected of any student, and how many of this one's own numbers that is worth.
INDENTS, GAP = (0.45, 0.5, 0.05), 0.6
FORMS = {Form("", "."): 0.25, Form("", ")"): 0.2, BARE: 0.05}
OTHER_FORM = 0.05
FORM_WORTH, PLACE_WORTH = 0.7, 1.0
STOP_LOST = 0.15  # how often a full stop is left out, lost in the scan or seen where there is none


@dataclass(frozen=True)
class Habits:
    seen: Sequence[tuple[Form | None, Position]] = ()
    """Of the student's other question numbers. A part by itself, as in "b)", shows no form."""

    def form_chance(self, form: Form) -> float:
        forms = [own for own, _ in self.seen if own]
        near = [own for own in forms if own.word == form.word and {own.close, form.close} == {"", "."}]
        votes = (1 - STOP_LOST) * forms.count(form) + STOP_LOST * len(near)
        return (votes + FORM_WORTH * FORMS.get(form, OTHER_FORM)) / (len(forms) + FORM_WORTH)

    def indent_chance(self, position: Position) -> float:
        if position.indent is None:
            return 1
        indents = [own.indent for _, own in self.seen if own.indent is not None]
        return _blend(indents.count(position.indent), len(indents), INDENTS[position.indent.value])

    def gap_chance(self, position: Position) -> float:
        if position.after_gap is None:
            return 1
        gaps = [own.after_gap for _, own in self.seen if own.after_gap is not None]
        return _blend(gaps.count(position.after_gap), len(gaps), GAP if position.after_gap else 1 - GAP)


def _blend(alike: int, seen: int, expected: float) -> float:
    return (alike + PLACE_WORTH * expected) / (seen + PLACE_WORTH)
