"""A person's score. It outlives rereading and rescoring, and is reopened only if the work changes."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, select

from inkscore.assessment.model import Item
from inkscore.ids import derive_id
from inkscore.refusals import InvalidError, NotFoundError, OvertakenError
from inkscore.rpc.tokens import Caller
from inkscore.scoring.holds import hold_of, kept_from_bulk
from inkscore.scoring.queue import fits
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.verdict import Verdict
from inkscore.storage.records import AnyRow
from inkscore.storage.score_events import score_events
from inkscore.storage.tables import answers, holds, scores, standings
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_REVIEWED, STATUS_SCORED
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_GROUP, MARK_KIND_IMPORTED, MARK_KIND_SINGLE

MOST_MARKS = 1_000  # in one call
_MARKED = ("work", "min_score", "max_score")


def last_reviews(connection: Connection, answer_ids: Collection[str]) -> dict[str, AnyRow]:
    """Of those that have not been taken back."""
    person = scores.c.decision_id.is_not(None) | scores.c.undone_decision_id.is_not(None)
    query = select(scores).where(scores.c.answer_id.in_(answer_ids), person).order_by(scores.c.revision)
    rows = connection.execute(query).all()
    undone = {(row.answer_id, row.undone_decision_id) for row in rows}
    return {
        row.answer_id: row
        for row in rows
        if row.decision_id and (row.answer_id, row.decision_id) not in undone
    }


def still_stands(review: AnyRow, answer: AnyRow) -> bool:
    """A mark goes with the writing that its marker saw. A table names a student, and shows no writing."""
    return bool(review.work == answer.work) and review.marked_for in (None, _student_of(answer))


def _student_of(answer: AnyRow) -> str:
    return derive_id(answer.id, answer.student)


def carried_over(review: AnyRow, answer: AnyRow) -> dict[str, Any]:
    """The same review, for a new reading of the same work. Its evidence pointed into the old text."""
    renewed = {"revision": answer.score_revision + 1, "answer_revision": answer.revision}
    return review._asdict() | renewed | {"evidence": None, "undone_decision_id": None}


class Reviews:
    def __init__(self, workspace: Workspace, versions: Versions, log: ScoreLog) -> None:
        self._records, self._versions, self._log = workspace.records, versions, log

    def submit(self, request: pb.SubmitReviewRequest, author: Caller) -> pb.SubmitReviewResponse:
        query = STANDINGS.where(answers.c.id == request.answer_id, author.sees(answers.c.assessment_id))
        given = select(holds.c.kind, standings.c.wanted).join(
            standings, standings.c.answer_id == holds.c.answer_id
        )
        while True:
            with self._records.read() as connection:
                if (answer := connection.execute(query).first()) is None or answer.withdrawn:
                    raise NotFoundError("there is no such answer")
                review = last_reviews(connection, [answer.id]).get(answer.id)
                if answer.revision != request.answer_revision:
                    raise OvertakenError("the answer is not at that revision; look at it again")
                if review and review.revision > request.score_revision:
                    if (review.author, review.score, review.work) != (
                        author.name,
                        request.score,
                        answer.work,
                    ):
                        raise OvertakenError(f"{review.author} has reviewed it since; look at it again")
                    (event,) = score_events(connection, review.sequence - 1, review.sequence)  # a retry
                    return pb.SubmitReviewResponse(
                        event=event, decision_id=review.decision_id, kind=review.kind
                    )
                hold = connection.execute(given.where(hold_of(answer.id, author.name))).first()
            item, current = self._item(answer), answer.answer_revision == answer.revision
            queued = current and hold is not None and fits(hold.kind, hold)
            kind, decision = hold.kind if hold and queued else MARK_KIND_SINGLE, uuid4().hex
            row = _review(answer, item, _score(request, item), author, kind=kind, decision_id=decision)
            if events := self._log.append([row | {"queued": queued}]):
                return pb.SubmitReviewResponse(event=events[0], decision_id=decision, kind=kind)

    def submit_marks(self, request: pb.SubmitMarksRequest, author: Caller) -> pb.SubmitMarksResponse:
        """A call that is refused changes nothing."""
        marks, reply, decision = _by_answer(request), pb.SubmitMarksResponse(), uuid4().hex
        place = (answers.c.assessment_id == request.assessment_id, answers.c.item == request.item)
        open_ids = set(marks)
        while open_ids:
            with self._records.read() as connection:
                rows = connection.execute(STANDINGS.where(answers.c.id.in_(open_ids), *place)).all()
                reviews = last_reviews(connection, open_ids)
                kept = set(
                    connection.scalars(kept_from_bulk(request.assessment_id, request.item, author.name))
                )
            if len(rows) < len(open_ids) == len(marks):
                raise NotFoundError(f"the item {request.item!r} has no answer with one of those ids")
            new, seen = [], []
            for answer in rows:
                mark, review, item = marks[answer.id], reviews.get(answer.id), self._item(answer)
                given: dict[str, Any] = {"kind": request.kind, "second_score": _second_score(mark, item)}
                given["marked_for"] = _student_of(answer) if request.kind == MARK_KIND_IMPORTED else None
                row = _review(answer, item, _score(mark, item), author, decision_id=decision, **given)
                if review and _same(review, row, *_MARKED, "score", "author", *given):
                    reply.decision_id = reply.decision_id or review.decision_id  # a retry, or a second import
                elif review and _outranks_table(review, row):
                    if review.score != row["score"]:
                        reply.overtaken_answer_ids.append(answer.id)
                elif _is_stale_row(review, row) or _overtaken(request.kind, mark, answer, review, kept):
                    reply.overtaken_answer_ids.append(answer.id)
                else:
                    new.append(row)
                    seen.append(answer)
            if request.kind == MARK_KIND_GROUP:
                _check_one_group(seen)
            reply.events.extend(events := self._log.append(new))
            open_ids = {answer.id for answer in seen} - {event.answer_id for event in events}
        if reply.events:
            reply.decision_id = decision
        return reply

    def _item(self, answer: AnyRow) -> Item:
        if (item := self._versions.load(answer.version).items.get(answer.item)) is None:
            raise NotFoundError("the answer's item is no longer in the assessment")
        return item


def _by_answer(request: pb.SubmitMarksRequest) -> dict[str, pb.Mark]:
    marks = {mark.answer.answer_id: mark for mark in request.marks}
    if request.kind not in (MARK_KIND_GROUP, MARK_KIND_ACCEPTED, MARK_KIND_IMPORTED):
        raise InvalidError("the kind should be GROUP, ACCEPTED or IMPORTED; SubmitReview takes a single mark")
    if not 0 < len(marks) == len(request.marks) <= MOST_MARKS:
        raise InvalidError(f"give from 1 to {MOST_MARKS:,} marks, each for a different answer")
    if request.kind == MARK_KIND_GROUP and len({mark.score for mark in request.marks}) > 1:
        raise InvalidError("a group gets one score; mark the answers that differ one by one")
    if request.kind != MARK_KIND_IMPORTED and any(mark.HasField("second_score") for mark in request.marks):
        raise InvalidError("only imported marks can have a second score")
    return marks


def _same(review: AnyRow, row: dict[str, Any], *columns: str) -> bool:
    return all(getattr(review, name) == row[name] for name in columns)


def _is_stale_row(review: AnyRow | None, row: dict[str, Any]) -> bool:
    """The same table again says nothing of a page that has come in since."""
    return bool(
        review
        and row["marked_for"]
        and review.work != row["work"]
        and _same(review, row, "marked_for", "score")
    )


def _outranks_table(review: AnyRow, row: dict[str, Any]) -> bool:
    """A table is made without sight of the marks that stand, and may be older than they are."""
    anothers = review.marked_for not in (None, row["marked_for"])
    gives_way = anothers or review.kind == MARK_KIND_ACCEPTED or _same(review, row, "author", "kind")
    return row["kind"] == MARK_KIND_IMPORTED and _same(review, row, *_MARKED) and not gives_way


def _overtaken(
    kind: int, mark: pb.Mark, answer: AnyRow, review: AnyRow | None, kept: Collection[str]
) -> bool:
    if answer.withdrawn or answer.revision != mark.answer.answer_revision:
        return True
    if review and review.revision > mark.answer.score_revision:
        return True
    if kind == MARK_KIND_IMPORTED:
        return False
    if answer.id in kept or answer.answer_revision != answer.revision:
        return True
    if kind == MARK_KIND_GROUP:
        return answer.status not in (STATUS_NEEDS_REVIEW, STATUS_SCORED)
    return not (
        answer.status == STATUS_NEEDS_REVIEW and answer.undoubted and answer.machine_score == mark.score
    )


def _check_one_group(members: Sequence[AnyRow]) -> None:
    keys = {answer.group_key for answer in members}
    if len(keys) > 1 or None in keys:
        raise InvalidError("these answers do not all say the same thing; list the groups again")


def _score(given: pb.SubmitReviewRequest | pb.Mark, item: Item) -> float:
    if not (given.HasField("score") and item.min_score <= given.score <= item.max_score):
        raise InvalidError(f"a score from {item.min_score:g} to {item.max_score:g} is required")
    if problem := item.score_problem(given.score):
        raise InvalidError(f"the score {given.score:g} {problem}")
    return given.score


def _second_score(mark: pb.Mark, item: Item) -> float | None:
    return _score(pb.Mark(score=mark.second_score), item) if mark.HasField("second_score") else None


def _review(answer: AnyRow, item: Item, score: float, author: Caller, **how: Any) -> dict[str, Any]:
    # The machine's guess stays beside the person's, if it was for this text.
    guessed = answer.answer_revision == answer.revision
    guess = (answer.machine_score, answer.confidence, answer.evidence, answer.second_mark) if guessed else ()
    return next_score(
        answer,
        Verdict(STATUS_REVIEWED, [], score, *guess),
        item,
        answer.version,
        author=author.name,
        scorer_version=answer.scorer_version if guessed else "",
        models=answer.models if guessed else answer.readers,
        **how,
    )
