"""Joins deletion to the services whose data it takes."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection

from inkscore.assembly.assembler import Assembler
from inkscore.assessment.model import Assessment
from inkscore.cli.clutter import delete_exports
from inkscore.ingestion.instructions import instructions_by_item
from inkscore.privacy.eraser import Eraser
from inkscore.scoring.assessments import put_version, start_scoring_with
from inkscore.scoring.learning import forget
from inkscore.scoring.scorers import scorer_ref
from inkscore.storage.blobs import Blobs
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import PROFILE_UNSPECIFIED


class EveryService:
    def __init__(self, workspace: Workspace, folder: Path | None) -> None:
        """The folder is the workspace's, if it has one."""
        self._workspace, self._folder = workspace, folder

    def pages_of(self, connection: Connection, assessment_id: str, student: str) -> tuple[set[str], set[str]]:
        return Assembler(self._workspace).pages_of(connection, assessment_id, student)

    def renew_version(self, assessment_id: str) -> None:
        latest = Versions(self._workspace).latest(assessment_id)
        version = put_version(self._workspace, latest, PROFILE_UNSPECIFIED, with_job=True)
        start_scoring_with(self._workspace.records, assessment_id, version)
        forget(self._workspace, assessment_id, latest.items)  # marks were learned on top of the old one

    def made_from(self, assessment: Assessment) -> set[str]:
        instructions_by_item(assessment, PROFILE_UNSPECIFIED, scratch := Blobs.in_memory())
        return {*scratch.written_under(""), *map(scorer_ref, assessment.items.values())}

    def forget(self, assessment_id: str, items: Collection[str]) -> None:
        forget(self._workspace, assessment_id, items)
        if self._folder:
            delete_exports(self._folder)


def finish_deletions(workspace: Workspace, folder: Path) -> None:
    """For whoever holds the folder's lock."""
    Eraser(workspace, EveryService(workspace, folder), alone=True).step()
