"""All the paper that is one student's, whether it counts or not."""

from dataclasses import replace

from sqlalchemy import Connection, select

from inkscore.assembly.pages import Page, PageReader
from inkscore.assembly.placing import place
from inkscore.assembly.roll import Roll
from inkscore.assessment.roster_files import Student
from inkscore.storage.blobs import page_ref
from inkscore.storage.tables import pages, placements
from inkscore.v1.results_pb2 import IDENTITY_FILE


def pages_of(
    connection: Connection, roll: Roll, reader: PageReader, student: str
) -> tuple[set[str], set[str]]:
    """The ids of their pages, and the names under which files and rows are theirs."""
    ours = pages.c.assessment_id == roll.id
    claimed = connection.scalars(select(pages.c.student).where(ours).distinct())
    rolls = _with_them(roll, student)
    names = {name for name in claimed if student in (name, *(one.named(name) for one in rolls))}
    placed = select(pages.c.id).outerjoin(placements)
    unread = (ours, placements.c.page_id.is_(None), pages.c.student.in_(names))
    found = set(connection.scalars(placed.where(*unread)))
    found.update(
        connection.scalars(
            placed.where(placements.c.assessment_id == roll.id, placements.c.student == student)
        )
    )
    of_others = (ours, pages.c.student.in_(names), placements.c.student != student)
    stacks = set(connection.scalars(select(pages.c.scan_id).join(placements).where(*of_others)))
    for page, _ in reader.pages(
        connection, placements.c.assessment_id == roll.id, placements.c.student.is_(None)
    ):
        places = [place(_counting(page, reader), one, (), reader) for one in rolls]
        is_set_aside = page.withdrawn or page.decision.discarded
        if is_set_aside:
            owners = {where.student or where.suspect for where in places}
        else:
            owners = {where.student for where in places if where.identity != IDENTITY_FILE}
        # Unless the page says otherwise, its file's name is all there is to go by. A stack's says nothing.
        by_name = page.claim in names and not page.sheet and (is_set_aside or page.scan_id not in stacks)
        by_name &= not (roll.students and page.is_numbered)
        if student in owners or (by_name and not any(owners)):
            found.add(page.id)
    return found, names


def _with_them(roll: Roll, student: str) -> list[Roll]:
    """Whoever was taken off the roster still has pages. Their id may have been their name too."""
    if roll.named(student) == student:
        return [roll]
    return [replace(roll, students=[*roll.students, Student(student, name)]) for name in ("", student)]


def _counting(page: Page, reader: PageReader) -> Page:
    """As it was before it was set aside. A withdrawn page's outcome no longer names its transcript."""
    stored = reader.blobs.written_under(page_ref(page.id, "")) if page.transcript is None else {}
    ref = next((ref for ref in stored if ref.startswith(page_ref(page.id, "transcript"))), None)
    transcript = reader.transcript(ref) if ref else page.transcript
    return replace(
        page, withdrawn=False, transcript=transcript, decision=replace(page.decision, discarded=False)
    )
