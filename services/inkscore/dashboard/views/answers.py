"""The list of answers, and the search of their handwriting."""

from functools import cache

from starlette.responses import Response

from inkscore.dashboard.pictures import Picture, page_picture
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.ink.boxes import around
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.query_service_pb2 import GetPageRequest, ListAnswersRequest, SearchInkRequest
from inkscore.v1.results_pb2 import SearchHit

routes = Routes()


@routes.get("/answers", needs="ListAnswers")
def answers(visit: Visit) -> Response:
    request = ListAnswersRequest(
        assessment_id=visit.assessment_id,
        item=visit.text("item"),
        student=visit.text("student"),
        status=visit.whole("status"),  # type: ignore[arg-type]
        **visit.paging,
    )
    return visit.page("answers.html", listed=visit.client.query.ListAnswers(request))


@routes.get("/search", needs="SearchInk")
def search(visit: Visit) -> Response:
    @cache
    def transcript(page_id: str) -> Transcript:
        return visit.client.query.GetPage(GetPageRequest(page_id=page_id)).transcript

    def picture(hit: SearchHit) -> Picture:
        boxes, names = hit.place.boxes, visit.session.shows_names
        return page_picture(hit.page, transcript(hit.page.page_id), around(boxes), boxes, names=names)

    request = SearchInkRequest(
        assessment_id=visit.assessment_id,
        text=visit.text("text"),
        item=visit.text("item"),
        page_token=visit.text("from"),
    )
    found = visit.client.query.SearchInk(request) if request.text else None
    return visit.page("search.html", found=found, picture=picture)
