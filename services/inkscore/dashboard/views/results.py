"""The gradebook, and the files to take away."""

from itertools import chain

from starlette.responses import Response

from inkscore.dashboard.downloads import download
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.refusals import InvalidError
from inkscore.v1.export_service_pb2 import ExportFormat, ExportRequest, GetGradebookRequest

routes = Routes()


@routes.get("/results", needs="GetGradebook")
def results(visit: Visit) -> Response:
    request = GetGradebookRequest(assessment_id=visit.assessment_id, **visit.paging)
    return visit.page("results.html", book=visit.client.exports.GetGradebook(request))


# No GET, since it is entered in the audit log: a link that a browser fetches ahead must not count as one.
@routes.post("/results/export", needs="Export")
def export(visit: Visit) -> Response:
    if (kind := f"EXPORT_FORMAT_{visit.text('format').upper()}") not in ExportFormat.keys():  # noqa: SIM118
        raise InvalidError("there is no such format")
    request = ExportRequest(assessment_id=visit.assessment_id, format=kind, student=visit.text("student"))
    parts = visit.client.exports.Export(request)
    first = next(parts)
    return download(first.file_name, first.media_type, (part.chunk for part in chain([first], parts)))
