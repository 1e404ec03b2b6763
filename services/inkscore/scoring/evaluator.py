"""Evaluates items in the background, on their scored answers and on people's marks."""

import json
from dataclasses import replace
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, insert, select, update

from inkscore.assessment.model import Assessment
from inkscore.runners.strikes import Strikes
from inkscore.scoring.failures import do_first, failure_or_crash_of
from inkscore.scoring.learner import MOST_TAUGHT
from inkscore.scoring.learning import item_lock
from inkscore.scoring.marked import marked_rows, scored_answers
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.suggestions import Suggester
from inkscore.storage.records import AnyRow, Records, now
from inkscore.storage.tables import evaluations, standings
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.marking_service_pb2 import GetEvaluationResponse, StartEvaluationRequest
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_GROUP

_ONE_BY_ONE = standings.c.kind.not_in([MARK_KIND_GROUP, MARK_KIND_ACCEPTED])


def start_evaluation(records: Records, request: StartEvaluationRequest) -> None:
    """One that is already waiting or running is left to finish, unless it leaves out the comparison."""
    this = _this(request.assessment_id, request.item)
    job = {"job_id": uuid4().hex, "created": now(), "compare": request.compare, "failure": None}
    with records.write(item_lock(request.assessment_id, request.item)) as connection:
        if (
            row := connection.execute(select(*evaluations.c["job_id", "compare"]).where(this)).first()
        ) is None:
            place = {"assessment_id": request.assessment_id, "item": request.item}
            connection.execute(insert(evaluations).values(**place, **job))
        elif not row.job_id or request.compare > row.compare:
            connection.execute(update(evaluations).where(this).values(job))


def evaluations_of(connection: Connection, assessment: Assessment) -> GetEvaluationResponse:
    found = connection.execute(select(evaluations).where(evaluations.c.assessment_id == assessment.id))
    by_item = {row.item: row for row in found}
    rows = [by_item[name] for name in assessment.items if name in by_item]
    reply = GetEvaluationResponse(
        running_items=[row.item for row in rows if row.job_id],
        failures={row.item: row.failure for row in rows if row.failure},
    )
    if done := [json.loads(row.figures) for row in rows if row.figures]:
        from inkscore.scoring.evaluation.report import report  # with scikit-learn, a second

        reply.figures_json = json.dumps(report(assessment.id, done))
    return reply


class Evaluator:
    def __init__(self, workspace: Workspace, versions: Versions, meaning: Meaning, strikes: Strikes) -> None:
        self._records, self._versions, self._meaning = workspace.records, versions, meaning
        self._suggester, self._strikes = Suggester(workspace.blobs), strikes

    def step(self) -> bool:
        """Do the oldest that no other copy has in hand. Returns whether there was one."""
        query = select(*evaluations.c["assessment_id", "item", "job_id", "compare"])
        with self._records.read() as connection:
            waiting = connection.execute(query.where(evaluations.c.job_id != "").order_by("created")).all()
        return do_first(waiting, self._take_turn)

    def _take_turn(self, job: AnyRow) -> bool:
        with self._records.turn(("evaluation", job.assessment_id, job.item)) as ours:
            if ours:
                result: dict[str, Any] = {"job_id": ""}
                failure = failure_or_crash_of(
                    lambda: result.update(figures=self._figures(job)), "evaluation", job.job_id, self._strikes
                )
                this = _this(job.assessment_id, job.item) & (evaluations.c.job_id == job.job_id)
                with self._records.write() as connection:
                    connection.execute(update(evaluations).where(this).values(**result, failure=failure))
        return ours

    def _figures(self, job: AnyRow) -> str:
        from inkscore.scoring.evaluation.item import Evaluation
        from inkscore.scoring.evaluation.report import item_figures

        item = self._versions.latest(job.assessment_id).items[job.item]
        with self._records.read() as connection:
            rows = marked_rows(connection, job.assessment_id, item, _ONE_BY_ONE, most=MOST_TAUGHT)
        marked = scored_answers(rows, replace(item, by_hand=False), self._suggester).values()
        found = Evaluation(replace(item, scored_answers=(*item.scored_answers, *marked)), compare=job.compare)
        figures = item_figures(item, found.run(self._meaning)) | {"marks_from_review": len(marked)}
        return json.dumps(figures, allow_nan=False)


def _this(assessment_id: str, item: str) -> ColumnElement[bool]:
    return (evaluations.c.assessment_id == assessment_id) & (evaluations.c.item == item)
