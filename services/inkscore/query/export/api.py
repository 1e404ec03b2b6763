"""ExportService."""

from collections.abc import Iterator

import grpc

from inkscore.query.export.files import export
from inkscore.query.export.students import KEY, students_of, work_of
from inkscore.query.export.totals import gradebook_row
from inkscore.rpc.guard import caller, check_again
from inkscore.rpc.paging import one_page
from inkscore.rpc.places import Places
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import export_service_pb2 as pb
from inkscore.v1.export_service_pb2_grpc import ExportServiceServicer, add_ExportServiceServicer_to_server

MAX_EXPORTS = 4  # at once: each keeps a core busy
MAX_CHUNK = 2**20  # bytes: gRPC's clients refuse a message of over four times that


class ExportApi(ExportServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["ExportService"].full_name

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._versions = workspace, Versions(workspace)
        self._places = Places(MAX_EXPORTS, "exports")

    def add_to(self, server: grpc.Server) -> None:
        add_ExportServiceServicer_to_server(self, server)

    def Export(self, request: pb.ExportRequest, context: grpc.ServicerContext) -> Iterator[pb.ExportResponse]:
        with self._places.taken():
            file = export(
                self._workspace, self._versions.latest(request.assessment_id), request, caller().name
            )
            yield pb.ExportResponse(file_name=file.name, media_type=file.media_type)
            for chunk in file.chunks:
                check_again()
                if not context.is_active():
                    return
                for start in range(0, len(chunk), MAX_CHUNK):
                    yield pb.ExportResponse(chunk=chunk[start : start + MAX_CHUNK])

    def GetGradebook(
        self, request: pb.GetGradebookRequest, context: grpc.ServicerContext
    ) -> pb.GetGradebookResponse:
        assessment = self._versions.latest(request.assessment_id)
        students = students_of(assessment.id)
        with self._workspace.records.read() as connection:
            rows, token = one_page(connection, students, [KEY], request)
            found = work_of(connection, assessment, rows, in_full=False)
        return pb.GetGradebookResponse(
            rows=[gradebook_row(work, assessment) for work in found],
            next_page_token=token,
            items=list(assessment.items),
        )
