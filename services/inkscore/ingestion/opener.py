"""Opens uploads in other processes: a file can crash a decoder, and pdfium serves one thread at a time."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import LifoQueue

from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page, store_file
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs

PROCESSES = 4  # at least: two long PDFs should not hold up every single page
TRIES = 2  # the process may have been killed for another reason


class Opener:
    """A process has one file at a time, so a crash names its file. Processes start as they are needed."""

    def __init__(self, blobs: Blobs, stuck_seconds: float) -> None:
        self._blobs, self._stuck_seconds = blobs, stuck_seconds
        self._idle: LifoQueue[_Helper | None] = LifoQueue()
        for helper in (*[None] * (max(PROCESSES, os.cpu_count() or 1) - 1), _Helper(blobs)):
            self._idle.put(helper)

    def store(self, path: Path, scan_key: str, claim: Claim | None, items: Sequence[str]) -> list[Page]:
        helper = self._idle.get()
        try:
            for _ in range(TRIES):
                helper = helper or _Helper(self._blobs)
                result = helper.ask((path, scan_key, claim, items), self._stuck_seconds)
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

    def ask(self, request: object, seconds: float) -> list[Page] | Exception | None:
        """None if the process has died or hung, which is the end of it."""
        with suppress(EOFError, OSError):
            self._pipe.send(request)
            if self._pipe.poll(seconds):
                result: list[Page] | Exception = self._pipe.recv()
                return result
        self._process.kill()
        self._process.join()
        return None


def _open_files(pipe: Connection, blobs: Blobs) -> None:
    """Until the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the server decides
    with suppress(EOFError, ConnectionError):
        while True:
            path, scan_key, claim, items = pipe.recv()
            try:
                result: list[Page] | Exception = store_file(path, scan_key, claim, items, blobs)
            except Exception as error:
                result = error
            pipe.send(result)
