"""A page that has an outcome, with what its file and people say of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from inkscore.errors import LostBlobError
from inkscore.ink.page import PageInk, StoredInk
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import decisions, outcomes, pages, placements, scans
from inkscore.text import tidy_name
from inkscore.v1.page_pb2 import Sheet, Transcript

COUNTER = re.compile(r"[\W_]*0*\d{1,4}[\W_]*")  # scanners and cameras count their files up to 9999


class Cut(NamedTuple):
    """From this word to the next cut, the writing is this item's. An empty item is no answer."""

    line: int
    word: int
    item: str


@dataclass(frozen=True)
class Decision:
    student: str | None = None
    item: str | None = None
    discarded: bool = False
    transcript_ref: str | None = None
    cuts: Sequence[Cut] = ()
    corrections: Mapping[str, str] = field(default_factory=dict)
    author: str = ""
    created: int = 0


@dataclass(frozen=True, eq=False)
class Page:
    id: str
    scan_id: int
    position: int
    source: str
    typed: bool
    per_page: bool
    per_folder: bool
    withdrawn: bool
    claim: str | None
    claimed_item: str | None
    work: str
    """Names what is on the page, however it is read and however often it comes in."""
    image_ref: str | None
    transcript_ref: str | None
    transcript: Transcript | None
    failure: str | None
    decision: Decision

    @property
    def sheet(self) -> Sheet | None:
        return self.transcript.sheet if self.transcript and self.transcript.HasField("sheet") else None

    @property
    def is_numbered(self) -> bool:
        """Whether its file's name may be a scanner's count, which is a student's id only by chance."""
        name = (self.claim or "").rpartition("/")[2]
        is_the_files = self.per_folder or name == tidy_name(PureWindowsPath(self.source).stem)  # either slash
        return is_the_files and not self.typed and bool(COUNTER.fullmatch(name))

    @property
    def is_blank(self) -> bool:
        return self.transcript is not None and not (self.transcript.lines or self.transcript.flags)


# The outcome may be of an earlier attempt: it holds until the next is in.
_PAGES = (
    select(*pages.c["id", "scan_id", "position", "content_ref", "digest"])
    .add_columns(pages.c.student.label("claim"), pages.c.item.label("claimed_item"))
    .add_columns(*scans.c["source", "typed", "per_page", "per_folder", "withdrawn"])
    .add_columns(*outcomes.c["transcript_ref", "failure"])
    .add_columns(*(column.label(f"said_{column.name}") for column in decisions.c))
    .add_columns(
        *placements.c["student", "suspect", "identity", "role", "item", "cuts", "name_boxes", "held"]
    )
    .select_from(pages.join(scans).join(outcomes).outerjoin(decisions).outerjoin(placements))
    .order_by(pages.c.scan_id, pages.c.position)
)
DECISION_FIELDS = tuple(Decision.__dataclass_fields__)


class PageReader:
    """For one change: it reads each transcript once."""

    def __init__(self, blobs: Blobs, ink: StoredInk) -> None:
        self.blobs, self.stored_ink = blobs, ink
        self._transcripts: dict[str, Transcript] = {}

    def pages(self, connection: Connection, *wanted: ColumnElement[bool]) -> list[tuple[Page, AnyRow]]:
        """In the order of their arrival, each with the row that has its placement so far."""
        return [(self._page(row), row) for row in connection.execute(_PAGES.where(*wanted)).all()]

    def transcript(self, ref: str) -> Transcript:
        if ref not in self._transcripts:
            self._transcripts[ref] = self.blobs.load(ref, Transcript)
        return self._transcripts[ref]

    def ink(self, page: Page) -> PageInk | None:
        try:
            return self.stored_ink.behind(page.transcript) if page.transcript else None
        except LostBlobError:
            return None  # without it, each judgement leans towards asking a person

    def _page(self, row: AnyRow) -> Page:
        decision = Decision()
        if row.said_page_id:
            decision = decision_from({name: getattr(row, f"said_{name}") for name in DECISION_FIELDS})
        ref, transcript, failure = decision.transcript_ref or row.transcript_ref, None, row.failure
        try:
            transcript = self.transcript(ref) if ref and not row.withdrawn else None
        except LostBlobError as error:
            ref, failure = None, str(error)
        copied = ("id", "scan_id", "position", "source", "typed", "per_page", "per_folder", "withdrawn")
        return Page(
            **{name: getattr(row, name) for name in (*copied, "claim", "claimed_item")},
            work=row.digest or "",
            image_ref=None if row.typed else row.content_ref,
            transcript_ref=ref,
            transcript=transcript,
            failure=None if transcript is not None else failure,
            decision=decision,
        )


def decision_from(stored: Mapping[str, Any]) -> Decision:
    decision = Decision(**{name: stored[name] for name in DECISION_FIELDS})
    return replace(decision, cuts=[Cut(*cut) for cut in decision.cuts])
