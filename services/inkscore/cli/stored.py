"""Going straight to a folder's records. Whoever can do that is in charge of them already."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import select

from inkscore.cli.clutter import WORKSPACE
from inkscore.errors import InkscoreError
from inkscore.refusals import RefusalError
from inkscore.storage.blobs import Blobs
from inkscore.storage.migrations import migrate
from inkscore.storage.tables import assessments, deletions
from inkscore.storage.workspace import RECORDS, Workspace, open_records

NO_TARGET = "give --assessment for a server, or --folder for the results of `grade`"


def workspace_in(folder: Path) -> Path:
    for place in (folder / WORKSPACE, folder):
        if (place / RECORDS).is_file():
            return place
    raise InkscoreError(f"{folder} is no folder of `grade` or `serve`: it has no {RECORDS}")


@contextmanager
def looked_into(folder: Path) -> Iterator[Workspace]:
    """Another inkscore may be working in it."""
    place = workspace_in(folder)
    with open_records(place) as records:
        migrate(records)
        try:
            yield Workspace(records, Blobs.in_folder(place))
        except RefusalError as error:
            raise InkscoreError(str(error)) from None


def only_assessment(workspace: Workspace, *, or_deleted: bool = False) -> str:
    with workspace.records.read() as connection:
        ids: list[str] = list(connection.scalars(select(assessments.c.id).order_by(assessments.c.id)))
        if or_deleted and not ids:  # perhaps not yet to the end
            ids = list(connection.scalars(select(deletions.c.assessment_id).distinct()))
    if len(ids) != 1:
        raise InkscoreError(
            f"give --assessment, one of {', '.join(ids)}" if ids else "the folder holds no assessment"
        )
    return ids[0]


def local_user() -> str:
    """For the audit log."""
    try:
        return f"{getpass.getuser()} (local)"
    except (KeyError, OSError):  # a container's user may have no name
        return "(local)"
