"""The page ledger: every page that came in, and how each is to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, exists, insert, or_, select, true, update

from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page
from inkscore.storage.records import Records
from inkscore.storage.tables import outcomes, pages, scans
from inkscore.v1.events_pb2 import Instructions

LIVE = ~scans.c.withdrawn
FOUND_HERE = LIVE & scans.c.path.is_not(None)  # by `grade`, and not uploaded
NEW_ATTEMPT = {"attempt": pages.c.attempt + 1, "sent": None, "settled": False}


def enter(
    connection: Connection,
    scan: Mapping[str, Any],
    claim: Claim | None,
    stored: Sequence[Page],
    by_item: Mapping[str, Instructions],
) -> int:
    """Add a scan whose pages are stored, and return its id. With no claim, it is a table of typed answers."""
    claimed = (asdict(claim) if claim else {}) | {
        "typed": not claim,
        "per_page": bool(claim and claim.per_page),
    }
    scan_id: int = connection.execute(
        insert(scans).values(**scan, **claimed).returning(scans.c.id)
    ).scalar_one()
    origin = {"scan_id": scan_id, "assessment_id": scan["assessment_id"], "batch": scan["batch"]}
    rows = [asdict(page) | origin | _columns(by_item.get(page.item or "", Instructions())) for page in stored]
    connection.execute(insert(pages), rows)
    return scan_id


def reprocess(
    records: Records,
    assessment_id: str,
    by_item: Mapping[str, Instructions],
    *,
    outdated: bool,
    batch: str = "",
) -> int:
    """Start a new attempt on each page that a stage failed on, and return their number.

    With `outdated`, also on each image that was read under other instructions.
    """
    live = select(scans.c.id).where(LIVE, scans.c.assessment_id == assessment_id)
    live = live.where(scans.c.batch == batch if batch else true())
    failed = exists().where(
        outcomes.c.page_id == pages.c.id,
        outcomes.c.attempt == pages.c.attempt,
        outcomes.c.failure.is_not(None),
    )
    count = 0
    with records.write() as connection:
        for item, wanted in by_item.items():
            stale = or_(*(pages.c[name] != value for name, value in _columns(wanted).items()))
            due = failed | (stale & pages.c.scan_id.in_(live.where(~scans.c.typed))) if outdated else failed
            chosen = (
                pages.c.scan_id.in_(live),
                pages.c.item == (item or None),
                pages.c.content_ref.is_not(None),
                due,
            )
            count += connection.execute(
                update(pages).where(*chosen).values(NEW_ATTEMPT | _columns(wanted))
            ).rowcount
    return count


def _columns(instructions: Instructions) -> dict[str, Any]:
    return {name: getattr(instructions, name) for name in ("profile", "context_ref", "layout_ref")}
