"""Which earlier scans stop counting. Their records and images stay in the workspace.

Scanners reuse names and people empty folders, so a scan that holds work is never withdrawn only
because its file changed or went.
"""

import os
from collections.abc import Sequence

from sqlalchemy import Connection, exists, select, update

from inkscore.ingestion.ledger import FOUND_HERE, LIVE, NEW_ATTEMPT
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import pages, scans


def former_selves(connection: Connection, path: str, digest: str) -> list[AnyRow]:
    """Scans of the same content, at this path or at one that is no more: the file before a renaming."""
    same = connection.execute(select(scans).where(FOUND_HERE, scans.c.digest == digest))
    return [scan for scan in same if scan.path == path or not os.path.lexists(scan.path)]


def replaced_by(connection: Connection, scan_id: int) -> list[int]:
    """Others at the scan's path that are older copies of a table, or hold no page that it lacks."""
    path = select(scans.c.path).where(scans.c.id == scan_id).scalar_subquery()
    others = connection.execute(select(scans).where(LIVE, scans.c.path == path, scans.c.id != scan_id)).all()
    return [other.id for other in others if other.typed or _covers(connection, scan_id, other.id)]


def outgrown_by(connection: Connection, scan_id: int) -> list[int]:
    """Other uploads under the same names that hold no page which this lacks: the file before it was whole."""
    new = connection.execute(select(scans).where(scans.c.id == scan_id)).one()
    same = [scans.c[name] == getattr(new, name) for name in ("assessment_id", "student", "item", "source")]
    # The very same table comes again once the assessment has the items that its rows name.
    other = scans.c.id != scan_id if new.typed else scans.c.digest != new.digest
    others = connection.scalars(select(scans.c.id).where(LIVE, scans.c.path.is_(None), other, *same)).all()
    return [one for one in others if _covers(connection, scan_id, one)]


def _covers(connection: Connection, scan_id: int, other_id: int) -> bool:
    def contents(scan: int) -> set[AnyRow]:
        query = select(*pages.c["position", "student", "item", "digest"])
        return set(connection.execute(query.where(pages.c.scan_id == scan, pages.c.digest.is_not(None))))

    return contents(other_id) <= contents(scan_id)


def departed(connection: Connection) -> list[AnyRow]:
    """Scans whose file has been removed, or overwritten by a later scan."""
    has_content = exists().where(pages.c.scan_id == scans.c.id, pages.c.content_ref.is_not(None))
    live = connection.execute(
        select(scans, has_content.label("has_content")).where(FOUND_HERE).order_by(scans.c.id)
    ).all()
    latest = {scan.path: scan.id for scan in live}
    return [scan for scan in live if scan.id != latest[scan.path] or not os.path.lexists(scan.path)]


def withdraw(connection: Connection, scan_ids: Sequence[int], *, restore: bool = False) -> list[str]:
    """Returns their sources. The new attempt makes each page wait, until assembly has heard of it."""
    if not scan_ids:
        return []
    connection.execute(update(pages).where(pages.c.scan_id.in_(scan_ids)).values(NEW_ATTEMPT))
    change = update(scans).where(scans.c.id.in_(scan_ids)).values(withdrawn=not restore)
    return list(connection.scalars(change.returning(scans.c.source)))
