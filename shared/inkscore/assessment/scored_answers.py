"""The table of an item's scored answers."""

import re
from pathlib import Path

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.assessment.text_files import Row, read_table
from inkscore.errors import UnreadableError

MAX_SCORED_ANSWERS = 5_000  # training time grows with the cube of their number
COLUMNS = ("text", "scan", "score", "second_score")


def read_scored_answers(path: Path, item: Item) -> tuple[ScoredAnswer, ...]:
    required = [["text", "scan"], ["score"], *([name] for name in item.group_columns)]
    rows = read_table(path, COLUMNS + item.group_columns, required)
    if len(rows) > MAX_SCORED_ANSWERS:
        raise UnreadableError(f"it has {len(rows):,} answers; the most is {MAX_SCORED_ANSWERS:,}")
    answers = []
    for row in rows:
        try:
            answers.append(_answer(row, path.parent, item))
        except UnreadableError as error:
            raise UnreadableError(f"row {row.number}: {error}") from None
    return tuple(answers)


def _answer(row: Row, folder: Path, item: Item) -> ScoredAnswer:
    def score(column: str) -> float:
        cell = row.cells[column]
        # A comma is a decimal comma, unless it could be parting thousands.
        if not re.fullmatch(r"[-+]?(\d+|\d*\.\d+|\d*,\d\d?)([eE][-+]?\d+)?", cell):
            raise UnreadableError(f"{column} {cell!r} is not a number" if cell else f"it has no {column}")
        if problem := item.score_problem(value := float(cell.replace(",", "."))):
            raise UnreadableError(f"{column} {cell} {problem}")
        return value

    if row.problem:
        raise UnreadableError(row.problem)
    text = row.cells["text"]
    scan = folder / row.cells["scan"] if row.cells["scan"] and not text else None
    if not text and not scan and score("score") > item.min_score:
        raise UnreadableError("it has a score above the lowest, but no text and no scan")
    if scan and not scan.is_file():
        raise UnreadableError(f"there is no scan {scan}")
    first, second = score("score"), score("second_score") if row.cells["second_score"] else None
    return ScoredAnswer(
        text, first, second, scan, groups=tuple(row.cells[name] for name in item.group_columns)
    )
