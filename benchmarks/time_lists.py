"""Times assembly and QueryService's lists, in this process, with 100,000 typed answers to one assessment.

    python benchmarks/time_lists.py FOLDER [--database postgresql://...]

A second run on the same records only times the lists again.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from sqlalchemy import select, text, update

from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.model import Assessment, Item
from inkscore.assessment.roster_files import Student
from inkscore.cli.folder import LocalClient
from inkscore.ids import derive_id
from inkscore.ingestion.dispatch import waiting_pages
from inkscore.ingestion.ledger import enter
from inkscore.ingestion.pages import Page
from inkscore.roles import Role
from inkscore.rpc.guard import acting_as
from inkscore.rpc.tokens import Caller
from inkscore.scoring.assessments import put_version, start_scoring_with
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import Records
from inkscore.storage.tables import assessments, pages
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import query_service_pb2 as pb
from inkscore.v1.assembly_service_pb2 import CloseBatchRequest
from inkscore.v1.events_pb2 import PROFILE_FAST, Status
from inkscore.v1.page_pb2 import Line, Transcript
from inkscore.v1.results_pb2 import Attendance, Outcome

NAME, ITEMS, STUDENTS, ROUNDS = "district", [f"q{n}" for n in range(1, 6)], 20_500, 3


def fill(workspace: Workspace) -> None:
    """One student in fifty is absent and one lacks an answer. Blanks come last, the worst for a list."""
    records, blobs, stage = workspace.records, workspace.blobs, AssemblyStage(workspace)
    assessment = Assessment(NAME, {item: Item(item, "Why?", 0, 2) for item in ITEMS})
    start_scoring_with(records, NAME, put_version(workspace, assessment, PROFILE_FAST))
    client = LocalClient(workspace)
    client.put_roster(NAME, [Student(f"{n:06}", f"Student {n}") for n in range(STUDENTS)])
    words = blobs.save("words", Transcript(lines=[Line(text="the water evaporates and rises " * 8)]))
    nothing = blobs.save("nothing", Transcript(width=1))
    rows = [(n, item) for n in range(STUDENTS) for item in ITEMS if n % 50 and (n % 50, item) != (1, "q3")]
    stored = [
        Page(derive_id(at), at, words if n < 0.95 * STUDENTS else nothing, None, f"{n:06}", item, str(at))
        for at, (n, item) in enumerate(rows, 1)
    ]
    scan = {"assessment_id": NAME} | dict.fromkeys(("batch", "source", "digest", "request_id"), "typed")
    with records.write() as connection:
        enter(connection, scan, None, stored, {})
    analyse(records)
    scoring = ScoringStage(workspace, Versions(workspace), Scorers(blobs), ScoreLog(records))
    events, spent = waiting_pages(records), 0.0
    for start in range(0, len(events), stage.batch_size):
        began = time.process_time()
        assembled = stage.handle(events[start : start + stage.batch_size])
        spent += time.process_time() - began
        scoring.handle(assembled)
    print(f"assembly: {len(events):,} rows at {len(events) / spent:,.0f} a second of this process's CPU")
    with records.write() as connection:
        connection.execute(update(pages).values(settled=True))  # as a server's dispatcher does
    client.assembly.CloseBatch(CloseBatchRequest(assessment_id=NAME))
    analyse(records)


def analyse(records: Records) -> None:
    """As PostgreSQL does by itself within a minute."""
    if records.is_postgresql:
        with records.write() as connection:
            connection.execute(text("ANALYZE"))


def calls() -> Iterator[tuple[str, dict]]:
    for fields in ({}, {"item": "q4"}, {"student": "019001"}, {"second_mark": True}):
        yield "ListAnswers", fields
    for status in Status.keys()[1:]:
        yield "ListAnswers", {"status": status}
        yield "ListAnswers", {"status": status, "item": "q5"}
    for attendance in Attendance.keys():  # noqa: SIM118 (it is no dict)
        yield "ListStudents", {"attendance": attendance}
    for outcome in Outcome.keys():  # noqa: SIM118
        yield "ListPages", {"outcome": outcome}
    for method in ("ListProblems", "GetOverview", "ListBatches"):
        yield method, {}
    yield "ListBatches", {"pages_only": True}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--database")
    args = parser.parse_args()
    blobs = Blobs.in_folder(args.folder)
    records = Records.at(args.database) if args.database else Records.in_file(args.folder / "records.sqlite")
    records.allow_readers_beside_writers()
    (workspace := Workspace(records, blobs)).prepare()
    with records.read() as connection:
        is_empty = connection.scalar(select(assessments.c.id)) is None
    clock = time.perf_counter if args.database else time.process_time
    with acting_as(Caller("timer", Role.admin, ())):
        if is_empty:
            fill(workspace)
        query = LocalClient(workspace).query
        for method, fields in calls():
            request, times = getattr(pb, f"{method}Request")(assessment_id=NAME, **fields), []
            for _ in range(ROUNDS):
                began = clock()
                getattr(query, method)(request)
                times.append(clock() - began)
            print(f"{1000 * median(times):6.0f} ms  {method} {fields or ''}")


if __name__ == "__main__":
    main()
