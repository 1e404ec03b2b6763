"""Takes in files that lie on this machine, and follows them as they are renamed, edited and removed."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path

from sqlalchemy import Connection, exists, func, or_, select, update

from inkscore.assessment.model import Assessment, Item
from inkscore.files import MAX_SCAN
from inkscore.ids import derive_id, file_digest
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.files import InputFile, printable
from inkscore.ingestion.ledger import FOUND_HERE, LIVE, enter
from inkscore.ingestion.pages import not_deleted, store_file
from inkscore.ingestion.withdrawal import departed, former_selves, replaced_by, withdraw
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import pages, scans
from inkscore.storage.workspace import Workspace

BATCH = "grade"


class Intake:
    """For a workspace that holds this assessment alone."""

    def __init__(self, workspace: Workspace, assessment: Assessment) -> None:
        self._records, self._blobs, self._assessment = workspace.records, workspace.blobs, assessment
        self.with_deleted_pages: list[str] = []
        """The files of which some or all was left out."""

    def take_in(self, file: InputFile, claim: Claim | None) -> list[str]:
        """Enter a scan, or with no claim a table of typed answers, unless it is here already.

        Returns the earlier files that it took the place of. Its rows commit together, after its
        pages are stored, so an interrupted call leaves nothing half entered.
        """
        place, digest = {"path": file.location, "source": printable(file.source)}, _digest(file.path)
        with self._records.write() as connection:
            former = former_selves(connection, file.location, digest)
            if claim and claim.per_page is None:
                claim = replace(claim, per_page=any(scan.per_page for scan in former))
            request_id = derive_id(digest, astuple(claim) if claim else sorted(self._assessment.items))
            if (known := _entered(connection, file.location, request_id, claim, former)) is not None:
                connection.execute(update(scans).where(scans.c.id == known).values(place))
                return withdraw(connection, replaced_by(connection, known))
            earlier = connection.scalar(select(func.count()).where(scans.c.request_id == request_id))
        items = list(self._assessment.items)
        stored = store_file(
            file.path, derive_id(request_id, earlier), claim, items, self._blobs, self._assessment.id
        )
        if len(kept := not_deleted(stored)) < len(stored):
            self.with_deleted_pages.append(place["source"])
        if not kept:
            return []
        origin = {
            "assessment_id": self._assessment.id,
            "batch": BATCH,
            "digest": digest,
            "request_id": request_id,
        }
        with self._records.write() as connection:
            scan_id = enter(connection, place | origin, claim, kept, {})
            return withdraw(connection, [*(s.id for s in former), *replaced_by(connection, scan_id)])

    def tidy(self, *, prune: bool) -> tuple[list[str], list[str]]:
        """Deal with files that were removed or overwritten. Returns those withdrawn, and those kept.

        Unless told to prune, only files that gave no page at all are withdrawn.
        """
        with self._records.write() as connection:
            gone = departed(connection)
            kept = [scan for scan in gone if scan.has_content and not prune]
            withdrawn = withdraw(connection, [scan.id for scan in gone if prune or not scan.has_content])
        return withdrawn, [scan.source for scan in kept]

    def items(self) -> list[Item]:
        """Those that its pages may answer."""
        with self._records.read() as connection:
            claimed = select(pages.c.item).join(scans).where(LIVE, pages.c.content_ref.is_not(None))
            answered = set(connection.scalars(claimed.distinct()))
        return [item for item in self._assessment.items.values() if answered & {item.id, None}]

    def groups_by_folder(self) -> bool:
        """Whether an earlier run did."""
        with self._records.read() as connection:
            return bool(connection.scalar(select(exists().where(FOUND_HERE, scans.c.per_folder))))


def _digest(path: Path) -> str:
    try:
        return file_digest(path) if path.stat().st_size <= MAX_SCAN else ""
    except OSError:
        return ""  # storing its pages will say why


def _entered(
    connection: Connection, path: str, request_id: str, claim: Claim | None, former: Sequence[AnyRow]
) -> int | None:
    """The scan under which this file is in the ledger, perhaps since moved."""
    # Its student keeps the name first given, which may have depended on the other files of that run.
    same_way = claim and (path, claim.item, claim.per_page, claim.per_folder)
    unmoved = [s.id for s in former if (s.path, s.item, s.per_page, s.per_folder) == same_way]
    same = or_(scans.c.request_id == request_id, scans.c.id.in_(unmoved))
    known: int | None = connection.scalar(select(func.max(scans.c.id)).where(FOUND_HERE, same))
    latest_here = connection.scalar(select(func.max(scans.c.id)).where(LIVE, scans.c.path == path))
    # A file that was overwritten and then put back arrives anew, so that it is the latest again.
    return known if known and known >= (latest_here or 0) else None
