"""Places pages, and writes down where they went."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from inkscore.assembly.pages import Page, PageReader, decision_from
from inkscore.assembly.placing import Neighbour, Placement, depends_on_neighbours, place
from inkscore.assembly.problems import replace_problems
from inkscore.assembly.roll import Roll
from inkscore.ink.boxes import box_values
from inkscore.storage.joins import ledger
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import decisions, outcomes, pages, placements, problems, scans
from inkscore.v1.page_pb2 import REGION_KIND_ANSWER
from inkscore.v1.results_pb2 import IDENTITY_FILE


def place_pages(
    connection: Connection, page_ids: Collection[str], roll: Roll, reader: PageReader
) -> set[str]:
    """And those that waited for them in the same file. Returns the students whose work may have changed."""
    found = reader.pages(connection, pages.c.id.in_(page_ids))
    touched = {roll.named(page.claim) for page, _ in found}
    if folders := {page.claim for page, _ in found if page.per_folder}:
        beside = select(placements.c.student).join(pages).distinct()
        touched.update(
            connection.scalars(beside.where(pages.c.assessment_id == roll.id, pages.c.student.in_(folders)))
        )
    alone = [(page, row) for page, row in found if not depends_on_neighbours(page)]
    touched |= _place(connection, alone, {}, roll, reader)

    scan_ids = {page.scan_id for page, _ in found if not page.typed}
    waiting = select(pages.c.scan_id).select_from(ledger).where(outcomes.c.page_id.is_(None))
    whole = scan_ids - set(connection.scalars(waiting.where(pages.c.scan_id.in_(scan_ids)).distinct()))
    rest = [(page, row) for page, row in found if depends_on_neighbours(page)]
    _hold(connection, rest, roll)
    sheets = _sheets_in(connection, scan_ids)
    # Plain pages that are each another student's need not wait, and change only if sheets came with them.
    per_page = {page.scan_id for page, _ in found if page.per_page}
    again = whole - (per_page - sheets.keys())
    due = [
        (page, row)
        for page, row in rest
        if page.scan_id not in again and (page.per_page or page.decision.student or page.decision.discarded)
    ]
    if again:
        due += reader.pages(connection, pages.c.scan_id.in_(again), placements.c.by_neighbours)
    touched |= _place(connection, due, sheets, roll, reader)
    return {student for student in touched if student}


def _place(
    connection: Connection,
    found: Sequence[tuple[Page, AnyRow]],
    sheets: Mapping[int, Sequence[Neighbour]],
    roll: Roll,
    reader: PageReader,
) -> set[str | None]:
    if not found:
        return set()
    placed = {page: place(page, roll, sheets.get(page.scan_id, ()), reader) for page, _ in found}
    new = {page: placed[page] for page, row in found if row.identity is None or row.held}
    for page in _heirs(connection, new, roll):
        placed = {one: place_ for one, place_ in placed.items() if one.id != page.id}
        placed[page] = place(page, roll, sheets.get(page.scan_id, ()), reader)
    ids = [page.id for page in placed]
    connection.execute(delete(placements).where(placements.c.page_id.in_(ids)))
    connection.execute(insert(placements), [_row(page, where, roll) for page, where in placed.items()])
    own = problems.c.page_id.in_(ids) & problems.c.student.is_(None)
    replace_problems(
        connection, roll.id, own, [(None, one.problem) for one in placed.values() if one.problem]
    )
    places: list[AnyRow | Placement] = [*(row for _, row in found), *placed.values()]
    return {student for one in places for student in (one.student, one.suspect)}


def _hold(connection: Connection, found: Sequence[tuple[Page, AnyRow]], roll: Roll) -> None:
    """Notes that these wait for the rest of their files. One that has a place keeps it meanwhile."""
    if new := [_row(page, Placement(), roll) | {"held": True} for page, row in found if row.identity is None]:
        connection.execute(insert(placements), new)
    for page in (page for page, row in found if row.identity is not None):
        values = {
            "by_neighbours": True,
            "stale": False,
            "sheet_page": page.sheet.page if page.sheet else None,
        }
        connection.execute(update(placements).where(placements.c.page_id == page.id).values(values))


def _sheets_in(connection: Connection, scan_ids: Collection[int]) -> dict[int, list[Neighbour]]:
    query = select(*pages.c["scan_id", "position"], *placements.c["sheet_page", "by_neighbours", "student"])
    query = query.join_from(pages, placements).where(
        pages.c.scan_id.in_(scan_ids), placements.c.sheet_page.is_not(None), ~placements.c.discarded
    )
    sheets = defaultdict(list)
    for row in connection.execute(query.order_by(pages.c.position)):
        sheets[row.scan_id].append(
            Neighbour(row.position, row.sheet_page, not row.by_neighbours, row.student)
        )
    return dict(sheets)


def _heirs(connection: Connection, placed: Mapping[Page, Placement], roll: Roll) -> list[Page]:
    """Of these new pages, those of a file that came before. They get what people have said of it."""
    undecided = {page.id: page for page in placed if not (page.decision.author or page.withdrawn)}
    ours, our_scan = pages.alias(), scans.alias()
    twins = (
        select(ours.c.id.label("heir"), pages.c.student.label("claim"), scans.c.withdrawn, decisions)
        .join_from(ours, our_scan, our_scan.c.id == ours.c.scan_id)
        .join(scans, (scans.c.digest == our_scan.c.digest) & (scans.c.id < our_scan.c.id))
        .join(pages, (pages.c.scan_id == scans.c.id) & (pages.c.position == ours.c.position))
        .join(decisions, decisions.c.page_id == pages.c.id)
        .where(ours.c.id.in_(undecided), scans.c.assessment_id == roll.id, ~our_scan.c.typed)
        .order_by(decisions.c.created)
    )
    heirs = {}
    for row in connection.execute(twins).all():
        page, said = undecided[row.heir], decision_from(row._asdict())
        # Under another student's name it is another page, even with the same bytes, or a person's renaming.
        if placed[page].identity == IDENTITY_FILE and row.claim != page.claim:
            if not row.withdrawn:
                continue
            said = replace(said, student=None, item=None, discarded=False)
        heirs[page.id] = replace(page, decision=said)
    if heirs:
        connection.execute(
            insert(decisions), [asdict(p.decision) | {"page_id": p.id} for p in heirs.values()]
        )
    return list(heirs.values())


def _row(page: Page, where: Placement, roll: Roll) -> dict[str, Any]:
    regions = page.sheet.regions if page.sheet else ()
    return {
        **{name: getattr(where, name) for name in ("student", "identity", "role", "item", "suspect")},
        "page_id": page.id,
        "assessment_id": roll.id,
        "discarded": page.decision.discarded,
        "sheet_page": page.sheet.page if page.sheet else None,
        "name_boxes": [box_values(region.box) for region in regions if region.kind != REGION_KIND_ANSWER],
        "by_neighbours": depends_on_neighbours(page),
    }
