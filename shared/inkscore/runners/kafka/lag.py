"""How far a worker is behind, as the brokers see it."""

from collections.abc import Collection
from contextlib import AsyncExitStack

from aiokafka import AIOKafkaConsumer, TopicPartition

from inkscore.runners.kafka.connection import client_options
from inkscore.runners.kafka.topics import started_admin
from inkscore.settings import KafkaSettings


async def measure_lag(settings: KafkaSettings, group: str, partitions: Collection[TopicPartition]) -> int:
    """With new clients, since it is the worker's own that may have stalled."""
    async with AsyncExitStack() as stack:
        admin = await started_admin(settings, stack)
        if not partitions:
            return 0
        committed = await admin.list_consumer_group_offsets(group, partitions=list(partitions))
        # Stopped with no request in between, a consumer raises CancelledError.
        consumer = AIOKafkaConsumer(**client_options(settings), request_timeout_ms=10_000)
        stack.push_async_callback(consumer.stop)
        await consumer.start()
        firsts = await consumer.beginning_offsets(list(partitions))
        ends = await consumer.end_offsets(list(partitions))
    return sum(max(ends[p] - max(committed[p].offset, firsts[p]), 0) for p in partitions)
