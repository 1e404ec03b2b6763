"""One topic for each type of event, named after it: `inkscore.v1.page-scanned`."""

import re
from contextlib import AsyncExitStack

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, NoError, TopicAlreadyExistsError, for_code
from google.protobuf.message import DecodeError, Message

from inkscore.runners.kafka.connection import BrokerError, client_options
from inkscore.runners.stage import subject_of
from inkscore.settings import KafkaSettings
from inkscore.v1 import events_pb2
from inkscore.v1.events_pb2 import DeadLetter, ScoreChanged

EVENTS: tuple[type[Message], ...] = (
    events_pb2.PageScanned,
    events_pb2.PageSegmented,
    events_pb2.PageRecognized,
    events_pb2.PageDecoded,
    events_pb2.PageFailed,
    events_pb2.PageWithdrawn,
    events_pb2.AnswerAssembled,
    events_pb2.ScoreRequested,
    ScoreChanged,
    DeadLetter,
)
REPLICAS = 3  # or as many as there are brokers
MAX_EVENT = 4096  # bytes: ours are a few hundred
_ID = re.compile(r"[0-9a-f]{24}")
_REF = re.compile(rf"(pages/{_ID.pattern}|contexts|layouts)/[a-z0-9][a-z0-9.-]{{0,63}}")


def topic_of(kind: type[Message], settings: KafkaSettings) -> str:
    words = re.findall(r"[A-Z][a-z]*", kind.DESCRIPTOR.name)
    return f"{settings.kafka_prefix}.v1.{'-'.join(words).lower()}"


def key_of(event: Message) -> str:
    """The id of its page or answer, which keeps one subject's events in order."""
    return next(iter(subject_of(event).values()), event.id if isinstance(event, DeadLetter) else "")


def parse(kind: type[Message], value: bytes | None) -> Message | None:
    """None for garbage. Much garbage is valid protobuf, so an event needs a subject and sound references."""
    if not value or len(value) > MAX_EVENT:
        return None
    try:
        event = kind.FromString(value)
    except DecodeError:
        return None
    refs = [getattr(event, name) for name in kind.DESCRIPTOR.fields_by_name if name.endswith("_ref")]
    if hasattr(event, "ticket"):
        refs += filter(None, (event.ticket.instructions.context_ref, event.ticket.instructions.layout_ref))
    return event if _ID.fullmatch(key_of(event)) and all(map(_REF.fullmatch, refs)) else None


async def create_topics(settings: KafkaSettings) -> None:
    """Those that are missing. Topics that an operator has made are left as they are."""
    try:
        async with AsyncExitStack() as stack:
            admin = await started_admin(settings, stack)
            existing = await admin.list_topics()
            replicas = min(len((await admin.describe_cluster())["brokers"]), REPLICAS)
            missing = [
                NewTopic(name, settings.kafka_partitions, replicas, topic_configs=_configs(kind, replicas))
                for kind in EVENTS
                if (name := topic_of(kind, settings)) not in existing
            ]
            for name, code, *_ in (await admin.create_topics(missing)).topic_errors if missing else []:
                if (error := for_code(code)) not in (NoError, TopicAlreadyExistsError):
                    raise error(name)
    except KafkaError as error:
        raise BrokerError(error) from error


async def started_admin(settings: KafkaSettings, stack: AsyncExitStack) -> AIOKafkaAdminClient:
    admin = AIOKafkaAdminClient(**client_options(settings), request_timeout_ms=10_000)
    stack.push_async_callback(admin.close)
    await admin.start()
    return admin


def _configs(kind: type[Message], replicas: int) -> dict[str, str]:
    # Compaction keeps each answer's latest score for good. Faust stalls on its gaps, so only this has it.
    policy = "compact" if kind is ScoreChanged else "delete"
    return {"cleanup.policy": policy, "min.insync.replicas": str(max(replicas - 1, 1))}
