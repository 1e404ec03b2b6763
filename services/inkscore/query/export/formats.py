"""A table as the chunks of a file. Text stays text: no spreadsheet takes it for a formula or a link."""

import csv
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from tempfile import TemporaryDirectory, TemporaryFile

from inkscore.query.export.tables import Cell, Table
from inkscore.refusals import InvalidError
from inkscore.wording import points

CHUNK = 2**16  # bytes or characters, roughly
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # Excel in East Asia reads the wide ones so too
COLUMN_WIDTHS = {"student": 18, "name": 26, "note": 50}  # characters
IN_MEMORY = 50_000  # cells: more go through named temporary files, which a kill would leave behind
MARK_WIDTH = 13  # room for `needs_review`


def as_csv(table: Table) -> Iterator[bytes]:
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)
    writer = csv.writer(text)
    writer.writerow(map(_in_csv, table.header))
    for row in table.rows:
        writer.writerow(map(_in_csv, row))
        if text.tell() >= CHUNK:
            yield _emptied(text)
    yield _emptied(text)


def _in_csv(cell: Cell) -> str:
    if isinstance(cell, list):
        cell = ("; " if cell and isinstance(cell[0], str) else " ").join(map(str, cell))
    if isinstance(cell, str):
        # An apostrophe keeps a spreadsheet from running it.
        runs = cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith(("\t", "\r"))
        return f"'{cell}" if runs else cell
    if cell is None or isinstance(cell, bool):
        return "yes" if cell else ""
    return points(cell)


def as_json_lines(table: Table) -> Iterator[bytes]:
    """All in ASCII, since some readers end a line at a separator that JSON allows in a string."""
    text = io.StringIO()
    for row in table.rows:
        text.write(json.dumps(dict(zip(table.header, row, strict=True))) + "\n")
        if text.tell() >= CHUNK:
            yield _emptied(text)
    yield _emptied(text)


def _emptied(text: io.StringIO) -> bytes:
    content = text.getvalue().encode()
    text.seek(0)
    text.truncate()
    return content


def as_xlsx(table: Table) -> Iterator[bytes]:
    """It is put together first. The chunks meanwhile are empty, and let a caller give up."""
    from xlsxwriter import Workbook  # here, since `grade` need not wait for it until it is done

    rows, few = iter(table.rows), IN_MEMORY // len(table.header)
    first = list(islice(rows, few))
    with TemporaryDirectory(prefix="inkscore-") as folder, TemporaryFile() as file:
        book = Workbook(
            file, {"in_memory" if len(first) < few else "constant_memory": True, "tmpdir": folder}
        )
        sheet, bold = book.add_worksheet("Gradebook"), book.add_format({"bold": True})
        as_text = book.add_format({"num_format": "@"})  # so that an id keeps its zeros when it is edited too
        right = book.add_format({"align": "right"})
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(table.header):
            sheet.set_column(column, column, COLUMN_WIDTHS.get(name, MARK_WIDTH))
            sheet.write_string(0, column, name, bold)
        styles = [as_text if name in COLUMN_WIDTHS else right for name in table.header]
        for number, row in enumerate(chain(first, rows), 1):
            if number >= sheet.xls_rowmax or len(row) > sheet.xls_colmax:
                raise InvalidError("there are more students or items than Excel can hold; export CSV")
            for column, cell in enumerate(row):
                if isinstance(cell, float):
                    sheet.write_number(number, column, cell)
                elif cell:
                    sheet.write_string(number, column, str(cell), styles[column])
            if number % 1_000 == 0:
                yield b""
        book.close()
        file.seek(0)
        yield from iter(partial(file.read, CHUNK), b"")
