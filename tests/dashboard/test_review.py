"""Marking: one by one, in groups and in bulk, and putting the transcript right."""

import pytest
from playwright.sync_api import expect
from systems import item, until, write_scan

from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_SCORED
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_GROUP

HOSTILE = "<img src=x onerror=alert(1)> {{ 7*7 }} </p>"


@pytest.fixture
def typed(system, tmp_path):
    """Makes an assessment of one item with these answers, by `pupil0` and on."""

    def make(*texts, **fields):
        name = system.put(item(**fields))
        rows = "".join(f'pupil{n},"{text}"\n' for n, text in enumerate(texts))
        (tmp_path / "typed.csv").write_text(f"student,text\n{rows}")
        system.admin.upload(name, tmp_path / "typed.csv")
        system.finished(name)
        return name

    return make


def scores(system, name):
    return {one.text: one.score for one in system.admin.answers(name) if one.HasField("score")}


def shown(marker):
    return marker.page.locator("#transcript").inner_text().strip()


def test_a_key_marks_and_moves_on_and_undo_brings_the_answer_back(system, person, typed):
    name, marker = typed("It is cold", "It is wet", HOSTILE), person("reviewer")
    marker.open("/mark", name, item="q1")
    first = shown(marker)
    marker.page.keyboard.press("7")  # not on the scale
    marker.press("2")
    second = shown(marker)
    marker.press("0")
    assert scores(system, name) == {first: 2, second: 0}
    for text in (second, first):
        marker.press("u")
        assert shown(marker) == text
    assert (scores(system, name), marker.control("Undo").count()) == ({}, 0)
    marker.press("s")
    assert shown(marker) != first
    for _ in range(3):
        marker.press("1")
    assert scores(system, name) == {"It is cold": 1, "It is wet": 1, HOSTILE: 1}
    marker.open("/answers", name)
    marker.sees(HOSTILE)


def test_a_scale_with_half_points_is_typed(system, person, typed):
    name, marker = typed("It is cold", "It is wet", score_step=0.5), person("reviewer")
    marker.open("/mark", name, item="q1")
    for score, then in (("1.25", "not on the scale"), ("1,5", "1 left")):
        expect(marker.field("Score,")).to_be_focused()
        marker.page.keyboard.type(score)
        marker.press("Enter")
        marker.sees(then)
    marker.use("Give 0.5")
    assert sorted(scores(system, name).values()) == [0.5, 1.5]


def test_two_markers_get_different_answers_and_neither_overwrites_the_other_unawares(system, person, typed):
    name, ann, bob = typed("It is cold", "It is wet"), person("reviewer", name="ann"), person("reviewer")
    for marker in (ann, bob):
        marker.open("/mark", name, item="q1")
    assert {shown(ann), shown(bob)} == {"It is cold", "It is wet"}
    hers = next(one for one in system.admin.answers(name) if one.text == shown(ann))
    bob.open("/answer", name, id=hers.answer_id)
    ann.press("2")
    bob.press("0")
    expect(bob.page.get_by_role("alert")).to_be_visible()
    bob.sees("ann", "#history")
    assert scores(system, name) == {hers.text: 2}
    bob.press("0")
    assert scores(system, name) == {hers.text: 0}


def test_a_blind_mark_shows_nothing_of_the_machines_score(system, person, typed):
    scored = [{"text": "oxygen", "score": 2}] * 40
    name = typed("oxygen", accepted_words=["oxygen"], scored_answers=scored, second_mark_share=1)
    (answer,) = system.admin.answers(name)
    assert (answer.status, answer.score) == (STATUS_SCORED, 2)
    marker = person("reviewer")
    marker.open("/quality", name)
    marker.use("1 second mark wanted")
    marker.sees("Hidden", "#suggestion")
    assert marker.page.locator(".suggested, .given, #history").count() == 0
    marker.open("/answer", name, id=answer.answer_id)
    assert marker.page.locator(".suggested, .given, #history, #given").count() == 0
    marker.press("2")
    marker.sees("blind second mark", "#history")
    marker.open("/quality", name)
    marker.sees("1 of 1")


def test_a_group_is_marked_at_once_but_for_those_unticked(system, person, typed):
    name = typed(
        "It is 12 metres", "it is 12 metres.", "It is 12 Metres", "It is 21 metres", "It is not 12 metres"
    )
    marker = person("reviewer")
    marker.open("/groups", name, item="q1")
    marker.sees("3 answers say the same thing")
    marker.field("It is 12 Metres").press("Space")
    marker.page.keyboard.press("Enter")  # on a tick, it gives no score
    marker.press("2")
    assert scores(system, name) == {"It is 12 metres": 2, "it is 12 metres.": 2}
    first = next(system.admin.answers(name))
    assert system.admin.answer(first.answer_id).history[-1].kind == MARK_KIND_GROUP
    marker.press("u")
    assert scores(system, name) == {}


