from collections import Counter
from random import Random

import pytest
from desk import ANN, BOB, CY, extra, photocopy, plain, sheet
from sqlalchemy import update

from inkscore.assessment.roster_files import Student
from inkscore.client.marks import import_marks
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.storage.tables import pages
from inkscore.v1 import page_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_MISSING, STATUS_PENDING, STATUS_SCORED
from inkscore.v1.query_service_pb2 import GetOverviewRequest, ListAnswersRequest

FINAL = ["scored"] * 3


@pytest.fixture(autouse=True)
def enrolled(desk):
    desk.enrol(ANN, BOB, CY)


def booklet(student):
    return sheet(student, 1, "yes", "yes"), sheet(student, 2, "", "yes")


def test_pages_in_any_order_and_sent_twice_make_whole_answers(desk):
    for student in (ANN, BOB):
        desk.send(sheet(student, 2, f"ends {student.id}", "third"), plain(), batch="east")
        desk.send(sheet(student, 1, "first", f"starts {student.id}"), batch="west")
    events = desk.decoded() * 2
    Random(1).shuffle(events)
    for event in events:
        desk.stage.handle([event])
    assert desk.texts(BOB) == ["first", "starts 008\nends 008", "third"]
    answer = desk.answers()["007", "q2"]
    assert (answer.student_name, [part.box.y for part in answer.parts]) == ("Ann Lee", [800, 200])
    shares = desk.client.answer(answer.answer_id).transcripts.values()
    assert sorted(line.text for share in shares for line in share.lines) == ["ends 007", "starts 007"]
    assert desk.problems() == []


def test_a_sheet_that_stuck_to_another_is_reported_and_holds_up_its_answers(desk):
    first, second = booklet(ANN)
    desk.scan(first, *booklet(BOB))
    assert (desk.statuses(ANN), desk.statuses(BOB)) == (["scored", "needs_review", "missing"], FINAL)
    (problem,) = desk.client.problems("t")
    assert (problem.student, problem.sheet_page, problem.items) == ("007", 2, ["q2", "q3"])
    desk.scan(second, batch="next day")
    assert (desk.statuses(ANN), desk.problems()) == (FINAL, [])


def test_a_late_page_reopens_a_marked_answer_and_no_other(desk):
    desk.scan(sheet(ANN, 1, "no", "no"))
    for item in ("q1", "q2"):
        desk.client.review(desk.answers()["007", item], 0)
    desk.scan(sheet(ANN, 2, "I mean yes", "yes"))
    assert desk.statuses(ANN) == ["reviewed", "needs_review", "scored"]
    assert "changed since a person marked it" in " ".join(desk.answers()["007", "q2"].reasons)


def test_absent_missing_blank_and_zero_differ(desk):
    desk.scan(sheet(ANN, 1), sheet(ANN, 2), sheet(BOB, 1, "", "no"), batch="east")
    desk.scan(plain("1. yes"), name="nobody", batch="west")
    desk.client.review(desk.answers()["008", "q2"], 0)
    assert desk.call("CloseBatch", batch="east").open_batches == ["west"]
    assert (desk.statuses(ANN), desk.attendance()) == (["missing"] * 3, ["awaited", "incomplete", "awaited"])
    desk.call("CloseBatch", batch="west")
    assert desk.attendance() == ["absent", "incomplete", "absent"]
    assert (desk.statuses(ANN), desk.statuses(BOB)) == (["absent"] * 3, ["blank", "reviewed", "missing"])
    assert [answer.item for answer in desk.answers().values() if answer.HasField("score")] == ["q2"]
    desk.scan(*booklet(CY), batch="late")
    assert desk.attendance() == ["absent", "incomplete", "complete"]
    desk.call("CloseBatch", reopen=True)
    assert desk.attendance()[0] == "awaited"


def test_a_second_scan_makes_no_second_answer_and_is_reported(desk):
    desk.scan(*booklet(ANN))
    before = desk.answers()
    desk.scan(booklet(ANN)[0], name="again")
    assert (desk.answers(), desk.problems()) == (before, ["doubled"])


