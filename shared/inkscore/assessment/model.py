"""An assessment and its items."""

from collections.abc import Collection
from dataclasses import dataclass, field
from math import isclose
from pathlib import Path

from inkscore.assessment.roster_files import Student
from inkscore.v1.layout_pb2 import Layout, Worksheet
from inkscore.v1.page_pb2 import Context

METHODS = (
    "default",
    "ngrams",
    "embeddings",
    "length",
    "lsa",
    "feature_network",
    "image_features",
    "keyword_network",
    "reference",
)
QUERY_EXPANSIONS = ("tfidf", "lda", "frequency", "none")
EXPANSION_SOURCES = ("question_and_reference", "question")
MIN_AGREEMENT = 0.85  # of final scores with a person's, unless the item says otherwise
MAX_ANSWER_CHARACTERS = 50_000  # about twenty typed pages
ANSWER_LINES = 6  # on a printed sheet: room for a few sentences
SECOND_MARK_SHARE = 0.02  # of final scores: twenty in a thousand show a scorer that has gone badly wrong


@dataclass(frozen=True)
class PageFacts:
    """What an answer's pages show, even where nothing on them can be read."""

    lines: int
    words: int
    """Runs of ink between gaps."""
    letters: int
    """About how many the character reader sees."""
    legibility: float
    """The estimated share of its words that were read right."""


@dataclass(frozen=True)
class ScoredAnswer:
    """An answer that a person has marked: typed, or on a scan that is still to be read."""

    text: str
    score: float
    second_score: float | None = None
    scan: Path | None = None
    machine_read: bool = False
    page: PageFacts | None = None
    """Once its scan is read."""
    groups: tuple[str, ...] = ()
    """Its cell in each of the item's `group_columns`."""


@dataclass(frozen=True)
class KeyIdea:
    idea: str
    points: float = 1


@dataclass(frozen=True)
class AcceptedNumber:
    value: float
    tolerance: float = 0
    """To either side, in the units of the value."""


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
    score_step: float | None = None
    method: str = METHODS[0]
    min_agreement: float = MIN_AGREEMENT
    allowed_difference: float = 0
    """Points by which a machine's score may differ from a person's and still agree with it."""
    keywords: tuple[str, ...] = ()
    """The teacher's, in place of those that the reference answers give."""
    query_expansion: str = QUERY_EXPANSIONS[0]
    expand_from: str = EXPANSION_SOURCES[0]
    notes: str = ""
    key_ideas: tuple[KeyIdea, ...] = ()
    accepted_words: tuple[str, ...] = ()
    accepted_numbers: tuple[AcceptedNumber, ...] = ()
    asks_for_list: bool = False
    by_hand: bool = False
    second_mark_share: float = SECOND_MARK_SHARE
    answer_lines: int = ANSWER_LINES
    group_columns: tuple[str, ...] = ()
    """Of its table of scored answers. Only `evaluate` uses them: they are never stored or sent."""

    def levels(self) -> list[float]:
        """The scores that it can give, rising. With no step: whole points, and any that people gave."""
        step = self.score_step or 1
        steps = int((self.max_score - self.min_score) / step + 1e-9)
        grid = (round(self.min_score + n * step, 9) for n in range(steps + 1))
        given = (answer.score for answer in self.scored_answers)
        return sorted({float(score) for score in (*grid, *given, self.max_score)})

    def score_problem(self, score: float) -> str:
        """Why a person cannot give this score; empty if they can."""
        if not self.min_score <= score <= self.max_score:
            return f"is not between {self.min_score:g} and {self.max_score:g}"
        if self.score_step and not is_multiple(score - self.min_score, self.score_step):
            return f"is not on the scale, which goes from {self.min_score:g} in steps of {self.score_step:g}"
        return ""

    def context(self) -> Context:
        """What its writers are likely to draw on. Only text that people wrote or typed enters it."""
        typed = (answer.text for answer in self.scored_answers if not answer.machine_read)
        ideas = (one.idea for one in self.key_ideas)
        texts = [self.prompt, self.passage, self.rubric, self.notes, *self.reference_answers, *typed]
        texts += [*self.keywords, *ideas, *self.accepted_words]
        return Context(texts=sorted(filter(None, texts)))


@dataclass(frozen=True)
class Choice:
    """Students answer some of these items, and their best count."""

    answer: int
    of: tuple[str, ...]


@dataclass(frozen=True)
class Assessment:
    id: str
    items: dict[str, Item]
    """By id, in the order of the file."""
    files: frozenset[Path] = frozenset()
    """The files that describe it, which are no student's answers."""
    worksheet: Worksheet = field(default_factory=Worksheet)
    """Empty if it has none."""
    blank: Path | None = None
    """The file that the worksheet's pages are still to be read from."""
    sheet_keys: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    roster: tuple[Student, ...] = ()
    """That of its file. It is no part of a stored version: assembly keeps it."""

    def layout(self) -> Layout:
        return Layout(assessment_id=self.id, items=sorted(self.items), worksheet=self.worksheet)


def length_problem(answer: str) -> str:
    too_long = len(answer) > MAX_ANSWER_CHARACTERS
    return f"the answer is longer than {MAX_ANSWER_CHARACTERS:,} characters" if too_long else ""


def is_multiple(points: float, step: float) -> bool:
    return isclose(points, round(points / step) * step, abs_tol=1e-9)


def item_named(items: Collection[str], name: str) -> str | None:
    """The id of the item that a folder or a cell names, in any case. An only item needs no name."""
    return next(
        (item for item in items if item.casefold() == name.casefold() or (not name and len(items) == 1)), None
    )