def test_marks_from_paper_are_entered_and_rows_left_out_are_named(system, person, typed, tmp_path):
    name, marker = typed("It is cold"), person("reviewer")
    (tmp_path / "marks.csv").write_text("student,score\npupil0,1\nnobody,2\n")
    marker.open("/mark", name)
    marker.page.get_by_text("Enter marks that were").click()
    marker.field("Table of marks").set_input_files(tmp_path / "marks.csv")
    marker.use("Enter the marks")
    marker.sees("Left out 1 row. Row 3: 'nobody'")
    assert scores(system, name) == {"It is cold": 1}


def test_suggestions_are_accepted_in_bulk_and_recorded_as_such(system, person, typed):
    name = typed("oxygen", "air", accepted_words=["oxygen", "air"])
    suggested = {
        one.text: one.machine_score for one in system.admin.answers(name, status=STATUS_NEEDS_REVIEW)
    }
    marker = person("reviewer")
    marker.open("/suggestions", name, item="q1")
    assert suggested == {"oxygen": 2, "air": 2}
    marker.use("Accept the ticked suggestions")
    assert scores(system, name) == suggested
    kinds = [system.admin.answer(one.answer_id).history[-1].kind for one in system.admin.answers(name)]
    assert kinds == [MARK_KIND_ACCEPTED] * 2


def test_a_word_is_found_and_corrected_on_the_image_and_names_stay_hidden_until_asked(
    system, person, tmp_path
):
    name, marker = system.put(), person("reviewer")
    system.admin.upload(name, write_scan(tmp_path / "Zelda Quill.png", "red apples grow on trees"))
    (answer,) = system.finished(name).values()
    marker.open("/answers", name)
    for step in ("Search the handwriting", None, "Answer", "Whole page"):
        assert "Zelda" not in marker.page.content()
        if step:
            marker.use(step if step != "Answer" else f"Answer {answer.answer_id[:6]}")
        else:
            marker.field("Word or phrase").fill("apples")
            marker.press("Enter")
    assert "Zelda" not in marker.page.content()

    marker.open("/mark", name, item="q1")
    marker.page.locator("rect.word").nth(1).click()
    expect(marker.field("What is written here")).to_have_value("apples")
    marker.page.keyboard.type("2 apels")
    marker.press("Enter")
    marker.page.keyboard.press("c")
    for key in [*["ArrowLeft"] * 6, *"1Ripe"]:
        marker.page.keyboard.press(key)
    marker.press("Enter")
    until(lambda: system.finished(name).popitem()[1].text == "1Ripe 2 apels grow on trees")
    assert scores(system, name) == {}
    for _ in range(2):  # to the whole page, and back
        marker.press("p")
    marker.press("n")
    marker.sees("Zelda Quill")


def test_what_was_unticked_does_not_come_back_ticked(system, person, typed):
    name, marker = typed("It is cold", "it is cold!", "IT IS COLD", "it is Cold"), person("reviewer")
    marker.open("/groups", name, item="q1")
    for text in ("IT IS COLD", "it is Cold"):
        marker.field(text).uncheck()
    marker.press("2")
    marker.sees("2 answers say the same thing")
    marker.press("2")
    marker.sees("Tick at least one answer")
    assert scores(system, name) == {"It is cold": 2, "it is cold!": 2}


def test_the_second_half_of_a_double_press_marks_no_other_answer(system, person, typed):
    name, marker = typed("It is cold", "It is wet"), person("reviewer")
    marker.open("/mark", name, item="q1")
    marker.press("2")
    # By its time stamp, since a busy machine draws no page that soon.
    assert not marker.page.evaluate("""() => {
      const second = new SubmitEvent("submit", { bubbles: true, cancelable: true });
      Object.defineProperty(second, "timeStamp", { value: 150 });
      return document.getElementById("score").dispatchEvent(second);
    }""")
    marker.press("1")
    assert sorted(scores(system, name).values()) == [1, 2]


def test_rival_writing_is_kept_apart_from_the_answer(system, person, typed, tmp_path):
    name, marker = typed("It is cold"), person("reviewer")
    (tmp_path / "other.csv").write_text("student,text\npupil0,It is wet\n")
    system.admin.upload(name, tmp_path / "other.csv")
    system.finished(name)
    marker.open("/mark", name, item="q1")
    assert shown(marker) == "It is wet"
    marker.sees("It is cold", ".rival")
