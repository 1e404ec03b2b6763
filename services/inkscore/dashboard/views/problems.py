"""What a person must settle about the paper, and a page's own page."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from starlette.responses import Response

from inkscore.dashboard.pictures import page_picture
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit, whole_number
from inkscore.ink.boxes import holds_middle_of
from inkscore.v1 import assembly_service_pb2 as pb
from inkscore.v1.query_service_pb2 import (
    GetPageRequest,
    GetPageResponse,
    ListProblemsRequest,
    ListStudentsRequest,
)
from inkscore.v1.results_pb2 import Cut, StudentResult

PROBLEMS = 20  # on a page: each has a picture or two
OFFERED = 300  # students in the list to pick from; anyone else's id is typed
STARTS = "="  # before an item's id in a form, where the empty value says that the answer above goes on

routes = Routes()


@dataclass(frozen=True)
class Stretch:
    """Of one line, up to its end or the next cut."""

    line: int
    word: int
    words: list[str]
    starts: str
    """STARTS and the item, which is empty for writing that is no answer. Empty if there is no cut here."""


@routes.get("/problems", needs="ListProblems")
def problems(visit: Visit) -> Response:
    request = ListProblemsRequest(
        assessment_id=visit.assessment_id,
        kind=visit.whole("kind"),  # type: ignore[arg-type]
        page_size=PROBLEMS,
        page_token=visit.text("from"),
    )
    listed = visit.client.query.ListProblems(request)
    return visit.page("problems.html", listed=listed, students=_students(visit) if listed.problems else ())


@routes.get("/page", needs="GetPage")
def page(visit: Visit) -> Response:
    found = visit.client.query.GetPage(GetPageRequest(page_id=visit.text("id")))
    visit.assessment_id, names = found.page.assessment_id, visit.session.shows_names
    return visit.page(
        "page.html",
        page=found.page,
        picture=page_picture(found.page, found.transcript, None, (), names=names),
        stretches=_stretches(found, names=names),
        students=_students(visit) if names and visit.may("AssignPages") else (),
        starts=STARTS,
    )


@routes.post("/page/assign", needs="AssignPages")
def assign(visit: Visit) -> Response:
    student, item = visit.text("student").strip(), visit.text("item")
    if item:
        visit.client.assembly.AttachPages(pb.AttachPagesRequest(student=student, item=item, **_pages(visit)))
    else:
        visit.client.assembly.AssignPages(pb.AssignPagesRequest(student=student, **_pages(visit)))
    return _settled(visit, f"The page is now {student}’s{f', at the end of {item}' if item else ''}.")


@routes.post("/page/discard", needs="DiscardPages")
def discard(visit: Visit) -> Response:
    visit.client.assembly.DiscardPages(pb.DiscardPagesRequest(**_pages(visit)))
    return _settled(visit, "The page is out of the results. Under Scans, it can be opened and brought back.")


@routes.post("/page/reset", needs="ResetPages")
def reset(visit: Visit) -> Response:
    visit.client.assembly.ResetPages(pb.ResetPagesRequest(**_pages(visit)))
    return _settled(visit, "The page is as the machine found it.")


@routes.post("/page/split", needs="SplitPage")
def split(visit: Visit) -> Response:
    cuts = {}
    for place, choice in zip(visit.texts("place"), visit.texts("starts"), strict=False):
        if place and choice:
            line, _, word = place.partition(" ")
            cuts[whole_number(line), whole_number(word)] = choice.removeprefix(STARTS)
    visit.client.assembly.SplitPage(
        pb.SplitPageRequest(
            assessment_id=visit.assessment_id,
            page_id=visit.text("page"),
            cuts=[Cut(line=line, word=word, item=item) for (line, word), item in sorted(cuts.items())],
        )
    )
    return _settled(visit, "The page is split as you said. Answers that changed are scored again.")


def _pages(visit: Visit) -> dict[str, Any]:
    return {"assessment_id": visit.assessment_id, "page_ids": visit.texts("page")}


def _settled(visit: Visit, text: str) -> Response:
    visit.tell(text)
    return visit.back()


def _students(visit: Visit) -> list[StudentResult]:
    request = ListStudentsRequest(assessment_id=visit.assessment_id, page_size=OFFERED)
    return list(visit.client.query.ListStudents(request).students)


def _stretches(found: GetPageResponse, *, names: bool) -> list[Stretch]:
    cuts = {(cut.line, cut.word): STARTS + cut.item for cut in found.cuts}
    stretches = []
    for n, line in enumerate(found.transcript.lines if cuts else ()):
        is_name = not names and any(holds_middle_of(box, line.box) for box in found.page.name_boxes)
        words = ["…" if is_name else word.text for word in line.words]
        edges = sorted({0, *(word for number, word in cuts if number == n)})
        for first, end in pairwise([*edges, len(words)]):
            stretches.append(Stretch(n, first, words[first:end], cuts.get((n, first), "")))
    return stretches
