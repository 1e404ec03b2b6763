"""Searches stored pages for a word or a phrase, in their ink."""

from collections.abc import Sequence

from sqlalchemy import and_

from inkscore.ink.page import StoredInk
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs
from inkscore.storage.page_results import PAGE_RESULTS, page_outcome, page_result
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, pages, scans
from inkscore.text import words_of
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.query_service_pb2 import SearchInkRequest, SearchInkResponse
from inkscore.v1.results_pb2 import OUTCOME_FINISHED

LEAST_SHOWN = 0.2  # confidence, unless the caller asks for another
LOWEST_CONFIDENCE = 0.001  # below it, a page is all hits
MAX_TEXT = 200  # characters
MAX_PAGES = 100  # in one call: a few seconds of one core

SEARCHABLE = (
    PAGE_RESULTS.add_columns(answers.c.id.label("answer_id"))
    .outerjoin(
        answers, and_(*(answers.c[key] == pages.c[key] for key in ("assessment_id", "student", "item")))
    )
    .where(~scans.c.typed, page_outcome == OUTCOME_FINISHED)
)


class InkSearch:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs, self._ink = blobs, StoredInk(blobs)

    def search(self, rows: Sequence[AnyRow], request: SearchInkRequest) -> SearchInkResponse:
        """In rows of SEARCHABLE."""
        least = request.min_confidence if request.HasField("min_confidence") else LEAST_SHOWN
        if not LOWEST_CONFIDENCE <= least <= 1:
            raise InvalidError(f"min_confidence should be from {LOWEST_CONFIDENCE} to 1")
        if len(request.text) > MAX_TEXT or not words_of(request.text):
            raise InvalidError(f"text should have a word, and at most {MAX_TEXT} characters")
        reply = SearchInkResponse()
        for row in rows:
            transcript = self._blobs.load(row.transcript_ref, Transcript)
            if ink := self._ink.behind(transcript):
                if not (found := ink.places(row.id, [request.text], transcript, least)):
                    raise InvalidError("text cannot be sought: only Latin letters and digits can")
                for place in found[request.text]:
                    reply.hits.add(page=page_result(row), answer_id=row.answer_id, place=place)
            elif transcript.lines:
                reply.unsearched_page_ids.append(row.id)
        return reply
