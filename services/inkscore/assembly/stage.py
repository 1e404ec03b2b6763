"""Records each page's outcome, gives it to a student, and announces the answers that it changes."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from inkscore.assembly.assembler import Assembler
from inkscore.assembly.outcomes import PageEnded, record_dead_letters, record_outcomes
from inkscore.refusals import NotFoundError
from inkscore.storage.tables import answers, pages
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import AnswerAssembled, DeadLetter, PageDecoded, PageFailed, PageWithdrawn


class AssemblyStage:
    name = "assembly"
    consumes = (PageDecoded, PageFailed, PageWithdrawn, DeadLetter)
    batch_size = 256

    def __init__(self, workspace: Workspace) -> None:
        self._records, self._blobs, self.assembler = workspace.records, workspace.blobs, Assembler(workspace)

    def handle(self, batch: Sequence[PageEnded]) -> list[AnswerAssembled]:
        """A second delivery announces an unscored answer again, since the first time may have been lost."""
        letters = [event for event in batch if isinstance(event, DeadLetter)]
        if letters := [one for one in letters if not self._is_deleted(one)]:
            with self._records.write(*(letter.id for letter in letters)) as connection:
                record_dead_letters(connection, letters)
        named = select(pages.c.id, pages.c.assessment_id).where(
            pages.c.id.in_([e.ticket.page_id for e in batch])
        )
        with self._records.read() as connection:
            assessment_of = dict(connection.execute(named).all())
        by_assessment = defaultdict(list)
        for event in (event for event in batch if event.ticket.page_id in assessment_of):
            by_assessment[assessment_of[event.ticket.page_id]].append(event)
        announced = []
        for assessment_id, events in by_assessment.items():
            refs = [event.transcript_ref for event in events if isinstance(event, PageDecoded)]
            with suppress(NotFoundError):  # it has just been deleted
                with self.assembler.change(assessment_id, refs) as change:
                    record_outcomes(change.connection, events)
                    change.page_ids.update(event.ticket.page_id for event in events)
                announced += change.events
        return announced

    def _is_deleted(self, letter: DeadLetter) -> bool:
        if not letter.answer_id:
            return bool(letter.ticket.page_id) and self._blobs.is_buried(letter.ticket.page_id)
        with self._records.read() as connection:
            return connection.scalar(select(answers.c.id).where(answers.c.id == letter.answer_id)) is None
