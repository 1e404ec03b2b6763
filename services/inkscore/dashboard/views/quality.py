"""How well the machine agrees with people."""

import json

from starlette.responses import HTMLResponse, Response

from inkscore.dashboard.evaluation import evaluation_page
from inkscore.dashboard.live import wait_for_news
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.refusals import NotFoundError
from inkscore.v1 import marking_service_pb2 as pb

# The report is the file that `evaluate` writes, with its styles inside it. It runs nothing.
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"

routes = Routes()


@routes.get("/quality", needs="GetMarkingProgress")
def quality(visit: Visit) -> Response:
    wait_for_news(visit)
    request = pb.GetMarkingProgressRequest(assessment_id=visit.assessment_id)
    progress = visit.client.marking.GetMarkingProgress(request).items
    return visit.page("quality.html", progress=progress, evaluation=_evaluation(visit))


@routes.post("/quality/evaluate", needs="StartEvaluation")
def evaluate(visit: Visit) -> Response:
    request = pb.StartEvaluationRequest(assessment_id=visit.assessment_id, item=visit.text("item"))
    visit.client.marking.StartEvaluation(request)
    return visit.back()


@routes.post("/quality/rescore", needs="Rescore")
def rescore(visit: Visit) -> Response:
    item = visit.item(visit.text("item")).id
    visit.client.marking.Rescore(
        pb.RescoreRequest(assessment_id=visit.assessment_id, item=item, replace_final=True)
    )
    visit.tell(f"The machine is scoring {item} again. People's marks stay.")
    return visit.back()


@routes.get("/quality/report", needs="GetEvaluation")
def report(visit: Visit) -> Response:
    if not (figures := _evaluation(visit).figures_json):
        raise NotFoundError("no item has been evaluated yet")
    return HTMLResponse(
        evaluation_page(json.loads(figures)), headers={"Content-Security-Policy": REPORT_POLICY}
    )


def _evaluation(visit: Visit) -> pb.GetEvaluationResponse:
    return visit.client.marking.GetEvaluation(pb.GetEvaluationRequest(assessment_id=visit.assessment_id))
