"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Profile(StrEnum):
    fast = "fast"
    balanced = "balanced"
    accurate = "accurate"


PROFILES = "fast: the character reader. balanced: the word reader too, on doubtful lines. accurate: both."
ProfileOption = Annotated[Profile, typer.Option(help=PROFILES)]
