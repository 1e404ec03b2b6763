"""An assessment's roster, as the query service has it."""

from inkscore.assessment.roster_files import Student
from inkscore.dashboard.visit import Visit
from inkscore.v1.query_service_pb2 import GetOverviewRequest


def has_roster(visit: Visit) -> bool:
    return visit.client.query.GetOverview(GetOverviewRequest(assessment_id=visit.assessment_id)).has_roster


def listed_students(visit: Visit) -> list[Student]:
    """The roster or, with none, whoever has work."""
    return [Student(one.student, one.name) for one in visit.client.students(visit.assessment_id)]
