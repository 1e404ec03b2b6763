"""A stage as a long-running process needs it: outages waited out, killers set aside, all of it counted."""

import logging
import os
import time
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from threading import Timer
from typing import Any

from google.protobuf.message import Message

from inkscore.monitoring.metrics import BATCH_SECONDS, DEAD_LETTERS, EVENTS
from inkscore.runners.process import Process
from inkscore.runners.stage import Stage, event_id, give_up, handle_isolating, subject_of
from inkscore.runners.strikes import LIMIT, Strikes
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import DeadLetter

log = logging.getLogger(__name__)


class Supervised:
    def __init__(self, stage: Stage, blobs: Blobs, process: Process, stuck_seconds: float) -> None:
        self.name, self.consumes, self.batch_size = stage.name, stage.consumes, stage.batch_size
        self._stage, self._process, self._stuck_seconds = stage, process, stuck_seconds
        self._strikes, self._counted = Strikes(blobs, stage.name), False
        process.on_exit.callback(self._strikes.release)
        for metric in (EVENTS, BATCH_SECONDS, DEAD_LETTERS):
            metric.labels(self.name)

    def inherit(self) -> None:
        """Say that events may now come which another process died over."""
        self._counted = False

    def handle(self, batch: Sequence[Any]) -> list[Message]:
        if not self._counted:
            self._counted = True
            self._process.outlast(self.name, self._strikes.recount)
        made: list[Message] = []
        # An event with a strike goes alone, so that the next death shows which one kills.
        for strikes, group in groupby(batch, lambda event: self._strikes[event_id(self, event)]):
            for events in ([event] for event in group) if strikes else [list(group)]:
                if strikes < LIMIT:
                    made += self._process.outlast(self.name, partial(self._try, events))
                else:
                    made += give_up(self, events[0], f"{self.name} crashed or hung on it {LIMIT} times")
        for letter in made:
            if isinstance(letter, DeadLetter):
                report(letter)
        return made

    def _try(self, events: list[Message]) -> Sequence[Message]:
        watchdog = Timer(self._stuck_seconds, self._die, [events])
        watchdog.daemon = True
        with self._strikes.holding([event_id(self, event) for event in events]):
            started = time.perf_counter()
            watchdog.start()
            try:
                made = handle_isolating(self._stage, events)
            finally:
                watchdog.cancel()
        seconds = time.perf_counter() - started
        EVENTS.labels(self.name).inc(len(events))
        BATCH_SECONDS.labels(self.name).observe(seconds)
        timing = {"stage": self.name, "batch_size": len(events), "batch_seconds": round(seconds, 3)}
        for event in events:
            log.info("handled", extra=subject_of(event) | timing)
        return made

    def _die(self, events: list[Message]) -> None:
        """A thread cannot be stopped. Dying leaves the note, which is a strike."""
        log.error("stuck; leaving", extra={"stage": self.name, "events": list(map(subject_of, events))})
        os._exit(1)


def report(letter: DeadLetter) -> None:
    DEAD_LETTERS.labels(letter.stage).inc()
    log.error("dead letter", extra={"stage": letter.stage, "reason": letter.reason, **subject_of(letter)})
