"""AnswerAssembled in, ScoreChanged out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from inkscore.scoring.due import is_due, scoring_item
from inkscore.scoring.reviews import carried_over, last_reviews
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.scorer import Answer, Suggestion
from inkscore.scoring.scorers import Scorers, scorer_version
from inkscore.scoring.verdict import WITHDRAWN, Verdict, failed, judge
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.tables import answers
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import AnswerAssembled, ScoreChanged, ScoreRequested


class ScoringStage:
    name = "scoring"
    consumes = (AnswerAssembled, ScoreRequested)
    batch_size = 128

    def __init__(self, records: Records, versions: Versions, scorers: Scorers, log: ScoreLog) -> None:
        self._records, self._versions, self._scorers, self._log = records, versions, scorers, log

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
        item = scoring_item(rows[0], self._versions)
        texts = list({row.text: None for row in rows if row.text.strip()})
        scorer = self._scorers.get(item) if item and texts else None
        suggestions = (
            dict(zip(texts, scorer.suggest(list(map(Answer, texts))), strict=True)) if scorer else {}
        )
        version = scorer_version(item) if item else ""
        for row in rows:
            review, suggestion = reviews.get(row.id), suggestions.get(row.text)
            if review and review.work == row.work:
                yield carried_over(review, row)
                continue
            verdict = _verdict(row, suggestion, known_item=item is not None, reopened=review is not None)
            models = row.readers + (scorer.models if scorer and suggestion else [])
            yield next_score(row, verdict, item, row.scoring_version, scorer_version=version, models=models)


def _verdict(answer: AnyRow, suggestion: Suggestion | None, *, known_item: bool, reopened: bool) -> Verdict:
    if answer.withdrawn:
        return WITHDRAWN
    if failure := answer.failure if known_item else "its item is no longer in the assessment":
        return failed(failure)
    return judge(answer.text, answer.flags, suggestion, reopened=reopened)
