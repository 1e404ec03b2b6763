"""Pages' images, and the pictures that a list loads as they come into view."""

from starlette.responses import Response

from inkscore.dashboard.pictures import answer_pictures, page_picture
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.v1.page_pb2 import Box
from inkscore.v1.query_service_pb2 import GetImageRequest, GetPageRequest

routes = Routes()


@routes.get("/image", needs="GetImage")
def image(visit: Visit) -> Response:
    box = Box(**{side: visit.whole(side) for side in Box.DESCRIPTOR.fields_by_name})
    request = GetImageRequest(page_id=visit.text("page"), box=box if box.width else None)
    jpeg = b"".join(part.chunk for part in visit.client.query.GetImage(request))
    return Response(jpeg, media_type="image/jpeg")


@routes.get("/picture/answer", needs="GetImage")
def of_answer(visit: Visit) -> Response:
    found = visit.client.answer(visit.text("id"))
    pictures = answer_pictures(found, names=visit.session.shows_names, close=True)
    return visit.page("pictures.html", pictures=pictures, label="The handwriting")


@routes.get("/picture/page", needs="GetImage")
def of_page(visit: Visit) -> Response:
    """For telling whose it is, so no name is hidden."""
    found = visit.client.query.GetPage(GetPageRequest(page_id=visit.text("id")))
    picture = page_picture(found.page, found.transcript, None, (), names=True)
    return visit.page("pictures.html", pictures=[picture], label="The page")