def test_discarding_the_first_of_two_copies_leaves_the_second_for_good(desk):
    first, _ = desk.scan(*booklet(ANN)), desk.scan(*booklet(ANN))
    desk.call("DiscardPages", page_ids=first)
    desk.read_again()
    assert (desk.statuses(ANN), desk.problems()) == (FINAL, [])


def test_a_booklet_printed_twice_is_a_conflict_until_a_person_says_whose(desk):
    desk.scan(*booklet(ANN))
    (other,) = desk.scan(sheet(ANN, 1, "mine too", "and this"))
    assert desk.statuses(ANN) == ["needs_review"] * 3
    assert len(desk.answers()["007", "q1"].pages) == 2
    (problem,) = desk.client.problems("t")
    assert (problem.page.page_id, problem.other_page.position) == (other, 1)
    desk.call("AssignPages", page_ids=[other], student="Ray, Bob")
    assert (desk.statuses(ANN), desk.texts(BOB)) == (FINAL, ["mine too", "and this", ""])


def test_the_same_words_in_other_ink_are_a_conflict(desk):
    other = booklet(ANN)[0]
    other.lines[0].box.x += 1
    desk.scan(*booklet(ANN), other)
    assert desk.problems() == ["conflict"]


def test_two_pages_with_identical_bytes_both_exist(desk):
    (first,) = desk.scan(plain("yes"), name="ann_lee", item="q1")
    desk.call("DiscardPages", page_ids=[first])
    desk.scan(plain("yes"), name="bob_ray", item="q1")
    assert (desk.statuses(ANN)[0], desk.statuses(BOB)[0]) == ("missing", "scored")
    desk.call("ResetPages", page_ids=[first])
    assert (desk.statuses(ANN)[0], desk.problems()) == ("scored", [])


def test_foreign_and_loose_pages_are_reported_and_decisions_survive_a_second_import(desk):
    foreign = plain("another test")
    foreign.sheet.problem = pb.SHEET_PROBLEM_OTHER_ASSESSMENT
    stack = (*booklet(ANN), plain("and one more thing"), foreign, None, plain())
    ids = desk.scan(*stack, name="008")
    assert (desk.problems(), desk.statuses(BOB)) == (["failed", "foreign", "loose"], ["missing"] * 3)
    desk.call("AttachPages", page_ids=[ids[2]], student="007", item="q3")
    desk.call("DiscardPages", page_ids=ids[3:5])
    texts = ["yes", "yes", "yes\nand one more thing"]
    assert (desk.texts(ANN), desk.problems()) == (texts, [])
    desk.read_again()
    desk.scan(*stack, name="copy")
    assert (desk.texts(ANN), desk.problems()) == (texts, ["doubled"] * 3)


def test_extra_sheets_go_on_in_their_order_and_a_gap_holds_the_answer_up(desk):
    desk.scan(*booklet(ANN), extra("Ann Lee", "007", "q1", 2, "last"))
    assert "has not come in" in desk.answers()["007", "q1"].reasons[0]
    desk.scan(extra("Ann Lee", "7", "q1", 1, "middle"))
    assert (desk.texts(ANN)[0], desk.problems()) == ("yes\nmiddle\nlast", [])


def test_an_extra_sheet_that_seems_to_be_theirs_keeps_a_score_from_being_final(desk):
    (*_, unsure) = desk.scan(*booklet(ANN), extra("Ann Lea", "", "q3", 1, "or rather no"))
    assert desk.statuses(ANN) == ["scored", "scored", "needs_review"]
    desk.call("DiscardPages", page_ids=[unsure])
    assert desk.statuses(ANN) == FINAL


