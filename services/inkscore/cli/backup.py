"""`inkscore backup`."""

import shutil
from contextlib import suppress
from pathlib import Path

from inkscore.cli.stored import looked_into, workspace_in
from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError
from inkscore.storage.workspace import RECORDS


def back_up(folder: Path, copy: Path) -> None:
    """The records go first: a blob is stored before the row that names it, so the copy lacks none."""
    place = workspace_in(folder)
    if copy.exists() or copy.resolve().is_relative_to(place.resolve()):
        raise InkscoreError(f"{copy} should be a new folder, outside {place}")
    draft = copy.with_name(f".{copy.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)  # of a run that was cut short
    draft.mkdir(mode=0o700, parents=True)
    (inside := draft / place.relative_to(folder)).mkdir(mode=0o700, exist_ok=True)
    with looked_into(folder) as workspace:
        workspace.records.copy_to(inside / RECORDS)
    passing = shutil.ignore_patterns(f"{RECORDS}*", "lock", "in-hand", "*#*", "*.draft")
    shutil.copytree(place, inside, ignore=passing, copy_function=_copy, dirs_exist_ok=True)
    draft.rename(copy)
    say(f"Backed up to {copy}. To restore, use it in place of {folder}.")


def _copy(source: str, target: str) -> None:
    with suppress(FileNotFoundError):  # a server has replaced a scorer meanwhile
        shutil.copy2(source, target)
