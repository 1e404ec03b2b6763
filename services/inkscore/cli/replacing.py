"""Writes a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from inkscore.errors import InkscoreError


def draft_of(path: Path, folder: Path) -> Path:
    """Always the same, so that a run which was killed leaves nothing that the next does not clear."""
    return folder / f".{path.name}.draft"


@contextmanager
def replacing(path: Path, drafts: Path) -> Iterator[BinaryIO]:
    """The folder for its draft is on the same disk."""
    draft = draft_of(path, drafts)
    try:
        with draft.open("wb") as file:
            yield file
        try:
            draft.replace(path)
        except PermissionError:
            raise InkscoreError(
                f"{path} cannot be replaced; close it in other programs and run this again"
            ) from None
    finally:
        draft.unlink(missing_ok=True)