def test_a_doubtful_name_waits_and_its_likely_writer_is_not_called_absent(desk):
    ids = desk.scan(photocopy("Ann Lee", "007", 1, "yes"), photocopy("Cy Okafor", "121", 1, "mine"))
    desk.call("CloseBatch")
    assert desk.attendance() == ["incomplete", "absent", "incomplete"]
    problem = next(desk.client.problems("t"))
    assert (problem.page.page_id, problem.id_read, problem.candidates[0].name) == (ids[1], "121", "Cy Okafor")
    assert (problem.page.student, len(problem.page.name_boxes)) == ("", 2)
    with pytest.raises(NotFoundError, match="not one student on the roster"):
        desk.call("AssignPages", page_ids=ids[1:], student="Cy")
    desk.enrol(ANN, BOB, Student("121", "Cy Okafor"))
    assert desk.answers()["121", "q1"].text == "mine"


def test_with_no_roster_a_person_confirms_each_name(desk):
    desk.enrol()
    ids = desk.scan(photocopy("Ann Lee", "007", 1, "yes", "yes"), photocopy("Ann Lee", "007", 2, "", "yes"))
    assert (desk.answers(), desk.problems()) == ({}, ["unidentified"] * 2)
    desk.call("AssignPages", page_ids=ids, student="Ann Lee")
    desk.client.review(desk.answers()["Ann Lee", "q1"], 0)
    desk.enrol(ANN)
    assert (desk.statuses(ANN), desk.attendance()) == (["reviewed", "scored", "scored"], ["complete"])


def test_codes_and_marks_outlive_edits_to_the_roster(desk):
    desk.scan(*booklet(ANN))
    desk.client.review(marked := desk.answers()["007", "q1"], 0)
    desk.enrol(mended := Student("0007", "Ann Lee"), BOB)
    assert desk.statuses(mended) == ["reviewed", "scored", "scored"]
    assert desk.answers()["0007", "q1"].answer_id == marked.answer_id
    desk.enrol(BOB)
    assert (desk.problems(), desk.attendance()) == (["unidentified"] * 2, ["awaited"])
    with pytest.raises(InvalidError, match="2 students have the id"):
        desk.enrol(BOB, BOB)


def test_a_page_with_no_name_box_is_never_given_out_by_its_place_in_a_stack(desk):
    def pages(student):
        worksheet = {"kind": pb.SHEET_KIND_WORKSHEET}
        signed = sheet(None, 1, "yes", "yes", signed=(student.name, student.id), **worksheet)
        return signed, sheet(None, 2, "", f"by {student.id}", **worksheet)

    desk.scan(*reversed(pages(ANN)))
    desk.scan(*pages(BOB), *pages(CY))
    assert [desk.texts(student)[2] for student in (ANN, BOB, CY)] == ["by 007", "", ""]
    waiting = [one for one in desk.client.problems("t") if one.candidates]
    assert sorted(one.candidates[0].student for one in waiting) == ["008", "120"]


def test_excusing_dropping_and_declaring_blank_settle_a_missing_page(desk):
    desk.scan(booklet(ANN)[0], booklet(BOB)[0])
    desk.call("ExcuseStudent", student="008")
    desk.call("DropItem", item="q2")
    assert (desk.attendance()[:2], desk.problems()) == (["incomplete", "complete"], ["missing"])
    desk.call("DeclareBlank", student="007", item="q3")
    assert (desk.attendance()[0], desk.statuses(ANN)[2], desk.problems()) == ("complete", "blank", [])
    desk.call("DropItem", item="q2", undo=True)
    assert desk.problems() == ["missing"]
    desk.scan(booklet(ANN)[1])
    assert desk.statuses(ANN) == FINAL


def test_lists_and_counts_have_the_missing_and_the_absent(desk):
    desk.scan(*booklet(ANN), booklet(CY)[0])
    desk.call("CloseBatch")
    request, paged = ListAnswersRequest(assessment_id="t", page_size=2), []
    everyone = list(desk.answers().values())
    while request.page_token or not paged:
        paged += (reply := desk.client.query.ListAnswers(request)).answers
        request.page_token = reply.next_page_token
    assert (paged, len(paged)) == (everyone, 9)
    for status in (STATUS_ABSENT, STATUS_MISSING, STATUS_SCORED):
        assert list(desk.client.answers("t", status=status)) == [a for a in everyone if a.status == status]
    overview = desk.client.query.GetOverview(GetOverviewRequest(assessment_id="t"))
    third = overview.items[2]
    assert [one.status for one in third.answers] == [STATUS_SCORED, STATUS_MISSING, STATUS_ABSENT]
    assert (overview.pages_finished, [(one.score, one.count) for one in third.scores]) == (3, [(1, 1)])
    desk.set_items("q1", "q2", "q3", "q4")
    assert desk.statuses(ANN) == [*FINAL, "missing"]


