"""MarkingService."""

from threading import Event

import grpc

from inkscore.assessment.record import from_record, to_record
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.rpc.guard import caller
from inkscore.scoring.assessments import add_job, put_version
from inkscore.scoring.reviews import submit_review
from inkscore.scoring.score_log import ScoreLog
from inkscore.storage.records import AnyRow
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import Profile
from inkscore.v1.marking_service_pb2_grpc import MarkingServiceServicer, add_MarkingServiceServicer_to_server


class MarkingApi(MarkingServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["MarkingService"].full_name

    def __init__(self, workspace: Workspace, versions: Versions, log: ScoreLog, asked: Event) -> None:
        """`asked` is set whenever there is a new job."""
        self._workspace, self._versions, self._log, self._asked = workspace, versions, log, asked

    def add_to(self, server: grpc.Server) -> None:
        add_MarkingServiceServicer_to_server(self, server)

    def PutAssessment(
        self, request: pb.PutAssessmentRequest, context: grpc.ServicerContext
    ) -> pb.PutAssessmentResponse:
        assessment = from_record(request.assessment)
        caller().require(assessment.id)
        if request.profile not in Profile.values():
            raise InvalidError(f"there is no profile {request.profile}")
        put_version(self._workspace, assessment, request.profile, with_job=True)
        self._asked.set()
        return pb.PutAssessmentResponse(state=_state(self._versions.state(assessment.id)))

    def GetAssessment(
        self, request: pb.GetAssessmentRequest, context: grpc.ServicerContext
    ) -> pb.GetAssessmentResponse:
        state = self._versions.state(request.assessment_id)
        record = to_record(self._versions.load(state.version))
        for item in record.items:
            item.ClearField("scored_answers")
        return pb.GetAssessmentResponse(state=_state(state), assessment=record)

    def SubmitReview(
        self, request: pb.SubmitReviewRequest, context: grpc.ServicerContext
    ) -> pb.SubmitReviewResponse:
        event = submit_review(request, caller(), self._workspace.records, self._versions, self._log)
        return pb.SubmitReviewResponse(event=event)

    def Rescore(self, request: pb.RescoreRequest, context: grpc.ServicerContext) -> pb.RescoreResponse:
        items = self._versions.latest(request.assessment_id).items
        if request.item and request.item not in items:
            raise NotFoundError(f"the assessment has no item {request.item!r}")
        with self._workspace.records.write() as connection:
            add_job(connection, request.assessment_id, request.item, replace_final=request.replace_final)
        self._asked.set()
        return pb.RescoreResponse()


def _state(row: AnyRow) -> pb.AssessmentState:
    return pb.AssessmentState(
        **{name: getattr(row, name) for name in pb.AssessmentState.DESCRIPTOR.fields_by_name}
    )
