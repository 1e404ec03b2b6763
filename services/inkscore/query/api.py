"""QueryService."""

import time
from collections.abc import Iterator
from typing import Any

import grpc
from sqlalchemy import ColumnElement, Connection, select

from inkscore.assessment.model import item_named
from inkscore.query import corrections
from inkscore.query.answers import ANSWERS, in_full
from inkscore.query.blind import blind, blind_to
from inkscore.query.images import cropped
from inkscore.query.listing import list_answers
from inkscore.query.overview import overview
from inkscore.query.paper import PROBLEM_ORDER, PROBLEMS, STUDENTS, page_problems, student_results
from inkscore.query.progress import OPEN_LETTERS, batch_progress, dead_letter, letter_assessment
from inkscore.query.search import MAX_PAGES, SEARCHABLE, InkSearch, answers_to, shares_of
from inkscore.query.statuses import MAYBE_UNFINISHED
from inkscore.query.stream import ScoreStream
from inkscore.refusals import NotFoundError
from inkscore.roles import Role
from inkscore.rpc.guard import caller, check_again
from inkscore.rpc.paging import one_page
from inkscore.rpc.places import Places
from inkscore.storage.page_results import ARRIVAL, PAGE_RESULTS, page_outcome, page_result
from inkscore.storage.score_events import last_sequence
from inkscore.storage.students import attendance
from inkscore.storage.tables import (
    answers,
    dead_letters,
    decisions,
    pages,
    placements,
    problems,
    scans,
    students,
)
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.text import tidy_name
from inkscore.v1 import query_service_pb2 as pb
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.query_service_pb2_grpc import QueryServiceServicer, add_QueryServiceServicer_to_server
from inkscore.v1.results_pb2 import OUTCOME_FINISHED, OUTCOME_UNSPECIFIED, BatchProgress, Cut

MAX_WATCHERS = 100  # at once
MAX_SEARCHES = 4  # at once: each keeps a core busy
TOKEN_EVERY = 1  # seconds between checks that a watcher's token still holds
IMAGE_CHUNK = 2**20  # bytes


