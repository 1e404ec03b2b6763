"""Carries deletions out. Every step can be done again, so one that a crash cut short is simply taken up."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Protocol

from sqlalchemy import ColumnElement, Connection, Update, exists, select, update

from inkscore.assessment.model import Assessment
from inkscore.privacy import rows, traces
from inkscore.privacy.requests import last_scan, suspected_pages
from inkscore.storage.blobs import page_ref
from inkscore.storage.joins import ledger
from inkscore.storage.records import AnyRow, now
from inkscore.storage.score_events import last_sequence
from inkscore.storage.tables import answers, assessments, deletions, outcomes, pages, placements, scans
from inkscore.storage.tombstones import STUDENTS, tombstone, work_tombstone
from inkscore.storage.versions import Versions, learned_folder
from inkscore.storage.workspace import Workspace
from inkscore.wording import count_of

CHUNK = 500  # pages or answers in one transaction
IN_HAND = timedelta(hours=1)  # longer than any upload, training or batch of pages takes

_PAGES = select(*pages.c["id", "digest", "student"], scans.c.typed).join_from(pages, scans)


class Services(Protocol):
    """What only the other services know how to do."""

    def pages_of(self, connection: Connection, assessment_id: str, student: str) -> tuple[set[str], set[str]]:
        """The ids of their pages, and the names under which files and rows are theirs."""

    def renew_version(self, assessment_id: str) -> None:
        """Score by the latest version from now on, less any deleted text."""

    def made_from(self, assessment: Assessment) -> set[str]:
        """The blobs that a version leads to."""

    def forget(self, assessment_id: str, items: Collection[str]) -> None:
        """Drop whatever else was made from these items' answers."""


