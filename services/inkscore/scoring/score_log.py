"""The one place that writes scores."""

from collections.abc import Sequence
from dataclasses import asdict
from math import inf
from threading import Event
from typing import Any

from sqlalchemy import delete, func, insert, select

from inkscore.assessment.model import Item
from inkscore.roles import MACHINE
from inkscore.scoring.standings import ITS_LEARNING, renew_standings
from inkscore.scoring.verdict import Verdict
from inkscore.storage.joins import answers_with_scores
from inkscore.storage.records import AnyRow, Records, now
from inkscore.storage.score_events import last_sequence, score_events
from inkscore.storage.tables import answers, assessments, holds, learning, scores
from inkscore.v1.events_pb2 import ScoreChanged

# Each answer with its latest score, its assessment's versions, and what its item has learned.
STANDINGS = select(
    answers,
    func.coalesce(scores.c.revision, 0).label("score_revision"),
    *scores.c["answer_revision", "status", "scorer_version", "min_score", "max_score"],
    *scores.c["machine_score", "confidence", "evidence", "second_mark", "models"],
    *scores.c["assessment_version", "undoubted", "group_key"],
    *assessments.c["version", "scoring_version"],
    *learning.c["scorer_ref", "taught_to", "confidence_limit", "proven", "stopped_on"],
).select_from(answers_with_scores.join(assessments).outerjoin(learning, ITS_LEARNING))


def next_score(
    answer: AnyRow, verdict: Verdict, item: Item | None, version: str, **provenance: Any
) -> dict[str, Any]:
    """The row that follows an answer's latest. The answer is a row of STANDINGS."""
    return {
        **asdict(verdict),
        "answer_id": answer.id,
        "revision": answer.score_revision + 1,
        "answer_revision": answer.revision,
        "work": answer.work,
        "image_refs": answer.image_refs,
        "min_score": item and item.min_score,
        "max_score": item and item.max_score,
        "assessment_version": version,
        "author": MACHINE,
        "kind": 0,
        "queued": False,
        "second_score": None,
        "marked_for": None,
        "decision_id": None,
        "undone_decision_id": None,
        **provenance,
    }


class ScoreLog:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.grown = Event()

    def append(self, rows: Sequence[dict[str, Any]]) -> list[ScoreChanged]:
        """Leaves out any row whose revision another writer has taken, or whose answer is gone.

        Sequences are given under a lock that lasts until the commit, so a reader who has seen one has
        seen all before it. A database's own counters are in no such order.
        """
        latest = select(answers.c.id, func.coalesce(scores.c.revision, 0)).select_from(answers_with_scores)
        latest = latest.where(answers.c.id.in_([row["answer_id"] for row in rows]))
        with self._records.write("scores") as connection:
            taken, last = dict(connection.execute(latest).all()), last_sequence(connection)
            free = [row for row in rows if row["revision"] > taken.get(row["answer_id"], inf)]
            if free:
                numbered = [row | {"sequence": n, "created": now()} for n, row in enumerate(free, last + 1)]
                connection.execute(insert(scores), numbered)
                renew_standings(connection, last)
                marked = [row["answer_id"] for row in free if row["decision_id"]]
                connection.execute(delete(holds).where(holds.c.answer_id.in_(marked)))
            events = score_events(connection, last, last + len(free))
        self.grown.set()
        return events
