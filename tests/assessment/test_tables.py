"""Every kind of table gives the same result however it was saved, or names the cause and the cure."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from workbooks import rewritten, workbook

from inkscore.assessment.model import Item
from inkscore.assessment.roster_files import Student, read_roster
from inkscore.assessment.scored_answers import read_marks
from inkscore.assessment.tables import read_table
from inkscore.errors import UnreadableError

CLASS = (Student("007", "Zoë Ash"), Student("0420", "Ben Ng"))
ITEMS = {name: Item(name, "Why?", 0, 3) for name in ("q1", "2")}


@pytest.mark.parametrize(
    "saved",
    [
        "id,name\n007,Zoë Ash\n0420,Ben Ng\n",
        "\ufeffStudent ID;Full Name\r\n007;Zoe\u0308\xa0 Ash\r\n;\r\n0420;Ben Ng",
        "Name,Class 6B\n\nSurname,Forename,ID\nAsh,Zoë,007\nNg,Ben,0420\n",
        "sep=;\nname;surname;student\nZoë;Ash;007\nBen;Ng;0420\n",
        "Name,First name,ID\nAsh,Zoë,007\nBen Ng,Ben,0420\n",
        "id,name\n007,Zoë Ash\nStudent ID,Name\n0420,Ben Ng\n",
        'Student,ID,Section\nZoë Ash,="007",b\nBen Ng,"=""0420""",b\n',
        workbook([["Class 6B"], [], ["ID", "Name"], ["007", "Zoë Ash"], [], ["0420", "Ben Ng", "moved"]]),
        workbook([["id", "name"], [(7, "000"), "Zoë Ash"], [(420, "0000"), "Ben Ng"]]),
        workbook([["notes"]], [["id", "name"], ["007", "Zoë Ash"], ["0420", "Ben Ng"]]),
        rewritten(workbook([["id", "name"], ["007", "Zoë Ash"], ["0420", "Ben Ng"]]), b"A1:B3", b"A1:A1"),
        rewritten(
            workbook([["id", "name"], [("=3+4", "000"), "Zoë Ash"], ["0420", "Ben Ng"]]),
            b"</f><v />",
            b"</f><v>7</v>",
        ),
    ],
    ids=range(12),
)
def test_a_roster_reads_the_same_however_it_was_saved(saved):
    assert read_roster(saved.encode() if isinstance(saved, str) else saved) == CLASS


def test_a_roster_needs_only_names_or_only_ids():
    assert (
        read_roster(b"name\nAnn Lee\n")
        == read_roster(b"student\nAnn Lee\n")
        == (Student("Ann Lee", "Ann Lee"),)
    )
    assert read_roster(b"name,surname\nLina,Li\n")[0].name == "Lina Li"
    assert read_roster(b"id\n01\n") == (Student("01", ""),)


def other_archive():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<table/>")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"id,name\na1,Ann\nA1,Ben\n", "row 3: 'A1' is also in row 2; delete one row, or give"),
        (b"name\nAnn\nAnn\n", "row 3: .* add an id column"),
        (b"id,name\n1,Ann\n,Ben\n", "row 3: it has no id; fill it in"),
        (b"id,name\n1,Lee, Ann\n", "row 2: it has more cells .* put quotes"),
        (b"id,name\n1.23457E+11,Ann\n", "row 2: .* rounded by a spreadsheet; format the column as Text"),
        (b"1,Ann\n2,Ben\n", "no header row .* name them"),
        (b"id,student id\n1,2\n", "two columns for 'id'; rename"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,Ann\nname,id\nBen,2\n", "row 3 is a second header"),
        (
            workbook([["id", "name"], [1, "Ann"], ["id", "first", "last"], [2, "B", "Ng"]]),
            "row 3 is a second",
        ),
        ("id,name\n1,Zoë\n".encode("cp1252"), "not UTF-8 text; save it as"),
        ("id,name\n1,Zoë\n".encode("utf-16"), "not UTF-8 text; save it as"),
        (workbook([["id"], [datetime.date(2026, 1, 2)]]), "row 2: its id was turned into a date .* as Text"),
        (workbook([["id"], ["=1+1"]]), "row 2: its id is a formula with no saved result; open"),
        (workbook([["id", "name"], [1, "#N/A"]]), "row 2: its name shows the error #N/A; mend"),
        (workbook([["id"], [1234567890123450000]]), "last digits are lost; format"),
        (workbook([["id"], [1]], [["id"], [2]]), "both hold such a table; put all"),
        (workbook([["id"], [1]])[:-200], "damaged .* save it as XLSX"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "has a password; save it as XLSX"),
        (other_archive(), "not an XLSX workbook"),
    ],
    ids=range(20),
)
def test_a_mistake_in_a_roster_names_its_cause_and_cure(saved, message):
    with pytest.raises(UnreadableError, match=message):
        read_roster(saved)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (12, "12"),
        (0.1 + 0.2, "0.3"),
        (123456789012, "123456789012"),
        (0.00001, "0.00001"),
        (0, "0"),
        ((1.5, "0"), "1.5"),
        ((1.1, "0.00"), "1.10"),
        ((-2, "00"), "-02"),
        ((0.5, "0%"), "50%"),
        ((1234, "#,##0"), "1234"),
        ((42, '"S"0000'), "S0042"),
        ((1234, r"000\-000"), "001-234"),
        ((12345, r"00\-00"), "123-45"),
        (True, "TRUE"),
        ("one_x000D_\ntwo", "one\ntwo"),
    ],
)
def test_a_cell_keeps_the_zeros_that_it_shows_and_is_never_rounded(cell, text):
    [row] = read_table(workbook([["text"], [cell]]), ["text"], [["text"]])
    assert (row.cells["text"], row.problem) == (text, "")


def test_dates_in_other_columns_and_hidden_sheets_do_no_harm():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook([["id", "born"], [1, datetime.date.today()]], [["id"], [2]]))
    )
    book.worksheets[1].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    assert read_roster(saved.getvalue()) == (Student("1", ""),)


@pytest.mark.parametrize(
    "saved",
    [
        b"student,item,score\n007,q1,1.5\n007,2,0\n008,q1,\n",
        b"Marks\nSCORE;Item;Student\n1,5;Q1;007\n\n0;2;007\n1,50;q1;007\n",
        workbook([["student", "item", "score"], [(7, "000"), "q1", 1.5], ["007", 2, 0], ["008", "q1"]]),
    ],
    ids=range(3),
)
def test_marks_read_the_same_however_they_were_saved(saved):
    marks = [(mark.student, mark.item, mark.score) for mark in read_marks(saved, ITEMS)]
    assert marks == [("007", "q1", 1.5), ("007", "2", 0)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,q1,1\na,Q1,2", "row 3: row 2 gives the same answer another score"),
        ("a,q7,1", "row 2: the assessment has no item 'q7'; use one of q1, 2"),
        ("a,q1,2/3", "row 2: score '2/3' is not a number; write the points alone"),
        ("a,q1,1,5", "row 2: it has more cells"),
        ("a,q1,4", "not between 0 and 3"),
        (",q1,1", "its student should not be empty"),
        ("a,q1,", "no scores"),
    ],
)
def test_a_mistake_in_marks_names_its_row(rows, message):
    with pytest.raises(UnreadableError, match=message):
        read_marks(f"student,item,score\n{rows}".encode(), ITEMS)
