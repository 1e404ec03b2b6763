"""Tables of the scores that people gave: beside the answers, or for scans that are already in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from inkscore.assessment.model import Item, ScoredAnswer, item_named, length_problem
from inkscore.assessment.tables import Row, naming, read_table
from inkscore.errors import UnreadableError
from inkscore.refusals import name_problem

MAX_SCORED_ANSWERS = 5_000  # training time grows with the cube of their number
COLUMNS = ("text", "scan", "score", "second_score")


@dataclass(frozen=True)
class Mark:
    """A person's score for an answer that the table only names."""

    row: int
    student: str
    item: str
    score: float
    second_score: float | None = None


def read_scored_answers(source: Path | bytes, item: Item) -> tuple[ScoredAnswer, ...]:
    required = [["text", "scan"], ["score"], *([name] for name in item.group_columns)]
    answers, folder = [], source.parent if isinstance(source, Path) else None
    for row in read_table(source, COLUMNS + item.group_columns, required, most=MAX_SCORED_ANSWERS):
        with naming(row):
            answers.append(_answer(row, folder, item))
    return tuple(answers)


def read_marks(source: Path | bytes, items: Mapping[str, Item]) -> tuple[Mark, ...]:
    """One for each student and item. A row with no score is not marked yet. Raises UnreadableError."""
    required = [["student"], ["score"]] if len(items) == 1 else [["student"], ["item"], ["score"]]
    marks: dict[tuple[str, str], Mark] = {}
    for row in read_table(source, ["student", "item", "score", "second_score"], required):
        with naming(row):
            if row.cells["score"] or row.cells["second_score"]:
                mark = _mark(row, items)
                first = marks.setdefault((mark.student, mark.item), mark)
                if (first.score, first.second_score) != (mark.score, mark.second_score):
                    raise UnreadableError(f"row {first.row} gives the same answer another score; delete one")
    if not marks:
        raise UnreadableError("it has no scores under its header")
    return tuple(marks.values())


def _mark(row: Row, items: Mapping[str, Item]) -> Mark:
    student, named = row.cells["student"], row.cells["item"]
    if problem := name_problem(student):
        raise UnreadableError(f"its student {problem}")
    if (item := item_named(items, named)) is None:
        raise UnreadableError(f"the assessment has no item {named!r}; use one of {', '.join(items)}")
    return Mark(row.number, student, item, *_scores(row, items[item]))


def _answer(row: Row, folder: Path | None, item: Item) -> ScoredAnswer:
    text, (first, second) = row.cells["text"], _scores(row, item)
    scan = None
    if row.cells["scan"] and not text:
        if folder is None:
            raise UnreadableError("it names a scan; here each answer must be typed, in the column text")
        scan = folder / row.cells["scan"]
    if not text and not scan and first > item.min_score:
        raise UnreadableError("it has a score above the lowest, but no text and no scan")
    if problem := length_problem(text):
        raise UnreadableError(problem)
    if scan and not scan.is_file():
        raise UnreadableError(f"there is no scan {scan}")
    return ScoredAnswer(
        text, first, second, scan, groups=tuple(row.cells[name] for name in item.group_columns)
    )


def _scores(row: Row, item: Item) -> tuple[float, float | None]:
    def score(column: str) -> float:
        cell = row.cells[column].replace("\N{MINUS SIGN}", "-")
        # A comma is a decimal comma, unless it could be parting thousands.
        if not re.fullmatch(r"[-+]?(\d+|\d*\.\d+|\d*,\d\d?|0,\d+)([eE][-+]?\d+)?", cell):
            cure = "write the points alone, such as 2 or 1.5"
            raise UnreadableError(
                f"{column} {cell!r} is not a number; {cure}" if cell else f"it has no {column}"
            )
        if problem := item.score_problem(value := float(cell.replace(",", "."))):
            raise UnreadableError(f"{column} {cell} {problem}")
        return value

    return score("score"), score("second_score") if row.cells["second_score"] else None
