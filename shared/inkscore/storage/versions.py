"""Stored assessments. A version never changes, so each is read once."""

from functools import lru_cache

from sqlalchemy import select

from inkscore.assessment.model import Assessment
from inkscore.assessment.record import from_record
from inkscore.ids import derive_id
from inkscore.refusals import NotFoundError
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import assessments
from inkscore.storage.workspace import Workspace
from inkscore.v1 import assessment_pb2

KIND = "assessments"
SCORED_SCANS = "scored-scans"  # where `grade` keeps its readings of scored answers on paper
CACHED = 64


def learned_folder(assessment_id: str) -> str:
    """Of the blobs that are made from its marked answers."""
    return f"learned/{derive_id(assessment_id)}"


class Versions:
    def __init__(self, workspace: Workspace) -> None:
        self._records, self._blobs = workspace.records, workspace.blobs
        self.load = lru_cache(CACHED)(self._load)

    def state(self, assessment_id: str) -> AnyRow:
        """Its row of `assessments`."""
        with self._records.read() as connection:
            row = connection.execute(select(assessments).where(assessments.c.id == assessment_id)).first()
        if row is None:
            raise NotFoundError(f"there is no assessment {assessment_id!r}; `inkscore put` adds one")
        return row

    def latest(self, assessment_id: str) -> Assessment:
        return self.load(self.state(assessment_id).version)

    def is_kept(self, version: str) -> bool:
        """A deletion takes those that hold the student's text, though `load` may still remember them."""
        return self._blobs.has(f"{KIND}/{version}.pb")

    def _load(self, version: str) -> Assessment:
        return from_record(self._blobs.load(f"{KIND}/{version}.pb", assessment_pb2.Assessment))
