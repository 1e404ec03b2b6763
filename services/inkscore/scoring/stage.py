"""AnswerAssembled in, ScoreChanged out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from inkscore.assessment.model import Item
from inkscore.errors import LostBlobError
from inkscore.scoring.due import is_due, scoring_item
from inkscore.scoring.evidence_record import evidence_record
from inkscore.scoring.groups import group_key
from inkscore.scoring.learning import Learned, learned_of
from inkscore.scoring.reviews import carried_over, last_reviews, still_stands
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.scorer import Unproven
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.suggestions import READ_OTHERWISE, Suggested, Suggester, can_suggest
from inkscore.scoring.taught import TaughtScorers
from inkscore.scoring.verdict import WITHDRAWN, Verdict, failed, is_sampled, judge
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import (
    STATUS_NEEDS_REVIEW,
    STATUS_SCORED,
    AnswerAssembled,
    ScoreChanged,
    ScoreRequested,
)

UNTESTED = Unproven("Blind marks do not yet show that machine scores on this item agree with people's.")
UNDER_LIMIT = Unproven("The machine is less sure of it than of the answers that it was tested on.")
STOPPED = Unproven("Second marks on this item fell under the promised agreement.")
TAKEN_BACK = "The machine has learned from a mark on it that no longer stands."


@dataclass(frozen=True)
class _Guess:
    found: Suggested
    doubts: list[str]
    """Beside the scorer's own."""
    models: list[str]
    item: Item
    """As its scorer knows it."""
    marked: Mapping[int, str] = field(default_factory=dict)


class ScoringStage:
    name = "scoring"
    consumes = (AnswerAssembled, ScoreRequested)
    batch_size = 128

    def __init__(self, workspace: Workspace, versions: Versions, scorers: Scorers, log: ScoreLog) -> None:
        self._records, self._versions, self._scorers, self._log = workspace.records, versions, scorers, log
        self._suggester, self.taught = Suggester(workspace.blobs), TaughtScorers(workspace.blobs, scorers)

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
        standing = {row.id for row in rows if row.id in reviews and still_stands(reviews[row.id], row)}
        yield from (carried_over(reviews[row.id], row) for row in rows if row.id in standing)
        item = scoring_item(rows[0], self._versions)
        rows = [row for row in rows if row.id not in standing]
        learned = learned_of(rows[0], item) if rows else Learned()
        guesses, learned = self._guesses(rows, item, learned) if item else ({}, learned)
        version = learned.version(item) if item else ""
        for row in rows:
            guess = guesses.get(row.id)
            verdict = _verdict(row, item, guess, reopened=row.id in reviews)
            if verdict.status in (STATUS_NEEDS_REVIEW, STATUS_SCORED) and self._is_read_surely(row, verdict):
                verdict = replace(verdict, group_key=group_key(row.text))
            models = row.readers + (guess.models if guess else [])
            yield next_score(row, verdict, item, row.scoring_version, scorer_version=version, models=models)

    def _is_read_surely(self, row: AnyRow, verdict: Verdict) -> bool:
        """Where the text may not be what was written, equal texts are not equal answers."""
        return not (row.flags or READ_OTHERWISE in verdict.reasons or self._suggester.has_doubtful_word(row))

    def _guesses(self, rows: list[AnyRow], item: Item, learned: Learned) -> tuple[dict[str, _Guess], Learned]:
        """What the item's own scorer does not make final goes to the one that marks have taught."""
        rows = [row for row in rows if can_suggest(row, item)]
        try:
            taught = self.taught.get(item, learned.scorer) if learned.scorer and rows else None
        except LostBlobError:  # replaced or forgotten since the rows were read, and a job will ask again
            taught, learned = None, Learned(stopped=learned.stopped)
        may_be_final = bool(item.scored_answers) and not learned.stopped
        first = [row for row in rows if not taught or (may_be_final and not _turned_down(row))]
        guesses = {}
        if first and (own := self._scorers.get(item)):
            for key, found in self._suggester.suggest(first, own).items():
                guesses[key] = _Guess(found, [STOPPED] if learned.stopped else [], own.models, item)
        if taught:
            rest = [row for row in rows if row.id not in guesses or guesses[row.id].found.suggestion.doubts]
            for key, found in self._suggester.suggest(rest, taught).items():
                doubts = [TAKEN_BACK] if key in taught.learned_from else _unproven(found, learned)
                guesses[key] = _Guess(found, doubts, taught.models, taught.item, taught.answer_ids)
        return guesses, learned


def _turned_down(answer: AnyRow) -> bool:
    """Whether the item's own scorer has already left this reading to a person."""
    same = (answer.answer_revision, answer.assessment_version) == (answer.revision, answer.scoring_version)
    return same and answer.status == STATUS_NEEDS_REVIEW and answer.machine_score is not None


def _unproven(found: Suggested, learned: Learned) -> list[str]:
    if learned.proven:
        return [UNDER_LIMIT] if found.suggestion.confidence < learned.final_from else []
    return [STOPPED if learned.stopped else UNTESTED]


def _verdict(answer: AnyRow, item: Item | None, guess: _Guess | None, *, reopened: bool) -> Verdict:
    if answer.withdrawn:
        return WITHDRAWN
    if item is None or answer.failure:
        return failed(answer.failure if item else "its item is no longer in the assessment")
    suggestion = guess.found.suggestion if guess else None
    if guess and suggestion:
        suggestion = replace(suggestion, doubts=[*suggestion.doubts, *guess.doubts])
    verdict = judge(item, answer.text, answer.flags, suggestion, reopened=reopened)
    if not (guess and suggestion):
        return verdict
    evidence = evidence_record(
        suggestion.evidence,
        answer.text,
        guess.found.handwriting,
        guess.item,
        answer.scoring_version,
        guess.marked,
    )
    sampled = verdict.status == STATUS_SCORED and is_sampled(answer.assessment_id, answer.student, item)
    return replace(verdict, evidence=evidence.SerializeToString(), second_mark=sampled)
