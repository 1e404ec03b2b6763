"""Which marker has been given which answer, and how. An answer's holds end when a person marks it."""

from sqlalchemy import ColumnElement, Connection, Select, delete, insert, select

from inkscore.storage.records import now
from inkscore.storage.tables import holds
from inkscore.v1.marks_pb2 import MARK_KIND_SINGLE

HOLD = 10 * 60_000  # milliseconds: enough for an essay, and short enough to free a closed browser's answer


def held_in(assessment_id: str, item: str) -> ColumnElement[bool]:
    return (holds.c.assessment_id == assessment_id) & (holds.c.item == item)


def hold_of(answer_id: str, marker: str) -> ColumnElement[bool]:
    return (holds.c.answer_id == answer_id) & (holds.c.marker == marker)


def in_other_hands(marker: str) -> ColumnElement[bool]:
    return (holds.c.marker != marker) & (holds.c.until > now())


def skipped_answers(assessment_id: str, item: str) -> Select[str]:
    return select(holds.c.answer_id).where(held_in(assessment_id, item), holds.c.skipped.is_not(None))


def kept_from_bulk(assessment_id: str, item: str, marker: str) -> Select[str]:
    """The answers that someone else is marking, or that this marker is to mark blind."""
    blind = (holds.c.marker == marker) & (holds.c.kind != MARK_KIND_SINGLE)
    return select(holds.c.answer_id).where(held_in(assessment_id, item), in_other_hands(marker) | blind)


def take_hold(
    connection: Connection, assessment_id: str, item: str, answer_id: str, marker: str, kind: int
) -> None:
    """It becomes the latest of the marker's holds."""
    connection.execute(delete(holds).where(hold_of(answer_id, marker)))
    theirs = select(holds.c.until).where(held_in(assessment_id, item), holds.c.marker == marker)
    until = max(now() + HOLD, (connection.scalar(theirs.order_by(holds.c.until.desc()).limit(1)) or 0) + 1)
    place = {"assessment_id": assessment_id, "item": item, "answer_id": answer_id}
    connection.execute(insert(holds).values(**place, marker=marker, kind=kind, until=until))