def test_counts_are_the_lists_whether_answers_are_pending_scored_or_withdrawn(desk):
    def counts():
        first = desk.client.query.GetOverview(GetOverviewRequest(assessment_id="t")).items[0]
        found = {one.status: one.count for one in first.answers}
        assert found == Counter(answer.status for answer in desk.client.answers("t", item="q1"))
        assert found.get(STATUS_PENDING, 0) == len(
            list(desk.client.answers("t", item="q1", status=STATUS_PENDING))
        )
        return found

    page, *_ = desk.scan(booklet(ANN)[0], booklet(BOB)[0])
    with desk.workspace.records.write() as connection:
        connection.execute(update(pages).values(settled=True))  # as a server's dispatcher does
    assert counts() == {STATUS_PENDING: 2, STATUS_MISSING: 1}
    desk.answers()
    assert counts() == {STATUS_SCORED: 2, STATUS_MISSING: 1}
    desk.call("DiscardPages", page_ids=[page])
    for _ in range(2):
        assert counts() == {STATUS_SCORED: 1, STATUS_MISSING: 2}
        desk.answers()
    desk.call("ResetPages", page_ids=[page])
    assert counts() == {STATUS_SCORED: 1, STATUS_PENDING: 1, STATUS_MISSING: 1}


def test_a_scanners_count_is_not_taken_for_an_id(desk):
    desk.enrol(ANN, BOB, long := Student("20417", "Di Fox"))
    (page,) = desk.scan(plain("yes"), name="007", item="q1")
    desk.scan(plain("yes"), name="20417", item="q1")
    desk.scan(plain("yes"), name="008", file="said by the station.pdf", item="q1")
    assert [desk.statuses(one)[0] for one in (ANN, BOB, long)] == ["missing", "scored", "scored"]
    (problem,) = desk.client.problems("t")
    assert (problem.page.page_id, problem.candidates[0].student) == (page, "007")
    with desk.workspace.records.read() as connection:
        assert desk.stage.assembler.pages_of(connection, "t", "007")[0] == set()
    desk.call("AssignPages", page_ids=[page], student="007")
    assert desk.statuses(ANN)[0] == "scored"


@pytest.mark.parametrize("per_folder", [False, True])
@pytest.mark.parametrize("rest", [plain("or rather no"), None], ids=["unidentified", "failed"])
def test_a_script_is_not_final_while_some_of_it_is_nobodys(desk, per_folder, rest):
    files = [[plain("Q1 yes")], [rest]] if per_folder else [[plain("Q1 yes"), rest]]
    first, second = (
        page
        for n, papers in enumerate(files)
        for page in desk.scan(*papers, name="scan", file=f"scan/{n}.pdf", per_folder=per_folder)
    )
    desk.call("AssignPages", page_ids=[first], student="007")
    assert desk.statuses(ANN)[0] == "needs_review"
    desk.call("DiscardPages", page_ids=[second])
    assert desk.statuses(ANN)[0] == "scored"


def test_a_loose_page_in_one_students_file_holds_up_their_answers(desk):
    *_, loose, back = desk.scan(*booklet(ANN), plain("or rather no"), plain())
    assert desk.statuses(ANN) == ["needs_review"] * 3
    desk.call("DiscardPages", page_ids=[loose])
    desk.client.review(desk.answers()["007", "q1"], 0)
    desk.call("AssignPages", page_ids=[back], student="007")
    assert desk.statuses(ANN) == ["reviewed", "scored", "scored"]


