"""An assessment's roster, as the query service has it."""

from inkscore.assessment.roster_files import Student
from inkscore.dashboard.visit import Visit
from inkscore.v1.query_service_pb2 import GetOverviewRequest


def has_roster(visit: Visit) -> bool:
    return visit.client.query.GetOverview(GetOverviewRequest(assessment_id=visit.assessment_id)).has_roster


def on_roster(visit: Visit) -> list[Student]:
    """With no roster, the service lists whoever has work, and they are no roster."""
    listed = visit.client.students(visit.assessment_id) if has_roster(visit) else ()
    return [Student(one.student, one.name) for one in listed]
