"""All the paper that is one student's, whether it counts or not."""

from dataclasses import replace

from sqlalchemy import Connection, select

from inkscore.assembly.pages import Page, PageReader
from inkscore.assembly.placing import place
from inkscore.assembly.roll import Roll
from inkscore.storage.blobs import page_ref
from inkscore.storage.tables import pages, placements


def pages_of(
    connection: Connection, roll: Roll, reader: PageReader, student: str
) -> tuple[set[str], set[str]]:
    """The ids of their pages, and the names under which files and rows are theirs."""
    ours = pages.c.assessment_id == roll.id
    claimed = connection.scalars(select(pages.c.student).where(ours).distinct())
    names = {name for name in claimed if student in (name, roll.named(name))}
    placed = select(pages.c.id).outerjoin(placements)
    unread = (ours, placements.c.page_id.is_(None), pages.c.student.in_(names))
    found = set(connection.scalars(placed.where(*unread)))
    found.update(
        connection.scalars(
            placed.where(placements.c.assessment_id == roll.id, placements.c.student == student)
        )
    )
    for page, _ in reader.pages(
        connection, placements.c.assessment_id == roll.id, placements.c.student.is_(None)
    ):
        if page.withdrawn or page.decision.discarded:
            where = place(_counting(page, reader), roll, (), reader)
            owner = where.student or where.suspect
        else:
            owner = None
        # Unless the page says otherwise, its file's name is all there is to go by.
        if owner == student or (owner is None and page.claim in names and not page.sheet):
            found.add(page.id)
    return found, names


def _counting(page: Page, reader: PageReader) -> Page:
    """As it was before it was set aside. A withdrawn page's outcome no longer names its transcript."""
    stored = reader.blobs.written_under(page_ref(page.id, "")) if page.transcript is None else {}
    ref = next((ref for ref in stored if ref.startswith(page_ref(page.id, "transcript"))), None)
    transcript = reader.transcript(ref) if ref else page.transcript
    return replace(
        page, withdrawn=False, transcript=transcript, decision=replace(page.decision, discarded=False)
    )
