"""AnswerAssembled in, ScoreChanged out."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from sqlalchemy import Row, insert, select

from inkscore.assessment.model import Assessment
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.verdict import failed, judge
from inkscore.storage.tables import answers, answers_with_scores, scores
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import STATUS_SCORED, AnswerAssembled, ScoreChanged

AUTHOR = "machine"
_ANSWERS = (
    select(
        answers,
        scores.c.revision.label("score_revision"),
        *scores.c["answer_revision", "status", "scorer_version", "min_score", "max_score"],
    )
    .select_from(answers_with_scores)
    .where(~answers.c.withdrawn)
    .order_by(answers.c.item)
)


class ScoringStage:
    name = "scoring"
    consumes = (AnswerAssembled,)
    batch_size = 256

    def __init__(
        self, workspace: Workspace, assessment: Assessment, scorers: Scorers, *, rescore: bool
    ) -> None:
        """With `rescore`, a new scorer replaces final machine scores as well as suggestions."""
        self._records, self._assessment = workspace.records, assessment
        self._scorers, self._rescore = scorers, rescore

    def waiting(self) -> list[AnswerAssembled]:
        """An event for each answer whose score is missing or out of date."""
        with self._records.connect() as connection:
            rows = connection.execute(_ANSWERS).all()
        return [AnswerAssembled(answer_id=row.id, revision=row.revision) for row in rows if self._is_due(row)]

    def handle(self, batch: Sequence[AnswerAssembled]) -> list[ScoreChanged]:
        with self._records.connect() as connection:
            rows = connection.execute(_ANSWERS.where(answers.c.id.in_([e.answer_id for e in batch]))).all()
        by_item = groupby(filter(self._is_due, rows), lambda row: row.item)
        new = [score for item, due in by_item for score in self._score(item, list(due))]
        if new:
            with self._records.begin() as connection:
                connection.execute(insert(scores), new)
        return [
            ScoreChanged(**{name: row[name] for name in ScoreChanged.DESCRIPTOR.fields_by_name})
            for row in new
        ]

    def _is_due(self, row: Row[*tuple[Any, ...]]) -> bool:
        if row.answer_revision != row.revision:
            return True
        if row.scorer_version == self._scorers.versions.get(row.item, ""):
            return False
        # A final score stands when the scorer changes, unless the scale that it is on has gone.
        item = self._assessment.items.get(row.item)
        stands = item is None or (row.min_score, row.max_score) == (item.min_score, item.max_score)
        return self._rescore or row.status != STATUS_SCORED or not stands

    def _score(self, item_id: str, rows: list[Row[*tuple[Any, ...]]]) -> list[dict[str, Any]]:
        item = self._assessment.items.get(item_id)
        texts = list({row.text: None for row in rows if row.text.strip()})
        scorer = self._scorers.get(item_id) if item and texts else None
        suggestions = dict(zip(texts, scorer.suggest(texts), strict=True)) if scorer else {}
        new = []
        for row in rows:
            failure = row.failure if item else "its item is no longer in the assessment"
            suggestion = suggestions.get(row.text)
            verdict = failed(failure) if failure else judge(row.text, row.flags, suggestion)
            provenance = {
                "answer_id": row.id,
                "revision": (row.score_revision or 0) + 1,
                "answer_revision": row.revision,
                "min_score": item and item.min_score,
                "max_score": item and item.max_score,
                "author": AUTHOR,
                "assessment_version": self._assessment.version,
                "scorer_version": self._scorers.versions.get(item_id, ""),
                "models": row.readers + (scorer.models if scorer and suggestion else []),
                "image_refs": row.image_refs,
            }
            new.append(asdict(verdict) | provenance)
        return new
