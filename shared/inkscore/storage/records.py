"""The database, SQLite or PostgreSQL, and all that differs between the two."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self, TypeAlias

from sqlalchemy import URL, Connection, Engine, Row, Table, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from inkscore.errors import NEEDS_CLUSTER, InkscoreError
from inkscore.ids import derive_id

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

BUSY_SECONDS = 60  # how long one SQLite transaction waits for another
# Without these, a server that vanishes without a word is waited on for hours.
POSTGRESQL_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 60_000}

_LOCK = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")
OLDER_SECONDS = 10  # that a rewrite waits for older transactions
_MARK = text("SELECT CAST(CAST(pg_current_xact_id() AS xid) AS text)")
_OLDER = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
    "AND greatest(age(backend_xmin), age(backend_xid)) >= age(CAST(:mark AS xid))"
)
_TRY_LOCK = text("SELECT pg_try_advisory_xact_lock(:key)")


class Records:
    # Parameters are hidden because they hold names and answers, which must stay out of error messages.

    def __init__(self, engine: Engine) -> None:
        self._engine, self.is_postgresql = engine, engine.dialect.name == "postgresql"

    @classmethod
    def in_file(cls, path: Path) -> Self:
        url = URL.create("sqlite", database=str(path))
        engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
        # As in PostgreSQL, so that no row can be added to what has just been deleted.
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA foreign_keys = ON"))
        return cls(engine)

    @classmethod
    def at(cls, address: str) -> Self:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = None
        if url is None or url.drivername not in ("postgres", "postgresql"):
            raise InkscoreError("the database's address should be like postgresql://user:password@host/name")
        url = url.set(drivername="postgresql+psycopg")
        if not find_spec("psycopg"):
            raise InkscoreError(NEEDS_CLUSTER)
        timeouts = {name: value for name, value in POSTGRESQL_TIMEOUTS.items() if name not in url.query}
        return cls(create_engine(url, connect_args=timeouts, pool_pre_ping=True, hide_parameters=True))

    def allow_readers_beside_writers(self) -> None:
        if not self.is_postgresql:
            with self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Every query in it sees the records as they were at the first."""
        with self._engine.connect() as connection:
            if self.is_postgresql:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *locks: object) -> Iterator[Connection]:
        """A transaction that begins after every other one with any of the same locks has committed."""
        with self._engine.begin() as connection:
            if not self.is_postgresql:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif locks:
                connection.execute(_LOCK, {"keys": sorted(set(map(_key, locks)))})  # in order: no deadlock
            yield connection

    @contextmanager
    def turn(self, task: object) -> Iterator[bool]:
        """Whether this process may do a task that one copy of a service should do at a time."""
        if not self.is_postgresql:
            yield True  # the workspace's lock keeps other processes out
            return
        with self._engine.begin() as connection:
            ours = bool(connection.scalar(_TRY_LOCK, {"key": _key(task)}))
            # A query's snapshot lasts until the next statement, and would keep deleted rows in the files.
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield ours

    def rewrite(self, tables: Sequence[Table]) -> bool:
        """Write these tables anew, since a deleted row's bytes stay in the files until then.

        Returns False, to be called again, while an older transaction could still see such rows.
        """
        with self._engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if not self.is_postgresql:
                connection.exec_driver_sql("VACUUM")
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            names = ", ".join(map(self._engine.dialect.identifier_preparer.format_table, tables))
            connection.exec_driver_sql(f"ANALYZE {names}")  # its statistics quote rows
            mark, deadline = connection.scalar(_MARK), time.monotonic() + OLDER_SECONDS
            while connection.scalar(_OLDER, {"mark": mark}):
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.1)
            connection.detach()  # so that the setting goes with it
            # Every later query of a table waits in line behind this one's lock.
            connection.exec_driver_sql(f"SET lock_timeout = '{OLDER_SECONDS}s'")
            connection.exec_driver_sql(f"VACUUM FULL {names}, pg_catalog.pg_statistic")
            return True

    def copy_to(self, path: Path) -> None:
        """SQLite's records as of one moment, while writers go on."""
        with self._engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def ping(self) -> None:
        with self.read() as connection:
            connection.exec_driver_sql("SELECT 1")

    def close(self) -> None:
        self._engine.dispose()


def now() -> int:
    """Times are stored as milliseconds since 1970."""
    return time.time_ns() // 10**6


def _key(lock: object) -> int:
    return int(derive_id(lock)[:15], 16)
