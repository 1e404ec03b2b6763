"""The table of scores, read as a stream of events."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import ColumnElement, Connection, func, select

from inkscore.storage.tables import answers, deletions, scores
from inkscore.v1.events_pb2 import ScoreChanged

_FIELDS = [name for name in ScoreChanged.DESCRIPTOR.fields_by_name if name != "create_time"]
_EVENTS = (
    select(*((scores if name in scores.c else answers).c[name] for name in _FIELDS), scores.c.created)
    .join_from(scores, answers)
    .order_by(scores.c.sequence)
)
_LASTS = select(
    *(select(func.max(one)).scalar_subquery() for one in (scores.c.sequence, deletions.c.last_sequence))
)


def last_sequence(connection: Connection) -> int:
    """Deleting the latest scores does not lower it, so every cursor stays good."""
    return max(last or 0 for last in connection.execute(_LASTS).one())


def score_events(
    connection: Connection, after: int, through: int, *conditions: ColumnElement[bool]
) -> list[ScoreChanged]:
    query = _EVENTS.where(scores.c.sequence > after, scores.c.sequence <= through, *conditions)
    return [_event(row._asdict()) for row in connection.execute(query)]


def timestamp(milliseconds: int) -> Timestamp:
    return Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6)


def _event(row: Mapping[str, Any]) -> ScoreChanged:
    return ScoreChanged(**{name: row[name] for name in _FIELDS}, create_time=timestamp(row["created"]))
