"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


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
