"""Runs a stage as Faust agents, at least once for every message.

Faust's defaults acknowledge a message whose handler failed. Here a message is acknowledged by hand, in
order, after all that it led to has been delivered; and any other ending leaves it for the next worker.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import Any

import faust
import mode
from aiokafka import TopicPartition
from aiokafka.errors import KafkaError
from google.protobuf.message import Message

from inkscore.errors import InkscoreError
from inkscore.ids import derive_id
from inkscore.monitoring.metrics import LAG
from inkscore.runners.kafka.connection import credentials, servers
from inkscore.runners.kafka.lag import measure_lag
from inkscore.runners.kafka.topics import parse, topic_of
from inkscore.runners.process import GLANCE, Process, StoppedError
from inkscore.runners.stage import Send
from inkscore.runners.supervised import Supervised, report
from inkscore.settings import KafkaSettings
from inkscore.v1.events_pb2 import DeadLetter

log = logging.getLogger(__name__)

GATHER = 0.04  # seconds to wait for a batch to fill
BUFFER = 1024  # messages for each topic, of a few hundred bytes; a full one costs Faust a second's sleep
REBALANCE = 120  # seconds for a worker to finish its batch; after that another repeats it
LAG_EVERY = 10  # seconds
STALLED = 60  # seconds with messages waiting and none in hand: Faust can hang after an outage or a rebalance


class Worker:
    def __init__(self, stage: Supervised, send: Send, settings: KafkaSettings, process: Process) -> None:
        self._stage, self._send, self._settings, self._process = stage, send, settings, process
        self._group = f"{settings.kafka_prefix}.v1.{stage.name}"
        self._in_hand = asyncio.Lock()  # one batch at a time, the topics taking turns
        self._abandoned = asyncio.Event()
        self._active = time.monotonic()
        process.set_trouble("group", True)

    def run(self) -> None:
        asyncio.new_event_loop().run_until_complete(self._run())

    async def _run(self) -> None:
        app = self._app(self._process.on_exit.enter_context(TemporaryDirectory(prefix="inkscore-")))
        tasks = [asyncio.create_task(app.start()), asyncio.create_task(self._watch_lag(app))]
        while not self._process.stopping.is_set():
            await asyncio.sleep(GLANCE)
            failures = (task.exception() for task in tasks if task.done())
            if error := app.crash_reason or next(filter(None, failures), None):
                raise error
        tasks[1].cancel()
        # Stopping waits for every started message, so it never ends once a batch has been abandoned.
        endings = [asyncio.create_task(app.stop()), asyncio.create_task(self._abandoned.wait())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)

    def _app(self, scratch: str) -> faust.App:
        session = self._settings.kafka_session_seconds
        app = faust.App(
            self._group,
            broker=[f"kafka://{server}" for server in servers(self._settings)],
            broker_credentials=credentials(self._settings),
            broker_commit_interval=1,
            broker_heartbeat_interval=min(session / 3, 2),
            broker_session_timeout=session,
            broker_rebalance_timeout=REBALANCE,
            broker_request_timeout=REBALANCE + 10,
            broker_max_poll_records=BUFFER // 8,
            stream_buffer_maxsize=BUFFER,
            agent_supervisor=mode.CrashingSupervisor,
            topic_allow_declare=False,
            topic_disable_leader=True,
            table_standby_replicas=0,
            web_enabled=False,
            datadir=scratch,
        )
        for kind in self._stage.consumes:
            self._add_agent(app, kind)

        async def assigned(*_: object, **__: object) -> None:
            self._stage.inherit()
            self._active = time.monotonic()
            self._process.set_trouble("group", False)

        app.on_partitions_assigned.connect(assigned)
        return app

    def _add_agent(self, app: faust.App, kind: type[Message]) -> None:
        name = topic_of(kind, self._settings)

        @app.agent(app.topic(name, key_serializer="raw", value_serializer="raw"), name=name)
        async def agent(stream: Any) -> None:
            async for events in stream.noack_take(self._stage.batch_size, within=GATHER):
                async with self._in_hand:
                    try:
                        await asyncio.to_thread(self._handle, kind, [event.message for event in events])
                    except Exception as error:
                        if not isinstance(error, StoppedError):
                            self._process.fail(self._stage.name, error)
                        self._abandoned.set()
                        await asyncio.Future()  # no later message may be acknowledged
                    for event in events:
                        await stream.ack(event)
                    self._active = time.monotonic()

    def _handle(self, kind: type[Message], messages: Sequence[Any]) -> None:
        parsed = [(message, parse(kind, message.value)) for message in messages]
        made: list[Message] = [self._garbage(kind, message) for message, event in parsed if event is None]
        made += self._stage.handle([event for _, event in parsed if event is not None])
        self._process.outlast("kafka", lambda: self._send(made))

    def _garbage(self, kind: type[Message], message: Any) -> DeadLetter:
        """It names where the message lies. The message itself might hold anything, so it is not copied."""
        origin = f"{message.topic}/{message.partition}/{message.offset}"
        reason = f"it is not a {kind.DESCRIPTOR.name} event"
        letter = DeadLetter(id=derive_id(origin), stage=self._stage.name, reason=reason, origin=origin)
        report(letter)
        return letter

    async def _watch_lag(self, app: faust.App) -> None:
        LAG.labels(self._stage.name)
        while True:
            await asyncio.sleep(LAG_EVERY)
            joined = app.consumer_generation_id and not app.rebalancing
            own = [TopicPartition(*partition) for partition in app.consumer.assignment()] if joined else []
            try:
                lag = await asyncio.wait_for(measure_lag(self._settings, self._group, own), LAG_EVERY)
            except (KafkaError, OSError) as error:
                log.warning("the lag cannot be measured", extra={"cause": repr(error)})
                self._process.set_trouble("brokers", True)
                self._active = time.monotonic()
                continue
            self._process.set_trouble("brokers", False)
            LAG.labels(self._stage.name).set(lag)
            if self._in_hand.locked() or (joined and not lag):
                self._active = time.monotonic()
            elif time.monotonic() - self._active > STALLED + (0 if joined else REBALANCE):
                raise InkscoreError("the brokers answer, but this worker gets no messages")
