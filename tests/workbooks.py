"""XLSX files for tests."""

import io
import zipfile

import openpyxl


def workbook(*sheets):
    """Each sheet is a list of rows. A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                if isinstance(cell, tuple):
                    sheet.cell(row, column, cell[0]).number_format = cell[1]
                else:
                    sheet.cell(row, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def rewritten(content, old, new):
    """With a change to its XML, as other programs write it."""
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return saved.getvalue()