class Eraser:
    def __init__(self, workspace: Workspace, services: Services, *, alone: bool) -> None:
        """`alone`: no upload can be under way."""
        self._records, self._blobs, self._versions = workspace.records, workspace.blobs, Versions(workspace)
        self._services, self._alone = services, alone

    def step(self) -> bool:
        """Take each deletion as far as it can go now. Returns whether any was finished."""
        with self._records.turn("deletions") as ours:
            if not ours:
                return False
            for deletion in self._listed(~deletions.c.erased):
                (self._erase_assessment if deletion.whole else self._erase_student)(deletion)
            for deletion in self._listed(deletions.c.sweep_after < now()):
                self._sweep(deletion)
                self._note(deletion, sweep_after=None)
            if not (erased := self._listed(deletions.c.erased, ~deletions.c.finished)):
                return False
            for deletion in erased:
                self._services.forget(deletion.assessment_id, deletion._mapping["items"])
                self._sweep(deletion)
            if not self._records.rewrite([*rows.OF_STUDENTS, *rows.OF_ASSESSMENT]):
                return False
            later = None if self._alone else now() + int(IN_HAND.total_seconds() * 1000)
            for deletion in erased:
                self._note(deletion, finished=True, sweep_after=later)
            return True

    def _erase_student(self, deletion: AnyRow) -> None:
        """Not before the pages that had come in are read: only then is it known which are theirs."""
        assessment_id, student = deletion.assessment_id, deletion.student
        theirs = select(*answers.c["id", "item", "text"])
        theirs = theirs.where(answers.c.assessment_id == assessment_id, answers.c.student == student)
        with self._records.read() as connection:
            if _is_being_read(connection, assessment_id, deletion.last_scan):
                return
            texts = [answer.text for answer in connection.execute(theirs)]
        with self._records.write(*rows.locks(assessment_id)) as connection:
            page_ids, _ = self._services.pages_of(connection, assessment_id, student)
        traces.bury_texts(self._blobs, assessment_id, [*texts, *traces.texts_on(self._blobs, page_ids)])
        stale, state = (
            traces.stale_versions(self._blobs, assessment_id, whole=False),
            self._versions.state(assessment_id),
        )
        if stale & {state.version, state.scoring_version}:
            self._services.renew_version(assessment_id)
            with self._records.read() as connection:  # pages up to here may still need the old contexts
                self._note(deletion, last_scan=(last := last_scan(connection)))
                if _is_being_read(connection, assessment_id, last):
                    return
        with self._records.write(*rows.locks(assessment_id)) as connection:
            page_ids, names = self._services.pages_of(connection, assessment_id, student)
            found, advice = connection.execute(theirs).all(), []
            if suspected := suspected_pages(connection, assessment_id, student):
                advice.append(f"{count_of(suspected, 'unidentified page')} that may be theirs remained")
            self._blobs.bury(tombstone(STUDENTS, assessment_id, student))
            # Others' pages in a file with their name stay, but that file must not come in again.
            named = (pages.c.assessment_id == assessment_id, pages.c.student.in_(names))
            self._bury_work(assessment_id, connection.execute(_PAGES.where(*named)).all())
            advice += self._erase_pages(
                assessment_id, connection.execute(_PAGES.where(pages.c.id.in_(page_ids))).all()
            )
            self._count(connection, deletion, page_ids, found)
            rows.delete_answers(connection, [answer.id for answer in found])
            rows.delete_pages(connection, page_ids)
            rows.delete_student(connection, assessment_id, student, names)
            connection.execute(_this(deletion).values(student=None, erased=True, advice=advice))

    def _erase_assessment(self, deletion: AnyRow) -> None:
        """Uploads are refused meanwhile, and its pages go first, so that no new answer is made."""
        assessment_id, advice = deletion.assessment_id, set(deletion.advice)
        some_pages = _PAGES.where(pages.c.assessment_id == assessment_id).limit(CHUNK)
        some_answers = (
            select(*answers.c["id", "item"]).where(answers.c.assessment_id == assessment_id).limit(CHUNK)
        )
        while True:
            with self._records.read() as connection:
                doomed = connection.execute(some_pages).all()
            advice.update(self._erase_pages(assessment_id, doomed))
            with self._records.write(*rows.locks(assessment_id)) as connection:
                if not doomed and connection.execute(some_pages).first():
                    continue  # an upload that began before the request has just been entered
                found = [] if doomed else connection.execute(some_answers).all()
                self._count(connection, deletion, doomed, found)
                rows.delete_pages(connection, [page.id for page in doomed])
                rows.delete_answers(connection, [answer.id for answer in found])
                connection.execute(
                    _this(deletion).values(advice=sorted(advice), erased=not (doomed or found))
                )
                if not (doomed or found):
                    overtaken = update(deletions).where(deletions.c.assessment_id == assessment_id)
                    connection.execute(overtaken.values(student=None, erased=True))
                    return rows.delete_assessment(connection, assessment_id)

    def _erase_pages(self, assessment_id: str, doomed: Collection[AnyRow]) -> list[str]:
        """Their blobs. Returns what is left for a person to do."""
        self._bury_work(assessment_id, doomed)
        for page in doomed:
            self._blobs.bury(page.id)
            self._blobs.delete_page(page.id)
        return traces.retire_heads(self._blobs, {page.digest for page in doomed if page.digest})

    def _bury_work(self, assessment_id: str, found: Collection[AnyRow]) -> None:
        for page in (page for page in found if page.digest or page.student):
            self._blobs.bury(work_tombstone(assessment_id, page.digest, page.student, typed=page.typed))

    def _count(
        self, connection: Connection, deletion: AnyRow, gone: Collection[object], found: Collection[AnyRow]
    ) -> None:
        items = connection.scalar(select(deletions.c["items"]).where(deletions.c.id == deletion.id)) or []
        counts = {"pages": deletions.c.pages + len(gone), "answers": deletions.c.answers + len(found)}
        items = sorted({*items, *(answer.item for answer in found)})
        connection.execute(
            _this(deletion).values(**counts, items=items, last_sequence=last_sequence(connection))
        )

    def _sweep(self, deletion: AnyRow) -> None:
        """The blobs that no row leads to."""
        assessment_id = deletion.assessment_id
        stale = traces.stale_versions(self._blobs, assessment_id, whole=deletion.whole)
        with self._records.read() as connection:  # the id may have been given to a new assessment
            in_use = select(*assessments.c["version", "scoring_version"]).where(
                assessments.c.id == assessment_id
            )
            if state := connection.execute(in_use).first():
                stale = traces.stale_versions(self._blobs, assessment_id, whole=False) - set(state)
            elif connection.scalar(select(assessments.c.id).limit(1)) is None:
                traces.empty_scored_scans(self._blobs, lambda text: True)
        traces.delete_versions(self._blobs, stale, self._services.made_from)
        if state is None:
            self._blobs.delete_under(learned_folder(assessment_id))
        self._delete_orphans()

    def _delete_orphans(self) -> None:
        """The pages of an upload that was cut short, and what a stage wrote to a deleted page as it died."""
        stored, old = iter(self._blobs.page_ids()), datetime.now(UTC) - IN_HAND
        while some := set(islice(stored, CHUNK)):
            with self._records.read() as connection:
                some.difference_update(
                    connection.scalars(select(pages.c.id).where(pages.c.id.in_(some))).all()
                )
            for page_id in some:
                written = self._blobs.written_under(page_ref(page_id, "")).values()
                if self._alone or self._blobs.is_buried(page_id) or (written and max(written) < old):
                    self._blobs.delete_page(page_id)

    def _listed(self, *wanted: ColumnElement[bool]) -> list[AnyRow]:
        with self._records.read() as connection:
            return list(connection.execute(select(deletions).where(*wanted).order_by(deletions.c.id)))

    def _note(self, deletion: AnyRow, **values: object) -> None:
        with self._records.write() as connection:
            connection.execute(_this(deletion).values(values))


def _this(deletion: AnyRow) -> Update:
    return update(deletions).where(deletions.c.id == deletion.id)


def _is_being_read(connection: Connection, assessment_id: str, through_scan: int) -> bool:
    waiting = select(pages.c.id).select_from(ledger).where(~pages.c.settled, outcomes.c.page_id.is_(None))
    waiting = waiting.where(pages.c.assessment_id == assessment_id, pages.c.scan_id <= through_scan)
    unplaced = exists().where(placements.c.stale, placements.c.assessment_id == assessment_id)
    return bool(connection.scalar(select(waiting.exists() | unplaced)))
