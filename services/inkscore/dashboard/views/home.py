"""The list of assessments."""

from starlette.responses import Response

from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.v1.directory_service_pb2 import ListAssessmentsRequest

routes = Routes()


@routes.get("/", needs="ListAssessments")
def assessments(visit: Visit) -> Response:
    return visit.page(
        "home.html", listed=visit.client.directory.ListAssessments(ListAssessmentsRequest(**visit.paging))
    )
