"""Searches stored pages for a word or a phrase, in their ink."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, select

from inkscore.ink.page import StoredInk
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs
from inkscore.storage.page_results import PAGE_RESULTS, page_outcome, page_result
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answer_pages, answers, pages, scans
from inkscore.text import words_of
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.query_service_pb2 import SearchInkRequest, SearchInkResponse
from inkscore.v1.results_pb2 import OUTCOME_FINISHED

LEAST_SHOWN = 0.2  # confidence, unless the caller asks for another
LOWEST_CONFIDENCE = 0.001  # below it, a page is all hits
MAX_TEXT = 200  # characters
MAX_PAGES = 100  # in one call: a few seconds of one core

Share = tuple[AnyRow, str, str]  # a page, an answer's id, and the transcript of its share

SEARCHABLE = PAGE_RESULTS.where(~scans.c.typed, page_outcome == OUTCOME_FINISHED)
_SHARES = select(answer_pages, answers.c.item).join(answers).order_by(answers.c.item)


def answers_to(item: str) -> ColumnElement[bool]:
    """Whether a page holds some of an answer to this item."""
    return _SHARES.where(answer_pages.c.page_id == pages.c.id, answers.c.item == item).order_by(None).exists()


def shares_of(connection: Connection, rows: Sequence[AnyRow], item: str) -> list[Share]:
    """From rows of SEARCHABLE: each answer's share of each page, or all of a page that is in no answer."""
    by_page = defaultdict(list)
    for share in connection.execute(_SHARES.where(answer_pages.c.page_id.in_([row.id for row in rows]))):
        if share.transcript_ref and item in ("", share.item):
            by_page[share.page_id].append((share.answer_id, share.transcript_ref))
    return [(row, *share) for row in rows for share in by_page[row.id] or [("", row.transcript_ref)]]


class InkSearch:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs, self._ink = blobs, StoredInk(blobs)

    def search(self, shares: Sequence[Share], request: SearchInkRequest) -> SearchInkResponse:
        least = request.min_confidence if request.HasField("min_confidence") else LEAST_SHOWN
        if not LOWEST_CONFIDENCE <= least <= 1:
            raise InvalidError(f"min_confidence should be from {LOWEST_CONFIDENCE} to 1")
        if len(request.text) > MAX_TEXT or not words_of(request.text):
            raise InvalidError(f"text should have a word, and at most {MAX_TEXT} characters")
        reply = SearchInkResponse()
        for row, answer_id, ref in shares:
            transcript = self._blobs.load(ref, Transcript)
            if ink := self._ink.behind(transcript):
                if not (found := ink.places(row.id, [request.text], transcript, least)):
                    raise InvalidError("text cannot be sought: only Latin letters and digits can")
                for place in found[request.text]:
                    reply.hits.add(page=page_result(row), answer_id=answer_id, place=place)
            elif transcript.lines and row.id not in reply.unsearched_page_ids:
                reply.unsearched_page_ids.append(row.id)
        return reply
