"""What has been deleted and must not come back. A tombstone is a hash, which holds no name or text.

They are blobs, since the programs that open and read pages have no database.
"""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, exists, select

from inkscore.assessment.model import Assessment
from inkscore.ids import derive_id
from inkscore.refusals import NotReadyError
from inkscore.storage.blobs import TOMBSTONES, Blobs
from inkscore.storage.tables import deletions

WORK, STUDENTS, TEXTS = "work", "students", "texts"


def tombstone(kind: str, assessment_id: str, *parts: object) -> str:
    return f"{kind}/{derive_id(assessment_id)}/{derive_id(assessment_id, *parts)}"


def work_tombstone(assessment_id: str, digest: str | None, student: str | None, *, typed: bool) -> str:
    """An image is known by its content under any name; a row or an unopened file, with its student."""
    return tombstone(WORK, assessment_id, digest, student if typed or not digest else None)


def is_deleted(blobs: Blobs, kind: str, assessment_id: str) -> Callable[[str], bool]:
    """For many students or texts, at the cost of one look."""
    buried = blobs.written_under(f"{TOMBSTONES}/{kind}/{derive_id(assessment_id)}")
    return lambda one: bool(buried) and f"{TOMBSTONES}/{tombstone(kind, assessment_id, one)}" in buried


def without_deleted_texts(assessment: Assessment, blobs: Blobs) -> Assessment:
    """Less the scored answers that were a deleted student's."""
    deleted = is_deleted(blobs, TEXTS, assessment.id)
    items = {
        name: replace(item, scored_answers=tuple(one for one in item.scored_answers if not deleted(one.text)))
        for name, item in assessment.items.items()
    }
    return replace(assessment, items=items)


def refuse_while_deleting(connection: Connection, assessment_id: str) -> None:
    being = (deletions.c.assessment_id == assessment_id, deletions.c.whole, ~deletions.c.finished)
    if connection.scalar(select(exists().where(*being))):
        raise NotReadyError(f"the assessment {assessment_id!r} is being deleted")
