"""Text files and tables, as editors and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from inkscore.errors import UnreadableError

MAX_BYTES = 100_000_000
DELIMITERS = ",;\t|"
MAX_TITLE_ROWS = 20  # above the header
NOT_TEXT = "it is not UTF-8 text; save it as UTF-8 (in Excel, 'CSV UTF-8')"


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    problem: str = ""


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableError(f"it is larger than {MAX_BYTES // 10**6} MB")
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise UnreadableError(f"it cannot be opened ({error.strerror})") from None
    except UnicodeDecodeError:
        raise UnreadableError(NOT_TEXT) from None
    if "\0" in text:
        raise UnreadableError(NOT_TEXT)
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def read_table(path: Path, columns: Collection[str], required: Collection[Collection[str]]) -> list[Row]:
    """The rows under the header, with the given columns. The header has one name of each required group."""
    text = read_text(path)
    if not text.strip():
        raise UnreadableError("the file is empty")
    for delimiter in DELIMITERS:
        records = _records(text, delimiter)
        try:
            for _, cells in islice(records, MAX_TITLE_ROWS + 1):
                header = [column_name(cell) for cell in cells]
                if all(any(name in header for name in group) for group in required):
                    break
            else:
                continue
        except UnreadableError:
            continue  # quotes make sense only under the right delimiter
        if doubled := [name for name in columns if header.count(name) > 1]:
            raise UnreadableError(f"it has two columns named {doubled[0]!r}")
        return [
            _row(number, header, found, columns) for number, found in records if any(found) and found != cells
        ]
    wanted = ", ".join(" or ".join(group) for group in required)
    raise UnreadableError(f"it has no header row with the columns {wanted}")


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.lower())


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise UnreadableError(
            f"row {number + 1} has an unmatched quote or too long a cell ({error})"
        ) from None


def _row(number: int, header: list[str], cells: list[str], columns: Collection[str]) -> Row:
    named = dict(zip(header, cells, strict=False))
    problem = ""
    if any(cells[max(n for n, name in enumerate(header) if name) + 1 :]):
        problem = "it has more cells than the header; put quotes around text that holds a comma"
    elif "text" in header[len(cells) :]:
        problem = "it ends before the text column"
    return Row(number, {name: named.get(name, "") for name in columns}, problem)
