"""An assessment's items and roster, as assembly works with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from inkscore.assembly.identity import Matcher
from inkscore.assessment.model import Assessment
from inkscore.assessment.roster import Roster
from inkscore.assessment.roster_files import Student
from inkscore.sheets.booklets import Addressee, Booklets


@dataclass(frozen=True)
class Roll:
    assessment: Assessment
    students: Sequence[Student]
    """Empty with no roster."""

    @property
    def id(self) -> str:
        return self.assessment.id

    @property
    def only_item(self) -> str | None:
        return next(iter(self.assessment.items)) if len(self.assessment.items) == 1 else None

    def named(self, label: str | None) -> str | None:
        """The id of the student whom a person has named. With no roster, any name is somebody."""
        if not (label and self.students):
            return label
        return student.id if (student := self._roster.named(label)) else None

    def owner(self, booklet: str) -> str | None:
        place = self._booklets.owner(booklet)
        return None if place is None else self.students[place].id

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.students)

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.students)

    @cached_property
    def _booklets(self) -> Booklets:
        return Booklets(self.assessment.sheet_keys, [Addressee(one.id, one.name) for one in self.students])
