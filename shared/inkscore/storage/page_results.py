"""The page ledger as it is shown to users."""

from sqlalchemy import case, select

from inkscore.storage.records import AnyRow
from inkscore.storage.tables import ledger, outcomes, pages, scans
from inkscore.v1.results_pb2 import (
    OUTCOME_FAILED,
    OUTCOME_FINISHED,
    OUTCOME_WAITING,
    OUTCOME_WITHDRAWN,
    PageResult,
)

page_outcome = case(
    (outcomes.c.page_id.is_(None), OUTCOME_WAITING),
    (scans.c.withdrawn, OUTCOME_WITHDRAWN),
    (outcomes.c.failure.is_not(None), OUTCOME_FAILED),
    else_=OUTCOME_FINISHED,
)
ARRIVAL = (pages.c.scan_id, pages.c.position)
PAGE_RESULTS = (
    select(pages, *scans.c["source", "typed"], outcomes.c.transcript_ref)
    .add_columns(page_outcome.label("outcome"), outcomes.c.failure.label("reason"))
    .select_from(ledger)
    .order_by(*ARRIVAL)
)


def page_result(row: AnyRow) -> PageResult:
    """From a row of PAGE_RESULTS."""
    return PageResult(
        page_id=row.id,
        assessment_id=row.assessment_id,
        batch=row.batch,
        scan_id=row.scan_id,
        source=row.source,
        position=row.position,
        typed=row.typed,
        student=row.student,
        item=row.item,
        outcome=row.outcome,
        reason=row.reason or row.failure,  # why it did not open is known while it still waits
        image_ref=None if row.typed else row.content_ref,
        transcript_ref=row.transcript_ref,
    )
