"""Asking for a deletion. Once the request has committed, nothing can call it off."""

from sqlalchemy import Connection, exists, func, insert, select

from inkscore.assessment.roster import Roster
from inkscore.assessment.roster_files import Student
from inkscore.refusals import NotFoundError, NotReadyError
from inkscore.storage.audit import log_action
from inkscore.storage.tables import answers, assessments, deletions, pages, placements, scans, students
from inkscore.storage.tombstones import STUDENTS, refuse_while_deleting, tombstone
from inkscore.storage.workspace import Workspace
from inkscore.text import tidy_name
from inkscore.v1 import privacy_service_pb2 as pb
from inkscore.wording import count_of


def ask_deletion(workspace: Workspace, actor: str, assessment_id: str, student: str | None) -> int:
    """Of a student or, with none, of the assessment. Returns its entry in the audit log."""
    whole, ours = student is None, deletions.c.assessment_id == assessment_id
    student = student and tidy_name(student)
    with workspace.records.write(("assessment", assessment_id)) as connection:
        known = connection.scalar(select(exists().where(assessments.c.id == assessment_id)))
        same = select(deletions.c.id).where(
            ours, deletions.c.whole if whole else deletions.c.student == student
        )
        earlier: int | None = connection.scalar(
            same.where(~deletions.c.finished if known else deletions.c.whole).order_by(deletions.c.id.desc())
        )
        if earlier:
            return earlier
        if not known:
            raise NotFoundError(f"there is no assessment {assessment_id!r}")
        if student is not None:
            refuse_while_deleting(connection, assessment_id)
            if not workspace.blobs.is_buried(tombstone(STUDENTS, assessment_id, student)):
                _check_student(connection, assessment_id, student)
        action = pb.AUDIT_ACTION_DELETE_ASSESSMENT if whole else pb.AUDIT_ACTION_DELETE_STUDENT
        entry_id = log_action(connection, actor, action, assessment_id, "")
        request = {"assessment_id": assessment_id, "whole": whole, "student": student}
        connection.execute(insert(deletions).values(id=entry_id, last_scan=last_scan(connection), **request))
    return entry_id


def readmit(workspace: Workspace, actor: str, assessment_id: str, student: str) -> None:
    key = tombstone(STUDENTS, assessment_id, tidy_name(student))
    if not workspace.blobs.is_buried(key):
        raise NotFoundError(f"no student with the id {student!r} has been deleted from the assessment")
    with workspace.records.write() as connection:
        log_action(connection, actor, pb.AUDIT_ACTION_READMIT_STUDENT, assessment_id, "")
    workspace.blobs.unbury(key)


def last_scan(connection: Connection) -> int:
    return connection.scalar(select(func.max(scans.c.id))) or 0


def suspected_pages(connection: Connection, assessment_id: str, student: str) -> int:
    """Those that seem to be theirs, while a person must say."""
    theirs = (placements.c.assessment_id == assessment_id, placements.c.suspect == student)
    return connection.scalar(select(func.count()).where(*theirs)) or 0


def _check_student(connection: Connection, assessment_id: str, student: str) -> None:
    listed = select(students.c.student, students.c.name).where(students.c.assessment_id == assessment_id)
    if not connection.execute(listed.where(students.c.student == student)).first():
        # A name that stands for someone on the roster would delete their files' names and leave the rest.
        if meant := Roster(
            Student(*row) for row in connection.execute(listed.where(students.c.on_roster))
        ).named(student):
            raise NotFoundError(f"a deletion takes the student's exact id; is it {meant.id!r}?")
        named = (
            exists().where(one.c.assessment_id == assessment_id, one.c.student == student)
            for one in (answers, pages)
        )
        if not any(connection.scalar(select(one)) for one in named):
            raise NotFoundError(f"the assessment has no student {student!r}")
    if suspected := suspected_pages(connection, assessment_id, student):
        raise NotReadyError(
            f"{count_of(suspected, 'page')} that nobody has identified may be theirs; "
            "assign or discard each first, so that neither theirs is left nor another's deleted"
        )
