"""An assessment and its items."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from inkscore.v1.page_pb2 import Context


@dataclass(frozen=True)
class ScoredAnswer:
    """An answer that a person has marked: typed, or on a scan that is still to be read."""

    text: str
    score: float
    second_score: float | None = None
    scan: Path | None = None
    machine_read: bool = False


@dataclass(frozen=True)
class Item:
    id: str
    prompt: str
    min_score: float
    max_score: float
    passage: str = ""
    rubric: str = ""
    reference_answers: tuple[str, ...] = ()
    scored_answers: tuple[ScoredAnswer, ...] = ()

    def context(self) -> Context:
        """What its writers are likely to draw on. Only text that people wrote or typed enters it."""
        typed = (answer.text for answer in self.scored_answers if not answer.machine_read)
        texts = (self.prompt, self.passage, self.rubric, *self.reference_answers, *typed)
        return Context(texts=sorted(filter(None, texts)))


@dataclass(frozen=True)
class Assessment:
    id: str
    items: dict[str, Item]
    """By id, in the order of the file."""
    files: frozenset[Path] = frozenset()
    """The files that describe it, which are no student's answers."""


def item_named(items: Collection[str], name: str) -> str | None:
    """The id of the item that a folder or a cell names, in any case. An only item needs no name."""
    return next(
        (item for item in items if item.casefold() == name.casefold() or (not name and len(items) == 1)), None
    )
