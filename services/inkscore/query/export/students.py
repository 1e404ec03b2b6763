"""An assessment's students, each with all their answers. Only a few are in memory at a time."""

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, select

from inkscore.assessment.model import Assessment
from inkscore.query.answers import ANSWERS, answer_results
from inkscore.query.paper import waived_items
from inkscore.query.statuses import current_status
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.students import lacking_status
from inkscore.storage.tables import answers, standings, students
from inkscore.text import natural_order
from inkscore.v1.events_pb2 import STATUS_PENDING
from inkscore.v1.results_pb2 import AnswerResult

KEY = students.c.student
CHUNK = 2_000  # answers read at once
SORTED_HERE = 10_000  # students: more are left in the order of the database, which puts 10 before 2


@dataclass(frozen=True)
class StudentWork:
    student: str
    name: str
    answers: list[AnswerResult]
    """One for each item in order, and then any to items that the assessment no longer has."""
    excused: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()


def students_of(assessment_id: str) -> Select[*tuple[Any, ...]]:
    listed = select(students.c.student, students.c.name, lacking_status.label("lacking"))
    return listed.where(students.c.assessment_id == assessment_id)


def every_student(
    records: Records, assessment: Assessment, only: str = "", *, in_full: bool
) -> Iterator[StudentWork]:
    """Each student's answers are of one moment. No transaction stays open while the caller is slow."""
    at_once = max(1, CHUNK // len(assessment.items))
    for rows in _in_order(records, assessment.id, only):
        for start in range(0, len(rows), at_once):
            with records.read() as connection:
                found = work_of(connection, assessment, rows[start : start + at_once], in_full=in_full)
            gc.collect(0)  # a query leaves its list of ids in a cycle, and the command sweeps seldom
            yield from found


def _in_order(records: Records, assessment_id: str, only: str) -> Iterator[Sequence[AnyRow]]:
    query = students_of(assessment_id)
    query = (query.where(KEY.in_([only])) if only else query).order_by(KEY).limit(SORTED_HERE)
    with records.read() as connection:
        rows = connection.execute(query).all()
    if len(rows) < SORTED_HERE:
        yield sorted(rows, key=lambda row: (natural_order(row.student), row.student))
        return
    while rows:
        yield rows
        with records.read() as connection:
            rows = connection.execute(query.where(rows[-1].student < KEY)).all()


def work_of(
    connection: Connection, assessment: Assessment, rows: Sequence[AnyRow], *, in_full: bool
) -> list[StudentWork]:
    """From rows of `students_of`. Unless in full, an answer has only its id, status and score."""
    ids = [row.student for row in rows]
    theirs = (answers.c.assessment_id == assessment.id, answers.c.student.in_(ids), ~answers.c.withdrawn)
    status = current_status(connection, assessment.id)
    marks = select(*answers.c["id", "student", "item"], status, standings.c.score).outerjoin(standings)
    stored = connection.execute((ANSWERS if in_full else marks).where(*theirs)).all()
    by_student: dict[str, dict[str, AnswerResult]] = defaultdict(dict)
    for answer in answer_results(connection, stored) if in_full else map(_mark, stored):
        by_student[answer.student][answer.item] = answer
    found, waived = [], waived_items(connection, assessment.id, ids)
    for row in rows:
        given = by_student[row.student]
        items = [*assessment.items, *sorted(given.keys() - assessment.items.keys())]
        listed = [
            given.get(item)
            or AnswerResult(student=row.student, student_name=row.name, item=item, status=row.lacking)
            for item in items
        ]
        excused = assessment.items if "" in waived[row.student] else waived[row.student]
        found.append(StudentWork(row.student, row.name, listed, frozenset(excused), frozenset(waived[""])))
    return found


def _mark(row: AnyRow) -> AnswerResult:
    answer_id, student, item, status, score = row
    score = None if status == STATUS_PENDING else score  # it was for the answer as it used to be
    return AnswerResult(answer_id=answer_id, student=student, item=item, status=status, score=score)
