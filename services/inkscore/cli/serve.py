"""`inkscore serve`: every part in one process, with a queue where a cluster has Kafka."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, Queue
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
from inkscore.client import Client
from inkscore.dashboard.server import serve_dashboard, sign_in_link
from inkscore.ingestion.dispatch import forget_sent
from inkscore.query.api import QueryApi
from inkscore.query.directory import DirectoryApi
from inkscore.query.export.api import ExportApi
from inkscore.rpc.server import serve_apis
from inkscore.rpc.tokens import Tokens
from inkscore.runners.local import drain
from inkscore.runners.process import GLANCE, StoppedError
from inkscore.runners.supervised import Supervised
from inkscore.scoring.assessments import add_job_for_each
from inkscore.settings import PORTS, ServerSettings
from inkscore.storage.workspace import open_workspace

INBOX = 256  # events


def serve_alone(folder: Path, settings: ServerSettings) -> NoReturn:
    process = start_process("serve", settings)
    inbox: Queue[Message] = Queue(INBOX)

    def send(events: Sequence[Message]) -> None:
        for event in events:
            inbox.put(event)

    def arriving() -> Iterator[Message]:
        while True:
            with suppress(Empty):
                yield inbox.get(timeout=GLANCE)
            if process.stopping.is_set():
                raise StoppedError

    workspace = process.on_exit.enter_context(open_workspace(folder))
    reading = [build(workspace.blobs, settings) for build in READING.values()]
    # Whatever the last run had in its queues has gone with it.
    forget_sent(workspace.records)
    add_job_for_each(workspace.records)
    scoring = start_scoring(workspace, send, process)
    assembly, assembly_api = start_assembly(workspace, send, process)
    apis = [
        start_ingestion(workspace, send, settings, process),
        assembly_api,
        scoring.api,
        QueryApi(workspace),
    ]
    apis += [DirectoryApi(workspace.records), ExportApi(workspace), start_privacy(workspace, folder, process)]
    port = settings.port or PORTS["ingestion"]
    own = serve_apis(apis, port, settings, workspace.records, process, with_own_port=True)
    sessions = serve_dashboard(partial(Client.of_one_server, own), settings, process)
    stages = [*reading, assembly, scoring.stage]
    supervised = [Supervised(stage, workspace.blobs, process, settings.stuck_seconds) for stage in stages]
    process.start("stages", lambda: drain(arriving(), supervised))
    link = sign_in_link(settings, sessions.invite(Tokens(workspace.records).renew_owners()))
    print(f"Open the dashboard; this link signs you in once, within the hour: {link}", flush=True)
    process.run_until_stopped()
