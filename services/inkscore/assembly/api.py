"""AssemblyService."""

from collections.abc import Iterator
from contextlib import contextmanager

import grpc
from sqlalchemy import select

from inkscore.assembly.assembler import Assembler, Change
from inkscore.assembly.decisions import correct, decide, split_page
from inkscore.assembly.rosters import (
    checked_roster,
    close_batch,
    declare_blank,
    item_of,
    put_roster,
    student_named,
    waive,
)
from inkscore.refusals import NotFoundError
from inkscore.rpc.guard import caller
from inkscore.runners.stage import Send
from inkscore.storage.tables import answers
from inkscore.v1 import assembly_service_pb2 as pb
from inkscore.v1.assembly_service_pb2_grpc import (
    AssemblyServiceServicer,
    add_AssemblyServiceServicer_to_server,
)


class AssemblyApi(AssemblyServiceServicer):
    full_name = pb.DESCRIPTOR.services_by_name["AssemblyService"].full_name

    def __init__(self, assembler: Assembler, send: Send) -> None:
        self._assembler, self._send = assembler, send

    def add_to(self, server: grpc.Server) -> None:
        add_AssemblyServiceServicer_to_server(self, server)

    def PutRoster(self, request: pb.PutRosterRequest, context: grpc.ServicerContext) -> pb.PutRosterResponse:
        roster = checked_roster(request.students)
        with self._change(request.assessment_id) as change:
            put_roster(change, roster)
        return pb.PutRosterResponse()

    def CloseBatch(
        self, request: pb.CloseBatchRequest, context: grpc.ServicerContext
    ) -> pb.CloseBatchResponse:
        with self._change(request.assessment_id) as change:
            return pb.CloseBatchResponse(
                open_batches=close_batch(change, request.batch, reopen=request.reopen)
            )

    def AssignPages(
        self, request: pb.AssignPagesRequest, context: grpc.ServicerContext
    ) -> pb.AssignPagesResponse:
        with self._change(request.assessment_id) as change:
            student = student_named(change, request.student, may_be_new=True)
            decide(change, request.page_ids, caller().name, student=student)
        return pb.AssignPagesResponse()

    def AttachPages(
        self, request: pb.AttachPagesRequest, context: grpc.ServicerContext
    ) -> pb.AttachPagesResponse:
        with self._change(request.assessment_id) as change:
            student = student_named(change, request.student, may_be_new=True)
            decide(
                change, request.page_ids, caller().name, student=student, item=item_of(change, request.item)
            )
        return pb.AttachPagesResponse()

    def DiscardPages(
        self, request: pb.DiscardPagesRequest, context: grpc.ServicerContext
    ) -> pb.DiscardPagesResponse:
        with self._change(request.assessment_id) as change:
            decide(change, request.page_ids, caller().name, discarded=True)
        return pb.DiscardPagesResponse()

    def ResetPages(
        self, request: pb.ResetPagesRequest, context: grpc.ServicerContext
    ) -> pb.ResetPagesResponse:
        with self._change(request.assessment_id) as change:
            decide(change, request.page_ids, caller().name, cuts=())
        return pb.ResetPagesResponse()

    def SplitPage(self, request: pb.SplitPageRequest, context: grpc.ServicerContext) -> pb.SplitPageResponse:
        with self._change(request.assessment_id) as change:
            split_page(change, request.page_id, request.cuts, caller().name)
        return pb.SplitPageResponse()

    def CorrectTranscript(
        self, request: pb.CorrectTranscriptRequest, context: grpc.ServicerContext
    ) -> pb.CorrectTranscriptResponse:
        this = (answers.c.id == request.answer_id, caller().sees(answers.c.assessment_id))
        with self._assembler.records.read() as connection:
            if (assessment_id := connection.scalar(select(answers.c.assessment_id).where(*this))) is None:
                raise NotFoundError("there is no such answer")
        with self._change(assessment_id) as change:
            correct(change, request, caller().name)
        revisions = {event.answer_id: event.revision for event in change.events}
        return pb.CorrectTranscriptResponse(
            answer_revision=revisions.get(request.answer_id, request.answer_revision)
        )

    def DeclareBlank(
        self, request: pb.DeclareBlankRequest, context: grpc.ServicerContext
    ) -> pb.DeclareBlankResponse:
        with self._change(request.assessment_id) as change:
            student, item = student_named(change, request.student), item_of(change, request.item)
            declare_blank(change, student, item, undo=request.undo)
        return pb.DeclareBlankResponse()

    def ExcuseStudent(
        self, request: pb.ExcuseStudentRequest, context: grpc.ServicerContext
    ) -> pb.ExcuseStudentResponse:
        with self._change(request.assessment_id) as change:
            student, item = (
                student_named(change, request.student),
                request.item and item_of(change, request.item),
            )
            waive(change, student, item, undo=request.undo)
        return pb.ExcuseStudentResponse()

    def DropItem(self, request: pb.DropItemRequest, context: grpc.ServicerContext) -> pb.DropItemResponse:
        with self._change(request.assessment_id) as change:
            waive(change, "", item_of(change, request.item), undo=request.undo)
        return pb.DropItemResponse()

    @contextmanager
    def _change(self, assessment_id: str) -> Iterator[Change]:
        with self._assembler.change(assessment_id) as change:
            yield change
        self._send(change.events)
        while self._assembler.catch_up(self._send, assessment_id):
            pass
