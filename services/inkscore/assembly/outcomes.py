"""Writes down how pages ended, and which messages died. Old and repeated events change nothing."""

from collections.abc import Sequence
from typing import TypeAlias

from sqlalchemy import Connection, delete, func, insert, select

from inkscore.storage.joins import ledger
from inkscore.storage.records import now
from inkscore.storage.tables import dead_letters, outcomes, pages, scores
from inkscore.v1.events_pb2 import DeadLetter, PageDecoded, PageFailed, PageWithdrawn

PageEnded: TypeAlias = PageDecoded | PageFailed | PageWithdrawn | DeadLetter


def record_outcomes(connection: Connection, batch: Sequence[PageEnded]) -> None:
    events = {(event.ticket.page_id, event.ticket.attempt): event for event in reversed(batch)}
    query = select(pages.c.id, pages.c.attempt).select_from(ledger)
    query = query.where(pages.c.id.in_([page_id for page_id, _ in events]), outcomes.c.page_id.is_(None))
    ended = [page for page in connection.execute(query).all() if (page.id, page.attempt) in events]
    if ended:
        connection.execute(delete(outcomes).where(outcomes.c.page_id.in_([page.id for page in ended])))
        connection.execute(insert(outcomes), [_outcome(events[page.id, page.attempt]) for page in ended])


def record_dead_letters(connection: Connection, letters: Sequence[DeadLetter]) -> None:
    for letter in letters:
        if connection.scalar(select(dead_letters.c.id).where(dead_letters.c.id == letter.id)) is None:
            scored = select(func.count()).where(scores.c.answer_id == letter.answer_id).scalar_subquery()
            row = {name: getattr(letter, name) for name in ("id", "stage", "reason", "origin", "answer_id")}
            row |= {"page_id": letter.ticket.page_id, "attempt": letter.ticket.attempt}
            connection.execute(insert(dead_letters).values(**row, score_revision=scored, created=now()))


def _outcome(event: PageEnded) -> dict[str, object]:
    return {
        "page_id": event.ticket.page_id,
        "attempt": event.ticket.attempt,
        "transcript_ref": event.transcript_ref if isinstance(event, PageDecoded) else None,
        "failure": event.reason if isinstance(event, PageFailed | DeadLetter) else None,
    }
