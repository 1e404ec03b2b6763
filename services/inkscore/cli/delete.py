"""`inkscore delete` and `inkscore readmit`."""

import sys
from pathlib import Path

import typer

from inkscore.cli.calls import connected
from inkscore.cli.clutter import is_graded
from inkscore.cli.erasing import finish_deletions
from inkscore.cli.grade import finish
from inkscore.cli.stored import NO_TARGET, local_user, looked_into, only_assessment, workspace_in
from inkscore.cli.terminal import say, warn
from inkscore.errors import InkscoreError
from inkscore.privacy.audit import audit_entry
from inkscore.privacy.requests import ask_deletion, readmit
from inkscore.storage.workspace import open_workspace
from inkscore.v1 import privacy_service_pb2 as pb


def delete_data(assessment_id: str, student: str | None, folder: Path | None, *, asking: bool) -> bool:
    """Returns whether it is finished."""
    if student is not None and not student.strip():
        raise InkscoreError("--student should not be empty")
    if folder:
        entry = _in_folder(folder, assessment_id, student, asking)
    elif assessment_id:
        entry = _on_server(assessment_id, student, asking)
    else:
        raise InkscoreError(NO_TARGET)
    if not entry.unfinished:
        say(f"Deleted: {entry.detail}.")
    elif folder:
        warn(
            "Pages are still to be read, or the records are in use. The next `grade` or `serve` finishes it."
        )
    else:
        warn("The server goes on with it; `inkscore audit` shows when it is finished.")
    return not entry.unfinished


def readmit_student(assessment_id: str, student: str, folder: Path | None) -> None:
    if folder:
        with looked_into(folder) as workspace:
            readmit(workspace, local_user(), assessment_id or only_assessment(workspace), student)
    elif assessment_id:
        with connected() as client:
            client.privacy.ReadmitStudent(
                pb.ReadmitStudentRequest(assessment_id=assessment_id, student=student)
            )
    else:
        raise InkscoreError(NO_TARGET)
    say("Give the roster again, and scan their paper anew: the scans that were deleted are still left out.")


def _in_folder(folder: Path, assessment_id: str, student: str | None, asking: bool) -> pb.AuditEntry:
    place = workspace_in(folder)
    with open_workspace(place), looked_into(folder) as workspace:
        assessment_id = assessment_id or only_assessment(workspace, or_deleted=student is None)
        _confirm(assessment_id, student, asking)
        was_graded = is_graded(place)
        entry_id = ask_deletion(workspace, local_user(), assessment_id, student)
        finish_deletions(workspace, place)
        if was_graded and student is not None:
            finish(workspace, assessment_id, place.parent)
        with workspace.records.read() as connection:
            return audit_entry(connection, entry_id)


def _on_server(assessment_id: str, student: str | None, asking: bool) -> pb.AuditEntry:
    with connected() as client:
        _confirm(assessment_id, student, asking)
        if student is None:
            return client.privacy.DeleteAssessment(
                pb.DeleteAssessmentRequest(assessment_id=assessment_id)
            ).entry
        return client.privacy.DeleteStudent(
            pb.DeleteStudentRequest(assessment_id=assessment_id, student=student)
        ).entry


def _confirm(assessment_id: str, student: str | None, asking: bool) -> None:
    if not asking:
        return
    what = f"the assessment {assessment_id!r}" if student is None else f"{student!r} from {assessment_id!r}"
    if not sys.stdin.isatty():
        raise InkscoreError(f"add --yes to delete {what}, which cannot be undone")
    if not typer.confirm(f"Delete {what}? It cannot be undone.", err=True):
        raise InkscoreError("nothing was deleted")
