"""`inkscore service`: one part, joined to the others by Kafka."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import NoReturn

from google.protobuf.message import Message

from inkscore.cli.parts import (
    READING,
    start_assembly,
    start_ingestion,
    start_privacy,
    start_process,
    start_scoring,
)
from inkscore.errors import NEEDS_CLUSTER, InkscoreError
from inkscore.rpc.server import Api, serve_apis
from inkscore.runners.process import Process, StoppedError
from inkscore.runners.stage import Send, Stage
from inkscore.runners.supervised import Supervised
from inkscore.settings import PORTS, ClientSettings, KafkaSettings, ServerSettings
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import Records
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import ScoreChanged

RELAY_EVERY = 0.5  # seconds; this copy's own scores do not wait for it
ANNOUNCE_EVERY = 1800  # seconds


def run_service(name: str, settings: ServerSettings) -> NoReturn:
    if name == "dashboard":
        _run_dashboard(settings)
    if not find_spec("faust"):
        raise InkscoreError(NEEDS_CLUSTER)
    if not settings.blobs:
        raise InkscoreError(
            "set INKSCORE_BLOBS to a folder that every service shares, or to s3://bucket/prefix"
        )
    service = _Service(name, settings, Blobs.at(settings.blobs))
    with suppress(StoppedError):
        service.start()
    service.process.run_until_stopped()


def _run_dashboard(settings: ServerSettings) -> NoReturn:
    """It needs only the addresses of the APIs."""
    from inkscore.client import Client
    from inkscore.dashboard.server import serve_dashboard

    ClientSettings.read()  # a mistake in them stops it now, and not at the first sign-in
    process = start_process("dashboard", settings)
    serve_dashboard(lambda token: Client(token=token), settings, process)
    process.run_until_stopped()


class _Service:
    def __init__(self, name: str, settings: ServerSettings, blobs: Blobs) -> None:
        from inkscore.runners.kafka.sender import Sender

        self._name, self._settings, self._blobs, self._kafka = name, settings, blobs, KafkaSettings.read()
        self._sender = Sender(self._kafka)
        self.process: Process = start_process(name, settings)

    def start(self) -> None:
        if self._name in READING:
            stage = READING[self._name](self._blobs, self._settings)
            self.process.outlast("blobs", self._blobs.check_label)
            self._work(stage, self._sender.send)
        else:
            with_records = {
                "ingestion": self._ingestion,
                "assembly": self._assembly,
                "scoring": self._scoring,
                "query": self._query,
            }
            with_records[self._name](self._workspace())

    def _ingestion(self, workspace: Workspace) -> None:
        self._serve(workspace, start_ingestion(workspace, self._sender.send, self._settings, self.process))

    def _assembly(self, workspace: Workspace) -> None:
        stage, api = start_assembly(workspace, self._sender.send, self.process)
        self._serve(workspace, api)
        self._work(stage, self._sender.send)

    def _scoring(self, workspace: Workspace) -> None:
        from inkscore.runners.kafka.topics import topic_of
        from inkscore.scoring.due import announce_unscored
        from inkscore.scoring.relay import relay_scores

        def send_unless_relayed(events: Sequence[Message]) -> None:
            self._sender.send([event for event in events if not isinstance(event, ScoreChanged)])

        scoring = start_scoring(workspace, self._sender.send, self.process)
        relay = partial(
            relay_scores, workspace.records, topic_of(ScoreChanged, self._kafka), self._sender.send
        )
        self.process.repeat("relay", relay, RELAY_EVERY, scoring.scored)
        self.process.repeat(
            "unscored", partial(announce_unscored, workspace.records, self._sender.send), ANNOUNCE_EVERY
        )
        self._serve(workspace, scoring.api, start_privacy(workspace, None, self.process))
        self._work(scoring.stage, send_unless_relayed)

    def _query(self, workspace: Workspace) -> None:
        from inkscore.query.api import QueryApi
        from inkscore.query.directory import DirectoryApi
        from inkscore.query.export.api import ExportApi

        self._serve(workspace, QueryApi(workspace), DirectoryApi(workspace.records), ExportApi(workspace))

    def _workspace(self) -> Workspace:
        if not self._settings.database_url:
            raise InkscoreError("set INKSCORE_DATABASE_URL, as in postgresql://user:password@host/name")
        workspace = Workspace(Records.at(self._settings.database_url.get_secret_value()), self._blobs)
        self.process.outlast("records", workspace.prepare)
        return workspace

    def _serve(self, workspace: Workspace, *apis: Api) -> None:
        port = self._settings.port or PORTS[self._name]
        serve_apis(apis, port, self._settings, workspace.records, self.process)

    def _work(self, stage: Stage, send: Send) -> None:
        from inkscore.runners.kafka.worker import Worker

        self.process.outlast("kafka", self._sender.connect)
        supervised = Supervised(stage, self._blobs, self.process, self._settings.stuck_seconds)
        self.process.start("worker", Worker(supervised, send, self._kafka, self.process).run)
