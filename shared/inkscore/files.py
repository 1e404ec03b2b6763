"""Opens what users give, up to a size."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from inkscore.errors import UnreadableError

MAX_SCAN = 2_000_000_000  # bytes: 2,000 pages of colour at 300 dpi


@contextmanager
def opened(source: Path | BinaryIO, most: int) -> Iterator[BinaryIO]:
    """At its start. `most` is in bytes. A file that was open already stays open."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
            size = file.seek(0, io.SEEK_END)
            file.seek(0)
        except OSError as error:
            raise UnreadableError(f"it cannot be opened ({error.strerror or error})") from None
        if size > most:
            raise UnreadableError(f"it is larger than {most // 10**6:,} MB; split it, or shorten it")
        yield file
