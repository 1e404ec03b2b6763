"""Messages, progress and exit statuses. Standard output is left to results."""

import logging
import os
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from inkscore.errors import InkscoreError

SOME_FAILED, STOPPED, INTERRUPTED = 1, 2, 130

_errors = Console(stderr=True)
_output = Console()


def say(message: str) -> None:
    _output.out(_harmless(message), highlight=False)


def warn(message: str) -> None:
    _errors.out(_harmless(message), highlight=False)


def progress_bars(*, shown: bool = True) -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=_errors,
        redirect_stdout=False,
        disable=not (shown and _errors.is_terminal),
    )


@contextmanager
def reporting_errors() -> Iterator[None]:
    logging.getLogger("inkscore").handlers = [_Warnings()]
    before = signal.signal(signal.SIGINT, _leave_at_once)
    try:
        yield
    except BrokenPipeError:
        raise  # the reader of the output has left, as `head` does; typer ends quietly
    except (InkscoreError, OSError) as error:
        warn(f"inkscore: {error}")
        raise typer.Exit(STOPPED) from None
    finally:
        signal.signal(signal.SIGINT, before)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not record.exc_info:  # a command names each failure with its results
            warn(record.getMessage())


def _leave_at_once(*_: object) -> None:
    """All work is safe to kill, so Ctrl-C need not wait for a reader to finish its batch."""
    show_cursor = "\x1b[?25h" if _errors.is_terminal else ""
    os.write(2, f"{show_cursor}\nInterrupted. Run the same command again to finish.\n".encode())
    os._exit(INTERRUPTED)


def _harmless(message: str) -> str:
    """A file's name must not steer the terminal, or hold what the terminal cannot show."""
    plain = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", message)
    return plain.encode(_output.encoding, "replace").decode(_output.encoding)
