"""The page ledger: every page that came in, and which of them still wait for an outcome."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import asdict, astuple, replace
from pathlib import Path

from google.protobuf.message import Message
from sqlalchemy import ColumnElement, Connection, exists, func, insert, or_, select, update

from inkscore.assessment.model import Assessment, Item
from inkscore.ids import derive_id
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.files import InputFile, printable
from inkscore.ingestion.pages import Page, store_scan, store_typed, unopened
from inkscore.storage.tables import ledger, outcomes, pages, scans
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import Instructions, PageDecoded, PageWithdrawn

_LIVE = ~scans.c.withdrawn
_page = pages.alias()
_HAS_FAILURE = exists().where(_page.c.scan_id == scans.c.id, _page.c.failure.is_not(None))


class Ledger:
    def __init__(self, workspace: Workspace, assessment: Assessment) -> None:
        self._records, self._blobs, self._assessment = workspace.records, workspace.blobs, assessment

    def take_in(self, file: InputFile, claim: Claim | None) -> int:
        """Enter a scan, or with no claim a table of typed answers, unless it is here already.

        Returns how many earlier files it took the place of. Its rows commit together, after its
        pages are stored, so an interrupted call leaves nothing half entered.
        """
        place = {"path": printable(str(file.path.absolute().parent.resolve() / file.path.name))}
        place["source"] = printable(file.source)
        digest = _digest(file.path)
        request_id = derive_id(digest, astuple(claim) if claim else sorted(self._assessment.items))
        with self._records.begin() as connection:
            same = scans.c.request_id == request_id
            known = connection.scalar(select(scans.c.id).where(same, _LIVE))
            if known is not None:  # perhaps moved since
                connection.execute(update(scans).where(scans.c.id == known).values(place))
                return _withdraw_earlier(connection, known, place["path"], digest)
            earlier = connection.scalar(select(func.count()).where(same))
        stored = self._store(file.path, derive_id(request_id, earlier), claim)
        with self._records.begin() as connection:
            scan = insert(scans).values(**place, digest=digest, request_id=request_id, typed=claim is None)
            scan_id = connection.execute(scan.returning(scans.c.id)).scalar_one()
            connection.execute(insert(pages), [asdict(page) | {"scan_id": scan_id} for page in stored])
            return _withdraw_earlier(connection, scan_id, place["path"], digest)

    def withdraw_deleted_failures(self) -> int:
        """Stop counting files that gave no page at all and that the user has since removed."""
        has_content = exists().where(pages.c.scan_id == scans.c.id, pages.c.content_ref.is_not(None))
        with self._records.begin() as connection:
            failed = connection.execute(select(scans.c.id, scans.c.path).where(_LIVE, ~has_content)).all()
            gone = [scan.id for scan in failed if not os.path.lexists(scan.path)]
            return _withdraw(connection, scans.c.id.in_(gone))

    def instruct(self, by_item: Mapping[str, Instructions]) -> None:
        """Start a new attempt on each image that was read under other instructions, or failed."""
        scanned = pages.c.scan_id.in_(select(scans.c.id).where(_LIVE, ~scans.c.typed))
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
            answered = set(connection.scalars(select(pages.c.item).join(scans).where(_LIVE).distinct()))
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


def _withdraw_earlier(connection: Connection, scan_id: int, path: str, digest: str) -> int:
    """A file replaces an earlier one at its path that was the same content, damaged, or a table.

    An earlier scan that was sound stays. Scanners reuse names, so it may be another student's work.
    """
    replaceable = or_(scans.c.digest == digest, _HAS_FAILURE, scans.c.typed)
    return _withdraw(connection, (scans.c.path == path) & (scans.c.id != scan_id) & replaceable)


def _withdraw(connection: Connection, which: ColumnElement[bool]) -> int:
    change = update(scans).where(which, _LIVE).values(withdrawn=True).returning(scans.c.id)
    withdrawn = connection.scalars(change).all()
    connection.execute(
        update(pages).where(pages.c.scan_id.in_(withdrawn)).values(attempt=pages.c.attempt + 1)
    )
    return len(withdrawn)
