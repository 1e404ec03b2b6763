"""The cells of an XLSX file, as text."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from inkscore.assessment.grid import Record, check_extent
from inkscore.assessment.text_files import MAX_BYTES, tidy_text
from inkscore.errors import UnreadableError

MAX_ELEMENTS = 1_000_000  # of XML, which set the time and memory: about 100,000 rows of three columns
MAX_SHEETS = 200
EXACT_DIGITS = 15  # a spreadsheet keeps no more of a number
AS_TEXT = "format the column as Text and type it again"
OTHER_KIND = "it is not an XLSX workbook, or is damaged or has a password; save it as XLSX or 'CSV UTF-8'"
_DIGIT_MASK = re.compile(r'(?:[0#]|"[^"]*"|\\.|[- ()])+')  # 0000, 000\-000, "S"0000
_DECIMALS = re.compile(r"([0#]+)(?:\.(0+))?(%?)")

warnings.filterwarnings("ignore", module=r"openpyxl\.")  # about styles and extensions that it passes over


def read_sheets(content: bytes) -> dict[str, Iterator[Record]]:
    """Each visible sheet's rows, by its name. They are read as they are asked for."""
    with _as_unreadable():
        _check_size(content)
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
    if len(values.worksheets) > MAX_SHEETS:
        raise UnreadableError(f"it has more than {MAX_SHEETS} sheets; save the one with the table by itself")
    return {
        sheet.title: _records(sheet, written)
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True)
        if sheet.sheet_state == "visible"
    }


@contextmanager
def _as_unreadable() -> Iterator[None]:
    """The parsers raise errors of many types on damaged input, and each one means the same here."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception:
        raise UnreadableError(OTHER_KIND) from None


def _check_size(content: bytes) -> None:
    with ZipFile(io.BytesIO(content)) as archive:
        # zipfile gives no more of a member than the size that it claims.
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise UnreadableError(f"it unpacks to more than {MAX_BYTES // 10**6} MB; save it as 'CSV UTF-8'")
        elements = 0
        for member in archive.infolist():
            with archive.open(member) as file:
                while chunk := file.read(2**20):
                    elements += chunk.count(b"<") - chunk.count(b"</")
    if elements > MAX_ELEMENTS:
        raise UnreadableError("it has too many cells for a workbook; save the table as 'CSV UTF-8'")


def _records(sheet: Any, written: Any) -> Iterator[Record]:
    cells = characters = 0
    for one in (sheet, written):
        one.reset_dimensions()  # many programs state a wrong size, and the rows beyond it would be lost
    with _as_unreadable():
        for number, (row, formulas) in enumerate(zip(sheet.rows, written.rows, strict=True), 1):
            check_extent(number, cells := cells + len(row))
            record = _record(number, zip(row, formulas, strict=True))
            # One stored text can fill any number of cells.
            if (characters := characters + sum(map(len, record.cells))) > MAX_BYTES:
                raise UnreadableError(f"it holds more than {MAX_BYTES // 10**6} MB of text; split it")
            yield record


def _record(number: int, cells: Iterable[tuple[Any, Any]]) -> Record:
    record = Record(number, [])
    for column, (cell, written) in enumerate(cells):
        value, problem = cell.value, ""
        if value is None and written.data_type == "f" and cell.data_type != "str":
            value, problem = (
                "=",
                "is a formula with no saved result; open the file in a spreadsheet and save it",
            )
        elif value is None:
            value = ""
        elif cell.data_type == "e":
            problem = f"shows the error {value}; mend its formula, or {AS_TEXT}"
        elif cell.data_type == "d":
            problem = f"was turned into a date or a time; {AS_TEXT}"
        elif cell.data_type == "b":
            value = str(value).upper()
        elif cell.data_type == "n":
            if abs(value) >= 10**EXACT_DIGITS:
                problem = f"is a number so long that its last digits are lost; {AS_TEXT}"
            value = _shown(Decimal(f"{value:.{EXACT_DIGITS}g}"), cell.number_format)
        record.cells.append(tidy_text(unescape(str(value))).strip() if value else "")
        if problem:
            record.spoilt[column] = problem
    return record


def _shown(number: Decimal, formats: str) -> str:
    """With the zeros and the fixed characters that its format adds, but never rounded."""
    shape = re.sub(r"\[[^]]*]|_.", "", formats.split(";")[0])  # colours, locales and padding
    if plain := _DECIMALS.fullmatch(shape):
        digits, decimals, percent = plain.groups("")
        whole, _, rest = f"{abs(number.scaleb(2) if percent else number):f}".partition(".")
        padded = f"{whole.zfill(digits.count('0'))}.{rest.ljust(len(decimals), '0')}".rstrip(".")
        return "-" * (number < 0) + padded + percent
    if not _DIGIT_MASK.fullmatch(shape) or number < 0 or number != int(number):
        return f"{number:f}"
    pieces = re.findall(r'"[^"]*"|\\.|.', shape)
    places = [n for n, piece in enumerate(pieces) if piece in "0#"]
    shown, left = [piece.strip('"').removeprefix("\\") for piece in pieces], str(int(number))
    for place in reversed(places):
        taken = left if place == places[0] else left[-1:]
        shown[place], left = taken or pieces[place].strip("#"), left[:-1]
    return "".join(shown) if places else f"{number:f}"
