"""The review queue: which answer a marker gets next, and whether its suggestion is hidden."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, delete, select, update

from inkscore.assessment.model import Item
from inkscore.refusals import NotFoundError
from inkscore.rpc.tokens import Caller
from inkscore.scoring.holds import held_in, hold_of, in_other_hands, take_hold
from inkscore.scoring.learning import change_learning, item_lock, learned_of, started_learning
from inkscore.scoring.scorers import can_learn
from inkscore.scoring.standings import (
    CURRENT,
    UNMARKED,
    count_of_standings,
    in_sample,
    seen_answer,
    wanting,
)
from inkscore.storage.records import AnyRow, Records, now
from inkscore.storage.tables import answers, holds, standings
from inkscore.v1.marking_service_pb2 import NextAnswerResponse
from inkscore.v1.marks_pb2 import (
    MARK_KIND_BLIND,
    MARK_KIND_SECOND,
    MARK_KIND_SINGLE,
    MARK_KIND_THIRD,
    MarkKind,
)

DRAW_EVERY = 8  # offers: by the first checkpoint, these draws make most of its sample and are seldom too many
_WANTS = (UNMARKED, MARK_KIND_SECOND, MARK_KIND_THIRD)


def next_answer(records: Records, assessment_id: str, item: Item, marker: str) -> NextAnswerResponse:
    with records.write(item_lock(assessment_id, item.id)) as connection:
        queue = _Queue(connection, assessment_id, item, marker)
        if offer := next(queue.offers(), None):
            take_hold(connection, assessment_id, item.id, offer.answer.answer_id, marker, offer.kind)
    reply = offer or NextAnswerResponse()
    with records.read() as connection:
        reply.left = count_of_standings(connection, wanting(assessment_id, item.id, *_WANTS))
    return reply


def skip_answer(records: Records, answer_id: str, marker: Caller) -> None:
    query = select(*answers.c["assessment_id", "item"]).where(answers.c.id == answer_id)
    with records.read() as connection:
        if (answer := connection.execute(query.where(marker.sees(answers.c.assessment_id))).first()) is None:
            raise NotFoundError("there is no such answer")
    with records.write(item_lock(*answer)) as connection:
        connection.execute(
            update(holds).where(hold_of(answer_id, marker.name)).values(skipped=now(), until=0)
        )


class _Queue:
    """As one marker sees it."""

    def __init__(self, connection: Connection, assessment_id: str, item: Item, marker: str) -> None:
        self._connection, self._item, self._marker = connection, item, marker
        self._place, self._own = (assessment_id, item.id), holds.c.marker == marker

    def offers(self) -> Iterator[NextAnswerResponse]:
        yield from self._held(holds.c.skipped.is_(None), holds.c.until.desc())
        state = started_learning(self._connection, *self._place)
        learned, unmarked = learned_of(state, self._item), wanting(*self._place, UNMARKED)
        if learned.scorer and state.sample_size:
            yield from self._free(MARK_KIND_BLIND, in_sample(state, learned.version(self._item)), "draw")
        disputed = wanting(*self._place, MARK_KIND_THIRD) & (standings.c.author != self._marker)
        yield from self._free(MARK_KIND_THIRD, disputed, "draw")
        yield from self._free(MARK_KIND_SECOND, wanting(*self._place, MARK_KIND_SECOND), "draw")
        change_learning(self._connection, state, offers=state.offers + 1)
        if can_learn(self._item) and not learned.proven and (state.offers + 1) % DRAW_EVERY == 0:
            yield from self._free(MARK_KIND_BLIND, unmarked, "draw")
        yield from self._free(MARK_KIND_SINGLE, unmarked, "priority")
        yield from self._held(holds.c.skipped.is_not(None), holds.c.skipped)

    def _free(self, kind: MarkKind, wanted: ColumnElement[bool], order: str) -> Iterator[NextAnswerResponse]:
        taken = select(holds.c.answer_id).where(
            held_in(*self._place), self._own | in_other_hands(self._marker)
        )
        query = CURRENT.where(wanted, standings.c.answer_id.not_in(taken)).order_by(standings.c[order])
        if row := self._connection.execute(query.limit(1)).first():
            yield NextAnswerResponse(answer=seen_answer(row), kind=kind)

    def _held(self, which: ColumnElement[bool], order: ColumnElement[int]) -> Iterator[NextAnswerResponse]:
        """Those that the marker was given before, unless they have changed hands or need no such mark now."""
        theirs = select(holds).where(held_in(*self._place), self._own, which).order_by(order)
        taken = select(holds.c.answer_id).where(held_in(*self._place), in_other_hands(self._marker))
        for hold in self._connection.execute(theirs).all():
            this = (standings.c.answer_id == hold.answer_id) & wanting(*self._place, 0, *_WANTS)
            row = self._connection.execute(CURRENT.where(this, standings.c.answer_id.not_in(taken))).first()
            if row is not None and not fits(hold.kind, row):
                self._connection.execute(delete(holds).where(hold_of(hold.answer_id, self._marker)))
            elif row is not None:
                yield NextAnswerResponse(answer=seen_answer(row), kind=hold.kind, skipped=bool(hold.skipped))


def fits(kind: int, standing: AnyRow) -> bool:
    """Whether the answer still wants the kind of mark that it was given out for."""
    return bool(standing.wanted == (UNMARKED if kind == MARK_KIND_BLIND else kind))
