"""Marking one answer at a time: the queue, an answer's own page, undo and corrections."""

import time

import grpc
from starlette.responses import Response

from inkscore.client import is_temporary
from inkscore.dashboard.pictures import answer_pictures
from inkscore.dashboard.rendering import points
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.sessions import Decision
from inkscore.dashboard.visit import Visit
from inkscore.dashboard.words import STATUS_WORDS
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.assembly_service_pb2 import CorrectTranscriptRequest, WordCorrection
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_PENDING

RESCORING = 10  # seconds that a marker waits for the score of a corrected answer
GLANCE = 0.1  # seconds

routes = Routes()


@routes.get("/mark", needs="NextAnswer")
def queue(visit: Visit) -> Response:
    if not visit.text("item"):
        return visit.page("queues.html", progress=_progress(visit))
    item = visit.item(visit.text("item"))
    offer = visit.client.marking.NextAnswer(
        pb.NextAnswerRequest(assessment_id=visit.assessment_id, item=item.id)
    )
    if not offer.HasField("answer"):
        return visit.page("queue_done.html", item=item, progress=_progress(visit))
    return _answer_page(visit, offer.answer.answer_id, offer)


@routes.get("/answer", needs="GetAnswer")
def answer(visit: Visit) -> Response:
    return _answer_page(visit, visit.text("id"), None)


@routes.post("/mark/score", needs="SubmitReview")
def give_score(visit: Visit) -> Response:
    request = pb.SubmitReviewRequest(
        answer_id=visit.text("answer"),
        score=visit.score(),
        answer_revision=visit.whole("answer_revision"),
        score_revision=visit.whole("score_revision"),
    )
    reply = visit.client.marking.SubmitReview(request)
    decisions = visit.session.decisions[visit.assessment_id, reply.event.item]
    decisions.append(Decision(reply.decision_id, f"score {points(request.score)}"))
    return visit.back()


@routes.post("/mark/skip", needs="SkipAnswer")
def skip(visit: Visit) -> Response:
    visit.client.marking.SkipAnswer(pb.SkipAnswerRequest(answer_id=visit.text("answer")))
    return visit.back()


@routes.post("/mark/undo", needs="UndoMarks")
def undo(visit: Visit) -> Response:
    item, decision_id = visit.text("item"), visit.text("decision")
    decisions = visit.session.decisions[visit.assessment_id, item]
    before = list(decisions)
    # Also if it is refused, or a decision that no longer stands would bar the way to those before it.
    decisions[:] = [one for one in before if one.id != decision_id]
    request = pb.UndoMarksRequest(assessment_id=visit.assessment_id, item=item, decision_id=decision_id)
    try:
        events = visit.client.marking.UndoMarks(request).events
    except grpc.RpcError as error:
        if is_temporary(error):  # or trying again would undo the mark before it
            decisions[:] = before
        raise
    if not events:
        visit.tell("Nothing was undone: that mark has been changed since.", problem=True)
    return visit.back()


@routes.post("/answer/correct", needs="CorrectTranscript")
def correct(visit: Visit) -> Response:
    correction = WordCorrection(
        page_id=visit.text("page"),
        line=visit.whole("line"),
        word=visit.whole("word"),
        text=visit.text("text"),
    )
    visit.client.assembly.CorrectTranscript(
        CorrectTranscriptRequest(
            answer_id=visit.text("answer"),
            answer_revision=visit.whole("answer_revision"),
            corrections=[correction],
        )
    )
    _wait_until_scored(visit, visit.text("answer"))
    return visit.back()


def _wait_until_scored(visit: Visit, answer_id: str) -> None:
    """The queue passes over an answer that is being scored, and a key meant for it would mark another."""
    for _ in range(round(RESCORING / GLANCE)):
        if (status := visit.client.answer(answer_id).answer.status) != STATUS_PENDING:
            break
        time.sleep(GLANCE)
    if status == STATUS_NEEDS_REVIEW:
        visit.tell("Corrected, and scored again.")
    else:
        visit.tell(f"Corrected. That answer is now: {STATUS_WORDS[status]}.")


def _answer_page(visit: Visit, answer_id: str, offer: pb.NextAnswerResponse | None) -> Response:
    found = visit.client.answer(answer_id)
    visit.assessment_id = found.answer.assessment_id
    return visit.page(
        "answer.html",
        found=found,
        answer=found.answer,
        item=visit.items.get(found.answer.item),
        pictures=answer_pictures(found, names=visit.session.shows_names),
        offer=offer,
    )


def _progress(visit: Visit) -> list[pb.ItemProgress]:
    request = pb.GetMarkingProgressRequest(assessment_id=visit.assessment_id)
    return list(visit.client.marking.GetMarkingProgress(request).items)
