"""`inkscore token`. It goes straight to the records: whoever can write to them is in charge already."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from inkscore.cli.terminal import say, warn
from inkscore.errors import InkscoreError
from inkscore.refusals import RefusalError
from inkscore.rpc.tokens import Tokens
from inkscore.runners.process import cause_of
from inkscore.settings import ServerSettings
from inkscore.storage.migrations import migrate
from inkscore.storage.records import Records
from inkscore.storage.workspace import RECORDS, open_records


@contextmanager
def open_tokens(workspace: Path | None, *, may_be_new: bool = False) -> Iterator[Tokens]:
    with ExitStack() as stack:
        if workspace:
            if not (workspace / RECORDS).exists():
                if not may_be_new:
                    raise InkscoreError(f"{workspace} is no workspace: it has no {RECORDS}")
                warn(f"Making a new workspace in {workspace}")
            records = stack.enter_context(open_records(workspace))
        elif url := ServerSettings.read().database_url:
            records = stack.enter_context(closing(Records.at(url.get_secret_value())))
        else:
            raise InkscoreError("give --workspace for `serve`, or set INKSCORE_DATABASE_URL for a cluster")
        try:
            migrate(records)
            yield Tokens(records)
        except RefusalError as error:
            raise InkscoreError(str(error)) from None
        except DBAPIError as error:
            raise InkscoreError(f"the records cannot be used: {cause_of(error)}") from None


def print_tokens(tokens: Tokens) -> None:
    for token in tokens.all():
        scope = ", ".join(token.assessments) or "every assessment"
        say(f"{token.name}: {token.role}, {'revoked' if token.revoked else scope}")
