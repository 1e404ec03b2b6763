"""The life of a long-running process: its threads, the outages that they wait out, and its end."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event, Thread
from typing import NoReturn, TypeVar

from sqlalchemy.exc import DBAPIError, IntegrityError

from inkscore.errors import DeletedPageError, DeviceLostError, InkscoreError
from inkscore.monitoring.metrics import OUTAGES, READY
from inkscore.refusals import NotFoundError
from inkscore.runners.stage import is_outage

log = logging.getLogger(__name__)
Result = TypeVar("Result")

FIRST_WAIT, LONGEST_WAIT = 0.25, 5.0  # seconds between tries
GRACE = 60  # seconds to finish the work in hand; what is left is delivered again
GLANCE = 0.2  # seconds between looks at whether to stop


class StoppedError(InkscoreError):
    """The process is stopping, so this work is left for the next one."""


class Process:
    """Any fault that is no outage ends the process, for its supervisor to start a new one."""

    def __init__(self) -> None:
        self.stopping = Event()
        self.on_exit = ExitStack()
        self._failed = False
        self._awaited: list[Thread] = []
        self._troubles = {"start"}
        READY.set_function(lambda: not self._troubles and not self.stopping.is_set())

    def stop_on_signals(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            # On another thread, since the handler may have interrupted a holder of the event's lock.
            signal.signal(number, lambda *_: Thread(target=self.stopping.set).start())

    def set_trouble(self, task: str, troubled: bool) -> None:
        (self._troubles.add if troubled else self._troubles.discard)(task)

    def outlast(self, task: str, call: Callable[[], Result]) -> Result:
        """Call again and again, for as long as there is an outage."""
        wait = FIRST_WAIT
        while True:
            try:
                result = call()
            except Exception as error:
                if isinstance(error, StoppedError | MemoryError | DeviceLostError) or not is_outage(error):
                    raise
                OUTAGES.labels(task).inc()
                self.set_trouble(task, True)
                log.warning("outage; trying again", extra={"task": task, "cause": cause_of(error)})
                if self.stopping.wait(wait):
                    raise StoppedError from None
                wait = min(2 * wait, LONGEST_WAIT)
            else:
                self.set_trouble(task, False)
                return result

    def start(self, task: str, target: Callable[[], object], *, awaited: bool = True) -> None:
        """An awaited thread should return soon after `stopping` is set."""

        def guarded() -> None:
            try:
                target()
            except StoppedError:
                pass
            except BaseException as error:
                self.fail(task, error)

        thread = Thread(target=guarded, name=task, daemon=True)
        thread.start()
        if awaited:
            self._awaited.append(thread)

    def repeat(
        self, task: str, step: Callable[[], object], seconds: float, wake: Event | None = None
    ) -> None:
        """Do a step every so often, or when woken; and again at once while it returns true."""
        woken = wake or Event()

        def loop() -> None:
            while not self.stopping.is_set():
                woken.clear()
                try:
                    more = self.outlast(task, step)
                except (NotFoundError, DeletedPageError, IntegrityError) as error:
                    log.warning(
                        "what it worked on has gone", extra={"task": task, "cause": type(error).__name__}
                    )
                    more = False  # a deletion has overtaken it
                if not more:
                    woken.wait(seconds)

        self.start(task, loop, awaited=False)

    def fail(self, task: str, error: BaseException) -> None:
        cause = {"cause": str(error)} if isinstance(error, InkscoreError) else {}
        log.error("the process cannot go on", exc_info=error, extra={"task": task, **cause})
        self._failed = True
        self.stopping.set()

    def run_until_stopped(self) -> NoReturn:
        self.set_trouble("start", False)
        log.info("started")
        while not self.stopping.wait(GLANCE):
            pass  # on Windows, an endless wait hears no signal
        deadline = time.monotonic() + GRACE
        for thread in self._awaited:
            thread.join(max(deadline - time.monotonic(), 0))
        with suppress(OSError):
            self.on_exit.close()
        log.info("stopped")
        sys.stdout.flush()
        os._exit(self._failed)  # a thread may be deep in training, which the next process takes up


def cause_of(outage: BaseException) -> str:
    """The first line alone: a database's further lines quote rows."""
    return (str(outage.orig if isinstance(outage, DBAPIError) else outage) or repr(outage)).splitlines()[0]