def test_an_unused_booklet_does_not_stand_in_for_a_page_that_is_lacking(desk):
    desk.scan(*(sheet(student, page) for student in (ANN, BOB) for page in (1, 2)))
    desk.scan(photocopy("Ann Lee", "007", 1, "yes", "yes"))
    desk.scan(plain("Q1 yes"), name="Bob Ray")
    assert desk.statuses(ANN) == ["scored", "needs_review", "missing"]
    assert desk.statuses(BOB) == ["scored", "missing", "missing"]


def test_nobody_is_absent_while_a_page_of_their_empty_booklet_is_missing(desk):
    desk.scan(sheet(ANN, 1))
    desk.call("CloseBatch")
    assert (desk.attendance()[0], desk.problems()) == ("incomplete", ["missing"])
    desk.scan(sheet(ANN, 2))
    assert (desk.attendance()[0], desk.problems()) == ("absent", [])


def test_marks_and_all_that_was_said_stay_with_students_whose_ids_are_swapped(desk):
    desk.scan(sheet(BOB, 1, "by Bob"))
    desk.call("AssignPages", page_ids=desk.scan(plain("Q1 by Ann"), name="scan"), student="007")
    desk.call("DeclareBlank", student="007", item="q3")
    desk.call("ExcuseStudent", student="007", item="q2")
    for student, score in (("007", 1), ("008", 0)):
        desk.client.review(desk.answers()[student, "q1"], score)
    desk.enrol(ann := Student("008", ANN.name), bob := Student("007", BOB.name))
    answers = desk.answers()
    assert (answers[ann.id, "q1"].text, answers[ann.id, "q1"].score) == ("by Ann", 1)
    assert desk.statuses(ann) == ["reviewed", "missing", "blank"]
    assert [list(one.excused_items) for one in desk.client.students("t")] == [[], ["q2"]]
    # His code now names one student by its id and another by its name.
    assert (desk.statuses(bob), desk.problems()) == (["missing"] * 3, ["unidentified"])


def test_marks_change_places_with_their_pages(desk):
    desk.scan(photocopy(ANN.name, "", 1, "by Ann"), photocopy(BOB.name, "", 1, "by Bob"))
    for student, score in (("007", 1), ("008", 0)):
        desk.client.review(desk.answers()[student, "q1"], score)
    desk.enrol(Student("008", ANN.name), Student("007", BOB.name))
    firsts = [desk.answers()[student, "q1"] for student in ("008", "007")]
    assert [(one.text, one.score, one.HasField("score")) for one in firsts] == [
        ("by Ann", 1, True),
        ("by Bob", 0, True),
    ]


def test_a_roster_cannot_pass_a_leavers_work_on_with_their_id(desk):
    desk.scan(*booklet(ANN))
    with pytest.raises(InvalidError, match="passes the id '007' on"):
        desk.enrol(Student("007", BOB.name))
    assert desk.statuses(ANN) == FINAL


def test_a_second_import_of_marks_leaves_one_that_a_person_has_changed(desk):
    desk.scan(*booklet(ANN))
    desk.answers()
    table = b"student,item,score\n007,q1,0\n"
    assert import_marks(desk.client, "t", table).entered == 1
    desk.client.review(desk.answers()["007", "q1"], 1)
    assert import_marks(desk.client, "t", table).entered == 0
    assert desk.answers()["007", "q1"].score == 1


def test_a_mark_follows_its_page_by_way_of_nobody_and_into_a_renamed_file(desk):
    pages = desk.scan(plain("mine"), name="Ann Lee", item="q1")
    desk.client.review(desk.answers()["007", "q1"], 0)
    desk.call("DiscardPages", page_ids=pages)
    desk.answers()
    desk.call("AssignPages", page_ids=pages, student="008")
    assert (desk.statuses(ANN)[0], desk.statuses(BOB)[0]) == ("missing", "reviewed")
    desk.call("DiscardPages", page_ids=pages)
    desk.scan(plain("mine"), name="Cy Okafor", item="q1")
    assert [desk.statuses(one)[0] for one in (ANN, BOB, CY)] == ["missing", "missing", "reviewed"]
