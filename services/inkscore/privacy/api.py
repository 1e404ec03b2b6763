"""PrivacyService."""

import time
from threading import Event

import grpc

from inkscore.privacy.audit import ENTRIES, NEWEST_FIRST, as_entry, audit_entry
from inkscore.privacy.requests import ask_deletion, readmit
from inkscore.refusals import check_names
from inkscore.rpc.guard import caller
from inkscore.rpc.paging import one_page
from inkscore.storage.tables import audit
from inkscore.storage.workspace import Workspace
from inkscore.v1 import privacy_service_pb2 as pb
from inkscore.v1.privacy_service_pb2_grpc import PrivacyServiceServicer, add_PrivacyServiceServicer_to_server

PATIENCE = 20  # seconds that a call waits for its deletion: well within a client's deadline
POLL = 0.05  # seconds


class PrivacyApi(PrivacyServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["PrivacyService"].full_name

    def __init__(self, workspace: Workspace, asked: Event) -> None:
        """`asked` is set whenever there is a new deletion."""
        self._workspace, self._asked = workspace, asked

    def add_to(self, server: grpc.Server) -> None:
        add_PrivacyServiceServicer_to_server(self, server)

    def DeleteStudent(
        self, request: pb.DeleteStudentRequest, context: grpc.ServicerContext
    ) -> pb.DeleteStudentResponse:
        check_names(student=request.student)
        return pb.DeleteStudentResponse(entry=self._delete(request.assessment_id, request.student))

    def DeleteAssessment(
        self, request: pb.DeleteAssessmentRequest, context: grpc.ServicerContext
    ) -> pb.DeleteAssessmentResponse:
        return pb.DeleteAssessmentResponse(entry=self._delete(request.assessment_id, None))

    def ReadmitStudent(
        self, request: pb.ReadmitStudentRequest, context: grpc.ServicerContext
    ) -> pb.ReadmitStudentResponse:
        check_names(assessment_id=request.assessment_id)
        readmit(self._workspace, caller().name, request.assessment_id, request.student)
        return pb.ReadmitStudentResponse()

    def ListAuditEntries(
        self, request: pb.ListAuditEntriesRequest, context: grpc.ServicerContext
    ) -> pb.ListAuditEntriesResponse:
        named, column = request.assessment_id, audit.c.assessment_id
        query = ENTRIES.where(column == named if named else caller().sees(column))
        with self._workspace.records.read() as connection:
            rows, token = one_page(connection, query, [NEWEST_FIRST], request)
        return pb.ListAuditEntriesResponse(entries=map(as_entry, rows), next_page_token=token)

    def _delete(self, assessment_id: str, student: str | None) -> pb.AuditEntry:
        entry_id = ask_deletion(self._workspace, caller().name, assessment_id, student)
        self._asked.set()
        deadline = time.monotonic() + PATIENCE
        while True:
            with self._workspace.records.read() as connection:
                entry = audit_entry(connection, entry_id)
            if not entry.unfinished or time.monotonic() > deadline:
                return entry
            time.sleep(POLL)
