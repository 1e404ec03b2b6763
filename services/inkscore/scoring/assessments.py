"""Stores an assessment's versions, and says which of them scores."""

from dataclasses import replace
from pathlib import PurePosixPath
from uuid import uuid4

from sqlalchemy import Connection, insert, select, update

from inkscore.assessment.model import Assessment
from inkscore.assessment.record import to_record
from inkscore.refusals import InvalidError, OvertakenError
from inkscore.sheets.booklets import keys_problem, new_key
from inkscore.storage.records import Records, now
from inkscore.storage.tables import assessments, jobs
from inkscore.storage.tombstones import refuse_while_deleting, without_deleted_texts
from inkscore.storage.versions import KIND
from inkscore.storage.workspace import Workspace
from inkscore.v1 import assessment_pb2
from inkscore.v1.events_pb2 import PROFILE_BALANCED, Profile


def put_version(
    workspace: Workspace,
    assessment: Assessment,
    profile: Profile,
    *,
    with_job: bool = False,
    base: str | None = None,
) -> str:
    """Make it the latest, and return its version. An unspecified profile leaves the one before.

    `base`, if given, is the version that it was made from: empty for none.
    """
    assessment = without_deleted_texts(assessment, workspace.blobs)
    this = assessments.c.id == assessment.id
    with workspace.records.write(("assessment", assessment.id)) as connection:
        refuse_while_deleting(connection, assessment.id)
        latest = connection.scalar(select(assessments.c.version).where(this)) or ""
        record = to_record(replace(assessment, sheet_keys=_sheet_keys(workspace, assessment, latest)))
        version = PurePosixPath(workspace.blobs.save_version(KIND, record)).stem
        if base is not None and latest not in (base, version):
            raise OvertakenError(
                "someone has changed the assessment since; look at it again" if base else "that id is taken"
            )
        before = connection.scalar(select(assessments.c.profile).where(this))
        values = {"version": version, "failure": None, "profile": profile or before or PROFILE_BALANCED}
        change = (
            insert(assessments).values(id=assessment.id)
            if before is None
            else update(assessments).where(this)
        )
        connection.execute(change.values(values))
        if with_job:
            add_job(connection, assessment.id)
    return version


def _sheet_keys(workspace: Workspace, assessment: Assessment, before: str) -> tuple[str, ...]:
    """Booklets that were printed under an earlier version must still find their students."""
    earlier = (
        workspace.blobs.load(f"{KIND}/{before}.pb", assessment_pb2.Assessment).sheet_keys if before else ()
    )
    keys = tuple(dict.fromkeys([*assessment.sheet_keys, *earlier])) or (new_key(),)
    if problem := keys_problem(keys):
        raise InvalidError(problem)
    return keys


def add_job(
    connection: Connection, assessment_id: str, item: str = "", *, replace_final: bool = False
) -> None:
    job = {"assessment_id": assessment_id, "item": item, "replace_final": replace_final}
    connection.execute(insert(jobs).values(id=uuid4().hex, created=now(), **job))


def add_job_for_each(records: Records) -> None:
    with records.write() as connection:
        for assessment_id in connection.scalars(select(assessments.c.id)).all():
            add_job(connection, assessment_id)


def start_scoring_with(records: Records, assessment_id: str, version: str) -> None:
    with records.write() as connection:
        this = update(assessments).where(assessments.c.id == assessment_id)
        connection.execute(this.values(scoring_version=version))
        connection.execute(this.where(assessments.c.version == version).values(failure=None))


def record_failure(records: Records, assessment_id: str, version: str, failure: str) -> None:
    with records.write() as connection:
        this = (assessments.c.id == assessment_id, assessments.c.version == version)
        connection.execute(update(assessments).where(*this).values(failure=failure))
