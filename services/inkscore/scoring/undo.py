"""Takes a person's decision back, by adding for each of its answers the score that it had before."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from inkscore.refusals import NotFoundError, OvertakenError
from inkscore.scoring.assessments import add_job
from inkscore.scoring.due import is_due
from inkscore.scoring.holds import take_hold
from inkscore.scoring.learning import item_lock
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.standings import of_item
from inkscore.scoring.verdict import Verdict
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.tables import answers, scores, standings
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, ScoreChanged
from inkscore.v1.marking_service_pb2 import UndoMarksRequest


def undo_marks(
    request: UndoMarksRequest, author: str, records: Records, versions: Versions, log: ScoreLog
) -> list[ScoreChanged]:
    place = request.assessment_id, request.item
    theirs = select(standings).where(of_item(*place), standings.c.author == author)
    with records.read() as connection:
        latest = connection.execute(theirs.order_by(standings.c.sequence.desc()).limit(1)).first()
    if not (decision := request.decision_id or (latest and latest.decision_id)):
        raise NotFoundError("you have no mark on this item to take back")
    events: list[ScoreChanged] = []
    undone: dict[str, AnyRow] = {}
    while True:
        with records.read() as connection:
            marks = connection.execute(theirs.where(standings.c.decision_id == decision)).all()
            if not marks and not undone and not _was_undone(connection, decision):
                raise OvertakenError("that mark is not yours, or another has taken its place")
            restored = _restored(connection, marks)
        if not marks:
            break
        undone |= {mark.answer_id: mark for mark in marks}
        events += log.append(restored)
    with records.write(item_lock(*place)) as connection:
        for mark in undone.values():
            if mark.queued:  # so it was alone, and a blind one stays blind
                take_hold(connection, *place, mark.answer_id, author, mark.kind)
        rows = connection.execute(STANDINGS.where(answers.c.id.in_(undone))).all()
        if any(is_due(row, versions, replace_final=False) for row in rows):
            add_job(connection, *place)
    return events


def _was_undone(connection: Connection, decision: str) -> bool:
    query = select(scores.c.revision).where(scores.c.undone_decision_id == decision)
    return connection.scalar(query.limit(1)) is not None


def _restored(connection: Connection, marks: Sequence[AnyRow]) -> list[dict[str, Any]]:
    ids, histories = [mark.answer_id for mark in marks], defaultdict(list)
    for row in connection.execute(
        select(scores).where(scores.c.answer_id.in_(ids)).order_by(scores.c.revision)
    ):
        histories[row.answer_id].append(row)
    restored = []
    for answer in connection.execute(STANDINGS.where(answers.c.id.in_(ids))):
        history = histories[answer.id]
        gone = {history[-1].decision_id, *(row.undone_decision_id for row in history)} - {None}
        # One that was marked before the machine came to it is left for the machine to score.
        unscored = next_score(answer, Verdict(STATUS_NEEDS_REVIEW), None, answer.version, scorer_version="")
        before = [
            unscored | {"models": []},
            *(row._asdict() for row in history if row.decision_id not in gone),
        ]
        renewed = {"revision": answer.score_revision + 1, "undone_decision_id": history[-1].decision_id}
        restored.append(before[-1] | renewed)
    return restored
