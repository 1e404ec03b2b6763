"""Records each page's outcome, and announces an answer once all its pages have one."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, insert, select, update

from inkscore.assembly.answers import FinishedPage, assemble
from inkscore.assembly.outcomes import PageEnded, record_dead_letters, record_outcomes
from inkscore.errors import LostBlobError
from inkscore.ids import derive_id
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, ledger, outcomes, pages, scans
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import AnswerAssembled, DeadLetter, PageDecoded, PageFailed, PageWithdrawn
from inkscore.v1.page_pb2 import Transcript

KEY = ("assessment_id", "student", "item")
_PAGES_OF_ANSWER = (
    select(*pages.c["scan_id", "position", "content_ref", "digest"], scans.c.typed, outcomes)
    .select_from(ledger)
    .where(*(pages.c[name] == bindparam(name) for name in KEY), ~scans.c.withdrawn)
    .order_by(pages.c.scan_id, pages.c.position)
)
_ANSWER = select(answers).where(*(answers.c[name] == bindparam(name) for name in KEY))


class AssemblyStage:
    name = "assembly"
    consumes = (PageDecoded, PageFailed, PageWithdrawn, DeadLetter)
    batch_size = 256

    def __init__(self, workspace: Workspace) -> None:
        self._records, self._blobs = workspace.records, workspace.blobs

    def handle(self, batch: Sequence[PageEnded]) -> list[AnswerAssembled]:
        """A second delivery announces the answer again, since the first announcement may have been lost."""
        named = select(pages.c.id, *pages.c[KEY]).where(pages.c.id.in_([e.ticket.page_id for e in batch]))
        with self._records.read() as connection:
            touched = {tuple(key): page_id for page_id, *key in connection.execute(named)}
        letters = [event for event in batch if isinstance(event, DeadLetter)]
        # Under each answer's lock: two copies that each end one of its pages would both see the other wait.
        with self._records.write(*touched, *(letter.id for letter in letters)) as connection:
            record_dead_letters(connection, letters)
            record_outcomes(connection, batch)
            whole = [
                self._reassemble(connection, dict(zip(KEY, key, strict=True)), page_id)
                for key, page_id in touched.items()
                if all(key)
            ]
        return [event for event in whole if event is not None]

    def _reassemble(
        self, connection: Connection, key: dict[str, str], page_id: str
    ) -> AnswerAssembled | None:
        rows = connection.execute(_PAGES_OF_ANSWER, key).all()
        if any(row.page_id is None for row in rows):
            return None
        content = asdict(assemble([self._finished(row) for row in rows]))
        stored = connection.execute(_ANSWER, key).one_or_none()
        if stored is None:
            event = AnswerAssembled(answer_id=derive_id("answer", page_id), revision=1)
            connection.execute(insert(answers), {"id": event.answer_id, "revision": 1, **key, **content})
            return event
        # A page that is decoded again to the same text is no change: its earlier transcript still holds.
        if all(getattr(stored, name) == value for name, value in content.items() if name != "transcripts"):
            return AnswerAssembled(answer_id=stored.id, revision=stored.revision)
        revision = stored.revision + 1
        connection.execute(
            update(answers).where(answers.c.id == stored.id).values(revision=revision, **content)
        )
        return AnswerAssembled(answer_id=stored.id, revision=revision)

    def _finished(self, row: AnyRow) -> FinishedPage:
        transcript, failure = None, row.failure
        try:
            transcript = self._blobs.load(row.transcript_ref, Transcript) if row.transcript_ref else None
        except LostBlobError as error:
            failure = str(error)
        image_ref = None if row.typed else row.content_ref
        return FinishedPage(
            row.page_id,
            row.scan_id,
            row.position,
            row.digest or "",
            image_ref,
            row.typed,
            row.transcript_ref,
            transcript,
            failure,
        )
