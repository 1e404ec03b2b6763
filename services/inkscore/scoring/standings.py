"""Each answer's latest score, and where that puts it in the review queue."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, select

from inkscore.ids import chance
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, learning, scores, standings, waivers
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_SCORED
from inkscore.v1.marking_service_pb2 import SeenAnswer
from inkscore.v1.marks_pb2 import MARK_KIND_SECOND, MARK_KIND_SINGLE, MARK_KIND_THIRD

UNMARKED = MARK_KIND_SINGLE  # what an answer wants that has no final score
THIRD_BEYOND = 1 + 1e-9  # points between the machine's score and a second mark
NO_GUESS = 0.5  # stands in for the confidence of an answer with no suggestion
DOUBTED = 0.75  # of its confidence: a person must mark it anyway, so it teaches for nothing
TIE_BREAK = 1e-6

ITS_LEARNING = (learning.c.assessment_id == answers.c.assessment_id) & (learning.c.item == answers.c.item)
# The standings of answers that have not changed since.
CURRENT = (
    select(standings)
    .join(answers)
    .where(answers.c.revision == standings.c.answer_revision, ~answers.c.withdrawn)
)


def seen_answer(row: AnyRow) -> SeenAnswer:
    return SeenAnswer(
        answer_id=row.answer_id, answer_revision=row.answer_revision, score_revision=row.revision
    )


def of_item(assessment_id: str, item: str) -> ColumnElement[bool]:
    return (standings.c.assessment_id == assessment_id) & (standings.c.item == item)


def wanting(assessment_id: str, item: str, *kinds: int) -> ColumnElement[bool]:
    """But for a dropped item's, and an excused student's."""
    waived = select(waivers.c.student).where(
        waivers.c.assessment_id == assessment_id, waivers.c.item.in_([item, ""])
    )
    theirs = answers.alias()
    excused = select(theirs.c.id).where(
        theirs.c.assessment_id == assessment_id,
        ~theirs.c.withdrawn,
        theirs.c.student.in_(waived),
        theirs.c.item == item,
    )
    dropped = waived.where(waivers.c.student == "").exists()
    return and_(
        of_item(assessment_id, item),
        standings.c.wanted.in_(kinds),
        ~dropped,
        standings.c.answer_id.not_in(excused),
    )


def in_sample(state: AnyRow, version: str) -> ColumnElement[bool]:
    """Unmarked, and drawn for the checkpoint that is under way. The state is a row of `learning`."""
    over = standings.c.undoubted & (standings.c.confidence >= state.confidence_limit)
    drawn = wanting(state.assessment_id, state.item, UNMARKED) & (standings.c.draw <= state.last_draw)
    return and_(drawn, over, standings.c.scorer_version == version)


def count_of_standings(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).select_from(standings).where(*conditions)) or 0


def draw_of(answer_id: str, sample_from: int) -> float:
    """A random sample of any answers is those with the lowest draws. A new sample has new draws."""
    return chance("draw", answer_id, sample_from)


def priority_of(answer_id: str, confidence: float | None, *, undoubted: bool) -> float:
    """The lowest teaches most. It has nothing to do with the answer's draw."""
    sure = NO_GUESS if confidence is None else confidence
    return sure * (1 if undoubted else DOUBTED) + TIE_BREAK * chance("order", answer_id)


def renew_standings(connection: Connection, after: int) -> None:
    """From the scores that follow this sequence, at most one for each answer."""
    new = scores.c.sequence > after
    copied = [scores.c[column.name] for column in standings.c if column.name in scores.c]
    query = select(*copied, *answers.c["assessment_id", "item"], learning.c.sample_from).where(new)
    found = (
        connection.execute(query.select_from(scores.join(answers).outerjoin(learning, ITS_LEARNING)))
        .mappings()
        .all()
    )
    connection.execute(
        delete(standings).where(standings.c.answer_id.in_([row["answer_id"] for row in found]))
    )
    connection.execute(insert(standings), [_standing(dict(row)) for row in found])


def _standing(score: dict[str, Any]) -> dict[str, Any]:
    answer_id, sample_from = score["answer_id"], score.pop("sample_from") or 0
    return score | {
        "wanted": _wanted(score),
        "draw": draw_of(answer_id, sample_from),
        "priority": priority_of(answer_id, score["confidence"], undoubted=score["undoubted"]),
    }


def _wanted(score: Mapping[str, Any]) -> int:
    if score["status"] == STATUS_NEEDS_REVIEW:
        return UNMARKED
    if score["status"] == STATUS_SCORED and score["second_mark"]:
        return MARK_KIND_SECOND
    disputed = (
        score["kind"] == MARK_KIND_SECOND and abs(score["score"] - score["machine_score"]) > THIRD_BEYOND
    )
    return MARK_KIND_THIRD if disputed else 0
