"""A running inkscore, alone or as a cluster, as the tests use it."""

import asyncio
import json
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from uuid import uuid4

import grpc
import httpx
import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from commands import COMMAND
from handwriting import Style, draw_page
from sqlalchemy import select

from inkscore.client import Client, is_temporary
from inkscore.monitoring.metrics import is_ready
from inkscore.roles import Role
from inkscore.rpc.tokens import Tokens
from inkscore.settings import ServerSettings
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import Records
from inkscore.storage.tables import jobs
from inkscore.v1.assessment_pb2 import Assessment, Item
from inkscore.v1.events_pb2 import PROFILE_FAST
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest, PutAssessmentRequest
from inkscore.v1.query_service_pb2 import WatchScoresRequest
from local_cluster.programs import Program, free_port


def until(condition, seconds=60):
    """The condition's first true value. A server that is away counts as not yet."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if value := condition():
                return value
        except grpc.RpcError as error:
            if not is_temporary(error):
                raise
        assert time.monotonic() < deadline, f"not within {seconds} s"
        time.sleep(0.1)


@contextmanager
def refused(status, words=""):
    with pytest.raises(grpc.RpcError) as caught:
        yield
    assert caught.value.code().name == status
    assert words in caught.value.details()


def write_scan(path, *texts, size=(900, 400)):
    path.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = (draw_page(text, Style(size=size)) for text in texts)
    first.save(path, append_images=rest)
    return path


def item(name="q1", **fields):
    """With nothing to score by, unless given, which keeps a test quick."""
    return Item(**{"id": name, "prompt": "Why?", "max_score": 2} | fields)


@dataclass
class System:
    addresses: dict
    records: Records
    blobs: Blobs
    programs: dict
    metrics_ports: dict
    settings: dict = field(default_factory=dict)
    web_port: int = 0
    clients: ExitStack = field(default_factory=ExitStack)

    def __post_init__(self):
        self.admin = self.client("admin")

    def close(self):
        self.clients.close()
        self.records.close()

    def token(self, role, *assessments, name=None):
        return Tokens(self.records).create(name or f"{role}-{uuid4().hex[:8]}", Role(role), assessments)

    def env(self, role="admin"):
        return self.addresses | {"INKSCORE_TOKEN": self.token(role)}

    def client_with(self, token):
        options = {name.removeprefix("INKSCORE_").lower(): value for name, value in self.addresses.items()}
        return self.clients.enter_context(Client(**options, token=token))

    def client(self, role, *assessments, name=None):
        return self.client_with(self.token(role, *assessments, name=name))

    def web(self, scheme="http", **options):
        """An admin's session with the dashboard, with no browser."""
        site = f"{scheme}://127.0.0.1:{self.web_port}"
        options |= {
            "base_url": site,
            "headers": {"Origin": site},
            "follow_redirects": True,
            "trust_env": False,
        }
        web = self.clients.enter_context(httpx.Client(timeout=60, **options))
        web.post("/sign-in", data={"token": self.token("admin")}).raise_for_status()
        return web

    def put(self, *items, name=None, wait=True):
        """Returns the assessment's id."""
        name = name or f"test-{uuid4().hex[:8]}"
        assessment = Assessment(id=name, items=items or [item()])
        self.admin.marking.PutAssessment(PutAssessmentRequest(assessment=assessment, profile=PROFILE_FAST))
        if wait:
            until(lambda: (state := self.state(name)).scoring_version == state.version, 120)
        return name

    def state(self, name):
        return self.admin.marking.GetAssessment(GetAssessmentRequest(assessment_id=name)).state

    def has_no_jobs(self):
        with self.records.read() as connection:
            return connection.scalar(select(jobs.c.id)) is None

    def finished(self, name, seconds=60):
        """The answers, by student and item, once every batch is done."""
        until(lambda: all(batch.done for batch in self.admin.batches(name)), seconds)
        return {(answer.student, answer.item): answer for answer in self.admin.answers(name)}

    def events(self, name, cursor=0):
        """The stream, which gives up after a while, so that a test cannot hang."""
        request = WatchScoresRequest(assessment_id=name, cursor=cursor)
        return (reply.event for reply in self.admin.query.WatchScores(request, timeout=60))

    def follow(self, name):
        """A list that a reconnecting watcher fills."""
        seen, client = [], self.client("reader")

        def fill():
            with suppress(ValueError):  # the client has been closed
                seen.extend(client.watch_scores(name))

        Thread(target=fill, daemon=True).start()
        return seen

    def logs(self):
        lines = (line for program in self.programs.values() for line in program.log.read_text().splitlines())
        return [json.loads(line) for line in lines if not line.startswith("Open the dashboard")]


@contextmanager
def served(folder: Path, env=None, command=(COMMAND,), addresses=None):
    port, metrics, web = free_port(), free_port(), free_port()
    settings = {"tls_cert": (env or {}).get("INKSCORE_TLS_CERT"), "metrics_port": metrics}
    program = Program(
        [
            *command,
            "serve",
            folder / "workspace",
            "--port",
            port,
            "--metrics-port",
            metrics,
            "--web-port",
            web,
        ],
        folder / "serve.log",
        lambda: is_ready(ServerSettings(**settings)),
        env,
    )
    try:
        program.start().wait_until_ready()
        system = System(
            {"INKSCORE_SERVER": f"127.0.0.1:{port}", **(addresses or {})},
            Records.in_file(folder / "workspace/records.sqlite"),
            Blobs.in_folder(folder / "workspace"),
            {"serve": program},
            {"serve": metrics},
            web_port=web,
        )
        with closing(system):
            yield system
    finally:
        program.stop()


def system_of(cluster):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in cluster.env.items():
            patch.setenv(name, value)
        blobs = Blobs.at(cluster.env["INKSCORE_BLOBS"])
    records = Records.at(cluster.env["INKSCORE_DATABASE_URL"])
    return closing(
        System(
            cluster.client_env,
            records,
            blobs,
            cluster.services,
            cluster.metrics_ports,
            cluster.env,
            cluster.web_port,
        )
    )


def topic_values(settings, topic):
    """Every key and value in a topic, in each partition's order."""

    async def read():
        async with AIOKafkaConsumer(
            f"{settings['INKSCORE_KAFKA_PREFIX']}.v1.{topic}",
            bootstrap_servers=settings["PLAIN_KAFKA"],
            auto_offset_reset="earliest",
        ) as consumer:
            ends, found = await consumer.end_offsets(consumer.assignment()), []
            while any([await consumer.position(partition) < end for partition, end in ends.items()]):
                found += [
                    m for messages in (await consumer.getmany(timeout_ms=200)).values() for m in messages
                ]
            return [(message.key, message.value) for message in found]

    return asyncio.run(read())


def replay(settings, ids):
    """Sends each event about these pages and answers again."""
    topics = ("page-scanned", "page-segmented", "page-recognized", "page-decoded", "answer-assembled")
    events = [
        (topic, *one) for topic in topics for one in topic_values(settings, topic) if one[0].decode() in ids
    ]
    assert {topic for topic, _, _ in events} == set(topics)

    async def send():
        async with AIOKafkaProducer(bootstrap_servers=settings["PLAIN_KAFKA"]) as producer:
            for topic, key, value in events:
                await producer.send_and_wait(f"{settings['INKSCORE_KAFKA_PREFIX']}.v1.{topic}", value, key)

    asyncio.run(send())
