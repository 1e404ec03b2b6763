"""Records and blobs together: one folder on one machine, or PostgreSQL and a shared store."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import select
from sqlalchemy.exc import DatabaseError, OperationalError

from inkscore.errors import DISK_HINT, InkscoreError
from inkscore.storage.blobs import Blobs
from inkscore.storage.migrations import migrate
from inkscore.storage.records import Records
from inkscore.storage.tables import assessments

RECORDS = "records.sqlite"


@dataclass(frozen=True)
class Workspace:
    records: Records
    blobs: Blobs

    def prepare(self) -> None:
        """Bring the records up to date, and see that the blobs are the ones that they refer to."""
        migrate(self.records)
        with self.records.read() as connection:
            if connection.scalar(select(assessments.c.id).limit(1)) is None:
                self.blobs.label()
        self.blobs.check_label()


@contextmanager
def open_records(folder: Path) -> Iterator[Records]:
    """A workspace's records alone, which another process may be using too."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(Records.in_file(folder / RECORDS)) as records:
        try:
            records.allow_readers_beside_writers()
            yield records
        except DatabaseError as error:
            hint = (
                f"; {DISK_HINT}" if "disk" in str(error.orig) and isinstance(error, OperationalError) else ""
            )
            raise InkscoreError(f"the records in {folder} cannot be used: {error.orig}{hint}") from error


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    """Open the workspace, or make it, and keep other runs out meanwhile."""
    blobs = Blobs.in_folder(folder)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise InkscoreError(f"another inkscore is working in {folder}; wait until it ends") from None
    with lock, open_records(folder) as records:
        blobs.label()
        migrate(records)
        yield Workspace(records, blobs)
