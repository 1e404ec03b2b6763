"""Which earlier scans stop counting. Their records and images stay in the workspace.

Scanners reuse names and people empty folders, so a scan that holds work is never withdrawn only
because its file changed or went.
"""

import os
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, exists, select, update

from inkscore.storage.blobs import Blobs
from inkscore.storage.tables import pages, scans

LIVE = ~scans.c.withdrawn


def former_selves(connection: Connection, path: str, digest: str) -> list[Row[*tuple[Any, ...]]]:
    """Scans of the same content, at this path or at one that is no more: the file before a renaming."""
    same = connection.execute(select(scans).where(LIVE, scans.c.digest == digest))
    return [scan for scan in same if scan.path == path or not os.path.lexists(scan.path)]


def replaced_by(connection: Connection, scan_id: int, blobs: Blobs) -> list[int]:
    """Others at the scan's path that are older copies of a table, or hold no page that it lacks."""
    path = select(scans.c.path).where(scans.c.id == scan_id).scalar_subquery()
    others = connection.execute(select(scans).where(LIVE, scans.c.path == path, scans.c.id != scan_id)).all()

    def images(scan: int) -> dict[int, str]:
        query = select(pages).where(pages.c.scan_id == scan, pages.c.content_ref.is_not(None))
        return {page.position: page.content_ref for page in connection.execute(query)}

    def is_covered(other: int) -> bool:
        new = images(scan_id)
        return all(n in new and blobs.get(ref) == blobs.get(new[n]) for n, ref in images(other).items())

    return [other.id for other in others if other.typed or is_covered(other.id)]


def departed(connection: Connection) -> list[Row[*tuple[Any, ...]]]:
    """Scans whose file has been removed, or overwritten by a later scan."""
    has_content = exists().where(pages.c.scan_id == scans.c.id, pages.c.content_ref.is_not(None))
    live = connection.execute(
        select(scans, has_content.label("has_content")).where(LIVE).order_by(scans.c.id)
    ).all()
    latest = {scan.path: scan.id for scan in live}
    return [scan for scan in live if scan.id != latest[scan.path] or not os.path.lexists(scan.path)]


def withdraw(connection: Connection, scan_ids: Sequence[int]) -> list[str]:
    """Returns their sources. The new attempt makes each page wait, until assembly has heard of it."""
    if not scan_ids:
        return []
    connection.execute(update(pages).where(pages.c.scan_id.in_(scan_ids)).values(attempt=pages.c.attempt + 1))
    change = update(scans).where(scans.c.id.in_(scan_ids)).values(withdrawn=True)
    return list(connection.scalars(change.returning(scans.c.source)))
