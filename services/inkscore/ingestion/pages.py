"""Stores the pages of a file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from inkscore.assessment.model import item_named, length_problem
from inkscore.assessment.tables import SUFFIXES, Row, read_table
from inkscore.errors import UnreadableError
from inkscore.ids import derive_id, digest
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.formats import read_pages
from inkscore.refusals import name_problem
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.tombstones import work_tombstone
from inkscore.v1.events_pb2 import Instructions, PageFailed, PageScanned, Ticket
from inkscore.v1.page_pb2 import Line, Transcript

DELETED = "it was deleted"  # as a failure: such a page is neither stored nor entered


@dataclass(frozen=True)
class Page:
    """A page with its content stored, or with the reason why it has none."""

    id: str
    position: int
    """From 1; 0 stands for a whole file that did not open."""
    content_ref: str | None = None
    failure: str | None = None
    student: str | None = None
    item: str | None = None
    digest: str | None = None

    def first_event(self, instructions: Instructions, attempt: int = 1) -> PageScanned | PageFailed:
        ticket = Ticket(page_id=self.id, attempt=attempt, instructions=instructions)
        if self.failure:
            return PageFailed(ticket=ticket, reason=self.failure)
        return PageScanned(ticket=ticket, image_ref=self.content_ref)


Opened = tuple[Page, bytes | None]  # with its content, which is not yet stored


def is_typed(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def unopened(scan_key: str, reason: str) -> Page:
    return Page(derive_id(scan_key, 0), 0, failure=reason)


def store_file(
    file: Path | BinaryIO,
    scan_key: str,
    claim: Claim | None,
    items: Collection[str],
    blobs: Blobs,
    assessment_id: str,
) -> list[Page]:
    """A scan's pages or, with no claim, the rows of a table of typed answers. Never an empty list."""

    def stored(page: Page, name: str, content: bytes | None) -> Page:
        if claim:
            page = replace(page, student=claim.student_on(page.position), item=claim.item)
        work = work_tombstone(assessment_id, page.digest, page.student, typed=not claim)
        if blobs.is_buried(work) or blobs.is_buried(page.id):
            return Page(page.id, page.position, failure=DELETED)
        return _stored(page, name, content, blobs)

    if claim is None:
        return [stored(page, "transcript.pb", content) for page, content in _rows(file, scan_key, items)]
    return [stored(page, "page.jpg", content) for page, content in _images(file, scan_key)]


def not_deleted(stored: list[Page]) -> list[Page]:
    return [page for page in stored if page.failure != DELETED]


def store_scan(path: Path, scan_key: str, blobs: Blobs) -> Iterator[Page]:
    return (_stored(page, "page.jpg", content, blobs) for page, content in _images(path, scan_key))


def _stored(page: Page, name: str, content: bytes | None, blobs: Blobs) -> Page:
    return page if content is None else replace(page, content_ref=blobs.put(page_ref(page.id, name), content))


def _images(file: Path | BinaryIO, scan_key: str) -> Iterator[Opened]:
    """A page's identity is its scan and its position, so equal pages stay two pages."""
    try:
        for position, image in enumerate(read_pages(file), 1):
            page_id = derive_id(scan_key, position)
            if isinstance(image, UnreadableError):
                yield Page(page_id, position, failure=str(image)), None
            else:
                yield Page(page_id, position, digest=digest(image)), image
    except UnreadableError as error:
        yield unopened(scan_key, str(error)), None


def _rows(file: Path | BinaryIO, scan_key: str, items: Collection[str]) -> list[Opened]:
    """Each row of a table of typed answers, as a page whose transcript is known."""
    required = [["student"], ["text"]] if len(items) == 1 else [["student"], ["item"], ["text"]]
    try:
        rows = read_table(file, ["student", "item", "text"], required)
    except UnreadableError as error:
        return [(unopened(scan_key, str(error)), None)]
    pages = [_typed_page(row, derive_id(scan_key, row.number), items) for row in rows]
    return pages or [(unopened(scan_key, "it has no answers under its header"), None)]


def _typed_page(row: Row, page_id: str, items: Collection[str]) -> Opened:
    student, named, text = row.cells["student"], row.cells["item"], row.cells["text"]
    unfit = name_problem(student)
    page = Page(page_id, row.number, student=None if unfit else student, item=item_named(items, named))
    if row.problem:
        return replace(page, failure=row.problem), None
    if unfit:
        return replace(
            page, failure=f"the student's name {unfit}" if student else "it names no student"
        ), None
    if not page.item:
        return replace(page, failure=f"the assessment has no item {named!r}"), None
    if problem := length_problem(text):
        return replace(page, failure=problem), None
    transcript = Transcript(lines=[Line(text=line, literal=line, confidence=1) for line in text.splitlines()])
    return replace(page, digest=digest(text.encode())), transcript.SerializeToString()
