"""Every change that assembly makes: under the assessment's lock, and with all that follows from it.

Any page may move to any student, and a roster's change moves them all, so there is one lock for an
assessment. Copies work side by side on different assessments, and read blobs before they take it.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Lock

from sqlalchemy import Connection, insert, select, true, update

from inkscore.assembly.ownership import pages_of
from inkscore.assembly.pages import PageReader
from inkscore.assembly.placements import place_pages
from inkscore.assembly.roll import Roll
from inkscore.assembly.students import find_gaps, reassemble
from inkscore.assessment.roster_files import Student
from inkscore.errors import LostBlobError
from inkscore.ids import derive_id
from inkscore.ink.page import StoredInk
from inkscore.refusals import NotFoundError
from inkscore.runners.stage import Send
from inkscore.storage.tables import assessments, pages, placements, rolls, students
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import AnswerAssembled

CHUNK = 250  # pages or students in one step, after which others get their turn at the lock
CACHED_ROLLS = 16


@dataclass
class Change:
    """Whoever makes it says which pages and students it concerns."""

    connection: Connection
    roll: Roll
    reader: PageReader
    page_ids: set[str] = field(default_factory=set)
    students: set[str] = field(default_factory=set)
    events: list[AnswerAssembled] = field(default_factory=list)
    """Filled as it ends."""


class Assembler:
    def __init__(self, workspace: Workspace) -> None:
        self.records, self._blobs, self._versions = workspace.records, workspace.blobs, Versions(workspace)
        self._ink, self._lock = StoredInk(workspace.blobs), Lock()
        self._rolls: dict[tuple[str, str], Roll] = {}

    @contextmanager
    def change(self, assessment_id: str, transcript_refs: Collection[str] = ()) -> Iterator[Change]:
        reader = PageReader(self._blobs, self._ink)
        for ref in transcript_refs:
            with suppress(LostBlobError):  # it fails its page later
                reader.transcript(ref)
        with self.records.write(("assembly", assessment_id)) as connection:
            change = Change(connection, self._roll(connection, assessment_id), reader)
            yield change
            _follow(change)

    def catch_up(self, send: Send, assessment_id: str = "") -> bool:
        """One step of placing pages anew under a changed roster or items. Returns whether there was any."""
        unseen = select(assessments.c.id).join(rolls).where(rolls.c.version != assessments.c.version)
        stale = select(placements.c.assessment_id).where(placements.c.stale == true())
        if assessment_id:
            unseen = unseen.where(assessments.c.id == assessment_id)
            stale = stale.where(placements.c.assessment_id == assessment_id)
        with self.records.read() as connection:
            due = connection.scalar(unseen.limit(1)) or connection.scalar(stale.limit(1))
        if due is None:
            return False
        with suppress(NotFoundError):  # it has just been deleted
            with self.change(due) as change:
                change.page_ids.update(_stale_pages(change.connection, due))
            send(change.events)
        return True

    def pages_of(self, connection: Connection, assessment_id: str, student: str) -> tuple[set[str], set[str]]:
        """For a deletion, which holds the lock."""
        roll = self._roll(connection, assessment_id)
        return pages_of(connection, roll, PageReader(self._blobs, self._ink), student)

    def _roll(self, connection: Connection, assessment_id: str) -> Roll:
        query = select(assessments.c.version.label("latest"), rolls).outerjoin(rolls)
        if (row := connection.execute(query.where(assessments.c.id == assessment_id)).first()) is None:
            raise NotFoundError(f"there is no assessment {assessment_id!r}; `inkscore put` adds one")
        roll = self._cached(connection, assessment_id, row.latest, row.roster or "")
        if row.version != row.latest:
            basis = derive_id(list(roll.assessment.items), roll.assessment.sheet_keys)
            if row.version is None:
                connection.execute(
                    insert(rolls).values(assessment_id=roll.id, roster="", version="", basis="")
                )
            this = rolls.c.assessment_id == roll.id
            connection.execute(update(rolls).where(this).values(version=row.latest, basis=basis))
            if basis != row.basis:
                open_to_change = (
                    placements.c.assessment_id == roll.id,
                    placements.c.item.is_(None) | placements.c.student.is_(None),
                )
                connection.execute(update(placements).where(*open_to_change).values(stale=True))
                find_gaps(connection, roll)
        return roll

    def _cached(self, connection: Connection, assessment_id: str, version: str, roster: str) -> Roll:
        with self._lock:
            roll = self._rolls.pop((version, roster), None)
        if roll is None:
            listed = select(students.c.student, students.c.name).order_by(students.c.student)
            rows = connection.execute(
                listed.where(students.c.assessment_id == assessment_id, students.c.on_roster)
            )
            roll = Roll(self._versions.load(version), [Student(*row) for row in rows])
        with self._lock:
            self._rolls = dict([*self._rolls.items(), ((version, roster), roll)][-CACHED_ROLLS:])
        return roll


def _follow(change: Change) -> None:
    connection, claims = change.connection, set[str]()
    if change.page_ids:
        change.students |= place_pages(connection, change.page_ids, change.roll, change.reader)
        claims.update(
            filter(None, connection.scalars(select(pages.c.student).where(pages.c.id.in_(change.page_ids))))
        )
    if change.students:
        change.events += reassemble(connection, sorted(change.students), claims, change.roll, change.reader)


def _stale_pages(connection: Connection, assessment_id: str) -> Sequence[str]:
    """A student's go together, so that an answer can follow its pages."""
    stale = select(placements.c.page_id, placements.c.student).where(
        placements.c.stale == true(), placements.c.assessment_id == assessment_id
    )
    rows = connection.execute(stale.limit(CHUNK)).all()
    more = connection.execute(stale.where(placements.c.student.in_({row.student for row in rows})))
    return [row.page_id for row in (*rows, *more)]
