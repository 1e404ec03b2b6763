"""The APIs of a server, or the same ones worked in this process on a folder that no server has open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

from inkscore.cli.calls import connected
from inkscore.cli.clutter import is_graded
from inkscore.cli.stored import NO_TARGET, local_user, looked_into, only_assessment, workspace_in
from inkscore.client import Client
from inkscore.errors import InkscoreError
from inkscore.refusals import RefusalError
from inkscore.roles import Role
from inkscore.rpc.guard import acting_as
from inkscore.rpc.tokens import Caller
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace, open_workspace


@contextmanager
def reached(assessment_id: str, folder: Path | None, *, changes: bool = True) -> Iterator[tuple[Client, str]]:
    """A client, and the assessment's id. After changes, a folder of `grade` is scored and written anew."""
    if folder is None:
        if not assessment_id:
            raise InkscoreError(NO_TARGET)
        with connected() as client:
            yield client, assessment_id
        return
    place = workspace_in(folder)
    with open_workspace(place) if changes else looked_into(folder) as workspace:
        assessment_id = assessment_id or only_assessment(workspace)
        try:
            with acting_as(Caller(local_user(), Role.admin, ())):
                yield LocalClient(workspace), assessment_id
        except RefusalError as error:
            raise InkscoreError(str(error)) from None
        if changes and is_graded(place):
            from inkscore.cli.grade import finish

            finish(workspace, assessment_id, place.parent)


class LocalClient(Client):
    """Its events go nowhere: `grade` and `serve` both start by scoring whatever is due."""

    def __init__(self, workspace: Workspace) -> None:
        from inkscore.assembly.api import AssemblyApi
        from inkscore.assembly.assembler import Assembler
        from inkscore.query.api import QueryApi
        from inkscore.scoring.api import MarkingApi
        from inkscore.scoring.score_log import ScoreLog

        self.assembly = _stub(AssemblyApi(Assembler(workspace), lambda events: None))
        self.marking = _stub(MarkingApi(workspace, Versions(workspace), ScoreLog(workspace.records), Event()))
        self.query = _stub(QueryApi(workspace))


def _stub(api: object) -> Any:
    class Stub:
        def __getattr__(self, method: str) -> Callable[[Any], Any]:
            return lambda request: getattr(api, method)(request, None)

    return Stub()
