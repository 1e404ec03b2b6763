"""The roster, and what people say of students, items and batches."""

import secrets
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Table, bindparam, delete, insert, select, update

from inkscore.assembly.assembler import Change
from inkscore.assembly.renumbering import follow_new_ids
from inkscore.assembly.roll import Roll
from inkscore.assembly.students import find_gaps
from inkscore.assessment.model import item_named
from inkscore.assessment.roster_files import MAX_STUDENTS, Student
from inkscore.refusals import InvalidError, NotFoundError, check_names
from inkscore.storage.tables import blanks, closings, placements, problems, rolls, scans, students, waivers
from inkscore.storage.tombstones import STUDENTS, is_deleted
from inkscore.text import tidy_name
from inkscore.v1.assembly_service_pb2 import RosterEntry
from inkscore.v1.results_pb2 import IDENTITY_CODE, PROBLEM_KIND_MISSING


def checked_roster(entries: Sequence[RosterEntry]) -> list[Student]:
    if len(entries) > MAX_STUDENTS:
        raise InvalidError(f"the roster has {len(entries):,} students; the most is {MAX_STUDENTS:,}")
    roster = [Student(tidy_name(one.id) or tidy_name(one.name), tidy_name(one.name)) for one in entries]
    for n, student in enumerate(roster):
        check_names(**{f"students[{n}].id": student.id, f"students[{n}].name": student.name or student.id})
    for key, count in Counter(student.id.casefold() for student in roster).most_common(1):
        if count > 1:
            raise InvalidError(f"{count} students have the id {key!r}; give each their own")
    return roster


def put_roster(change: Change, roster: Sequence[Student]) -> None:
    """It leaves pages stale, for `Assembler.catch_up`. Deleted students are left out."""
    connection, before = change.connection, change.roll
    deleted = is_deleted(change.reader.blobs, STUDENTS, before.id)
    roster = [student for student in roster if not deleted(student.id)]
    if not (changed := set(before.students) ^ set(roster)):
        return
    with_blanks = select(blanks.c.student).where(blanks.c.assessment_id == before.id)
    declared = set(connection.scalars(with_blanks))
    follow_new_ids(change, roster)
    change.roll = roll = Roll(before.assessment, roster)
    ours = students.c.assessment_id == roll.id
    known = set(connection.scalars(select(students.c.student).where(ours)))
    one = update(students).where(ours, students.c.student == bindparam("key"))
    if gone := [{"key": student.id} for student in before.students if student in changed]:
        connection.execute(one.values(on_roster=False, name=""), gone)
    came = [student for student in roster if student in changed]
    if back := [{"key": student.id, "named": student.name} for student in came if student.id in known]:
        connection.execute(one.values(on_roster=True, name=bindparam("named")), back)
    fields = {"assessment_id": roll.id, "on_roster": True, "has_work": False}
    if new := [fields | {"student": s.id, "name": s.name} for s in came if s.id not in known]:
        connection.execute(insert(students), new)
    connection.execute(delete(students).where(ours, ~students.c.on_roster, ~students.c.has_work))
    connection.execute(
        update(rolls).where(rolls.c.assessment_id == roll.id).values(roster=secrets.token_hex(8))
    )
    find_gaps(connection, roll)

    # A code names the same student for as long as their own entry stands.
    stale = update(placements).where(placements.c.assessment_id == roll.id).values(stale=True)
    connection.execute(stale.where(placements.c.identity != IDENTITY_CODE))
    if gone:
        connection.execute(stale.where(placements.c.student == bindparam("key")), gone)
    declared.update(connection.scalars(with_blanks))
    placed = select(placements.c.student).where(placements.c.assessment_id == roll.id)
    change.students |= declared - set(connection.scalars(placed.where(placements.c.student.in_(declared))))


def close_batch(change: Change, batch: str, *, reopen: bool) -> list[str]:
    """An empty name is every batch. Returns those that are open."""
    connection, ours = change.connection, closings.c.assessment_id == change.roll.id
    batches = set(
        connection.scalars(select(scans.c.batch).where(scans.c.assessment_id == change.roll.id).distinct())
    )
    if batch and batch not in batches:
        raise NotFoundError(f"the assessment has no batch {batch!r}")
    closed, named = (
        set(connection.scalars(select(closings.c.batch).where(ours))),
        {batch} if batch else batches,
    )
    closed = closed - named - {""} if reopen else closed | named
    if not reopen and batches <= closed:
        closed.add("")
    connection.execute(delete(closings).where(ours))
    if closed:
        connection.execute(
            insert(closings), [{"assessment_id": change.roll.id, "batch": one} for one in closed]
        )
    return sorted(batches - closed)


def waive(change: Change, student: str, item: str, *, undo: bool) -> None:
    """An empty student is everyone, and an empty item is all. It leaves pages stale, as a roster does."""
    _set(change, waivers, student, item, present=not undo)
    lacking = select(problems.c.student).where(
        problems.c.assessment_id == change.roll.id, problems.c.kind == PROBLEM_KIND_MISSING
    )
    theirs = (
        placements.c.assessment_id == change.roll.id,
        placements.c.student.in_(lacking.where(problems.c.student == student) if student else lacking),
    )
    change.connection.execute(update(placements).where(*theirs).values(stale=True))


def declare_blank(change: Change, student: str, item: str, *, undo: bool) -> None:
    _set(change, blanks, student, item, present=not undo)
    change.students.add(student)


def student_named(change: Change, label: str, *, may_be_new: bool = False) -> str:
    check_names(student=label)
    if (student := change.roll.named(tidy_name(label))) is None:
        raise NotFoundError(f"{label!r} is not one student on the roster; give their id, or add them to it")
    known = select(students).where(students.c.assessment_id == change.roll.id, students.c.student == student)
    if not may_be_new and change.connection.execute(known).first() is None:
        raise NotFoundError(f"no work has come in for {label!r}, and there is no roster")
    return student


def item_of(change: Change, name: str) -> str:
    if (item := item_named(change.roll.assessment.items, tidy_name(name))) is None:
        raise InvalidError(f"item should be one of {', '.join(change.roll.assessment.items)}")
    return item


def _set(change: Change, table: Table, student: str, item: str, *, present: bool) -> None:
    row = {"assessment_id": change.roll.id, "student": student, "item": item}
    change.connection.execute(delete(table).filter_by(**row))
    if present:
        change.connection.execute(insert(table).values(row))
