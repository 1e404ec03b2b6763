"""Finds the files among what the user named."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from inkscore.errors import InkscoreError
from inkscore.text import natural_order

# What operating systems and office programs leave in folders.
CLUTTER = re.compile(r"\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx|icon\r", re.IGNORECASE)

Shut = Callable[[Path, OSError], None]
"""Is told of a folder that cannot be listed, so that the search goes on."""


@dataclass(frozen=True)
class InputFile:
    source: str
    """The path as it was given, or as it leads on from the folder that was given."""
    folders: tuple[str, ...]
    """The names of its folders, from the one that was given down to its own."""

    @property
    def path(self) -> Path:
        return Path(self.source)

    @property
    def location(self) -> str:
        """The same however the path was spelt. Two links to one scan stay two students' files."""
        return printable(str(self.path.parent.resolve() / self.path.name))


def find_files(
    inputs: Sequence[str], leave_out: Callable[[Path], bool] = lambda path: False
) -> list[InputFile]:
    """Each file once. Folders are searched in natural order, without what `leave_out` picks."""
    found: dict[str, InputFile] = {}
    for given in inputs:
        path = Path(given)
        if not path.exists():
            raise InkscoreError(f"{given}: there is no such file or folder")
        if path.is_dir():
            files = files_in(path, leave_out)
        else:
            files = iter([InputFile(given, (path.parent.resolve().name,))])
        for file in files:
            found.setdefault(file.location, file)
    if not found:
        raise InkscoreError(f"there are no files in {', '.join(inputs)}")
    return list(found.values())


def files_in(
    folder: Path, leave_out: Callable[[Path], bool], shut: Shut | None = None
) -> Iterator[InputFile]:
    return _search(folder, (folder.resolve().name,), leave_out, shut, set())


def printable(name: str) -> str:
    """A file's name with any bytes that are not text replaced."""
    return os.fsencode(name).decode(errors="replace")


def _search(
    folder: Path,
    folders: tuple[str, ...],
    leave_out: Callable[[Path], bool],
    shut: Shut | None,
    above: set[str],
) -> Iterator[InputFile]:
    above = above | {os.path.realpath(folder)}  # a link back up would never end
    try:
        paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    except OSError as error:
        if shut is None:
            raise
        return shut(folder, error)
    for path in paths:
        if CLUTTER.fullmatch(path.name) or os.path.realpath(path) in above or leave_out(path):
            continue
        if os.path.isdir(path):  # noqa: PTH112 (it never raises, where Path.is_dir can)
            yield from _search(path, (*folders, path.name), leave_out, shut, above)
        elif os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113 (a pipe would never end)
            yield InputFile(str(path), folders)
