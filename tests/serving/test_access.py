import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub
from sqlalchemy import select
from systems import refused, write_scan

from inkscore.rpc.tokens import Tokens
from inkscore.storage.tables import tokens
from inkscore.v1 import (
    assembly_service_pb2,
    directory_service_pb2,
    export_service_pb2,
    ingestion_service_pb2,
    marking_service_pb2,
    privacy_service_pb2,
    query_service_pb2,
)

SERVICES = {
    "assembly": assembly_service_pb2,
    "directory": directory_service_pb2,
    "exports": export_service_pb2,
    "ingestion": ingestion_service_pb2,
    "marking": marking_service_pb2,
    "privacy": privacy_service_pb2,
    "query": query_service_pb2,
}
PROGRESS = {"GetCaller", "ListAssessments", "GetBatch", "ListBatches", "ListPages"}
READING = PROGRESS | {
    "GetAssessment",
    "GetAnswer",
    "ListAnswers",
    "SearchInk",
    "GetPage",
    "ListProblems",
    "ListStudents",
    "GetOverview",
    "GetImage",
    "ListDeadLetters",
    "WatchScores",
    "GetMarkingProgress",
    "GetEvaluation",
}
MARKING = {
    "SubmitReview",
    "SubmitMarks",
    "UndoMarks",
    "NextAnswer",
    "SkipAnswer",
    "ListGroups",
    "ListSuggestions",
}
PAPER = {"AssignPages", "AttachPages", "DiscardPages", "ResetPages", "SplitPage", "CorrectTranscript"}


def statuses(client, assessment_id=""):
    """Of every method there is, called with an empty request or with only an assessment's id."""
    found = {}
    for name, module in SERVICES.items():
        (service,) = module.DESCRIPTOR.services_by_name.values()
        for method in service.methods:
            request = getattr(module, method.input_type.name)()
            if hasattr(request, "assessment_id"):
                request.assessment_id = assessment_id
            elif assessment_id:
                continue
            try:
                call = getattr(getattr(client, name), method.name)
                reply = call(iter([request]) if method.client_streaming else request, timeout=1)
                found[method.name] = "OK" if not method.server_streaming or next(reply) else ""
            except grpc.RpcError as error:
                found[method.name] = error.code().name
    return found


@pytest.mark.parametrize("token", [" ", "ink_guessed"])
def test_every_call_needs_a_token(system, token):
    assert set(statuses(system.client_with(token)).values()) == {"UNAUTHENTICATED"}


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("station", PROGRESS | {"UploadScan", "GetReceipt", "ListItems"}),
        ("reader", READING | {"Export", "GetGradebook"}),
        ("reviewer", READING | PAPER | MARKING),
    ],
)
def test_a_role_may_call_only_its_own_methods(system, role, allowed):
    assert {
        name for name, status in statuses(system.client(role)).items() if status != "PERMISSION_DENIED"
    } == allowed


def test_health_is_open_and_reflection_is_not(system):
    address = system.addresses["INKSCORE_SERVER"]
    with grpc.insecure_channel(address) as channel:
        asked = HealthCheckRequest(service="inkscore.v1.IngestionService")
        assert HealthStub(channel).Check(asked).status == HealthCheckResponse.SERVING
        with refused("UNAUTHENTICATED"):
            ProtoReflectionDescriptorDatabase(channel).get_services()
        asking = [("authorization", f"Bearer {system.token('station')}")]
        (reply,) = ServerReflectionStub(channel).ServerReflectionInfo(
            iter([ServerReflectionRequest(list_services="")]), metadata=asking
        )
    assert "inkscore.v1.IngestionService" in [
        service.name for service in reply.list_services_response.service
    ]


def test_a_limited_token_reaches_nothing_of_another_assessment(system, tmp_path):
    mine, theirs, scan = system.put(), system.put(), write_scan(tmp_path / "ann.png", "red apples")
    for name in (theirs, mine):
        system.admin.upload(name, scan)
        system.finished(name)
    limited, secret = system.client("admin", mine), system.finished(theirs)["ann", "q1"]
    assert set(statuses(limited, theirs).values()) == {"PERMISSION_DENIED"}
    with refused("PERMISSION_DENIED"):
        limited.upload(theirs, scan)
    record = system.admin.marking.GetAssessment(
        marking_service_pb2.GetAssessmentRequest(assessment_id=theirs)
    )
    with refused("PERMISSION_DENIED"):
        limited.marking.PutAssessment(marking_service_pb2.PutAssessmentRequest(assessment=record.assessment))
    for call in (
        lambda: limited.answer(secret.answer_id),
        lambda: limited.image(secret.pages[0].page_id),
        lambda: limited.review(secret, 1),
    ):
        with refused("NOT_FOUND"):
            call()
    everything = [*limited.pages(), *limited.batches(), next(limited.watch_scores())]
    assert {one.assessment_id for one in everything} == {mine}


def test_a_station_sees_its_own_pages_and_no_results(system, tmp_path):
    name, one, other = system.put(), system.client("station"), system.client("station")
    one.upload(name, write_scan(tmp_path / "ann.png", "red apples"), batch="b")
    other.upload(name, write_scan(tmp_path / "bob.png", "green pears"), batch="b")
    system.finished(name)
    assert [page.student for page in one.pages()] == ["ann"]
    other.upload(name, tmp_path / "bob.png", request_id="1")
    with refused("NOT_FOUND"):
        one.ingestion.GetReceipt(ingestion_service_pb2.GetReceiptRequest(assessment_id=name, request_id="1"))
    (batch,) = one.batches()
    assert (batch.pages_finished, list(batch.answers)) == (1, [])


def test_a_token_is_stored_hashed_and_revoking_it_ends_its_stream(system, tmp_path):
    name = system.put()
    system.admin.upload(name, write_scan(tmp_path / "ann.png", "red apples"))
    secret = system.token("reader", name=name)
    with system.records.read() as connection:
        assert secret[4:] not in str(connection.execute(select(tokens)).all())
    client = system.client_with(secret)
    stream = client.query.WatchScores(query_service_pb2.WatchScoresRequest(assessment_id=name), timeout=30)
    next(stream)
    Tokens(system.records).revoke(name)
    with refused("UNAUTHENTICATED"):
        list(client.answers(name))
    with refused("UNAUTHENTICATED"):
        next(stream)
