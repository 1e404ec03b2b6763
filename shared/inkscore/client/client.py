"""The services' stubs, and the calls that take more than one request."""

import hashlib
import io
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

import grpc

from inkscore.assessment.roster_files import Student
from inkscore.client.channel import open_channel
from inkscore.ids import derive_id
from inkscore.settings import ClientSettings
from inkscore.v1 import marking_service_pb2 as marking
from inkscore.v1 import query_service_pb2 as query
from inkscore.v1.assembly_service_pb2 import PutRosterRequest, RosterEntry
from inkscore.v1.assembly_service_pb2_grpc import AssemblyServiceStub
from inkscore.v1.directory_service_pb2_grpc import DirectoryServiceStub
from inkscore.v1.events_pb2 import STATUS_UNSPECIFIED, DeadLetter, ScoreChanged, Status
from inkscore.v1.export_service_pb2_grpc import ExportServiceStub
from inkscore.v1.ingestion_service_pb2 import Receipt, ScanHeader, UploadScanRequest
from inkscore.v1.ingestion_service_pb2_grpc import IngestionServiceStub
from inkscore.v1.marking_service_pb2_grpc import MarkingServiceStub
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_GROUP, MarkKind
from inkscore.v1.privacy_service_pb2 import AuditEntry, ListAuditEntriesRequest
from inkscore.v1.privacy_service_pb2_grpc import PrivacyServiceStub
from inkscore.v1.query_service_pb2_grpc import QueryServiceStub
from inkscore.v1.results_pb2 import (
    OUTCOME_UNSPECIFIED,
    AnswerResult,
    BatchProgress,
    Outcome,
    PageProblem,
    PageResult,
    SearchHit,
    StudentResult,
)

CHUNK = 2**20  # bytes
RECONNECT = 0.5  # seconds
# A server that stops cancels the calls that it has not finished.
_TEMPORARY = ("UNAVAILABLE", "RESOURCE_EXHAUSTED", "DEADLINE_EXCEEDED", "CANCELLED")


def is_temporary(error: BaseException) -> bool:
    """Whether the same call may succeed later. Every call is safe to repeat, but for undo with no id."""
    return isinstance(error, grpc.RpcError) and error.code().name in _TEMPORARY


