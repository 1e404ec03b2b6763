"""Drives stages in one process: a thread for each, and bounded queues between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from queue import Empty, Full, Queue
from threading import Event, Thread

from google.protobuf.message import Message

from inkscore.runners.stage import Stage, handle_isolating
from inkscore.v1.events_pb2 import DeadLetter

Watch = Callable[[Message], None]

MIN_QUEUE = 4  # events
POLL = 0.05  # seconds between looks at whether the run has stopped


class _StoppedError(Exception):
    """The run is over, because a thread failed or the caller left."""


class _Pipe:
    """A bounded queue of events. None ends it."""

    def __init__(self, batch_size: int, stopped: Event) -> None:
        self._queue: Queue[Message | None] = Queue(max(batch_size, MIN_QUEUE))
        self._batch_size, self._stopped = batch_size, stopped

    def put(self, event: Message | None) -> None:
        while not self._stopped.is_set():
            try:
                return self._queue.put(event, timeout=POLL)
            except Full:
                continue
        raise _StoppedError

    def batches(self) -> Iterator[list[Message]]:
        """Whatever is waiting, up to the batch size. It never waits for a batch to fill."""
        batch: list[Message] = []
        while not self._stopped.is_set():
            try:
                if (event := self._queue.get(timeout=POLL)) is None:
                    yield batch
                    return
            except Empty:
                continue
            batch.append(event)
            if len(batch) == self._batch_size or self._queue.empty():
                yield batch
                batch = []
        raise _StoppedError


def drain(source: Iterable[Message], stages: Sequence[Stage], watch: Watch = lambda event: None) -> None:
    """Run to the end. A dead letter from beyond the stage that records them goes round to it."""
    for event in run(source, stages, watch):
        if isinstance(event, DeadLetter) and any(DeadLetter in stage.consumes for stage in stages):
            drain([event], stages)


def run(
    source: Iterable[Message], stages: Sequence[Stage], watch: Watch = lambda event: None
) -> Iterator[Message]:
    """Send events through the stages in order, and yield what comes out of the last.

    An event that a stage does not consume passes it by. `watch` sees every event that the source
    or a stage makes, on that one's thread. An outage stops every thread and is raised here.
    """
    stopped = Event()
    errors: list[BaseException] = []
    pipes = [_Pipe(size, stopped) for size in (*(stage.batch_size for stage in stages), 1)]

    def watched(events: Iterable[Message]) -> Iterator[Message]:
        for event in events:
            watch(event)
            yield event

    def handled(stage: Stage, inbox: _Pipe) -> Iterator[Message]:
        for batch in inbox.batches():
            for wanted, group in groupby(batch, lambda event: isinstance(event, stage.consumes)):
                events = list(group)
                yield from watched(handle_isolating(stage, events)) if wanted else events

    def pump(events: Iterator[Message], outbox: _Pipe) -> None:
        try:
            for event in events:
                outbox.put(event)
            outbox.put(None)
        except _StoppedError:
            pass
        except BaseException as error:
            errors.append(error)
            stopped.set()

    flows = [(watched(source), pipes[0])]
    flows += [(handled(stage, a), b) for stage, (a, b) in zip(stages, pairwise(pipes), strict=True)]
    threads = [Thread(target=pump, args=flow) for flow in flows]
    for thread in threads:
        thread.start()
    try:
        for batch in pipes[-1].batches():
            yield from batch
    except _StoppedError:
        raise errors[0] from errors[0].__cause__
    finally:
        stopped.set()
        for thread in threads:
            thread.join()
