"""How far an assessment has come, and what needs a person."""

from starlette.responses import Response

from inkscore.dashboard.live import wait_for_news
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.v1.marking_service_pb2 import GetMarkingProgressRequest
from inkscore.v1.query_service_pb2 import GetOverviewRequest
from inkscore.v1.results_pb2 import ItemOverview

MAX_BARS = 11  # in a distribution, whose labels must fit side by side

routes = Routes()


@routes.get("/overview", needs="GetOverview")
def overview(visit: Visit) -> Response:
    wait_for_news(visit)
    counts = visit.client.query.GetOverview(GetOverviewRequest(assessment_id=visit.assessment_id))
    marking = visit.client.marking.GetMarkingProgress(
        GetMarkingProgressRequest(assessment_id=visit.assessment_id)
    )
    return visit.page(
        "overview.html",
        counts=counts,
        progress={one.item: one for one in marking.items},
        bars=lambda item: _bars(item, visit.item(item.item).levels()),
    )


def _bars(item: ItemOverview, levels: list[float]) -> list[tuple[float, int]]:
    """Each bar's lowest score, and how many answers it holds. On a long scale, a bar takes in several."""
    levels = sorted({*levels, *(one.score for one in item.scores)})
    starts = levels[:: -(-len(levels) // MAX_BARS)]
    counts = dict.fromkeys(starts, 0)
    for one in item.scores:
        counts[max(start for start in starts if start <= one.score)] += one.count
    return list(counts.items())