class Client:
    """What is not given comes from its `INKSCORE_*` variable. A failed call raises grpc.RpcError."""

    def __init__(
        self,
        server: str | None = None,
        token: str | None = None,
        *,
        marking_server: str | None = None,
        query_server: str | None = None,
        assembly_server: str | None = None,
        ca_file: Path | None = None,
        plaintext: bool | None = None,
    ) -> None:
        servers = {"server": server, "marking_server": marking_server, "query_server": query_server}
        servers["assembly_server"] = assembly_server
        settings = ClientSettings.read(**servers, token=token, ca_file=ca_file, plaintext=plaintext)
        self._channels = [
            open_channel(getattr(settings, name) or settings.server, settings) for name in servers
        ]
        self.ingestion = IngestionServiceStub(self._channels[0])
        self.marking = MarkingServiceStub(self._channels[1])
        self.privacy = PrivacyServiceStub(self._channels[1])
        self.query = QueryServiceStub(self._channels[2])
        self.directory = DirectoryServiceStub(self._channels[2])
        self.exports = ExportServiceStub(self._channels[2])
        self.assembly = AssemblyServiceStub(self._channels[3])

    @classmethod
    def of_one_server(cls, address: str, token: str) -> Self:
        """Every API at one address on this machine, whatever the environment says."""
        return cls(
            address,
            token,
            marking_server=address,
            query_server=address,
            assembly_server=address,
            plaintext=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for channel in self._channels:
            channel.close()

    def upload(
        self,
        assessment_id: str,
        path: Path | str,
        *,
        student: str = "",
        item: str = "",
        per_page: bool = False,
        per_folder: bool = False,
        batch: str = "",
        request_id: str = "",
    ) -> Receipt:
        """By default the student is the file's name, and the same file for the same answer is one upload."""
        path = Path(path)
        header = header_for(assessment_id, path, path.name, student or path.stem, item, per_page, per_folder)
        header.batch, header.request_id = batch, request_id or header.request_id
        return self.send(header, path)

    def send(self, header: ScanHeader, scan: Path | BinaryIO) -> Receipt:
        def parts(file: BinaryIO) -> Iterator[UploadScanRequest]:
            yield UploadScanRequest(header=header)
            # gRPC reads on another thread, perhaps after the reply. The digest shows up a file cut short.
            with suppress(OSError, ValueError):
                while chunk := file.read(CHUNK):
                    yield UploadScanRequest(chunk=chunk)

        with _from_start(scan) as file:
            return self.ingestion.UploadScan(parts(file)).receipt

    def answers(
        self,
        assessment_id: str,
        *,
        item: str = "",
        student: str = "",
        status: Status = STATUS_UNSPECIFIED,
        second_mark: bool = False,
    ) -> Iterator[AnswerResult]:
        request = query.ListAnswersRequest(
            assessment_id=assessment_id, item=item, student=student, status=status, second_mark=second_mark
        )
        return _listed(self.query.ListAnswers, request, "answers")

    def search(
        self,
        assessment_id: str,
        text: str,
        *,
        item: str = "",
        student: str = "",
        min_confidence: float | None = None,
    ) -> Iterator[SearchHit]:
        request = query.SearchInkRequest(
            assessment_id=assessment_id, text=text, item=item, student=student, min_confidence=min_confidence
        )
        return _listed(self.query.SearchInk, request, "hits")

    def pages(
        self, assessment_id: str = "", *, batch: str = "", outcome: Outcome = OUTCOME_UNSPECIFIED
    ) -> Iterator[PageResult]:
        request = query.ListPagesRequest(assessment_id=assessment_id, batch=batch, outcome=outcome)
        return _listed(self.query.ListPages, request, "pages")

    def problems(self, assessment_id: str) -> Iterator[PageProblem]:
        return _listed(
            self.query.ListProblems, query.ListProblemsRequest(assessment_id=assessment_id), "problems"
        )

    def students(self, assessment_id: str) -> Iterator[StudentResult]:
        request = query.ListStudentsRequest(assessment_id=assessment_id, page_size=1_000)
        return _listed(self.query.ListStudents, request, "students")

    def corrected_lines(self, assessment_id: str = "") -> Iterator[query.CorrectedLine]:
        request = query.ListCorrectedLinesRequest(assessment_id=assessment_id)
        return _listed(self.query.ListCorrectedLines, request, "lines")

    def put_roster(self, assessment_id: str, students: Iterable[Student]) -> None:
        entries = (RosterEntry(id=student.id, name=student.name) for student in students)
        self.assembly.PutRoster(PutRosterRequest(assessment_id=assessment_id, students=entries))

    def batches(self, assessment_id: str = "") -> Iterator[BatchProgress]:
        return _listed(
            self.query.ListBatches, query.ListBatchesRequest(assessment_id=assessment_id), "batches"
        )

    def dead_letters(self, assessment_id: str = "") -> Iterator[DeadLetter]:
        request = query.ListDeadLettersRequest(assessment_id=assessment_id)
        return _listed(self.query.ListDeadLetters, request, "dead_letters")

    def audit_entries(self, assessment_id: str = "") -> Iterator[AuditEntry]:
        request = ListAuditEntriesRequest(assessment_id=assessment_id)
        return _listed(self.privacy.ListAuditEntries, request, "entries")

    def answer(self, answer_id: str) -> query.GetAnswerResponse:
        return self.query.GetAnswer(query.GetAnswerRequest(answer_id=answer_id))

    def image(self, page_id: str) -> bytes:
        return b"".join(part.chunk for part in self.query.GetImage(query.GetImageRequest(page_id=page_id)))

    def review(self, seen: AnswerResult, score: float) -> ScoreChanged:
        request = marking.SubmitReviewRequest(
            answer_id=seen.answer_id,
            score=score,
            answer_revision=seen.answer_revision,
            score_revision=seen.score_revision,
        )
        return self.marking.SubmitReview(request).event

    def next_answer(self, assessment_id: str, item: str) -> AnswerResult | None:
        """What the caller should mark now, without its scores if the mark is to be blind."""
        reply = self.marking.NextAnswer(marking.NextAnswerRequest(assessment_id=assessment_id, item=item))
        return self.answer(reply.answer.answer_id).answer if reply.HasField("answer") else None

    def skip(self, answer_id: str) -> None:
        self.marking.SkipAnswer(marking.SkipAnswerRequest(answer_id=answer_id))

    def undo(self, assessment_id: str, item: str, decision_id: str = "") -> list[ScoreChanged]:
        """By default the caller's latest decision on the item."""
        request = marking.UndoMarksRequest(assessment_id=assessment_id, item=item, decision_id=decision_id)
        return list(self.marking.UndoMarks(request).events)

    def groups(self, assessment_id: str, item: str) -> list[marking.AnswerGroup]:
        """The largest. Others take their place as they are marked."""
        return list(
            self.marking.ListGroups(marking.ListGroupsRequest(assessment_id=assessment_id, item=item)).groups
        )

    def mark_group(
        self, assessment_id: str, item: str, group: marking.AnswerGroup, score: float
    ) -> marking.SubmitMarksResponse:
        marks = [marking.Mark(answer=one.answer, score=score) for one in group.answers]
        return self._submit(assessment_id, item, MARK_KIND_GROUP, marks)

    def suggestions(
        self, assessment_id: str, item: str, min_confidence: float = 0
    ) -> list[marking.UnmarkedAnswer]:
        """The surest. Others take their place as they are accepted."""
        request = marking.ListSuggestionsRequest(
            assessment_id=assessment_id, item=item, min_confidence=min_confidence
        )
        return list(self.marking.ListSuggestions(request).answers)

    def accept(
        self, assessment_id: str, item: str, seen: Iterable[marking.UnmarkedAnswer]
    ) -> marking.SubmitMarksResponse:
        marks = [marking.Mark(answer=one.answer, score=one.machine_score) for one in seen]
        return self._submit(assessment_id, item, MARK_KIND_ACCEPTED, marks)

    def _submit(
        self, assessment_id: str, item: str, kind: MarkKind, marks: list[marking.Mark]
    ) -> marking.SubmitMarksResponse:
        request = marking.SubmitMarksRequest(assessment_id=assessment_id, item=item, kind=kind, marks=marks)
        return self.marking.SubmitMarks(request)

    def marking_progress(self, assessment_id: str) -> dict[str, marking.ItemProgress]:
        reply = self.marking.GetMarkingProgress(
            marking.GetMarkingProgressRequest(assessment_id=assessment_id)
        )
        return {progress.item: progress for progress in reply.items}

    def watch_scores(self, assessment_id: str = "", cursor: int = 0) -> Iterator[ScoreChanged]:
        """Every event after the cursor, without end. It reconnects by itself, and gives no event twice."""
        while True:
            call = self.query.WatchScores(
                query.WatchScoresRequest(assessment_id=assessment_id, cursor=cursor)
            )
            try:
                for reply in call:
                    cursor = reply.event.sequence
                    yield reply.event
            except grpc.RpcError as error:
                if not is_temporary(error):
                    raise
            finally:
                call.cancel()
            time.sleep(RECONNECT)


def header_for(
    assessment_id: str,
    scan: Path | BinaryIO,
    source: str,
    student: str,
    item: str,
    per_page: bool,
    per_folder: bool = False,
) -> ScanHeader:
    with _from_start(scan) as file:
        sha256, size = hashlib.file_digest(file, "sha256").hexdigest(), file.seek(0, io.SEEK_END)  # type: ignore[call-overload]
    return ScanHeader(
        assessment_id=assessment_id,
        request_id=derive_id(sha256, student, item, per_page, per_folder and source),
        source=source,
        student=student,
        item=item,
        per_page=per_page,
        per_folder=per_folder,
        size=size,
        sha256=sha256,
    )


def _from_start(scan: Path | BinaryIO) -> AbstractContextManager[BinaryIO]:
    """A file that is open already stays open."""
    if isinstance(scan, Path):
        return scan.open("rb")
    scan.seek(0)
    return nullcontext(scan)


def _listed(call: Callable[[Any], Any], request: Any, field: str) -> Iterator[Any]:
    while True:
        reply = call(request)
        yield from getattr(reply, field)
        if not reply.next_page_token:
            return
        request.page_token = reply.next_page_token
