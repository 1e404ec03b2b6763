"""The stream of score events. It is read from the records, so it can start anywhere and misses nothing."""

import time
from collections.abc import Callable, Iterator
from threading import Lock

from sqlalchemy import ColumnElement

from inkscore.refusals import OutOfRangeError
from inkscore.storage.records import Records
from inkscore.storage.score_events import last_sequence, score_events
from inkscore.v1.events_pb2 import ScoreChanged

POLL = 0.05  # seconds
CHUNK = 1_000  # sequences looked through at once


class ScoreStream:
    """However many follow it, the records are asked for news once in each interval."""

    def __init__(self, records: Records) -> None:
        self._records, self._lock = records, Lock()
        self._last, self._asked = 0, 0.0

    def follow(
        self, cursor: int, goes_on: Callable[[], bool], *wanted: ColumnElement[bool]
    ) -> Iterator[ScoreChanged]:
        if not 0 <= cursor <= self._end(newer_than=0):
            raise OutOfRangeError("no event has that sequence; were the records restored? Start again from 0")
        while goes_on():
            if (through := min(self._end(newer_than=POLL), cursor + CHUNK)) <= cursor:
                time.sleep(POLL)
                continue
            with self._records.read() as connection:
                events = score_events(connection, cursor, through, *wanted)
            yield from events
            cursor = through

    def _end(self, *, newer_than: float) -> int:
        with self._lock:
            if time.monotonic() - self._asked >= newer_than:
                with self._records.read() as connection:
                    self._asked, self._last = time.monotonic(), last_sequence(connection)
            return self._last
