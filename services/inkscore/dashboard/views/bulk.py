"""Marking many answers at once: a group, the machine's suggestions, or a table of marks from paper."""

from collections.abc import Sequence

from starlette.responses import Response

from inkscore.assessment.text_files import MAX_BYTES
from inkscore.client.marks import import_marks
from inkscore.dashboard.rendering import points, sentence
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.sessions import Decision
from inkscore.dashboard.visit import ROWS, Visit, decimal_number, whole_number
from inkscore.refusals import InvalidError
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_GROUP, MarkKind
from inkscore.wording import count_of

TOLD = 10  # rows that were left out; the rest are only counted

routes = Routes()


@routes.get("/groups", needs="ListGroups")
def groups(visit: Visit) -> Response:
    item, passed = visit.item(visit.text("item")), visit.whole("passed")
    request = pb.ListGroupsRequest(assessment_id=visit.assessment_id, item=item.id, page_size=1, skip=passed)
    return visit.page(
        "groups.html", item=item, passed=passed, listed=visit.client.marking.ListGroups(request)
    )


@routes.post("/groups/score", needs="SubmitMarks")
def score_group(visit: Visit) -> Response:
    score = visit.score()
    marks = [pb.Mark(answer=answer, score=score) for answer in _ticked(visit)]
    return _submit(visit, MARK_KIND_GROUP, marks, f"score {points(score)}")


@routes.get("/suggestions", needs="ListSuggestions")
def suggestions(visit: Visit) -> Response:
    item, passed = visit.item(visit.text("item")), visit.whole("passed")
    request = pb.ListSuggestionsRequest(
        assessment_id=visit.assessment_id,
        item=item.id,
        machine_score=decimal_number(visit.text("suggested")) if visit.text("suggested") else None,
        page_size=ROWS,
        skip=passed,
    )
    listed = visit.client.marking.ListSuggestions(request)
    return visit.page("suggestions.html", item=item, passed=passed, listed=listed)


@routes.post("/suggestions/accept", needs="SubmitMarks")
def accept(visit: Visit) -> Response:
    marks = [
        pb.Mark(answer=answer, score=decimal_number(visit.text(f"suggested-{answer.answer_id}")))
        for answer in _ticked(visit)
    ]
    return _submit(visit, MARK_KIND_ACCEPTED, marks, "the suggestion")


@routes.post("/mark/table", needs="SubmitMarks", most_bytes=MAX_BYTES)
def enter_marks(visit: Visit) -> Response:
    with visit.content("marks") as table:
        done = import_marks(visit.client, visit.assessment_id, table)
    visit.tell(f"Entered {count_of(done.entered, 'mark')}; {done.unchanged:,} were in already.")
    if done.skipped:
        visit.tell(
            f"Left out {count_of(len(done.skipped), 'row')}. {' '.join(map(sentence, done.skipped[:TOLD]))}",
            problem=True,
        )
    return visit.back()


def _ticked(visit: Visit) -> list[pb.SeenAnswer]:
    ticked = visit.texts("answer")
    visit.session.unticked = {*visit.session.unticked, *visit.texts("shown")} - set(ticked)
    if not ticked:
        raise InvalidError("tick at least one answer")
    return [
        pb.SeenAnswer(
            answer_id=one,
            answer_revision=whole_number(visit.text(f"revision-{one}")),
            score_revision=whole_number(visit.text(f"scored-{one}")),
        )
        for one in ticked
    ]


def _submit(visit: Visit, kind: MarkKind, marks: Sequence[pb.Mark], given: str) -> Response:
    item = visit.text("item")
    request = pb.SubmitMarksRequest(assessment_id=visit.assessment_id, item=item, kind=kind, marks=marks)
    reply = visit.client.marking.SubmitMarks(request)
    if reply.decision_id:
        words = f"{given} for {count_of(len(reply.events), 'answer')}"
        visit.session.decisions[visit.assessment_id, item].append(Decision(reply.decision_id, words))
        visit.tell(f"Recorded {words}.")
    if left := len(reply.overtaken_answer_ids):
        why = "changed meanwhile, or in another marker's hands"
        visit.tell(f"Left unmarked: {count_of(left, 'answer')}, {why}.", problem=True)
    return visit.back()
