"""AnswerAssembled in, ScoreChanged out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from inkscore.assessment.model import Item
from inkscore.scoring.due import is_due, scoring_item
from inkscore.scoring.evidence_record import evidence_record
from inkscore.scoring.reviews import carried_over, last_reviews
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.scorers import Scorers, scorer_version
from inkscore.scoring.suggestions import Suggested, Suggester, can_suggest
from inkscore.scoring.verdict import WITHDRAWN, Verdict, failed, is_sampled, judge
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import STATUS_SCORED, AnswerAssembled, ScoreChanged, ScoreRequested


class ScoringStage:
    name = "scoring"
    consumes = (AnswerAssembled, ScoreRequested)
    batch_size = 128

    def __init__(self, workspace: Workspace, versions: Versions, scorers: Scorers, log: ScoreLog) -> None:
        self._records, self._versions, self._scorers, self._log = workspace.records, versions, scorers, log
        self._suggester = Suggester(workspace.blobs)

    def handle(self, batch: Sequence[AnswerAssembled | ScoreRequested]) -> list[ScoreChanged]:
        """An event only says where to look. What is scored is the answer as it stands."""
        replaced = {
            event.answer_id for event in batch if isinstance(event, ScoreRequested) and event.replace_final
        }
        open_ids, events = {event.answer_id for event in batch}, []
        while open_ids:
            query = STANDINGS.where(answers.c.id.in_(open_ids)).order_by(
                *answers.c["assessment_id", "item", "student"]
            )
            with self._records.read() as connection:
                rows = connection.execute(query).all()
                reviews = last_reviews(connection, open_ids)
            due = [row for row in rows if is_due(row, self._versions, replace_final=row.id in replaced)]
            by_item = groupby(due, lambda row: (row.assessment_id, row.item))
            new = [score for _, group in by_item for score in self._score(list(group), reviews)]
            added = self._log.append(new) if new else []
            events += added
            # A reviewer, or another copy, came between the look and the write.
            open_ids = {row.id for row in due} - {event.answer_id for event in added}
        return events

    def _score(self, rows: list[AnyRow], reviews: dict[str, AnyRow]) -> Iterator[dict[str, Any]]:
        standing = {row.id for row in rows if row.id in reviews and reviews[row.id].work == row.work}
        yield from (carried_over(reviews[row.id], row) for row in rows if row.id in standing)
        item = scoring_item(rows[0], self._versions)
        rows = [row for row in rows if row.id not in standing]
        scorable = [row for row in rows if item and can_suggest(row, item)]
        scorer = self._scorers.get(item) if item and scorable else None
        suggested = self._suggester.suggest(scorable, scorer) if scorer else {}
        version = scorer_version(item) if item else ""
        for row in rows:
            verdict = _verdict(row, item, suggested.get(row.id), reopened=row.id in reviews)
            models = row.readers + (scorer.models if scorer and row.id in suggested else [])
            yield next_score(row, verdict, item, row.scoring_version, scorer_version=version, models=models)


def _verdict(answer: AnyRow, item: Item | None, suggested: Suggested | None, *, reopened: bool) -> Verdict:
    if answer.withdrawn:
        return WITHDRAWN
    if item is None or answer.failure:
        return failed(answer.failure if item else "its item is no longer in the assessment")
    suggestion = suggested.suggestion if suggested else None
    verdict = judge(item, answer.text, answer.flags, suggestion, reopened=reopened)
    if suggested is None:
        return verdict
    evidence = evidence_record(
        suggested.suggestion.evidence, answer.text, suggested.handwriting, item, answer.scoring_version
    )
    sampled = verdict.status == STATUS_SCORED and is_sampled(answer.assessment_id, answer.student, item)
    return replace(verdict, evidence=evidence.SerializeToString(), second_mark=sampled)
