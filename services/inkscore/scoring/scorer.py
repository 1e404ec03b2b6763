"""What every way of scoring offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Suggestion:
    score: float
    confidence: float
    """The estimated chance that a person would give the same score."""
    doubts: list[str]
    """Why a person should look, in plain words. With none, the score may be final."""


class Scorer(Protocol):
    @property
    def models(self) -> list[str]:
        """The networks that it uses, as name@revision."""

    def suggest(self, texts: Sequence[str]) -> list[Suggestion]: ...
