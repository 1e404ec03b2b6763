"""Opens uploads in other processes: a file can crash a decoder, and pdfium serves one thread at a time."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import LifoQueue
from tempfile import TemporaryFile
from typing import BinaryIO, Protocol, TypeVar

from inkscore.errors import UnreadableError
from inkscore.ingestion.blanks import read_blank
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page, store_file
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs

PROCESSES = 4  # at least: two long PDFs should not hold up every single page
TRIES = 2  # the process may have been killed for another reason
CHUNK = 2**20  # bytes

Result = TypeVar("Result")


class _Job(Protocol[Result]):
    def __call__(self, file: BinaryIO, /, *, blobs: Blobs) -> list[Result]: ...


class Opener:
    """A process has one file at a time, so a crash names its file. Processes start as they are needed."""

    def __init__(self, blobs: Blobs, stuck_seconds: float) -> None:
        self._blobs, self._stuck_seconds = blobs, stuck_seconds
        self._idle: LifoQueue[_Helper | None] = LifoQueue()
        for helper in (*[None] * (max(PROCESSES, os.cpu_count() or 1) - 1), _Helper(blobs)):
            self._idle.put(helper)

    def store(
        self, file: BinaryIO, scan_key: str, claim: Claim | None, items: Sequence[str], assessment_id: str
    ) -> list[Page]:
        job = partial(store_file, scan_key=scan_key, claim=claim, items=items, assessment_id=assessment_id)
        return self._apart(job, file)

    def read_blank(self, file: BinaryIO) -> list[bytes]:
        return self._apart(_read_blank, file)

    def _apart(self, job: _Job[Result], file: BinaryIO) -> list[Result]:
        helper = self._idle.get()
        try:
            for _ in range(TRIES):
                helper = helper or _Helper(self._blobs)
                result = helper.ask(job, file, self._stuck_seconds)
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

    def ask(self, job: _Job[Result], file: BinaryIO, seconds: float) -> list[Result] | Exception | None:
        """None if the process has died or hung, which is the end of it."""
        file.seek(0)
        with suppress(EOFError, OSError):
            self._pipe.send(job)
            # The file has no name by which the other process could open it.
            while chunk := file.read(CHUNK):
                self._pipe.send_bytes(chunk)
            self._pipe.send_bytes(b"")
            if self._pipe.poll(seconds):
                result: list[Result] | Exception = self._pipe.recv()
                return result
        self._process.kill()
        self._process.join()
        return None


def _read_blank(file: BinaryIO, *, blobs: Blobs) -> list[bytes]:
    try:
        return read_blank(file)
    except UnreadableError as error:
        raise InvalidError(f"the blank cannot be used: {error}") from None


def _open_files(pipe: Connection, blobs: Blobs) -> None:
    """Until the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the server decides
    with suppress(EOFError, ConnectionError):
        while True:
            job, chunks = pipe.recv(), iter(pipe.recv_bytes, b"")
            try:
                with TemporaryFile() as file:
                    file.writelines(chunks)
                    file.flush()
                    result = job(file, blobs=blobs)
            except Exception as error:
                result = error
                deque(chunks, 0)  # what a full disk left unread
            pipe.send(result)
