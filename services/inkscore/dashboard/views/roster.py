"""The roster, and what has come in for each student."""

from collections.abc import Sequence
from typing import Any

from starlette.responses import Response

from inkscore.assessment.roster_files import Student, read_roster
from inkscore.assessment.text_files import MAX_BYTES
from inkscore.dashboard.routing import Routes
from inkscore.dashboard.students import listed_students
from inkscore.dashboard.visit import Visit
from inkscore.refusals import InvalidError
from inkscore.v1 import assembly_service_pb2 as pb
from inkscore.v1.query_service_pb2 import ListStudentsRequest
from inkscore.wording import count_of

routes = Routes()


@routes.get("/roster", needs="ListStudents")
def roster(visit: Visit) -> Response:
    request = ListStudentsRequest(assessment_id=visit.assessment_id, **visit.paging)
    return visit.page("roster.html", listed=visit.client.query.ListStudents(request))


@routes.post("/roster", needs="PutRoster", most_bytes=MAX_BYTES)
def replace_roster(visit: Visit) -> Response:
    with visit.content("roster") as table:
        return _put(visit, read_roster(table))


@routes.post("/roster/add", needs="PutRoster")
def add_student(visit: Visit) -> Response:
    added = Student(visit.text("id").strip(), visit.text("name").strip())
    if not (added.id or added.name):
        raise InvalidError("give the student's name or id")
    # With no roster, those who have work are listed. Left off the new one, they would lose it.
    return _put(visit, [*listed_students(visit), added])


@routes.post("/roster/excuse", needs="ExcuseStudent")
def excuse(visit: Visit) -> Response:
    for item in visit.texts("item") or [""]:
        visit.client.assembly.ExcuseStudent(pb.ExcuseStudentRequest(item=item, **_about_student(visit)))
    return visit.back()


@routes.post("/roster/blank", needs="DeclareBlank")
def declare_blank(visit: Visit) -> Response:
    for item in visit.texts("item"):
        visit.client.assembly.DeclareBlank(pb.DeclareBlankRequest(item=item, **_about_student(visit)))
    if visit.text("undo"):
        return visit.go("/roster")  # the answer whose page it was on is gone
    visit.tell("It counts as blank, and so as the lowest score. That can be taken back under Answers.")
    return visit.back()


def _about_student(visit: Visit) -> dict[str, Any]:
    return {
        "assessment_id": visit.assessment_id,
        "student": visit.text("student"),
        "undo": bool(visit.text("undo")),
    }


def _put(visit: Visit, students: Sequence[Student]) -> Response:
    visit.client.put_roster(visit.assessment_id, students)
    visit.tell(f"The roster has {count_of(len(students), 'student')}.")
    return visit.go("/roster")
