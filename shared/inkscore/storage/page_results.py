"""The page ledger as it is shown to users."""

from sqlalchemy import case, func, select

from inkscore.ink.boxes import box_from
from inkscore.storage.joins import ledger
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import outcomes, pages, placements, scans
from inkscore.v1.results_pb2 import (
    OUTCOME_FAILED,
    OUTCOME_FINISHED,
    OUTCOME_WAITING,
    OUTCOME_WITHDRAWN,
    PageResult,
)

DISCARDED = "a person discarded it"
PAGES_WITH_OUTCOMES = ledger.outerjoin(placements, placements.c.page_id == pages.c.id)
page_outcome = case(
    (outcomes.c.page_id.is_(None), OUTCOME_WAITING),
    (scans.c.withdrawn | placements.c.discarded, OUTCOME_WITHDRAWN),
    (outcomes.c.failure.is_not(None), OUTCOME_FAILED),
    else_=OUTCOME_FINISHED,
)
# What a file's name says stands only until the page is placed; a page that never counted keeps it.
_placed = placements.c.page_id.is_not(None) & ~scans.c.withdrawn & outcomes.c.failure.is_(None)
page_student, page_item = (
    func.coalesce(placements.c[name], case((~_placed, pages.c[name]))) for name in ("student", "item")
)
ARRIVAL = (pages.c.scan_id, pages.c.position)
PAGE_RESULTS = (
    select(pages, *scans.c["source", "typed"], outcomes.c.transcript_ref)
    .add_columns(page_outcome.label("outcome"), outcomes.c.failure.label("reason"))
    .add_columns(page_student.label("whose"), page_item.label("of_item"))
    .add_columns(*placements.c["identity", "sheet_page", "name_boxes", "discarded"])
    .select_from(PAGES_WITH_OUTCOMES)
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
        student=row.whose,
        item=row.of_item,
        identity=row.identity,
        sheet_page=row.sheet_page,
        name_boxes=map(box_from, row.name_boxes or ()),
        outcome=row.outcome,
        # Why it did not open is known while it still waits.
        reason=DISCARDED if row.discarded else row.reason or row.failure,
        image_ref=None if row.typed else row.content_ref,
        transcript_ref=row.transcript_ref,
    )
