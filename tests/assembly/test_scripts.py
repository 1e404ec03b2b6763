import pytest
from desk import plain

from inkscore.assessment.roster_files import Student
from inkscore.refusals import InvalidError, OvertakenError
from inkscore.v1.page_pb2 import FLAG_DOUBTFUL_READING, FLAG_NOT_PROSE
from inkscore.v1.query_service_pb2 import GetPageRequest
from inkscore.v1.results_pb2 import Cut

ANN = Student("ann", "")


def split(desk, page_id, *cuts):
    desk.call("SplitPage", page_id=page_id, cuts=[Cut(line=n, word=w, item=item) for n, w, item in cuts])


def test_a_script_is_split_at_its_numbers_over_its_files_in_their_order(desk):
    desk.send(plain("the rain", "Q3 yes"), name="ann", file="ann/10.jpg", per_folder=True)
    desk.send(plain("Q1 yes", "Q2 because of"), name="ann", file="ann/9.jpg", per_folder=True)
    for event in desk.decoded():
        assert desk.answers() == {}
        desk.stage.handle([event])
    assert desk.texts(ANN) == ["yes", "because of\nthe rain", "yes"]


def test_writing_of_no_item_holds_up_scores_until_a_person_has_split_the_page(desk):
    (page,) = desk.scan(
        plain("it is so because they say so and", "they should know by now", "yes"), name="ann"
    )
    assert (desk.statuses(ANN), desk.problems()) == (["needs_review"] * 3, ["doubtful_split"])
    with pytest.raises(InvalidError, match="beyond the page"):
        split(desk, page, (0, 0, "q1"), (3, 0, "q2"))
    split(desk, page, (0, 0, ""), (1, 3, "q1"), (2, 0, "q3"))
    assert (desk.texts(ANN), desk.problems()) == (["by now", "", "yes"], [])
    assert desk.statuses(ANN)[1:] == ["missing", "scored"]


def test_moving_a_boundary_reopens_the_two_answers_and_confirming_reopens_none(desk):
    (page,) = desk.scan(plain("Q1 one", "more", "Q2 two", "Q3 three"), name="ann")
    for answer in desk.answers().values():
        desk.client.review(answer, 1)
    desk.call("SplitPage", page_id=page, cuts=desk.client.query.GetPage(GetPageRequest(page_id=page)).cuts)
    assert desk.statuses(ANN) == ["reviewed"] * 3
    split(desk, page, (0, 0, "q1"), (1, 0, "q2"), (3, 0, "q3"))
    assert desk.texts(ANN) == ["one", "more\ntwo", "three"]
    assert desk.statuses(ANN) == ["needs_review", "needs_review", "reviewed"]


def test_no_answer_is_final_or_skipped_in_a_script_that_lost_a_page(desk):
    desk.scan(plain("Q1 yes"), None, name="ann")
    assert desk.statuses(ANN) == ["needs_review", "failed", "failed"]


def test_two_scripts_under_one_name_are_a_conflict_even_for_different_items(desk):
    desk.scan(plain("Q1 yes"), name="ann")
    desk.scan(plain("Q2 yes"), name="ann")
    assert "scored" not in desk.statuses(ANN)
    assert "conflict" in desk.problems()


def test_a_corrected_word_is_scored_and_outlives_another_reading(desk):
    misread = plain("yew indeed")
    misread.lines[0].words[0].confidence = 0.1
    misread.flags.append(FLAG_DOUBTFUL_READING)
    (page,) = desk.scan(misread, name="ann", item=None)
    split(desk, page, (0, 0, "q1"))
    seen = desk.answers()["ann", "q1"]
    words = [{"page_id": page, "word": n, "text": text} for n, text in enumerate(["yes", ""])]
    correction = {"answer_id": seen.answer_id, "answer_revision": seen.answer_revision, "corrections": words}
    assert desk.call("CorrectTranscript", **correction).answer_revision == seen.answer_revision + 1
    with pytest.raises(OvertakenError):
        desk.call("CorrectTranscript", **correction)
    desk.read_again(**{page: plain("you", "in deed")})
    answer = desk.answers()["ann", "q1"]
    assert (answer.text, answer.score, answer.answer_revision) == ("yes", 1, seen.answer_revision + 1)
    (line,) = desk.client.answer(seen.answer_id).transcripts[page].lines
    assert (line.literal, line.words[0].corrected) == ("yew indeed", True)


def test_settling_one_page_of_a_script_with_no_numbers_does_not_drop_the_next(desk):
    first, second = desk.scan(plain("yes"), plain("no"), name="ann")
    split(desk, first, (0, 0, "q1"))
    assert (desk.statuses(ANN)[0], desk.problems()) == ("needs_review", ["doubtful_split"])
    split(desk, second, (0, 0, "q2"))
    assert (desk.texts(ANN), desk.problems()) == (["yes", "no", ""], [])


def test_a_figure_that_a_person_gives_back_to_its_answer_is_kept(desk):
    (page,) = desk.scan(plain("1. the count is", "2. or so"), name="ann")
    split(desk, page, (0, 0, "q1"))
    assert desk.texts(ANN)[0] == "the count is\n2. or so"


@pytest.mark.parametrize("text", ["Name: Ann", "Q2 yes"])
def test_a_drawing_on_the_next_page_holds_up_the_answer_before(desk, text):
    drawn = plain(text)
    drawn.flags.append(FLAG_NOT_PROSE)
    desk.scan(plain("Q1 yes"), drawn, name="ann")
    assert desk.statuses(ANN)[0] == "needs_review"
