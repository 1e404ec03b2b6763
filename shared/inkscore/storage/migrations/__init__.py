"""The stored format's history, as Alembic revisions. SQLite and PostgreSQL share it."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from inkscore.errors import InkscoreError
from inkscore.storage.records import Records


def migrate(records: Records) -> None:
    """In one transaction, so that copies of a service can start together and a kill leaves no half."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with records.write("migration") as connection:
        stored = MigrationContext.configure(connection).get_current_revision()
        if stored not in (None, *known):
            raise InkscoreError("the records were written by a newer inkscore; upgrade to open them")
        if stored != known[0]:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
