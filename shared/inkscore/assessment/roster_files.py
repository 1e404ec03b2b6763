"""The table of a class's students."""

from dataclasses import dataclass
from pathlib import Path

from inkscore.assessment.tables import Row, naming, read_table
from inkscore.errors import UnreadableError
from inkscore.refusals import name_problem
from inkscore.text import words_of

MAX_STUDENTS = 100_000
OTHER_NAMES = {
    "id": ("student_id", "studentid", "pupil_id", "id_number", "student_number", "candidate_number"),
    "name": ("student_name", "pupil_name", "full_name", "pupil"),
    "first_name": ("first", "firstname", "forename", "given_name"),
    "last_name": ("last", "lastname", "surname", "family_name"),
}


@dataclass(frozen=True)
class Student:
    id: str
    """As it was typed, with any leading zeros. The name, in a roster with no ids."""
    name: str
    """Empty in a roster of ids alone."""


def read_roster(source: Path | bytes) -> tuple[Student, ...]:
    """In the order of the file. No two ids are the same, ignoring case. Raises UnreadableError."""
    columns = ["student", *OTHER_NAMES]
    aliases = {other: name for name, others in OTHER_NAMES.items() for other in others}
    rows = read_table(source, columns, [columns], aliases=aliases, most=MAX_STUDENTS)
    if not rows:
        raise UnreadableError("it has no students under its header")
    filled = {name for row in rows for name, cell in row.cells.items() if cell}
    # `student` holds whichever of the two has no column of its own.
    id_column = "id" if "id" in filled else "student" if "student" in filled and len(filled) > 1 else None
    first_rows: dict[str, int] = {}
    students = []
    for row in rows:
        with naming(row):
            students.append(student := _student(row, id_column))
            if (first := first_rows.setdefault(student.id.casefold(), row.number)) != row.number:
                cure = "give each student their own id" if id_column else "add an id column"
                raise UnreadableError(f"{student.id!r} is also in row {first}; delete one row, or {cure}")
    return tuple(students)


def _student(row: Row, id_column: str | None) -> Student:
    cells = {name: " ".join(cell.split()) for name, cell in row.cells.items()}
    name, first, last = cells["name"], cells["first_name"], cells["last_name"]
    # Beside only one of the two, "name" is the other, unless it holds both.
    if name and not (first and last) and not set(words_of(first + last)) <= set(words_of(name)):
        name = f"{first} {name} {last}".strip()
    name = name or f"{first} {last}".strip() or ("" if id_column == "student" else cells["student"])
    student = Student(cells[id_column] if id_column else name, name)
    if not student.id:
        raise UnreadableError(f"it has no {'id' if id_column else 'name'}; fill it in, or delete the row")
    for field, value in (("id", student.id), ("name", student.name or student.id)):
        if problem := name_problem(value):
            raise UnreadableError(f"its {field} {problem}")
    return student
