"""Answers that may go on in a page which waits for a person, and so must wait too."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, exists, select

from inkscore.assembly.placing import Role
from inkscore.assembly.reconcile import Placed
from inkscore.assembly.roll import Roll
from inkscore.storage.tables import pages, placements, problems, scans

Held = tuple[str, str | None]  # a student, and an item or None for all
_WAITS = placements.c.student.is_(None) & exists().where(problems.c.page_id == placements.c.page_id)


def held_up(
    connection: Connection, ids: Collection[str], placed: Mapping[str, Sequence[Placed]], roll: Roll
) -> set[Held]:
    is_loose = placements.c.role.is_(None) & placements.c.sheet_page.is_(None)
    suspected = select(placements.c.suspect, placements.c.item).where(
        placements.c.assessment_id == roll.id,
        placements.c.suspect.in_(ids),
        placements.c.item.is_not(None) | is_loose,
    )
    held = {(row.suspect, row.item) for row in connection.execute(suspected)}
    return held | _parts_of_scripts(connection, placed, roll)


def _parts_of_scripts(
    connection: Connection, placed: Mapping[str, Sequence[Placed]], roll: Roll
) -> set[Held]:
    """Those of which some of the file, or of the folder, is nobody's yet."""
    scripts = [
        (student, page, place.item)
        for student, theirs in placed.items()
        for page, place in theirs
        if place.role == Role.script and not (page.typed or page.per_page)
    ]
    if not scripts:
        return set()
    query = select(*pages.c["scan_id", "student", "item"], scans.c.per_folder).distinct()
    query = query.select_from(pages.join(scans).join(placements)).where(
        pages.c.assessment_id == roll.id, pages.c.student.in_({page.claim for _, page, _ in scripts}), _WAITS
    )
    rows = connection.execute(query).all()
    files, folders = (
        {row.scan_id for row in rows},
        {(row.student, row.item) for row in rows if row.per_folder},
    )
    return {
        (student, item)
        for student, page, item in scripts
        if page.scan_id in files or (page.per_folder and (page.claim, page.claimed_item) in folders)
    }
