import pytest

from inkscore.assessment.model import Assessment, Item
from inkscore.errors import InkscoreError
from inkscore.sheets.booklets import Addressee, Booklets, booklet_of, new_key, read_keys, write_new_key
from inkscore.sheets.pdf import plan_sheets

KEY = new_key()
ANN, BOB = Addressee("001", "Ann Lee"), Addressee("002", "Bob Ray")


@pytest.mark.parametrize(
    ("roster", "place"),
    [
        ([ANN, BOB], 0),
        ([Addressee("000", "New Girl"), BOB, ANN], 2),
        ([Addressee("001", "Anne Lee"), BOB], 0),
        ([BOB, Addressee("0001", "ann  LEE")], 1),
        ([Addressee("003", "Ann Lee"), ANN], 1),
        ([BOB], None),
        ([Addressee("002", "Ann Lee"), Addressee("001", "Bob Ray")], None),
        ([Addressee("003", "Ann Lee"), Addressee("004", "Ann Lee")], None),
    ],
    ids=["same", "added", "renamed", "renumbered", "namesake", "left", "ids swapped", "two of that name"],
)
def test_a_booklet_follows_its_student_through_edits_of_the_roster_and_is_never_guessed(roster, place):
    assert Booklets([new_key(), KEY], roster).owner(booklet_of(KEY, ANN)) == place


def test_a_booklet_printed_by_name_outlives_the_coming_of_ids():
    assert Booklets([KEY], [BOB, ANN]).owner(booklet_of(KEY, Addressee("Ann Lee", "Ann Lee"))) == 1


@pytest.mark.parametrize(
    ("printed", "listed", "place"),
    [("Ann Lee", "Bob Ray", None), ("Ann Lee", "Ann Ray", 0), ("", "Bob Ray", 0), ("Ann Lee", "", 0)],
)
def test_a_booklet_does_not_pass_to_another_student_who_has_its_id(printed, listed, place):
    assert Booklets([KEY], [Addressee("1", listed)]).owner(booklet_of(KEY, Addressee("1", printed))) == place


def test_a_booklet_does_not_pass_to_a_namesake():
    both, quiz = (
        [ANN, Addressee("003", "ann lee")],
        Assessment("a", {"q": Item("q", "Why?", 0, 1)}, sheet_keys=(KEY,)),
    )
    booklets = [page.code.booklet for page in plan_sheets(quiz, students=both)]
    assert list(map(Booklets([KEY], both).owner, booklets)) == [0, 1]
    assert list(map(Booklets([KEY], both[1:]).owner, booklets)) == [None, 0]


def test_the_roster_alone_does_not_tell_whose_a_booklet_is():
    assert Booklets([new_key()], [ANN, BOB]).owner(booklet_of(KEY, ANN)) is None


def test_a_key_is_never_overwritten_and_survives_an_editor(tmp_path):
    key = write_new_key(path := tmp_path / "a.sheet-key")
    with pytest.raises(FileExistsError):
        write_new_key(path)
    path.write_text(path.read_text(), "utf-16", newline="\r\n")
    assert read_keys(path) == (key,)
    path.write_text(key[:-1])
    with pytest.raises(InkscoreError, match="is damaged"):
        read_keys(path)