class QueryApi(QueryServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["QueryService"].full_name

    def __init__(self, workspace: Workspace) -> None:
        self._records, self._blobs, self._versions = workspace.records, workspace.blobs, Versions(workspace)
        self._stream, self._watchers = ScoreStream(workspace.records), Places(MAX_WATCHERS, "watchers")
        self._search, self._searches = InkSearch(workspace.blobs), Places(MAX_SEARCHES, "searches")

    def add_to(self, server: grpc.Server) -> None:
        add_QueryServiceServicer_to_server(self, server)

    def GetAnswer(self, request: pb.GetAnswerRequest, context: grpc.ServicerContext) -> pb.GetAnswerResponse:
        query = ANSWERS.where(answers.c.id == request.answer_id, caller().sees(answers.c.assessment_id))
        with self._records.read() as connection:
            if (row := connection.execute(query).first()) is None:
                raise NotFoundError("there is no such answer")
            reply = in_full(connection, row, self._blobs, self._versions)
            if blind_to(connection, caller().name, [reply.answer]):
                blind(reply.answer)
                reply.ClearField("history")
        return reply

    def ListAnswers(
        self, request: pb.ListAnswersRequest, context: grpc.ServicerContext
    ) -> pb.ListAnswersResponse:
        item = self._item(request.assessment_id, request.item)
        with self._records.read() as connection:
            cursor = last_sequence(connection)
            found, token = list_answers(connection, request, tidy_name(request.student), item)
            hidden = found if request.second_mark else blind_to(connection, caller().name, found)
        for answer in hidden:
            blind(answer)
        return pb.ListAnswersResponse(answers=found, next_page_token=token, cursor=cursor)

    def SearchInk(self, request: pb.SearchInkRequest, context: grpc.ServicerContext) -> pb.SearchInkResponse:
        item = self._item(request.assessment_id, request.item)
        query = SEARCHABLE.where(
            pages.c.assessment_id == request.assessment_id,
            *_matching((placements.c.student, tidy_name(request.student))),
            *([answers_to(item)] if item else []),
        )
        with self._searches.taken():
            with self._records.read() as connection:
                rows, token = one_page(connection, query, ARRIVAL, request, MAX_PAGES)
                shares = shares_of(connection, rows, item)
            reply = self._search.search(shares, request)
        reply.next_page_token = token
        return reply

    def GetImage(
        self, request: pb.GetImageRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.GetImageResponse]:
        query = PAGE_RESULTS.where(pages.c.id == request.page_id, caller().sees(pages.c.assessment_id))
        with self._records.read() as connection:
            row = connection.execute(query).first()
        if row is None or not (ref := page_result(row).image_ref):
            raise NotFoundError("there is no such page, or it has no image")
        image = (
            cropped(self._blobs.get(ref), request.box) if request.HasField("box") else self._blobs.get(ref)
        )
        for start in range(0, len(image), IMAGE_CHUNK):
            yield pb.GetImageResponse(chunk=image[start : start + IMAGE_CHUNK])

    def ListPages(self, request: pb.ListPagesRequest, context: grpc.ServicerContext) -> pb.ListPagesResponse:
        is_rare = request.outcome not in (OUTCOME_UNSPECIFIED, OUTCOME_FINISHED)
        query = PAGE_RESULTS.where(
            *self._within(
                scans.c.assessment_id if request.batch or is_rare else pages.c.assessment_id,
                request.assessment_id,
            ),
            *_own_scans(),
            *[MAYBE_UNFINISHED] * is_rare,
            *_matching((scans.c.batch, request.batch), (page_outcome, request.outcome)),
        )
        with self._records.read() as connection:
            rows, token = one_page(connection, query, ARRIVAL, request)
        return pb.ListPagesResponse(pages=map(page_result, rows), next_page_token=token)

    def GetPage(self, request: pb.GetPageRequest, context: grpc.ServicerContext) -> pb.GetPageResponse:
        query = PAGE_RESULTS.add_columns(placements.c.cuts, decisions.c.transcript_ref.label("kept_ref"))
        query = query.outerjoin(decisions, decisions.c.page_id == pages.c.id)
        with self._records.read() as connection:
            row = connection.execute(
                query.where(pages.c.id == request.page_id, caller().sees(pages.c.assessment_id))
            ).first()
        if row is None:
            raise NotFoundError("there is no such page")
        ref = row.kept_ref or row.transcript_ref
        transcript = self._blobs.load(ref, Transcript) if ref else None
        cuts = row.cuts if transcript and transcript.lines and row.cuts else ()
        return pb.GetPageResponse(
            page=page_result(row),
            transcript=transcript,
            cuts=[Cut(line=line, word=word, item=item) for line, word, item in cuts],
        )

    def ListProblems(
        self, request: pb.ListProblemsRequest, context: grpc.ServicerContext
    ) -> pb.ListProblemsResponse:
        query = PROBLEMS.where(
            problems.c.assessment_id == self._versions.state(request.assessment_id).id,
            *_matching((problems.c.kind, request.kind), (problems.c.student, tidy_name(request.student))),
        )
        with self._records.read() as connection:
            rows, token = one_page(connection, query, PROBLEM_ORDER, request)
            return pb.ListProblemsResponse(problems=page_problems(connection, rows), next_page_token=token)

    def ListStudents(
        self, request: pb.ListStudentsRequest, context: grpc.ServicerContext
    ) -> pb.ListStudentsResponse:
        items = list(self._versions.latest(request.assessment_id).items)
        query = STUDENTS.where(
            students.c.assessment_id == request.assessment_id, *_matching((attendance, request.attendance))
        )
        with self._records.read() as connection:
            rows, token = one_page(connection, query, (students.c.student,), request)
            return pb.ListStudentsResponse(
                students=student_results(connection, rows, items), next_page_token=token
            )

    def ListCorrectedLines(
        self, request: pb.ListCorrectedLinesRequest, context: grpc.ServicerContext
    ) -> pb.ListCorrectedLinesResponse:
        query = corrections.CORRECTED.where(*self._within(placements.c.assessment_id, request.assessment_id))
        with self._records.read() as connection:
            rows, token = one_page(connection, query, (decisions.c.page_id,), request, corrections.MAX_PAGES)
        lines = [line for row in rows for line in corrections.corrected_lines(row, self._blobs)]
        return pb.ListCorrectedLinesResponse(lines=lines, next_page_token=token)

    def GetOverview(
        self, request: pb.GetOverviewRequest, context: grpc.ServicerContext
    ) -> pb.GetOverviewResponse:
        items = list(self._versions.latest(request.assessment_id).items)
        with self._records.read() as connection:
            return overview(connection, request.assessment_id, items)

    def GetBatch(self, request: pb.GetBatchRequest, context: grpc.ServicerContext) -> pb.GetBatchResponse:
        named = (scans.c.assessment_id == request.assessment_id, scans.c.batch == request.batch)
        with self._records.read() as connection:
            if connection.scalar(select(scans.c.id).where(*named, *_own_scans()).limit(1)) is None:
                raise NotFoundError(f"the assessment has no batch {request.batch!r}")
            return pb.GetBatchResponse(progress=_progress(connection, request.assessment_id, request.batch))

    def ListBatches(
        self, request: pb.ListBatchesRequest, context: grpc.ServicerContext
    ) -> pb.ListBatchesResponse:
        keys = (scans.c.assessment_id, scans.c.batch)
        query = select(*keys).where(*self._within(keys[0], request.assessment_id), *_own_scans()).distinct()
        with self._records.read() as connection:
            rows, token = one_page(connection, query, keys, request)
            return pb.ListBatchesResponse(
                batches=[_progress(connection, *row, pages_only=request.pages_only) for row in rows],
                next_page_token=token,
            )

    def ListDeadLetters(
        self, request: pb.ListDeadLettersRequest, context: grpc.ServicerContext
    ) -> pb.ListDeadLettersResponse:
        query = OPEN_LETTERS.where(*self._within(letter_assessment, request.assessment_id))
        with self._records.read() as connection:
            rows, token = one_page(connection, query, (dead_letters.c.created, dead_letters.c.id), request)
        return pb.ListDeadLettersResponse(dead_letters=map(dead_letter, rows), next_page_token=token)

    def WatchScores(
        self, request: pb.WatchScoresRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.WatchScoresResponse]:
        checked = time.monotonic()

        def goes_on() -> bool:
            nonlocal checked
            if time.monotonic() - checked > TOKEN_EVERY:
                check_again()
                checked = time.monotonic()
            return context.is_active()

        wanted = self._within(answers.c.assessment_id, request.assessment_id)
        with self._watchers.taken():
            for event in self._stream.follow(request.cursor, goes_on, *wanted):
                yield pb.WatchScoresResponse(event=event)

    def _item(self, assessment_id: str, name: str) -> str:
        """The id of the named item, if one is named. The assessment must exist."""
        items = self._versions.latest(assessment_id).items
        if (item := name and item_named(items, name)) is None:
            raise NotFoundError(f"the assessment has no item {name!r}")
        return item

    def _within(self, column: ColumnElement[str], assessment_id: str) -> list[ColumnElement[bool]]:
        """The named assessment, which must exist, or else all that the caller may see."""
        return [column == self._versions.state(assessment_id).id if assessment_id else caller().sees(column)]


def _matching(*filters: tuple[ColumnElement[Any], object]) -> list[ColumnElement[bool]]:
    return [column == value for column, value in filters if value]


def _own_scans() -> list[ColumnElement[bool]]:
    return _matching((scans.c.uploader, caller().only_uploader))


def _progress(
    connection: Connection, assessment_id: str, batch: str, *, pages_only: bool = False
) -> BatchProgress:
    progress = batch_progress(connection, assessment_id, batch, *_own_scans(), pages_only=pages_only)
    if caller().role == Role.station:
        progress.ClearField("answers")
    return progress
