"""Publishes the scores that have been committed, in order and at least once."""

from sqlalchemy import delete, insert, select

from inkscore.runners.stage import Send
from inkscore.storage.records import Records
from inkscore.storage.score_events import score_events
from inkscore.storage.tables import published

CHUNK = 500  # events


def relay_scores(records: Records, topic: str, send: Send) -> bool:
    """Returns whether there were any."""
    this = published.c.topic == topic
    with records.turn(("relay", topic)) as ours:
        if not ours:
            return False
        with records.read() as connection:
            last = connection.scalar(select(published.c.sequence).where(this)) or 0
            events = score_events(connection, last, last + CHUNK)
        if events:
            send(events)
            with records.write() as connection:
                connection.execute(delete(published).where(this))
                connection.execute(insert(published).values(topic=topic, sequence=events[-1].sequence))
    return bool(events)
