"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from inkscore.errors import InkscoreError


def text(argument: str) -> str:
    """Parses a name that is to be stored or sent. A shell can pass bytes that are no text."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise typer.BadParameter("it is not UTF-8 text; check the terminal's encoding") from None
    return argument


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


class Profile(StrEnum):
    fast = "fast"
    balanced = "balanced"
    accurate = "accurate"


PROFILES = "fast: the character reader. balanced: the word reader too, on doubtful lines. accurate: both."
ProfileOption = Annotated[Profile, typer.Option(help=PROFILES)]
PerFolder = Annotated[
    bool,
    typer.Option("--per-folder", help="Each folder is one student's pages, in the order of their names."),
]


def check_grouping(per_page: bool | None, per_folder: bool) -> None:
    if per_page and per_folder:
        raise InkscoreError("give --per-page or --per-folder, not both")
