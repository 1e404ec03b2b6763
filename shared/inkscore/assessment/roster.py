"""Finds a student on the roster by what a person typed: in a file's name, a table or a command."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from inkscore.assessment.roster_files import Student
from inkscore.text import words_of


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = tuple(students)
        self._by_id = {student.id.casefold(): student for student in self.students}
        self._as_written = {student.id: student for student in self.students}
        self._by_words: defaultdict[str, set[Student]] = defaultdict(set)
        for student in self.students:
            for label in (student.name, f"{student.id} {student.name}"):
                self._by_words[_words(label)].add(student)

    def __len__(self) -> int:
        return len(self.students)

    def named(self, label: str) -> Student | None:
        """By their id, their whole name or both, if that is one student. Folders may come before it."""
        if found := self.exactly(label):
            return found
        *folders, last = map(self.exactly, label.split("/"))
        # In `Ann Lee/2`, the 2 is a page of Ann's, and not the student with that id.
        return last if all(other in (None, last) for other in folders) else None

    def exactly(self, label: str) -> Student | None:
        if found := self._as_written.get(label) or self._by_id.get(label.strip().casefold()):
            return found
        named = self._by_words.get(words, set()) if (words := _words(label)) else set()
        return next(iter(named)) if len(named) == 1 else None


def _words(label: str) -> str:
    """Without case, accents, punctuation or order: `Lee, Zoë` is `zoe_lee`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", label) if not "\u0300" <= c <= "\u036f")
    return " ".join(sorted(words_of(unicodedata.normalize("NFC", plain))))
