"""Whose answer to which item a scan is, going by its name and its folder."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from inkscore.assessment.model import Assessment
from inkscore.ingestion.files import InputFile, printable


@dataclass(frozen=True)
class Claim:
    student: str
    item: str | None
    per_page: bool | None
    """Each page is another student's answer. None leaves a file as it was taken in before."""

    def student_on(self, position: int) -> str:
        return f"{self.student}-p{position}" if self.per_page and position else self.student


def claim_scans(
    files: Sequence[InputFile], assessment: Assessment, *, per_page: bool | None
) -> dict[InputFile, Claim]:
    """If two folders hold the same name for the same item, every student is named with their folder."""
    claims = {file: Claim(_name(file.path.stem), _item(file, assessment), per_page) for file in files}
    groups = {file: _group(file, assessment) for file in files}
    if len({(claims[file], groups[file]) for file in files}) == len(set(claims.values())):
        return claims
    shared = next(n for n, names in enumerate(zip_longest(*groups.values())) if len(set(names)) > 1)
    return {
        file: replace(claim, student=_name("/".join((*groups[file][shared:], claim.student))))
        for file, claim in claims.items()
    }


def _item(file: InputFile, assessment: Assessment) -> str | None:
    if len(assessment.items) == 1:
        return next(iter(assessment.items))
    return next(filter(None, (assessment.item_named(_name(name)) for name in reversed(file.folders))), None)


def _group(file: InputFile, assessment: Assessment) -> tuple[str, ...]:
    """The file's folders, apart from any named after an item."""
    return tuple(name for name in file.path.parent.resolve().parts if not assessment.item_named(_name(name)))


def _name(name: str) -> str:
    # macOS spells accented names in two code points, and other systems in one.
    return unicodedata.normalize("NFC", printable(name)).strip()
