"""Which pages go when a student is deleted."""

import pytest
from desk import ANN, BOB, plain, sheet

from inkscore.assessment.roster_files import Student


def pages_of(desk, student):
    with desk.workspace.records.read() as connection:
        return desk.stage.assembler.pages_of(connection, "t", student.id)[0]


@pytest.mark.parametrize("ann", [ANN, Student(ANN.name, ANN.name)])
def test_someone_who_was_taken_off_the_roster_still_has_their_pages(desk, ann):
    desk.enrol(ann, BOB)
    hers, _ = desk.scan(sheet(ann, 1, "yes"), sheet(BOB, 1, "no"))
    (photo,) = desk.scan(plain("1. yes indeed"), name="IMG_1")
    desk.call("AssignPages", page_ids=[photo], student=ann.id)
    desk.enrol(BOB)
    assert pages_of(desk, ann) == {hers, photo}


def test_a_page_that_was_assigned_and_then_discarded_is_still_theirs(desk):
    desk.enrol(ANN, BOB)
    (photo,) = desk.scan(plain("1. yes"), name=BOB.name)
    desk.call("AssignPages", page_ids=[photo], student=ANN.id)
    desk.call("DiscardPages", page_ids=[photo])
    assert (pages_of(desk, ANN), pages_of(desk, BOB), any(desk.texts(ANN))) == ({photo}, set(), False)


def test_a_loose_page_in_a_stack_is_not_theirs_for_the_stacks_name(desk):
    desk.enrol(ANN, BOB)
    hers, *_ = desk.scan(sheet(ANN, 1, "yes"), sheet(BOB, 1, "no"), plain("and more of Bob's"), name=ANN.id)
    assert pages_of(desk, ANN) == {hers}
