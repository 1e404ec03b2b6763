"""`inkscore serve`: every part in one process, with a queue where a cluster has Kafka."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import NoReturn

from google.protobuf.message import Message

from inkscore.assembly.stage import AssemblyStage
from inkscore.cli.parts import READING, start_ingestion, start_process, start_scoring
from inkscore.ingestion.dispatch import forget_sent
from inkscore.query.api import QueryApi
from inkscore.rpc.server import serve_apis
from inkscore.rpc.tokens import Tokens
from inkscore.runners.local import drain
from inkscore.runners.process import GLANCE, StoppedError
from inkscore.runners.supervised import Supervised
from inkscore.scoring.assessments import add_job_for_each
from inkscore.settings import PORTS, ServerSettings
from inkscore.storage.workspace import open_workspace

log = logging.getLogger(__name__)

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
    apis = [start_ingestion(workspace, send, settings, process), scoring.api, QueryApi(workspace)]
    serve_apis(apis, settings.port or PORTS["ingestion"], settings, workspace.records, process)
    stages = [*reading, AssemblyStage(workspace), scoring.stage]
    supervised = [Supervised(stage, workspace.blobs, process, settings.stuck_seconds) for stage in stages]
    process.start("stages", lambda: drain(arriving(), supervised))
    if not Tokens(workspace.records).all():
        log.warning(
            "no call will be let in until you run: inkscore token create NAME --role admin --workspace FOLDER"
        )
    process.run_until_stopped()
