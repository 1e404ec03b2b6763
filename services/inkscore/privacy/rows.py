"""Takes rows out of every service's tables. The caller holds `locks`, so none of them writes meanwhile."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, or_, select, update

from inkscore.storage import tables as t

# Every table is in one of these three, which a test checks.
FREE_OF_STUDENTS = (t.tokens, t.published, t.audit)
OF_ASSESSMENT = (t.assessments, t.jobs, t.rolls, t.closings, t.learning, t.evaluations)
"""They go with their assessment, and name no student. Scoring drops what they hold of anyone's marks."""
OF_STUDENTS = (
    *(t.scans, t.pages, t.outcomes, t.dead_letters),
    *(t.students, t.gaps, t.blanks, t.waivers, t.decisions, t.placements, t.problems),
    *(t.answers, t.answer_pages, t.scores, t.standings, t.holds, t.deletions),
)
NAMELESS = "(a deleted student's file)"

_CHILDREN_FIRST = [table for table in reversed(t.metadata.sorted_tables) if table is not t.deletions]


def locks(assessment_id: str) -> list[object]:
    return [("assessment", assessment_id), ("assembly", assessment_id), "scores"]


def delete_pages(connection: Connection, page_ids: Collection[str]) -> None:
    """And each scan that is left with none."""
    scan_ids = connection.scalars(
        select(t.pages.c.scan_id).where(t.pages.c.id.in_(page_ids)).distinct()
    ).all()
    _delete_with(connection, t.pages, page_ids, "page_id", "other_page_id")
    has_pages = exists().where(t.pages.c.scan_id == t.scans.c.id)
    connection.execute(delete(t.scans).where(t.scans.c.id.in_(scan_ids), ~has_pages))


def delete_answers(connection: Connection, answer_ids: Collection[str]) -> None:
    _delete_with(connection, t.answers, answer_ids, "answer_id")


def delete_student(connection: Connection, assessment_id: str, student: str, names: Collection[str]) -> None:
    """Once their pages and answers have gone. Files under these names that are left hold others' pages."""
    for table in (
        table for table in _CHILDREN_FIRST if table in OF_STUDENTS and table not in (t.scans, t.pages)
    ):
        if "student" in table.c and "assessment_id" in table.c:
            connection.execute(delete(table).where(_of(table, assessment_id), table.c.student == student))
    nameless = {"student": None, "path": None, "source": NAMELESS, "request_id": ""}
    for table, blanked in ((t.scans, nameless), (t.pages, {"student": None})):
        connection.execute(
            update(table).where(_of(table, assessment_id), table.c.student.in_(names)).values(blanked)
        )
    suspected = update(t.placements).where(
        _of(t.placements, assessment_id), t.placements.c.suspect == student
    )
    connection.execute(suspected.values(suspect=None))
    doubts = select(t.problems).where(_of(t.problems, assessment_id), t.problems.c.student.is_(None))
    for row in connection.execute(doubts).all():
        if student in row.candidates or row.name_read in names:
            values: dict[str, object] = {"candidates": [one for one in row.candidates if one != student]}
            values |= {"name_read": "", "place": ""} if row.name_read in names else {}
            connection.execute(update(t.problems).where(t.problems.c.id == row.id).values(values))
    connection.execute(update(t.rolls).where(_of(t.rolls, assessment_id)).values(roster=secrets.token_hex(8)))


def delete_assessment(connection: Connection, assessment_id: str) -> None:
    """Once its pages and answers have gone."""
    for table in _CHILDREN_FIRST:
        if table not in FREE_OF_STUDENTS and "assessment_id" in table.c:
            connection.execute(delete(table).where(_of(table, assessment_id)))
    connection.execute(delete(t.assessments).where(t.assessments.c.id == assessment_id))


def _delete_with(connection: Connection, parent: Table, ids: Collection[str], *columns: str) -> None:
    """Those rows, and each row of any table that names one in such a column."""
    for table in _CHILDREN_FIRST:
        if naming := [table.c[name].in_(ids) for name in columns if name in table.c]:
            connection.execute(delete(table).where(or_(*naming)))
    connection.execute(delete(parent).where(parent.c.id.in_(ids)))


def _of(table: Table, assessment_id: str) -> ColumnElement[bool]:
    return table.c.assessment_id == assessment_id
