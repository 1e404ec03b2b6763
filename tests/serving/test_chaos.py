"""Pages stream in while everything is killed in turn. `make soak` runs the long form."""

import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Semaphore

from commands import EXAMPLES
from sqlalchemy import select
from systems import item, system_of, topic_values, until, write_scan

from inkscore.storage.tables import scores
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW
from inkscore.v1.results_pb2 import OUTCOME_FINISHED

SERVICES = ("ingestion", "segmentation", "recognition", "decoding", "assembly", "scoring", "query")
BURST = 2  # scans sent just before each fault, so that it falls on work in progress


def faults(cluster, backends):
    def kill(name):
        """A worker, the moment that it takes up a batch."""
        notes = Path(cluster.env["INKSCORE_BLOBS"], "in-hand", name)
        before, deadline = set(notes.glob("*")), time.monotonic() + 15
        while name not in ("ingestion", "query") and time.monotonic() < deadline:
            if any("#" not in note.name for note in set(notes.glob("*")) - before):
                break
            time.sleep(0.001)
        cluster.services[name].process.kill()

    def restart(program, number):
        program.stop(number)
        program.start().wait_until_ready()

    def add(name):
        cluster.add(name, f"{name}-2").wait_until_ready()

    def remove(name):
        assert cluster.services[f"{name}-2"].stop() == 0

    yield from (partial(kill, name) for name in SERVICES)
    yield partial(restart, backends.broker, signal.SIGKILL)
    yield partial(restart, backends.database, signal.SIGQUIT)  # its way of crashing
    for change in (add, remove):
        yield from (partial(change, name) for name in ("recognition", "assembly", "scoring"))


def test_every_acknowledged_page_ends_exactly_once(backends, tmp_path, request):
    rounds, students = (3, 100) if request.config.getoption("soak") else (1, 30)
    texts = {f"s{n}": (f"answer number {n + 100}", "second page") for n in range(students)}
    scans = [write_scan(tmp_path / f"{student}.pdf", *pages) for student, pages in texts.items()]
    with backends.cluster(tmp_path) as cluster, system_of(cluster.start()) as system:
        name = system.put(item(scored_answers=[{"text": "answer", "score": 1}]))
        watched, station, allowed, receipts = system.follow(name), system.client("station"), Semaphore(0), []

        def stream():
            for scan in scans:
                allowed.acquire()
                for _ in range(1 + (len(receipts) % 5 == 0)):  # some are sent twice
                    receipt = until(partial(station.upload, name, scan), 120)
                receipts.append(receipt)

        with ThreadPoolExecutor(1) as pool:
            streaming, sent = pool.submit(stream), 0
            try:
                for fault in (fault for _ in range(rounds) for fault in faults(cluster, backends)):
                    allowed.release(BURST)
                    until(lambda before=sent: len(receipts) > before or streaming.done(), 120)
                    fault()
                    sent += BURST
            finally:
                allowed.release(students)
            streaming.result()
        answers = system.finished(name, 240)

        acknowledged = sorted(page.page_id for receipt in receipts for page in receipt.pages)
        assert len(set(acknowledged)) == 2 * students
        assert sorted((p.page_id, p.outcome) for p in system.admin.pages(name)) == [
            (p, OUTCOME_FINISHED) for p in acknowledged
        ]
        assert {student: answer.text for (student, _), answer in answers.items()} == {
            student: "\n".join(pages) for student, pages in texts.items()
        }
        assert {(a.status, a.answer_revision, a.score_revision) for a in answers.values()} == {
            (STATUS_NEEDS_REVIEW, 1, 1)
        }
        with system.records.read() as connection:
            assert sorted(connection.scalars(select(scores.c.sequence))) == list(range(1, students + 1))
        assert topic_values(cluster.env, "dead-letter") == []

        until(lambda: len(watched) >= students)
        assert [event.sequence for event in watched] == list(range(1, students + 1))
        public = partial(topic_values, cluster.env, "score-changed")
        expected = {(event.answer_id.encode(), event.SerializeToString()) for event in watched}
        until(lambda: set(public()) == expected)
        assert set(cluster.revived) >= set(SERVICES)
        in_mid_batch = Counter(note.parent.name for note in tmp_path.glob("blobs/in-hand/*/*"))
        assert len(in_mid_batch) >= 3
        print(f"\n{2 * students} pages; restarts: {Counter(cluster.revived)}; in mid-batch: {in_mid_batch}")

        topic = f"{cluster.env['INKSCORE_KAFKA_PREFIX']}.v1.score-changed"
        example = [sys.executable, EXAMPLES / "kafka_consumer.py", backends.plain, topic]
        with subprocess.Popen(example, stdout=subprocess.PIPE, text=True) as consumer:
            printed = {line.strip() for line in islice(consumer.stdout, students)}
            consumer.kill()
        assert printed == {
            f"{name} q1 {answer.answer_id} STATUS_NEEDS_REVIEW -" for answer in answers.values()
        }
