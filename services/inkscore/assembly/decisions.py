"""What people say of pages: whose they are, where answers start, and what a word is."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

from sqlalchemy import delete, insert, select

from inkscore.assembly.assembler import Change
from inkscore.assembly.pages import Cut, Page
from inkscore.assembly.rosters import item_of
from inkscore.assessment.model import length_problem
from inkscore.ink.excerpts import word_key
from inkscore.refusals import InvalidError, NotFoundError, OvertakenError, name_problem
from inkscore.storage.records import now
from inkscore.storage.tables import answer_pages, answers, decisions, pages
from inkscore.text import tidy_name
from inkscore.v1 import results_pb2
from inkscore.v1.assembly_service_pb2 import CorrectTranscriptRequest

MAX_PAGES = 2_000  # in one call: a whole file
MAX_CORRECTIONS = 2_000  # in one call
UNDECIDED: dict[str, Any] = {"student": None, "item": None, "discarded": False}


def decide(change: Change, page_ids: Sequence[str], author: str, **said: Any) -> None:
    """In place of what was said before about whose they are. Attached pages keep the order given here."""
    found = _read_pages(change, page_ids)
    if said.get("item"):
        said["cuts"] = ()
    start = now()
    for n, page_id in enumerate(dict.fromkeys(page_ids)):
        # A page that is discarded stays its student's, or their deletion would not find it.
        kept = {"student": found[page_id].decision.student} if said.get("discarded") else {}
        _record(change, found[page_id], author, created=start + n, **UNDECIDED | kept | said)


def split_page(change: Change, page_id: str, given: Sequence[results_pb2.Cut], author: str) -> None:
    page = _read_pages(change, [page_id])[page_id]
    ((_, placed),) = change.reader.pages(change.connection, pages.c.id == page_id)
    if page.typed or page.transcript is None:
        raise InvalidError("only a scanned page that has been read can be split")
    if placed.student is None:
        raise InvalidError("the page has no student; assign it first")
    lines = page.transcript.lines
    cuts = [Cut(cut.line, cut.word, cut.item and item_of(change, cut.item)) for cut in given]
    if not lines and not cuts:
        cuts = [Cut(0, 0, "")]  # the ink on it is no answer
    elif not cuts or cuts[0][:2] != (0, 0) or any(a[:2] >= b[:2] for a, b in pairwise(cuts)):
        raise InvalidError("cuts should start at the first word, and go on in reading order")
    elif any(
        not (cut.line < len(lines) and 0 <= cut.word < max(len(lines[cut.line].words), 1)) for cut in cuts
    ):
        raise InvalidError("a cut lies beyond the page's lines or words")
    _record(change, page, author, cuts=cuts, transcript_ref=page.transcript_ref)


def correct(change: Change, request: CorrectTranscriptRequest, author: str) -> None:
    connection = change.connection
    if not 0 < len(request.corrections) <= MAX_CORRECTIONS:
        raise InvalidError(f"give from 1 to {MAX_CORRECTIONS:,} corrections")
    answer = connection.execute(select(answers).where(answers.c.id == request.answer_id)).first()
    if answer is None or answer.withdrawn:
        raise NotFoundError("there is no such answer")
    if answer.revision != request.answer_revision:
        raise OvertakenError("the answer has changed since you saw it; look at it again")
    if problem := length_problem(answer.text + "".join(one.text for one in request.corrections)):
        raise InvalidError(problem)
    shares = select(answer_pages.c.page_id, answer_pages.c.transcript_ref)
    refs = dict(connection.execute(shares.where(answer_pages.c.answer_id == answer.id)).all())
    words: dict[str, dict[str, str]] = {}
    for one in request.corrections:
        lines = change.reader.transcript(ref).lines if (ref := refs.get(one.page_id)) else ()
        if not (0 <= one.line < len(lines) and 0 <= one.word < len(lines[one.line].words)):
            raise InvalidError(
                f"the answer has no handwritten word {one.word} in line {one.line} of that page"
            )
        if (text := " ".join(tidy_name(one.text).split())) and (problem := name_problem(text)):
            raise InvalidError(f"a correction {problem}")
        words.setdefault(one.page_id, {})[word_key(lines[one.line].words[one.word])] = text
    for page_id, page in _read_pages(change, list(words)).items():
        corrections = {**page.decision.corrections, **words[page_id]}
        _record(change, page, author, corrections=corrections, transcript_ref=page.transcript_ref)


def _read_pages(change: Change, page_ids: Sequence[str]) -> dict[str, Page]:
    if not 0 < len(page_ids) <= MAX_PAGES:
        raise InvalidError(f"name from 1 to {MAX_PAGES:,} pages")
    theirs = (pages.c.id.in_(page_ids), pages.c.assessment_id == change.roll.id)
    found = {page.id: page for page, _ in change.reader.pages(change.connection, *theirs)}
    if unknown := [page_id for page_id in page_ids if page_id not in found]:
        raise NotFoundError(f"the assessment has no page {unknown[0][:50]!r}, or it has not been read yet")
    if any(page.withdrawn for page in found.values()):
        raise InvalidError("the page's file has been withdrawn; restore it first")
    return found


def _record(change: Change, page: Page, author: str, **said: Any) -> None:
    said.setdefault("created", page.decision.created or now())
    decision = replace(page.decision, author=author, **said)
    if not (decision.cuts or decision.corrections):
        decision = replace(decision, transcript_ref=None)
    change.connection.execute(delete(decisions).where(decisions.c.page_id == page.id))
    change.connection.execute(insert(decisions).values(page_id=page.id, **asdict(decision)))
    change.page_ids.add(page.id)
