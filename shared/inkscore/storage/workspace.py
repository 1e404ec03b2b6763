"""A folder that holds one assessment's records and blobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, create_engine, insert, inspect, select
from sqlalchemy.exc import DatabaseError

from inkscore.errors import InkscoreError
from inkscore.storage.blobs import Blobs
from inkscore.storage.tables import about, metadata

FORMAT_VERSION = 1
RECORDS = "records.sqlite"
BUSY_SECONDS = 60  # how long one stage waits for another's transaction


@dataclass(frozen=True)
class Workspace:
    records: Engine
    blobs: Blobs


@contextmanager
def open_workspace(folder: Path, assessment_id: str) -> Iterator[Workspace]:
    """Open the workspace, or make it, and keep other processes out meanwhile."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise InkscoreError(f"another inkscore is working in {folder}; wait until it ends") from None
    url = URL.create("sqlite", database=str(folder / RECORDS))
    # Parameters are hidden because they hold names and answers, which must stay out of error messages.
    records = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
    with lock:
        try:
            _claim(records, folder, assessment_id)
            yield Workspace(records, Blobs.in_folder(folder))
        except DatabaseError as error:
            raise InkscoreError(f"the records in {folder} cannot be used: {error.orig}") from error
        finally:
            records.dispose()


def _claim(records: Engine, folder: Path, assessment_id: str) -> None:
    with records.begin() as connection:
        connection.exec_driver_sql("BEGIN")  # the driver would commit each CREATE by itself
        if not inspect(connection).has_table(about.name):
            metadata.create_all(connection)
            connection.execute(
                insert(about).values(format_version=FORMAT_VERSION, assessment_id=assessment_id)
            )
        stored = connection.execute(select(about)).one()
    if stored.format_version > FORMAT_VERSION:
        raise InkscoreError(f"{folder} was written by a newer inkscore; upgrade to open it")
    if stored.assessment_id != assessment_id:
        raise InkscoreError(
            f"{folder} holds the assessment {stored.assessment_id!r}, not {assessment_id!r}; "
            "choose another folder for the results"
        )
