"""What people said of a student stays with that student when a roster gives them another id."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from inkscore.assembly.assembler import Change
from inkscore.assessment.roster_files import Student
from inkscore.refusals import InvalidError
from inkscore.storage.tables import blanks, decisions, placements, students, waivers


def follow_new_ids(change: Change, roster: Sequence[Student]) -> None:
    """A student is known again by their name, if nobody else has it on either roster."""
    connection, assessment_id = change.connection, change.roll.id
    before, after = _ids_by_name(change.roll.students), _ids_by_name(roster)
    moves = {
        before[name]: after[name] for name in before.keys() & after.keys() if before[name] != after[name]
    }
    if not moves:
        return
    reused = set(moves.values()) - moves.keys()
    theirs = (students.c.assessment_id == assessment_id, students.c.on_roster, students.c.has_work)
    if taken := reused.intersection(connection.scalars(select(students.c.student).where(*theirs))):
        raise InvalidError(
            f"the roster passes the id {min(taken)!r} on to another student, who would get the work that "
            "came in under it; leave their ids as they were, or discard those pages first"
        )
    said = select(decisions.c.page_id, decisions.c.student).join_from(
        decisions, placements, decisions.c.page_id == placements.c.page_id
    )
    rows = connection.execute(said.where(placements.c.assessment_id == assessment_id))
    if moved := [{"page": row.page_id, "to": moves[row.student]} for row in rows if row.student in moves]:
        one = update(decisions).where(decisions.c.page_id == bindparam("page"))
        connection.execute(one.values(student=bindparam("to")), moved)
    for table in (blanks, waivers):
        ours = table.c.assessment_id == assessment_id
        old = connection.execute(select(table).where(ours)).all()
        connection.execute(delete(table).where(ours))
        kept = (row for row in old if row.student not in reused)
        if new := [row._asdict() | {"student": moves.get(row.student, row.student)} for row in kept]:
            connection.execute(insert(table), new)


def _ids_by_name(roster: Sequence[Student]) -> dict[str, str]:
    counts = Counter(student.name for student in roster)
    return {student.name: student.id for student in roster if student.name and counts[student.name] == 1}
