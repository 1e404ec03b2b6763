"""MarkingService."""

from contextlib import suppress
from threading import Event

import grpc

from inkscore.assessment.model import Item
from inkscore.assessment.record import from_record, item_record, to_record
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.rpc.guard import caller
from inkscore.scoring.assessments import add_job, put_version
from inkscore.scoring.evaluator import evaluations_of, start_evaluation
from inkscore.scoring.groups import list_groups, list_suggestions
from inkscore.scoring.progress import item_progress
from inkscore.scoring.queue import next_answer, skip_answer
from inkscore.scoring.reviews import Reviews
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.undo import undo_marks
from inkscore.storage.records import AnyRow
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.assessment_pb2 import Assessment
from inkscore.v1.events_pb2 import Profile
from inkscore.v1.marking_service_pb2_grpc import MarkingServiceServicer, add_MarkingServiceServicer_to_server


class MarkingApi(MarkingServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["MarkingService"].full_name

    def __init__(self, workspace: Workspace, versions: Versions, log: ScoreLog, asked: Event) -> None:
        """`asked` is set whenever there is a new job."""
        self._workspace, self._versions, self._log, self._asked = workspace, versions, log, asked
        self._records, self._reviews = workspace.records, Reviews(workspace, versions, log)

    def add_to(self, server: grpc.Server) -> None:
        add_MarkingServiceServicer_to_server(self, server)

    def PutAssessment(
        self, request: pb.PutAssessmentRequest, context: grpc.ServicerContext
    ) -> pb.PutAssessmentResponse:
        caller().require(request.assessment.id)
        if request.keep_scored_answers:
            self._add_scored_answers(request.assessment)
        assessment = from_record(request.assessment)
        if request.profile not in Profile.values():
            raise InvalidError(f"there is no profile {request.profile}")
        base = request.base_version if request.HasField("base_version") else None
        put_version(self._workspace, assessment, request.profile, with_job=True, base=base)
        self._asked.set()
        return pb.PutAssessmentResponse(state=_state(self._versions.state(assessment.id)))

    def _add_scored_answers(self, record: Assessment) -> None:
        with suppress(NotFoundError):
            stored = self._versions.latest(record.id).items
            for item in record.items:
                if item.id in stored and not item.scored_answers:
                    item.scored_answers.extend(item_record(stored[item.id]).scored_answers)

    def GetAssessment(
        self, request: pb.GetAssessmentRequest, context: grpc.ServicerContext
    ) -> pb.GetAssessmentResponse:
        state = self._versions.state(request.assessment_id)
        record = to_record(self._versions.load(state.version))
        counts = {item.id: len(item.scored_answers) for item in record.items}
        record.ClearField("sheet_keys")
        for item in record.items:
            item.ClearField("scored_answers")
        return pb.GetAssessmentResponse(state=_state(state), assessment=record, scored_answer_counts=counts)

    def SubmitReview(
        self, request: pb.SubmitReviewRequest, context: grpc.ServicerContext
    ) -> pb.SubmitReviewResponse:
        return self._reviews.submit(request, caller())

    def SubmitMarks(
        self, request: pb.SubmitMarksRequest, context: grpc.ServicerContext
    ) -> pb.SubmitMarksResponse:
        self._item(request.assessment_id, request.item)
        return self._reviews.submit_marks(request, caller())

    def UndoMarks(self, request: pb.UndoMarksRequest, context: grpc.ServicerContext) -> pb.UndoMarksResponse:
        events = undo_marks(request, caller().name, self._records, self._versions, self._log)
        self._asked.set()
        return pb.UndoMarksResponse(events=events)

    def NextAnswer(
        self, request: pb.NextAnswerRequest, context: grpc.ServicerContext
    ) -> pb.NextAnswerResponse:
        item = self._item(request.assessment_id, request.item)
        return next_answer(self._records, request.assessment_id, item, caller().name)

    def SkipAnswer(
        self, request: pb.SkipAnswerRequest, context: grpc.ServicerContext
    ) -> pb.SkipAnswerResponse:
        skip_answer(self._records, request.answer_id, caller())
        return pb.SkipAnswerResponse()

    def ListGroups(
        self, request: pb.ListGroupsRequest, context: grpc.ServicerContext
    ) -> pb.ListGroupsResponse:
        self._item(request.assessment_id, request.item)
        with self._records.read() as connection:
            return list_groups(connection, request, caller().name)

    def ListSuggestions(
        self, request: pb.ListSuggestionsRequest, context: grpc.ServicerContext
    ) -> pb.ListSuggestionsResponse:
        self._item(request.assessment_id, request.item)
        with self._records.read() as connection:
            return list_suggestions(connection, request, caller().name)

    def GetMarkingProgress(
        self, request: pb.GetMarkingProgressRequest, context: grpc.ServicerContext
    ) -> pb.GetMarkingProgressResponse:
        items = self._items(request.assessment_id, request.item)
        with self._records.read() as connection:
            found = [item_progress(connection, request.assessment_id, item) for item in items]
        return pb.GetMarkingProgressResponse(items=found)

    def StartEvaluation(
        self, request: pb.StartEvaluationRequest, context: grpc.ServicerContext
    ) -> pb.StartEvaluationResponse:
        self._item(request.assessment_id, request.item)
        start_evaluation(self._records, request)
        return pb.StartEvaluationResponse()

    def GetEvaluation(
        self, request: pb.GetEvaluationRequest, context: grpc.ServicerContext
    ) -> pb.GetEvaluationResponse:
        assessment = self._versions.latest(request.assessment_id)
        with self._records.read() as connection:
            return evaluations_of(connection, assessment)

    def Rescore(self, request: pb.RescoreRequest, context: grpc.ServicerContext) -> pb.RescoreResponse:
        self._items(request.assessment_id, request.item)
        with self._records.write() as connection:
            add_job(connection, request.assessment_id, request.item, replace_final=request.replace_final)
        self._asked.set()
        return pb.RescoreResponse()

    def _item(self, assessment_id: str, name: str) -> Item:
        if (item := self._versions.latest(assessment_id).items.get(name)) is None:
            raise NotFoundError(f"the assessment has no item {name!r}")
        return item

    def _items(self, assessment_id: str, name: str) -> list[Item]:
        """All of them, if none is named."""
        return (
            [self._item(assessment_id, name)]
            if name
            else [*self._versions.latest(assessment_id).items.values()]
        )


def _state(row: AnyRow) -> pb.AssessmentState:
    return pb.AssessmentState(
        **{name: getattr(row, name) for name in pb.AssessmentState.DESCRIPTOR.fields_by_name}
    )
