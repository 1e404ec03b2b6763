"""Saves a change to an assessment, without losing what a form cannot show or what someone else changed."""

from inkscore.dashboard.visit import Visit
from inkscore.v1.assessment_pb2 import Assessment
from inkscore.v1.events_pb2 import PROFILE_UNSPECIFIED, Profile
from inkscore.v1.marking_service_pb2 import PutAssessmentRequest


def draft_of(visit: Visit) -> Assessment:
    draft = Assessment()
    draft.CopyFrom(visit.stored.assessment)
    return draft


def save(visit: Visit, draft: Assessment, profile: Profile = PROFILE_UNSPECIFIED) -> None:
    """The form's `version` is the one that it showed."""
    visit.client.marking.PutAssessment(
        PutAssessmentRequest(
            assessment=draft,
            profile=profile,
            keep_scored_answers=bool(visit.assessment_id),
            base_version=visit.text("version"),
        )
    )
