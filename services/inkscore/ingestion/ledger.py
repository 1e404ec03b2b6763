"""The page ledger: every page that came in, and how each is to be read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, exists, insert, or_, select, true, update

from inkscore.assessment.model import Assessment
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page
from inkscore.storage.records import Records
from inkscore.storage.tables import outcomes, pages, scans
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import Instructions
from inkscore.v1.layout_pb2 import Layout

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
    old_layouts: Collection[str] = (),
) -> int:
    """Start a new attempt on each page that a stage failed on, and return their number.

    Also on each image that was read under one of `old_layouts` or, with `outdated`, any other instructions.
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
            stale = stale if outdated else pages.c.layout_ref.in_(old_layouts)
            due = failed | (stale & pages.c.scan_id.in_(live.where(~scans.c.typed)))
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


def layouts_unlike(workspace: Workspace, assessment: Assessment) -> list[str]:
    """Those that its pages were read under, and whose worksheet is no longer its own."""
    used = select(pages.c.layout_ref).where(pages.c.assessment_id == assessment.id).distinct()
    with workspace.records.read() as connection:
        refs = connection.scalars(used).all()
    return [
        ref for ref in refs if ref and workspace.blobs.load(ref, Layout).worksheet != assessment.worksheet
    ]


def _columns(instructions: Instructions) -> dict[str, Any]:
    return {name: getattr(instructions, name) for name in ("profile", "context_ref", "layout_ref")}
