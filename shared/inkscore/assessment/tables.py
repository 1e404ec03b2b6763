"""Tables as people save them: CSV with any usual delimiter, or XLSX. The content decides which."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from inkscore.assessment.grid import Record, check_extent
from inkscore.assessment.text_files import decode_text, read_bytes
from inkscore.errors import UnreadableError

SUFFIXES = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".numbers",
)  # the last three, to be told the cure
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # the second is XLS, or XLSX with a password
DELIMITERS = ",;\t|"
MAX_TITLE_ROWS = 20  # above the header
MAX_ROWS = 200_000
MAX_COLUMN_NAME = 200  # characters: a longer cell is not compared with the names
NAME_COLUMNS = ("student", "id")
_SPACES = re.compile(r"[\s-]+")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")  # how a spreadsheet saves a long number in a CSV file
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how school systems keep a spreadsheet from dropping zeros


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    problem: str = ""


@dataclass(frozen=True)
class _Table:
    header: list[str]
    records: Iterator[Record]
    """Those under the header."""


def read_table(
    source: Path | BinaryIO | bytes,
    columns: Collection[str],
    required: Collection[Collection[str]],
    *,
    aliases: Mapping[str, str] | None = None,
    most: int = MAX_ROWS,
) -> list[Row]:
    """The rows under the header, with the given columns. The header has one name of each required group.

    `aliases` leads from other names that people give a column to its own.
    """
    content, names = read_bytes(source), {**(aliases or {}), **{name: name for name in columns}}
    is_workbook = content.startswith(WORKBOOK_SIGNATURES)
    grids = _sheets(content) if is_workbook else _partings(decode_text(content))
    tables = {
        key: table for key, grid in grids.items() if (table := _table(grid, names, required, is_workbook))
    }
    if not tables:
        wanted = ", ".join(" or ".join(group) for group in required)
        raise UnreadableError(f"it has no header row with the columns {wanted}; name them in its first row")
    if is_workbook and len(tables) > 1:
        raise UnreadableError(
            f"the sheets {' and '.join(map(repr, list(tables)[:2]))} both hold such a table; "
            "put all the rows on one sheet, or hide the others"
        )
    table = max(tables.values(), key=lambda one: len(names.keys() & one.header))
    known = [names.get(name) for name in table.header]
    if doubled := [name for name in columns if known.count(name) > 1]:
        raise UnreadableError(f"it has two columns for {doubled[0]!r}; rename or delete one")
    places = _places(table.header, names)
    width = max(place for place, name in enumerate(table.header) if name) + 1
    rows = []
    for record in table.records:
        if any(record.cells) and not _is_header(record, places, names):
            cut = "" if is_workbook else _parting_problem(record, width, places)
            rows.append(_row(record, places, columns, cut))
        if len(rows) > most:
            raise UnreadableError(f"it has more than {most:,} rows; split it, or shorten it")
    return rows


def column_name(cell: str) -> str:
    return _SPACES.sub("_", cell.lower())


@contextmanager
def naming(row: Row) -> Iterator[None]:
    """For a table that is taken whole or not at all: raises the row's problem, and names it in any other."""
    try:
        if row.problem:
            raise UnreadableError(row.problem)
        yield
    except UnreadableError as error:
        raise UnreadableError(f"row {row.number}: {error}") from None


def _sheets(content: bytes) -> dict[str, Iterator[Record]]:
    from inkscore.assessment.workbooks import read_sheets  # slow to load

    return read_sheets(content)


def _partings(text: str) -> dict[str, Iterator[Record]]:
    if not text or text.isspace():
        raise UnreadableError("the file is empty")
    check_extent(text.count("\n"), max(map(text.count, DELIMITERS)))
    return {delimiter: _records(text, delimiter) for delimiter in DELIMITERS}


def _records(text: str, delimiter: str) -> Iterator[Record]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Record(number, [cell.strip() for cell in cells])
    except csv.Error as error:
        raise UnreadableError(
            f"row {number + 1} has an unmatched quote or too long a cell ({error}); "
            'a quote inside a quoted cell is written ""'
        ) from None


def _table(
    grid: Iterator[Record], names: Mapping[str, str], required: Collection[Collection[str]], is_workbook: bool
) -> _Table | None:
    """Under the first row that names two of the columns, or else one: a title may name one of them too."""
    top: list[Record] = []
    failure: UnreadableError | None = None
    try:
        for record in grid:
            top += [record] * any(record.cells)
            if len(top) > MAX_TITLE_ROWS:
                break
    except UnreadableError as error:
        if is_workbook:
            raise
        failure = error  # quotes make sense only under the right delimiter
    named = [{names.get(column_name(cell)) for cell in record.cells if cell} - {None} for record in top]
    fitting = [n for n, found in enumerate(named) if all(found.intersection(group) for group in required)]
    if not fitting:
        return None
    at = max(fitting, key=lambda n: min(len(named[n]), 2))
    return _Table(
        [column_name(cell) for cell in top[at].cells], chain(top[at + 1 :], grid, _raising(failure))
    )


def _raising(failure: UnreadableError | None) -> Iterator[Record]:
    if failure:
        raise failure
    yield from ()


def _places(cells: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """Of the columns that these cells name."""
    found = (
        (names.get(column_name(cell)), n) for n, cell in enumerate(cells) if 0 < len(cell) <= MAX_COLUMN_NAME
    )
    return {name: place for name, place in found if name}


def _is_header(record: Record, places: Mapping[str, int], names: Mapping[str, str]) -> bool:
    """As where two files were joined. Under another header, the rows that follow would be misread."""
    own = _places(record.cells, names)
    if own != places and len(own) > 1 and own.keys() & places.keys():
        raise UnreadableError(
            f"row {record.number} is a second header, unlike the first; give all rows the same columns"
        )
    return own == places


def _parting_problem(record: Record, width: int, places: Mapping[str, int]) -> str:
    if any(record.cells[width:]):
        return "it has more cells than the header; put quotes around text that holds a comma"
    return "it ends before the text column" if places.get("text", -1) >= len(record.cells) else ""


def _row(record: Record, places: Mapping[str, int], columns: Collection[str], problem: str) -> Row:
    cells = dict.fromkeys(columns, "")
    for name, place in places.items():
        cell = record.cells[place] if place < len(record.cells) else ""
        cells[name] = kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
        if place in record.spoilt:
            problem = problem or f"its {name} {record.spoilt[place]}"
        elif name in NAME_COLUMNS and _ROUNDED.fullmatch(cell):
            problem = problem or (
                f"its {name} {cell} was rounded by a spreadsheet; format the column as Text and type it again"
            )
    return Row(record.number, cells, problem)
