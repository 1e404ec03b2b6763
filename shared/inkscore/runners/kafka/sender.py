"""Sends events, and returns only when the brokers have them all."""

import asyncio
from collections.abc import Sequence
from threading import Lock

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError
from google.protobuf.message import Message

from inkscore.runners.kafka.connection import BrokerError, client_options
from inkscore.runners.kafka.topics import create_topics, key_of, topic_of
from inkscore.settings import KafkaSettings

PATIENCE = 15  # seconds: the producer itself would try for ever, and tell nobody


class Sender:
    """Any thread may send. The producer's loop runs only meanwhile, so nothing is ever sent late."""

    def __init__(self, settings: KafkaSettings) -> None:
        self._settings, self._options = settings, client_options(settings)
        self._lock, self._runner = Lock(), asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._producer: AIOKafkaProducer | None = None

    def connect(self) -> None:
        """Also creates the topics."""
        self._run([])

    def send(self, events: Sequence[Message]) -> None:
        if events:
            self._run(events)

    def _run(self, events: Sequence[Message]) -> None:
        with self._lock:
            try:
                self._runner.run(asyncio.wait_for(self._deliver(events), PATIENCE))
            except (KafkaError, BrokerError, OSError) as error:
                if self._producer:
                    self._runner.run(self._producer.client.close())
                self._runner.close()
                self._producer, self._runner = None, asyncio.Runner(loop_factory=asyncio.new_event_loop)
                raise error if isinstance(error, BrokerError) else BrokerError(error) from None

    async def _deliver(self, events: Sequence[Message]) -> None:
        if self._producer is None:
            await create_topics(self._settings)
            self._producer = AIOKafkaProducer(**self._options, enable_idempotence=True, acks="all")
            await self._producer.start()
        deliveries = [
            await self._producer.send(
                topic_of(type(event), self._settings), event.SerializeToString(), key_of(event).encode()
            )
            for event in events
        ]
        await asyncio.gather(*deliveries)
