"""How far a batch has come, and what has died on the way."""

from sqlalchemy import ColumnElement, Connection, exists, func, select

from inkscore.query.statuses import counted, current_status, page_counts
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import (
    answer_pages,
    answers,
    closings,
    dead_letters,
    outcomes,
    pages,
    scans,
    scores,
    standings,
)
from inkscore.v1.events_pb2 import STATUS_PENDING, DeadLetter, Ticket
from inkscore.v1.results_pb2 import OUTCOME_WAITING, BatchProgress, Outcome, StatusCount
from inkscore.wording import name_of

letter_assessment = func.coalesce(pages.c.assessment_id, answers.c.assessment_id)
_made_up_for = (
    exists()
    .where(pages.c.id == dead_letters.c.page_id, pages.c.attempt > dead_letters.c.attempt)
    .correlate(dead_letters)
    | exists().where(
        outcomes.c.page_id == dead_letters.c.page_id,
        outcomes.c.failure.is_(None),
        outcomes.c.attempt == dead_letters.c.attempt,
    )
    | exists().where(
        scores.c.answer_id == dead_letters.c.answer_id, scores.c.revision > dead_letters.c.score_revision
    )
)
OPEN_LETTERS = (
    select(dead_letters)
    .outerjoin(pages, pages.c.id == dead_letters.c.page_id)
    .outerjoin(answers, answers.c.id == dead_letters.c.answer_id)
    .where(~_made_up_for)
)


def dead_letter(row: AnyRow) -> DeadLetter:
    ticket = Ticket(page_id=row.page_id, attempt=row.attempt) if row.page_id else None
    return DeadLetter(
        id=row.id,
        stage=row.stage,
        reason=row.reason,
        ticket=ticket,
        answer_id=row.answer_id,
        origin=row.origin,
    )


def batch_progress(
    connection: Connection, assessment_id: str, batch: str, *visible: ColumnElement[bool], pages_only: bool
) -> BatchProgress:
    """Of those of the batch's scans that are visible."""
    theirs = (scans.c.assessment_id == assessment_id, scans.c.batch == batch, *visible)
    ids = select(answer_pages.c.answer_id).select_from(answer_pages.join(pages).join(scans)).where(*theirs)
    statuses = select(current_status(connection, assessment_id).label("kind")).select_from(
        answers.outerjoin(standings)
    )
    by_outcome = page_counts(connection, *theirs)
    by_status = (
        {} if pages_only else counted(connection, statuses.where(answers.c.id.in_(ids), ~answers.c.withdrawn))
    )
    closed = exists().where(closings.c.assessment_id == assessment_id, closings.c.batch == batch)
    return BatchProgress(
        assessment_id=assessment_id,
        batch=batch,
        closed=connection.scalar(select(closed)),
        answers=[StatusCount(status=status, count=count) for status, count in by_status.items()],
        done=OUTCOME_WAITING not in by_outcome and STATUS_PENDING not in by_status,
        **{f"pages_{name_of(Outcome, outcome)}": count for outcome, count in by_outcome.items()},
    )
