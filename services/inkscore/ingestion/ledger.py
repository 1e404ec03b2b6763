"""The page ledger: every page that came in, and which of them still wait for an outcome."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

from google.protobuf.message import Message
from sqlalchemy import Connection, Row, exists, func, insert, or_, select, update

from inkscore.assessment.model import Assessment, Item
from inkscore.ids import derive_id
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.files import InputFile, printable
from inkscore.ingestion.pages import Page, store_scan, store_typed, unopened
from inkscore.ingestion.withdrawal import LIVE, departed, former_selves, replaced_by, withdraw
from inkscore.storage.tables import ledger, outcomes, pages, scans
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import Instructions, PageDecoded, PageWithdrawn


class Ledger:
    def __init__(self, workspace: Workspace, assessment: Assessment) -> None:
        self._records, self._blobs, self._assessment = workspace.records, workspace.blobs, assessment

    def take_in(self, file: InputFile, claim: Claim | None) -> list[str]:
        """Enter a scan, or with no claim a table of typed answers, unless it is here already.

        Returns the earlier files that it took the place of. Its rows commit together, after its
        pages are stored, so an interrupted call leaves nothing half entered.
        """
        place, digest = {"path": file.location, "source": printable(file.source)}, _digest(file.path)
        with self._records.begin() as connection:
            former = former_selves(connection, file.location, digest)
            if claim and claim.per_page is None:
                claim = replace(claim, per_page=any(scan.per_page for scan in former))
            request_id = derive_id(digest, astuple(claim) if claim else sorted(self._assessment.items))
            if (known := _entered(connection, file.location, request_id, claim, former)) is not None:
                connection.execute(update(scans).where(scans.c.id == known).values(place))
                return withdraw(connection, replaced_by(connection, known, self._blobs))
            earlier = connection.scalar(select(func.count()).where(scans.c.request_id == request_id))
        stored = self._store(file.path, derive_id(request_id, earlier), claim)
        kind = {
            "typed": claim is None,
            "item": claim and claim.item,
            "per_page": bool(claim and claim.per_page),
        }
        with self._records.begin() as connection:
            scan = insert(scans).values(**place, **kind, digest=digest, request_id=request_id)
            scan_id = connection.execute(scan.returning(scans.c.id)).scalar_one()
            connection.execute(insert(pages), [asdict(page) | {"scan_id": scan_id} for page in stored])
            return withdraw(
                connection, [*(s.id for s in former), *replaced_by(connection, scan_id, self._blobs)]
            )

    def tidy(self, *, prune: bool) -> tuple[list[str], list[str]]:
        """Deal with files that were removed or overwritten. Returns those withdrawn, and those kept.

        Unless told to prune, only files that gave no page at all are withdrawn.
        """
        with self._records.begin() as connection:
            gone = departed(connection)
            kept = [scan for scan in gone if scan.has_content and not prune]
            withdrawn = withdraw(connection, [scan.id for scan in gone if prune or not scan.has_content])
        return withdrawn, [scan.source for scan in kept]

    def instruct(self, by_item: Mapping[str, Instructions]) -> None:
        """Start a new attempt on each image that was read under other instructions, or failed."""
        scanned = pages.c.scan_id.in_(select(scans.c.id).where(LIVE, ~scans.c.typed))
        failed = exists().where(outcomes.c.page_id == pages.c.id, outcomes.c.failure.is_not(None))
        with self._records.begin() as connection:
            for item, wanted in by_item.items():
                stale = or_(
                    pages.c.profile != wanted.profile, pages.c.context_ref != wanted.context_ref, failed
                )
                connection.execute(
                    update(pages)
                    .where(scanned, pages.c.item == item, pages.c.content_ref.is_not(None), stale)
                    .values(
                        attempt=pages.c.attempt + 1, profile=wanted.profile, context_ref=wanted.context_ref
                    )
                )

    def items(self) -> list[Item]:
        """The items that have pages."""
        with self._records.connect() as connection:
            answered = set(connection.scalars(select(pages.c.item).join(scans).where(LIVE).distinct()))
        return [item for item in self._assessment.items.values() if item.id in answered]

    def waiting(self) -> list[Message]:
        """For each page with no outcome yet, the event that sets it going."""
        query = select(pages, scans.c.typed, scans.c.withdrawn).select_from(ledger)
        query = query.where(outcomes.c.page_id.is_(None)).order_by(scans.c.id, pages.c.position)
        events: list[Message] = []
        with self._records.connect() as connection:
            for row in connection.execute(query):
                instructions = Instructions(profile=row.profile, context_ref=row.context_ref)
                page = Page(row.id, row.position, row.content_ref, row.failure)
                event = page.first_event(instructions, row.attempt)
                if row.withdrawn:
                    events.append(PageWithdrawn(ticket=event.ticket))
                elif row.typed and not row.failure:
                    events.append(PageDecoded(ticket=event.ticket, transcript_ref=row.content_ref))
                else:
                    events.append(event)
        return events

    def _store(self, path: Path, scan_key: str, claim: Claim | None) -> list[Page]:
        if claim is None:
            return store_typed(path, scan_key, self._blobs, self._assessment)
        if claim.item is None:
            return [unopened(scan_key, "it belongs to no item; move it into a folder named after its item")]
        return [
            replace(page, student=claim.student_on(page.position), item=claim.item)
            for page in store_scan(path, scan_key, self._blobs)
        ]


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # storing its pages will say why


def _entered(
    connection: Connection,
    path: str,
    request_id: str,
    claim: Claim | None,
    former: Sequence[Row[*tuple[Any, ...]]],
) -> int | None:
    """The scan under which this file is in the ledger, perhaps since moved."""
    # Its student keeps the name first given, which may have depended on the other files of that run.
    unmoved = [
        s.id for s in former if claim and (s.path, s.item, s.per_page) == (path, claim.item, claim.per_page)
    ]
    same = or_(scans.c.request_id == request_id, scans.c.id.in_(unmoved))
    known: int | None = connection.scalar(select(func.max(scans.c.id)).where(LIVE, same))
    latest_here = connection.scalar(select(func.max(scans.c.id)).where(LIVE, scans.c.path == path))
    # A file that was overwritten and then put back arrives anew, so that it is the latest again.
    return known if known and known >= (latest_here or 0) else None
