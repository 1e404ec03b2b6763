"""An assessment's counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, case, exists, func, select

from inkscore.query.paper import waived_items
from inkscore.query.statuses import counted, current_status, is_at_rest, page_counts
from inkscore.storage.page_results import page_outcome
from inkscore.storage.score_events import last_sequence
from inkscore.storage.students import attendance, gaps_of_students, lacking_status
from inkscore.storage.tables import (
    answers,
    closings,
    gaps,
    pages,
    problems,
    scans,
    standings,
    students,
)
from inkscore.v1 import results_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_PENDING, Status
from inkscore.v1.query_service_pb2 import GetOverviewResponse

_BEING_READ = -1  # beside the outcomes


def overview(connection: Connection, assessment_id: str, items: Sequence[str]) -> GetOverviewResponse:
    sent = (page_outcome == pb.OUTCOME_WAITING) & pages.c.sent.is_not(None)
    stage = case((sent, _BEING_READ), else_=page_outcome)
    by_stage = page_counts(connection, scans.c.assessment_id == assessment_id, kind=stage)
    kinds = select(problems.c.kind).where(problems.c.assessment_id == assessment_id, ~problems.c.settled)
    theirs = students.c.assessment_id == assessment_id
    by_attendance = counted(connection, select(attendance.label("kind")).select_from(students).where(theirs))
    closed = exists().where(closings.c.assessment_id == assessment_id, closings.c.batch == "")
    return GetOverviewResponse(
        pages_queued=by_stage.get(pb.OUTCOME_WAITING),
        pages_being_read=by_stage.get(_BEING_READ),
        pages_finished=by_stage.get(pb.OUTCOME_FINISHED),
        pages_failed=by_stage.get(pb.OUTCOME_FAILED),
        pages_withdrawn=by_stage.get(pb.OUTCOME_WITHDRAWN),
        problems=[
            pb.ProblemCount(kind=kind, count=count) for kind, count in counted(connection, kinds).items()
        ],
        students=[pb.AttendanceCount(attendance=kind, count=count) for kind, count in by_attendance.items()],
        items=_items(connection, assessment_id, items),
        has_roster=connection.scalar(select(exists().where(theirs, students.c.on_roster))),
        closed=connection.scalar(select(closed)),
        cursor=last_sequence(connection),
    )


def _items(connection: Connection, assessment_id: str, items: Sequence[str]) -> list[pb.ItemOverview]:
    given = _given(connection, assessment_id)
    lacking = select(lacking_status.label("status"), gaps.c.item).select_from(gaps_of_students)
    statuses: defaultdict[str, Counter[Status]] = defaultdict(Counter)
    scores: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for rows in (given.subquery(), lacking.where(gaps.c.assessment_id == assessment_id).subquery()):
        for status, item, *score, count in connection.execute(select(rows, func.count()).group_by(*rows.c)):
            statuses[item][status] += count
            if status != STATUS_PENDING and score and score[0] is not None:
                scores[item][score[0]] += count
    dropped = waived_items(connection, assessment_id, ())[""]
    return [
        pb.ItemOverview(
            item=item,
            answers=[
                pb.StatusCount(status=one, count=count) for one, count in sorted(statuses[item].items())
            ],
            scores=[pb.ScoreCount(score=one, count=count) for one, count in sorted(scores[item].items())],
            dropped=item in dropped,
        )
        for item in items
    ]


def _given(connection: Connection, assessment_id: str) -> Select[*tuple[Any, ...]]:
    """The status, item and score of each answer that came in."""
    theirs = answers.c.assessment_id == assessment_id
    if is_at_rest(connection, assessment_id):  # one index then has it all, in order: ten times as quick
        withdrawn = select(answers.c.id).where(theirs, answers.c.withdrawn)
        return select(*standings.c["status", "item", "score"]).where(
            standings.c.assessment_id == assessment_id, standings.c.answer_id.not_in(withdrawn)
        )
    status = current_status(connection, assessment_id).label("status")
    given = select(status, answers.c.item, standings.c.score).outerjoin_from(answers, standings)
    return given.where(theirs, ~answers.c.withdrawn)
