"""`inkscore put`."""

import time
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.assessment.record import to_record
from inkscore.cli.calls import connected, patiently
from inkscore.cli.scored_scans import with_transcripts
from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError
from inkscore.ingestion.blanks import with_blank
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import PROFILE_UNSPECIFIED, Profile
from inkscore.v1.ingestion_service_pb2 import ReprocessPagesRequest
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest, PutAssessmentRequest
from inkscore.wording import count_of, name_of, profile_named

POLL = 0.25  # seconds


def put_assessment(path: Path, profile: str | None) -> None:
    assessment = with_blank(load_assessment(path))
    with connected() as client:
        request = PutAssessmentRequest(
            assessment=to_record(with_transcripts(assessment, profile or "balanced", Blobs.in_memory())),
            profile=profile_named(profile) if profile else PROFILE_UNSPECIFIED,
        )
        state = client.marking.PutAssessment(request).state
        say(f"Stored {assessment.id}: version {state.version}, profile {name_of(Profile, state.profile)}.")
        if assessment.roster:
            client.put_roster(assessment.id, assessment.roster)
            say(f"The roster has {count_of(len(assessment.roster), 'student')}.")
        if assessment.worksheet.regions and (
            pages := client.ingestion.ReprocessPages(ReprocessPagesRequest(assessment_id=assessment.id)).pages
        ):
            say(f"Reading {count_of(pages, 'page')} again.")
        asking = GetAssessmentRequest(assessment_id=assessment.id)
        while state.scoring_version != state.version:
            if state.failure:
                raise InkscoreError(f"{state.failure}; see the scoring service's log")
            time.sleep(POLL)
            state = patiently(lambda: client.marking.GetAssessment(asking)).state
    say("Trained, and scoring.")
