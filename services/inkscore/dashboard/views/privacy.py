"""Deleting data for good, and the log of exports and deletions."""

from starlette.responses import Response

from inkscore.dashboard.routing import Routes
from inkscore.dashboard.visit import Visit
from inkscore.refusals import InvalidError
from inkscore.v1 import privacy_service_pb2 as pb

routes = Routes()


@routes.get("/delete", needs="DeleteStudent")
def what_to_delete(visit: Visit) -> Response:
    return visit.page("delete.html")


@routes.post("/delete/student", needs="DeleteStudent")
def delete_student(visit: Visit) -> Response:
    if not visit.text("sure"):
        raise InvalidError("nothing was deleted: tick the box to confirm")
    request = pb.DeleteStudentRequest(
        assessment_id=visit.assessment_id, student=visit.text("student").strip()
    )
    _tell_of(visit, visit.client.privacy.DeleteStudent(request).entry)
    return visit.back()


@routes.post("/delete/assessment", needs="DeleteAssessment")
def delete_assessment(visit: Visit) -> Response:
    if visit.text("name").strip() != visit.assessment_id:
        raise InvalidError("nothing was deleted: type the assessment's name exactly")
    request = pb.DeleteAssessmentRequest(assessment_id=visit.assessment_id)
    _tell_of(visit, visit.client.privacy.DeleteAssessment(request).entry)
    return visit.go("/", assessment="")


@routes.post("/delete/readmit", needs="ReadmitStudent")
def readmit(visit: Visit) -> Response:
    student = visit.text("student").strip()
    visit.client.privacy.ReadmitStudent(
        pb.ReadmitStudentRequest(assessment_id=visit.assessment_id, student=student)
    )
    visit.tell("Add them to the roster again, and scan their paper anew.")
    return visit.back()


@routes.get("/audit", needs="ListAuditEntries")
def audit(visit: Visit) -> Response:
    request = pb.ListAuditEntriesRequest(assessment_id=visit.assessment_id, **visit.paging)
    return visit.page("audit.html", listed=visit.client.privacy.ListAuditEntries(request))


def _tell_of(visit: Visit, entry: pb.AuditEntry) -> None:
    under_way = "The deletion has begun. The audit log shows when it is finished."
    visit.tell(under_way if entry.unfinished else f"Deleted: {entry.detail}.")
