"""A person's score. It outlives rereading and rescoring, and is reopened only if the work changes."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, select

from inkscore.refusals import InvalidError, NotFoundError, OvertakenError
from inkscore.rpc.tokens import Caller
from inkscore.scoring.score_log import STANDINGS, ScoreLog, next_score
from inkscore.scoring.verdict import Verdict
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.score_events import score_events
from inkscore.storage.tables import answers, scores
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import STATUS_REVIEWED, ScoreChanged
from inkscore.v1.marking_service_pb2 import SubmitReviewRequest


def last_reviews(connection: Connection, answer_ids: Collection[str]) -> dict[str, AnyRow]:
    query = select(scores).where(scores.c.answer_id.in_(answer_ids), scores.c.status == STATUS_REVIEWED)
    return {row.answer_id: row for row in connection.execute(query.order_by(scores.c.revision))}


def carried_over(review: AnyRow, answer: AnyRow) -> dict[str, Any]:
    """The same review, for a new reading of the same work. Its evidence pointed into the old text."""
    renewed = {"revision": answer.score_revision + 1, "answer_revision": answer.revision, "evidence": None}
    return review._asdict() | renewed


def submit_review(
    request: SubmitReviewRequest, author: Caller, records: Records, versions: Versions, log: ScoreLog
) -> ScoreChanged:
    query = STANDINGS.where(answers.c.id == request.answer_id, author.sees(answers.c.assessment_id))
    while True:
        with records.read() as connection:
            if (answer := connection.execute(query).first()) is None or answer.withdrawn:
                raise NotFoundError("there is no such answer")
            review = last_reviews(connection, [answer.id]).get(answer.id)
            if answer.revision != request.answer_revision:
                raise OvertakenError("the answer is not at that revision; look at it again")
            if review and review.revision > request.score_revision:
                if (review.author, review.score, review.work) != (author.name, request.score, answer.work):
                    raise OvertakenError(f"{review.author} has reviewed it since; look at it again")
                return score_events(connection, review.sequence - 1, review.sequence)[0]  # a retry
        if events := log.append([_review(request, answer, author, versions)]):
            return events[0]


def _review(
    request: SubmitReviewRequest, answer: AnyRow, author: Caller, versions: Versions
) -> dict[str, Any]:
    if (item := versions.load(answer.version).items.get(answer.item)) is None:
        raise NotFoundError("the answer's item is no longer in the assessment")
    if not (request.HasField("score") and item.min_score <= request.score <= item.max_score):
        raise InvalidError(f"a score from {item.min_score:g} to {item.max_score:g} is required")
    if problem := item.score_problem(request.score):
        raise InvalidError(f"the score {request.score:g} {problem}")
    # The machine's guess stays beside the person's, if it was for this text.
    guessed = answer.answer_revision == answer.revision
    guess = (answer.machine_score, answer.confidence, answer.evidence, answer.second_mark) if guessed else ()
    return next_score(
        answer,
        Verdict(STATUS_REVIEWED, [], request.score, *guess),
        item,
        answer.version,
        author=author.name,
        scorer_version=answer.scorer_version if guessed else "",
        models=answer.models if guessed else answer.readers,
    )
