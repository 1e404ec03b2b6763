import threading
import time

import pytest

from inkscore.runners.local import run
from inkscore.v1.events_pb2 import DeadLetter, PageScanned, PageSegmented, Ticket


class Doubting:
    name, consumes, batch_size = "segmentation", (PageScanned,), 4

    def __init__(self, error=None):
        self.error = error

    def handle(self, batch):
        if self.error and any(event.ticket.page_id == "7" for event in batch):
            raise self.error
        return [PageSegmented(ticket=event.ticket) for event in batch]


def scanned(count):
    return (PageScanned(ticket=Ticket(page_id=str(number))) for number in range(count))


def test_a_page_that_breaks_a_stage_fails_alone_and_in_its_place():
    events = list(run(scanned(30), [Doubting(ValueError("what Ann wrote")), Doubting()]))
    assert [event.ticket.page_id for event in events] == [str(number) for number in range(30)]
    assert [event.reason for event in events if isinstance(event, DeadLetter)] == [
        "segmentation failed (ValueError)"
    ]


def test_an_outage_stops_the_run_and_fails_no_page():
    threads, seen = threading.active_count(), []
    with pytest.raises(OSError, match="disk full"):
        list(run(scanned(10**9), [Doubting(OSError("disk full"))], seen.append))
    assert not any(isinstance(event, DeadLetter) for event in seen)
    assert threading.active_count() == threads


def test_the_source_is_never_far_ahead_of_a_slow_consumer():
    seen = []
    events = run(scanned(10**9), [Doubting()], seen.append)
    next(events)
    time.sleep(0.3)
    events.close()
    assert sum(isinstance(event, PageScanned) for event in seen) < 20
