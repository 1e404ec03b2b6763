"""Limits how many long calls of one kind run at once, so that threads are left for short ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from inkscore.refusals import BusyError


class Places:
    def __init__(self, count: int, calls: str) -> None:
        self._free, self._refusal = Semaphore(count), f"this server takes {count} {calls} at once; try again"

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise BusyError(self._refusal)
        try:
            yield
        finally:
            self._free.release()
