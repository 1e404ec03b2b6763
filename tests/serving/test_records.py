"""Migrations and races, on SQLite and on PostgreSQL."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, select

from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.model import Assessment, Item
from inkscore.ingestion import dispatch
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.dispatch import Dispatcher, waiting_pages
from inkscore.ingestion.ledger import enter
from inkscore.ingestion.pages import Page
from inkscore.scoring import relay
from inkscore.scoring.assessments import put_version, start_scoring_with
from inkscore.scoring.due import announce_unscored
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.storage.audit import log_action
from inkscore.storage.blobs import Blobs
from inkscore.storage.migrations import migrate
from inkscore.storage.records import Records
from inkscore.storage.score_events import last_sequence, score_events
from inkscore.storage.tables import deletions, metadata, scores
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import PROFILE_FAST, PageDecoded
from inkscore.v1.page_pb2 import Line, Transcript
from inkscore.v1.privacy_service_pb2 import AUDIT_ACTION_DELETE_STUDENT
from local_cluster.programs import find


@pytest.fixture(params=["sqlite", "postgresql"])
def records(request, tmp_path):
    if request.param == "sqlite":
        made = Records.in_file(tmp_path / "records.sqlite")
        made.allow_readers_beside_writers()
    else:
        made = Records.at(request.getfixturevalue("backends").new_database())
    with closing(made):
        yield made


@pytest.fixture
def workspace(records):
    workspace = Workspace(records, Blobs.in_memory())
    workspace.prepare()
    version = put_version(workspace, Assessment("t", {"q": Item("q", "Why?", 0, 1)}), PROFILE_FAST)
    start_scoring_with(records, "t", version)
    workspace.blobs.save("words", Transcript(lines=[Line(text="words")]))
    return workspace


def add_scan(records, student, length, batch="b"):
    scan = {
        "assessment_id": "t",
        "batch": batch,
        **dict.fromkeys(("source", "digest", "request_id"), student),
    }
    pages = [Page(f"{student}/{n}", n, "image", student=student, item="q") for n in range(1, length + 1)]
    with records.write() as connection:
        enter(connection, scan, Claim(student, "q", per_page=False), pages, {})


def decoded(events):
    return [PageDecoded(ticket=event.ticket, transcript_ref="words") for event in events]


def test_the_migrations_build_the_tables(records):
    migrate(records)
    with records.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_copies_that_each_end_a_page_of_an_answer_complete_it(workspace):
    for number in range(20):
        add_scan(workspace.records, f"s{number}", 2)
    stage, together, events = AssemblyStage(workspace), Barrier(2), decoded(waiting_pages(workspace.records))

    def handle(event):
        together.wait()
        return stage.handle([event])

    with ThreadPoolExecutor(2) as pool:
        made = [answer for answers in pool.map(handle, events) for answer in answers]
    assert len({answer.answer_id for answer in made}) == 20


def test_racing_scorers_give_each_answer_one_score_and_a_reader_sees_no_gap(workspace):
    records = workspace.records
    for number in range(40):
        add_scan(records, f"s{number}", 1)
    answers = AssemblyStage(workspace).handle(decoded(waiting_pages(records)))
    stage = ScoringStage(workspace, Versions(workspace), Scorers(workspace.blobs), ScoreLog(records))
    seen = []
    with ThreadPoolExecutor(4) as pool:
        scoring = [pool.submit(stage.handle, [answer]) for answer in answers for _ in range(2)]
        while len(seen) < 40 and not any(one.done() and one.exception() for one in scoring):
            with records.read() as connection:
                seen += score_events(connection, seen[-1].sequence if seen else 0, last_sequence(connection))
            time.sleep(0.001)
    assert sum(len(one.result()) for one in scoring) == 40
    assert [event.sequence for event in seen] == list(range(1, 41))
    with records.read() as connection:
        assert list(connection.scalars(select(scores.c.revision))) == [1] * 40


def test_a_huge_batch_leaves_room_for_a_small_one_and_a_lost_event_goes_again(workspace, monkeypatch):
    add_scan(workspace.records, "huge", 50, batch="district")
    add_scan(workspace.records, "small", 1, batch="class")
    sent = []
    dispatcher = Dispatcher(workspace.records, sent.extend, in_flight=2)

    def newly_sent():
        sent.clear()
        while dispatcher.step():
            pass
        return [event.ticket.page_id for event in sent]

    assert newly_sent() == ["huge/1", "huge/2", "small/1"]
    AssemblyStage(workspace).handle(decoded(sent[1:]))
    assert newly_sent() == ["huge/3"]
    assert newly_sent() == []
    monkeypatch.setattr(dispatch, "RESEND_AFTER", -1)
    assert newly_sent() == ["huge/1", "huge/3"]


def test_an_answer_whose_announcement_was_lost_is_announced_again(workspace):
    records, sent = workspace.records, []
    for student in ("ann", "bob"):
        add_scan(records, student, 1)
    scored, lost = AssemblyStage(workspace).handle(decoded(waiting_pages(records)))
    ScoringStage(workspace, Versions(workspace), Scorers(workspace.blobs), ScoreLog(records)).handle([scored])
    announce_unscored(records, sent.extend)
    assert sent == [lost]


def test_a_dump_of_postgresql_restores_with_the_same_blobs(backends, tmp_path):
    first, second, blobs = backends.new_database(), backends.new_database(), Blobs.in_memory()
    with closing(Records.at(first)) as records:
        Workspace(records, blobs).prepare()
        put_version(Workspace(records, blobs), Assessment("t", {"q": Item("q", "Why?", 0, 1)}), PROFILE_FAST)
        add_scan(records, "ann", 2)
        before = waiting_pages(records)
    programs, dump = Path(find("initdb", "run `make tools`")).resolve().parent, tmp_path / "records.dump"
    subprocess.run([programs / "pg_dump", "--format=custom", f"--file={dump}", first], check=True)
    subprocess.run([programs / "pg_restore", f"--dbname={second}", dump], check=True)
    with closing(Records.at(second)) as records:
        Workspace(records, blobs).prepare()
        assert waiting_pages(records) == before
        add_scan(records, "bob", 1)
        assert len(waiting_pages(records)) == 3


def test_the_relay_passes_over_any_number_of_deleted_scores(workspace, monkeypatch):
    monkeypatch.setattr(relay, "CHUNK", 2)
    records, sent = workspace.records, []
    with records.write() as connection:
        entry = log_action(connection, "admin", AUDIT_ACTION_DELETE_STUDENT, "t", "")
        done = {"whole": False, "last_scan": 0, "last_sequence": 7, "erased": True, "finished": True}
        connection.execute(insert(deletions).values(id=entry, assessment_id="t", **done))
    add_scan(records, "ann", 1)
    scoring = ScoringStage(workspace, Versions(workspace), Scorers(workspace.blobs), ScoreLog(records))
    scoring.handle(AssemblyStage(workspace).handle(decoded(waiting_pages(records))))
    while relay.relay_scores(records, "topic", sent.extend):
        pass
    assert [event.sequence for event in sent] == [8]
