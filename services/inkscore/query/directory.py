"""DirectoryService."""

import grpc
from sqlalchemy import select

from inkscore.rpc.guard import caller
from inkscore.rpc.paging import one_page
from inkscore.storage.records import Records
from inkscore.storage.tables import assessments
from inkscore.v1 import directory_service_pb2 as pb
from inkscore.v1.directory_service_pb2_grpc import (
    DirectoryServiceServicer,
    add_DirectoryServiceServicer_to_server,
)


class DirectoryApi(DirectoryServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["DirectoryService"].full_name

    def __init__(self, records: Records) -> None:
        self._records = records

    def add_to(self, server: grpc.Server) -> None:
        add_DirectoryServiceServicer_to_server(self, server)

    def GetCaller(self, request: pb.GetCallerRequest, context: grpc.ServicerContext) -> pb.GetCallerResponse:
        who = caller()
        return pb.GetCallerResponse(name=who.name, role=who.role, assessment_ids=who.assessments)

    def ListAssessments(
        self, request: pb.ListAssessmentsRequest, context: grpc.ServicerContext
    ) -> pb.ListAssessmentsResponse:
        query = select(assessments.c.id).where(caller().sees(assessments.c.id))
        with self._records.read() as connection:
            rows, token = one_page(connection, query, (assessments.c.id,), request)
        return pb.ListAssessmentsResponse(assessment_ids=[row.id for row in rows], next_page_token=token)
