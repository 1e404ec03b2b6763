"""Publishes the scores that have been committed, in order and at least once."""

from sqlalchemy import delete, insert, select

from inkscore.runners.stage import Send
from inkscore.storage.records import Records
from inkscore.storage.score_events import last_sequence, score_events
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
            through = min(last + CHUNK, last_sequence(connection))
            events = score_events(connection, last, through)
        if through > last:  # there may be no events, if they have been deleted
            send(events)
            with records.write() as connection:
                connection.execute(delete(published).where(this))
                connection.execute(insert(published).values(topic=topic, sequence=through))
    return through > last
