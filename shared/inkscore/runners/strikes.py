"""Counts how often a process has died over the same work.

A process cannot report its own death, so it leaves a note of what it has in hand and removes the note
afterwards. Each note left behind is a strike against the work that it names. Notes are blobs, which
every copy of every service can reach.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from threading import Condition, Lock
from uuid import uuid4

from inkscore.errors import LostBlobError
from inkscore.storage.blobs import Blobs

LIMIT = 3  # a power cut or a kill gives innocent work one strike, and seldom two
FORGOTTEN_AFTER = timedelta(days=7)


class _Floor:
    """Work with a strike has the process to itself, or its next death would strike all beside it too."""

    def __init__(self) -> None:
        self._door, self._left, self._present = Lock(), Condition(), 0

    @contextmanager
    def taken(self, *, alone: bool) -> Iterator[None]:
        if alone:
            with self._door:
                with self._left:
                    self._left.wait_for(lambda: not self._present)
                yield
            return
        with self._door, self._left:
            self._present += 1
        try:
            yield
        finally:
            with self._left:
                self._present -= 1
                self._left.notify()


_floor = _Floor()


class Strikes:
    def __init__(self, blobs: Blobs, task: str) -> None:
        self._blobs, self._folder = blobs, f"in-hand/{task}"
        self._counts: Counter[str] = Counter()
        self._notes: set[str] = set()

    def __getitem__(self, work: str) -> int:
        return self._counts[work]

    def recount(self) -> None:
        """Call this whenever work may have passed to this process from another."""
        counts: Counter[str] = Counter()
        for ref, written in self._blobs.written_under(self._folder).items():
            if datetime.now(UTC) - written > FORGOTTEN_AFTER:
                self._blobs.delete(ref)
            else:
                with suppress(LostBlobError):  # a live copy's, which has finished since
                    counts.update(set(self._blobs.get(ref).decode().split()))
        self._counts = counts

    @contextmanager
    def holding(self, work: Sequence[str]) -> Iterator[None]:
        with _floor.taken(alone=any(self[one] for one in work)):
            self.release()  # any that an outage of the store kept from being removed
            ref = f"{self._folder}/{uuid4().hex}"
            self._notes.add(ref)
            self._blobs.put(ref, " ".join(work).encode(), durable=False)
            try:
                yield
            except MemoryError:
                self._notes.discard(ref)  # as good as a death, so the note stays
                raise
            finally:
                self.release()

    def release(self) -> None:
        """Remove this process's notes, as when it leaves of its own accord."""
        for ref in list(self._notes):
            self._blobs.delete(ref)
            self._notes.discard(ref)
