"""Pages by outcome and answers by status, without a close look at each of a great many."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, case, exists, func, select, union

from inkscore.storage.joins import more_is_coming
from inkscore.storage.page_results import PAGES_WITH_OUTCOMES, page_outcome
from inkscore.storage.tables import answers, decisions, outcomes, pages, scans, standings
from inkscore.v1.events_pb2 import STATUS_PENDING
from inkscore.v1.results_pb2 import OUTCOME_FINISHED

# Every page that is not finished is among these, which are few and quick to find.
MAYBE_UNFINISHED = pages.c.id.in_(
    union(
        select(pages.c.id).where(~pages.c.settled).correlate(None),
        select(outcomes.c.page_id).where(outcomes.c.failure >= "").correlate(None),
        select(decisions.c.page_id).where(decisions.c.discarded).correlate(None),
        select(pages.c.id)
        .where(pages.c.scan_id.in_(select(scans.c.id).where(scans.c.withdrawn).correlate(None)))
        .correlate(None),
    )
)


def page_counts(
    connection: Connection, *of_scans: ColumnElement[bool], kind: ColumnElement[Any] = page_outcome
) -> dict[Any, int]:
    """By outcome, or by a finer kind of those that are not finished."""
    odd = select(kind.label("kind")).select_from(PAGES_WITH_OUTCOMES).where(MAYBE_UNFINISHED, *of_scans)
    counts = counted(connection, odd)
    total = connection.scalar(select(func.count()).select_from(pages.join(scans)).where(*of_scans)) or 0
    counts[OUTCOME_FINISHED] = counts.get(OUTCOME_FINISHED, 0) + total - sum(counts.values())
    return counts


def current_status(connection: Connection, assessment_id: str) -> ColumnElement[Any]:
    """As `answer_status`, for `answers` outer joined to `standings`."""
    stands = standings.c.answer_revision == answers.c.revision
    if _has_pages_on_their_way(connection, assessment_id):
        stands &= ~more_is_coming
    return case((stands, standings.c.status), else_=STATUS_PENDING)


def is_at_rest(connection: Connection, assessment_id: str) -> bool:
    """No answer is pending. No score is ahead of its answer's revision, so equal sums mean equal pairs."""
    made, scored = (
        select(func.sum(column)).where(column.table.c.assessment_id == assessment_id).scalar_subquery()
        for column in (answers.c.revision, standings.c.answer_revision)
    )
    return not _has_pages_on_their_way(connection, assessment_id) and bool(
        connection.scalar(select(made == scored))
    )


def _has_pages_on_their_way(connection: Connection, assessment_id: str) -> bool:
    return bool(
        connection.scalar(select(exists().where(~pages.c.settled, pages.c.assessment_id == assessment_id)))
    )


def counted(connection: Connection, kinds: Select[Any]) -> dict[Any, Any]:
    kind = kinds.subquery().c.kind
    return dict(connection.execute(select(kind, func.count()).group_by(kind).order_by(kind)).all())
