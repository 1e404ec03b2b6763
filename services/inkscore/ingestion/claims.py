"""Whose answer to which item a scan seems to be, going by its name and its folder. Assembly decides."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from inkscore.assessment.model import item_named
from inkscore.ingestion.files import InputFile, printable
from inkscore.text import tidy_name


@dataclass(frozen=True)
class Claim:
    student: str
    item: str | None
    """None if it may answer any."""
    per_page: bool | None
    """Each page is another student's answer. None leaves a file as it was taken in before."""
    per_folder: bool = False
    """The file holds only some of the student's pages."""

    def student_on(self, position: int) -> str:
        return f"{self.student}-p{position}" if self.per_page and position else self.student


def claim_scans(
    files: Sequence[InputFile], items: Collection[str], *, per_page: bool | None, per_folder: bool = False
) -> dict[InputFile, Claim]:
    """If two folders hold the same name for the same item, every student is named with their folder."""
    paths = {file: _group(file, items) + (() if per_folder else (file.path.stem,)) for file in files}
    claims = {file: Claim(_name(paths[file][-1]), _item(file, items), per_page, per_folder) for file in files}
    groups = {file: path[:-1] for file, path in paths.items()}
    if len({(claims[file], groups[file]) for file in files}) == len(set(claims.values())):
        return claims
    shared = next(n for n, names in enumerate(zip_longest(*groups.values())) if len(set(names)) > 1)
    return {
        file: replace(claim, student=_name("/".join((*groups[file][shared:], claim.student))))
        for file, claim in claims.items()
    }


def claim_alone(
    file: InputFile, items: Collection[str], *, per_page: bool, per_folder: bool = False
) -> Claim:
    """For a station, where the name must not depend on what else is there, or on when the file came.

    The student is named with any folders below the one that was given.
    """
    folders = [_name(name) for name in file.folders[1:]]
    if of_items := [n for n, name in enumerate(folders) if item_named(items, name)]:
        del folders[of_items[-1]]  # only the one that names its item: a class may be called 1, as an item is
    names = (folders or file.folders[:1]) if per_folder else (*folders, _name(file.path.stem))
    return Claim(_name("/".join(names)), _item(file, items), per_page, per_folder)


def _item(file: InputFile, items: Collection[str]) -> str | None:
    names = ("", *map(_name, reversed(file.folders)))
    return next(filter(None, (item_named(items, name) for name in names)), None)


def _group(file: InputFile, items: Collection[str]) -> tuple[str, ...]:
    """The file's folders, apart from any named after an item."""
    return tuple(name for name in file.path.parent.resolve().parts if not item_named(items, _name(name)))


def _name(name: str) -> str:
    return tidy_name(printable(name))
