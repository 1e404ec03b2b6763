"""Opens uploads in other processes: a file can crash a decoder, and pdfium serves one thread at a time."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from queue import LifoQueue
from typing import TypeVar

from inkscore.errors import UnreadableError
from inkscore.ingestion.blanks import read_blank
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page, store_file
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs

PROCESSES = 4  # at least: two long PDFs should not hold up every single page
TRIES = 2  # the process may have been killed for another reason

Result = TypeVar("Result")


class Opener:
    """A process has one file at a time, so a crash names its file. Processes start as they are needed."""

    def __init__(self, blobs: Blobs, stuck_seconds: float) -> None:
        self._blobs, self._stuck_seconds = blobs, stuck_seconds
        self._idle: LifoQueue[_Helper | None] = LifoQueue()
        for helper in (*[None] * (max(PROCESSES, os.cpu_count() or 1) - 1), _Helper(blobs)):
            self._idle.put(helper)

    def store(
        self, path: Path, scan_key: str, claim: Claim | None, items: Sequence[str], assessment_id: str
    ) -> list[Page]:
        return self._apart(partial(store_file, path, scan_key, claim, items, assessment_id=assessment_id))

    def read_blank(self, path: Path) -> list[bytes]:
        return self._apart(partial(_read_blank, path))

    def _apart(self, job: Callable[[Blobs], list[Result]]) -> list[Result]:
        helper = self._idle.get()
        try:
            for _ in range(TRIES):
                helper = helper or _Helper(self._blobs)
                result = helper.ask(job, self._stuck_seconds)
                if isinstance(result, Exception):
                    raise result
                if result is not None:
                    return result
                helper = None
        finally:
            self._idle.put(helper)
        raise InvalidError("the file crashes or hangs the program that opens it; save it in another format")


class _Helper:
    def __init__(self, blobs: Blobs) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_open_files, args=(theirs, blobs), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, job: Callable[[Blobs], list[Result]], seconds: float) -> list[Result] | Exception | None:
        """None if the process has died or hung, which is the end of it."""
        with suppress(EOFError, OSError):
            self._pipe.send(job)
            if self._pipe.poll(seconds):
                result: list[Result] | Exception = self._pipe.recv()
                return result
        self._process.kill()
        self._process.join()
        return None


def _read_blank(path: Path, _: Blobs) -> list[bytes]:
    try:
        return read_blank(path)
    except UnreadableError as error:
        raise InvalidError(f"the blank cannot be used: {error}") from None


def _open_files(pipe: Connection, blobs: Blobs) -> None:
    """Until the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the server decides
    with suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            try:
                result = job(blobs)
            except Exception as error:
                result = error
            pipe.send(result)
