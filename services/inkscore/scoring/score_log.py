"""The one place that writes scores."""

from collections.abc import Sequence
from dataclasses import asdict
from threading import Event
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from inkscore.assessment.model import Item
from inkscore.roles import MACHINE
from inkscore.scoring.verdict import Verdict
from inkscore.storage.records import AnyRow, Records, now
from inkscore.storage.score_events import last_sequence, score_events
from inkscore.storage.tables import answers, answers_with_scores, assessments, scores, standings
from inkscore.v1.events_pb2 import ScoreChanged

# Each answer with its latest score, and with its assessment's versions.
STANDINGS = select(
    answers,
    func.coalesce(scores.c.revision, 0).label("score_revision"),
    *scores.c["answer_revision", "status", "scorer_version", "min_score", "max_score"],
    *scores.c["machine_score", "confidence", "evidence", "second_mark", "models"],
    *assessments.c["version", "scoring_version"],
).select_from(answers_with_scores.join(assessments))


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
        "decision_id": None,
        "undone_decision_id": None,
        **provenance,
    }


class ScoreLog:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.grown = Event()

    def append(self, rows: Sequence[dict[str, Any]]) -> list[ScoreChanged]:
        """Leaves out any row whose revision another writer has taken: its author should look again.

        Sequences are given under a lock that lasts until the commit, so a reader who has seen one has
        seen all before it. A database's own counters are in no such order.
        """
        latest = select(scores.c.answer_id, func.max(scores.c.revision)).group_by(scores.c.answer_id)
        latest = latest.where(scores.c.answer_id.in_([row["answer_id"] for row in rows]))
        with self._records.write("scores") as connection:
            taken, last = dict(connection.execute(latest).all()), last_sequence(connection)
            free = [row for row in rows if row["revision"] > taken.get(row["answer_id"], 0)]
            if free:
                numbered = [row | {"sequence": n, "created": now()} for n, row in enumerate(free, last + 1)]
                connection.execute(insert(scores), numbered)
                _stand(connection, last)
            events = score_events(connection, last, last + len(free))
        self.grown.set()
        return events


def _stand(connection: Connection, after: int) -> None:
    new = scores.c.sequence > after
    connection.execute(
        delete(standings).where(standings.c.answer_id.in_(select(scores.c.answer_id).where(new)))
    )
    columns = [(scores if column.name in scores.c else answers).c[column.name] for column in standings.c]
    rows = select(*columns).join_from(scores, answers).where(new)
    connection.execute(insert(standings).from_select(standings.c.keys(), rows))
