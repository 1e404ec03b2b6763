"""IngestionService."""

from collections.abc import Iterator
from itertools import chain
from tempfile import TemporaryFile
from threading import Event

import grpc
from sqlalchemy import select

from inkscore.ingestion.ledger import layouts_unlike, reprocess
from inkscore.ingestion.opener import Opener
from inkscore.ingestion.uploads import Uploads
from inkscore.ingestion.withdrawal import withdraw
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.rpc.guard import caller
from inkscore.rpc.places import Places
from inkscore.sheets.blanks import MAX_BLANK
from inkscore.sheets.booklets import Addressee
from inkscore.storage.tables import scans
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import ingestion_service_pb2 as pb
from inkscore.v1.ingestion_service_pb2_grpc import (
    IngestionServiceServicer,
    add_IngestionServiceServicer_to_server,
)

MAX_UPLOADS, MAX_PRINTS = 32, 4  # at once
CHUNK = 2**20  # bytes


class IngestionApi(IngestionServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["IngestionService"].full_name

    def __init__(self, workspace: Workspace, opener: Opener, entered: Event) -> None:
        """`entered` is set whenever there are new pages to send."""
        self._records, self._entered, self._versions = workspace.records, entered, Versions(workspace)
        self._uploads = Uploads(workspace, self._versions, opener, entered)
        self._workspace = workspace
        self._places = Places(MAX_UPLOADS, "uploads")
        self._prints, self._opener = Places(MAX_PRINTS, "PDFs being drawn"), opener

    def add_to(self, server: grpc.Server) -> None:
        add_IngestionServiceServicer_to_server(self, server)

    def UploadScan(
        self, request_iterator: Iterator[pb.UploadScanRequest], context: grpc.ServicerContext
    ) -> pb.UploadScanResponse:
        with self._places.taken():
            first = next(request_iterator, pb.UploadScanRequest())
            if not first.HasField("header"):
                raise InvalidError("the first message should be the header")
            caller().require(first.header.assessment_id)
            chunks = (request.chunk for request in request_iterator)
            return pb.UploadScanResponse(receipt=self._uploads.take_in(first.header, chunks, caller().name))

    def GetReceipt(
        self, request: pb.GetReceiptRequest, context: grpc.ServicerContext
    ) -> pb.GetReceiptResponse:
        only_from = caller().only_uploader
        return pb.GetReceiptResponse(
            receipt=self._uploads.receipt(request.assessment_id, request.request_id, only_from)
        )

    def ListItems(self, request: pb.ListItemsRequest, context: grpc.ServicerContext) -> pb.ListItemsResponse:
        return pb.ListItemsResponse(items=list(self._versions.latest(request.assessment_id).items))

    def ReprocessPages(
        self, request: pb.ReprocessPagesRequest, context: grpc.ServicerContext
    ) -> pb.ReprocessPagesResponse:
        by_item = self._uploads.instructions(request.assessment_id)
        count = reprocess(
            self._records,
            request.assessment_id,
            by_item,
            outdated=request.outdated,
            batch=request.batch,
            old_layouts=layouts_unlike(self._workspace, self._versions.latest(request.assessment_id)),
        )
        self._entered.set()
        return pb.ReprocessPagesResponse(pages=count)

    def WithdrawScan(
        self, request: pb.WithdrawScanRequest, context: grpc.ServicerContext
    ) -> pb.WithdrawScanResponse:
        this = (scans.c.id == request.scan_id, scans.c.assessment_id == request.assessment_id)
        with self._records.write(("scan", request.scan_id)) as connection:
            withdrawn = connection.scalar(select(scans.c.withdrawn).where(*this))
            if withdrawn is None:
                raise NotFoundError(f"the assessment has no scan {request.scan_id}")
            if withdrawn == request.restore:
                withdraw(connection, [request.scan_id], restore=request.restore)
        self._entered.set()
        return pb.WithdrawScanResponse()

    def GetSheets(
        self, request: pb.GetSheetsRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.GetSheetsResponse]:
        from inkscore.sheets.pdf import draw_sheets, plan_sheets  # most servers never load the fonts

        assessment = self._versions.latest(request.assessment_id)
        students = [Addressee(one.id, one.name) for one in request.students]
        with self._prints.taken():
            pages = plan_sheets(assessment, request.paper.lower() or "a4", students, request.extra_sheets)
            pdf = draw_sheets(assessment.id, pages)
        for start in range(0, len(pdf), CHUNK):
            yield pb.GetSheetsResponse(chunk=pdf[start : start + CHUNK])

    def OpenBlank(
        self, request_iterator: Iterator[pb.OpenBlankRequest], context: grpc.ServicerContext
    ) -> pb.OpenBlankResponse:
        with self._places.taken(), TemporaryFile() as file:
            first = next(request_iterator, pb.OpenBlankRequest())
            caller().require(first.assessment_id)
            for request in chain([first], request_iterator):
                if file.write(request.chunk) and file.tell() > MAX_BLANK:
                    raise InvalidError(f"the blank has more than {MAX_BLANK // 2**20} MB; scan it at 200 dpi")
            return pb.OpenBlankResponse(pages=self._opener.read_blank(file))
