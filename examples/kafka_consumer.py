"""Follows the public score topic from its start, and prints each answer's score as it changes.

python examples/kafka_consumer.py [SERVERS [TOPIC]]
"""

import asyncio
import sys

from aiokafka import AIOKafkaConsumer

from inkscore.v1.events_pb2 import ScoreChanged, Status


async def main(servers: str = "127.0.0.1:9092", topic: str = "inkscore.v1.score-changed") -> None:
    revisions: dict[str, int] = {}
    async with AIOKafkaConsumer(topic, bootstrap_servers=servers, auto_offset_reset="earliest") as consumer:
        async for message in consumer:
            event = ScoreChanged.FromString(message.value)
            if event.revision <= revisions.get(event.answer_id, 0):
                continue  # an event can come twice
            revisions[event.answer_id] = event.revision
            score = f"{event.score:g}" if event.HasField("score") else "-"  # no score is not a zero
            print(
                event.assessment_id, event.item, event.answer_id, Status.Name(event.status), score, flush=True
            )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
