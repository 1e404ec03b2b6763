"""Records each page's outcome, and announces an answer once all its pages have one."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from inkscore.assembly.answers import FinishedPage, assemble
from inkscore.ids import derive_id
from inkscore.storage.tables import answers, ledger, outcomes, pages, scans
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import AnswerAssembled, PageDecoded, PageFailed, PageWithdrawn
from inkscore.v1.page_pb2 import Transcript

PageEnded: TypeAlias = PageDecoded | PageFailed | PageWithdrawn

_PAGES_OF_ANSWER = (
    select(pages.c.scan_id, pages.c.position, pages.c.content_ref, scans.c.typed, outcomes)
    .select_from(ledger)
    .where(pages.c.student == bindparam("student"), pages.c.item == bindparam("item"), ~scans.c.withdrawn)
    .order_by(pages.c.scan_id, pages.c.position)
)
_ANSWER = select(answers).where(
    answers.c.student == bindparam("student"), answers.c.item == bindparam("item")
)


class AssemblyStage:
    name = "assembly"
    consumes = (PageDecoded, PageFailed, PageWithdrawn)
    batch_size = 256

    def __init__(self, workspace: Workspace) -> None:
        self._records, self._blobs = workspace.records, workspace.blobs

    def handle(self, batch: Sequence[PageEnded]) -> list[AnswerAssembled]:
        # Outcomes and the answers that they complete commit together, so neither is ever without the other.
        with self._records.begin() as connection:
            ended = _record_outcomes(connection, batch)
            touched = {(page.student, page.item): page.id for page in ended if page.student and page.item}
            changed = [self._reassemble(connection, *key, page_id) for key, page_id in touched.items()]
        return [event for event in changed if event is not None]

    def _reassemble(
        self, connection: Connection, student: str, item: str, page_id: str
    ) -> AnswerAssembled | None:
        key = {"student": student, "item": item}
        rows = connection.execute(_PAGES_OF_ANSWER, key).all()
        if any(row.page_id is None for row in rows):
            return None
        content = asdict(assemble([self._finished(row) for row in rows]))
        stored = connection.execute(_ANSWER, key).one_or_none()
        if stored is None:
            event = AnswerAssembled(answer_id=derive_id("answer", page_id), revision=1)
            connection.execute(insert(answers), {"id": event.answer_id, "revision": 1, **key, **content})
            return event
        if content.items() <= stored._asdict().items():
            return None
        revision = stored.revision + 1
        connection.execute(
            update(answers).where(answers.c.id == stored.id).values(revision=revision, **content)
        )
        return AnswerAssembled(answer_id=stored.id, revision=revision)

    def _finished(self, row: Row[*tuple[Any, ...]]) -> FinishedPage:
        transcript = self._blobs.load(row.transcript_ref, Transcript) if row.transcript_ref else None
        image_ref = None if row.typed else row.content_ref
        return FinishedPage(row.scan_id, row.position, image_ref, row.typed, transcript, row.failure)


def _record_outcomes(connection: Connection, batch: Sequence[PageEnded]) -> list[Row[*tuple[Any, ...]]]:
    """Returns the pages that were waiting for these events. Old and repeated events change nothing."""
    events = {(event.ticket.page_id, event.ticket.attempt): event for event in batch}
    query = select(pages.c.id, pages.c.attempt, pages.c.student, pages.c.item).select_from(ledger)
    query = query.where(pages.c.id.in_([page_id for page_id, _ in events]), outcomes.c.page_id.is_(None))
    ended = [page for page in connection.execute(query).all() if (page.id, page.attempt) in events]
    if ended:
        connection.execute(delete(outcomes).where(outcomes.c.page_id.in_([page.id for page in ended])))
        connection.execute(insert(outcomes), [_outcome(events[page.id, page.attempt]) for page in ended])
    return ended


def _outcome(event: PageEnded) -> dict[str, object]:
    return {
        "page_id": event.ticket.page_id,
        "attempt": event.ticket.attempt,
        "transcript_ref": event.transcript_ref if isinstance(event, PageDecoded) else None,
        "failure": event.reason if isinstance(event, PageFailed) else None,
    }
