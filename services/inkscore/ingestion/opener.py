"""Opens uploads in other processes: a file can crash a decoder, and pdfium serves one thread at a time."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from pathlib import Path
from queue import LifoQueue
from threading import Thread

from inkscore.ingestion.claims import Claim
from inkscore.ingestion.pages import Page, store_file
from inkscore.refusals import InvalidError
from inkscore.storage.blobs import Blobs

PROCESSES = 4  # at least: two long PDFs should not hold up every single page
TRIES = 2  # the process may have been killed for another reason


class Opener:
    """Each process has a pool of its own, so that a crash names its file. The last one used is used next."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._idle: LifoQueue[ProcessPoolExecutor] = LifoQueue()
        for _ in range(max(PROCESSES, os.cpu_count() or 1)):
            self._idle.put(pool := _new_pool())
        pool.submit(int)  # starts it, ahead of the first upload

    def store(self, path: Path, scan_key: str, claim: Claim | None, items: Sequence[str]) -> list[Page]:
        pool = self._idle.get()
        try:
            for _ in range(TRIES):
                try:
                    return pool.submit(store_file, path, scan_key, claim, items, self._blobs).result()
                except BrokenProcessPool:
                    pool = _new_pool()
        finally:
            self._idle.put(pool)
        raise InvalidError("the file crashes the program that opens it; save it anew, or in another format")


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _live_as_long_as_the_server)


def _live_as_long_as_the_server() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # sent to the whole group, while the server finishes its calls

    def follow() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()
