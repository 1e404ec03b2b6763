"""What every way of scoring is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from inkscore.assessment.model import PageFacts


@dataclass(frozen=True)
class Answer:
    text: str
    """May be empty if it has a page: writing that could not be read."""
    spotted: frozenset[str] = frozenset()
    """Those of the scorer's `keywords` that the ink shows, whether or not the text has them."""
    page: PageFacts | None = None
    """None if it was typed."""


@dataclass(frozen=True)
class FoundKeyword:
    keyword: str
    written: tuple[str, ...] = ()
    """The words or phrases of the text that count as it. None, if only the ink shows it."""


@dataclass(frozen=True)
class JudgedIdea:
    idea: str
    points: float
    """What it is worth, found or not."""
    found: bool
    words: str = ""
    """The part of the text that gives it."""


@dataclass(frozen=True)
class SimilarAnswer:
    index: int
    """Among the item's `scored_answers`."""
    similarity: float
    """From 0, for nothing in common, to 1."""


@dataclass(frozen=True)
class Evidence:
    keywords: tuple[FoundKeyword, ...] = ()
    key_ideas: tuple[JudgedIdea, ...] = ()
    """Each of the item's, in its order."""
    similar: tuple[SimilarAnswer, ...] = ()
    """A few, the most similar first."""


class Unproven(str):
    """A doubt that is not of the answer: marks do not yet show that the scorer agrees with people."""


@dataclass(frozen=True)
class Suggestion:
    score: float
    confidence: float
    """The estimated chance that a person would agree with the score."""
    doubts: list[str]
    """Why a person should look, in plain words that quote none of the answer. With none, it may be final."""
    evidence: Evidence = Evidence()

    @property
    def own_doubts(self) -> list[str]:
        """Those that are of this answer, and that no evidence on the scorer would lift."""
        return [doubt for doubt in self.doubts if not isinstance(doubt, Unproven)]


class Scorer(Protocol):
    @property
    def models(self) -> list[str]:
        """The networks that it uses, as name@revision."""

    @property
    def keywords(self) -> Sequence[str]:
        """The words and phrases to seek in the ink."""

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        """What it gives for one answer does not depend on the others."""
