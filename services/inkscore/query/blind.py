"""Keeps the machine's opinion of an answer from someone who is to mark it blind."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from inkscore.storage.tables import holds, standings
from inkscore.v1.marks_pb2 import MARK_KIND_SINGLE
from inkscore.v1.results_pb2 import AnswerResult


def blind_to(connection: Connection, marker: str, found: Sequence[AnswerResult]) -> list[AnswerResult]:
    """Those that the queue has given to this marker for a blind mark, which is still wanted."""
    query = select(holds.c.answer_id).join(standings, standings.c.answer_id == holds.c.answer_id)
    query = query.where(holds.c.marker == marker, holds.c.kind != MARK_KIND_SINGLE, standings.c.wanted != 0)
    hidden = set(connection.scalars(query.where(holds.c.answer_id.in_([one.answer_id for one in found]))))
    return [answer for answer in found if answer.answer_id in hidden]


def blind(answer: AnswerResult) -> None:
    for name in ("score", "machine_score", "confidence", "evidence", "reasons"):
        answer.ClearField(name)
