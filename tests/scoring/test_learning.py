"""Learning while marking, on the real scorers and records."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from marking_desk import Desk
from sqlalchemy import select, update

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.roles import Role
from inkscore.rpc.tokens import Caller
from inkscore.scoring.checkpoints import AIMS, RISK, confidence_limit, falls_short, passes, sample_size
from inkscore.scoring.learning import forget, learning_row
from inkscore.scoring.queue import skip_answer
from inkscore.scoring.standings import seen_answer
from inkscore.scoring.undo import undo_marks
from inkscore.storage.tables import answers
from inkscore.storage.workspace import open_workspace
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_REVIEWED, STATUS_SCORED, AnswerAssembled
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_BLIND, MARK_KIND_IMPORTED, MARK_KIND_SECOND

ITEM = Item("q", "Why did Mara climb?", 0, 1, method="ngrams", second_mark_share=0.3)
MARKER = Caller("marker", Role.reviewer, ())
OPENINGS = [
    "Mara went up",
    "She climbed",
    "The girl went to the top",
    "She took the stairs",
    "Mara hurried up",
]
TIMES = ["at night", "in the storm", "after supper", "in the dark", "that evening", "in the wind"]
REASONS = [
    ["to look at the view", "to play with her cat", "to hide from her brother", "to find her lost book"],
    [
        "to guide the boats home",
        "to light the way for boats",
        "to help the boats get back",
        "to save the boats",
    ],
]
TEXTS = [
    (f"{opening} {time} {reason}{ending}.", score)
    for opening in OPENINGS
    for time in TIMES
    for score, reasons in enumerate(REASONS)
    for reason in reasons
    for ending in ("", " as well")
]


@pytest.fixture
def desk(tmp_path, meaning):
    with open_workspace(tmp_path) as workspace:
        made = Desk(workspace, "test", ITEM, meaning)
        texts = [TEXTS[n] for n in np.random.default_rng(0).permutation(len(TEXTS))[:300]]
        ids = made.take_in({str(n): text for n, (text, _) in enumerate(texts)})
        made.truth = {key: score for key, (_, score) in zip(ids, texts, strict=True)}
        yield made


def state_of(desk):
    with desk.records.read() as connection:
        return learning_row(connection, "test", "q")


def follow(desk, until, score=None):
    """Returns the offers. `score(offer)` may stand in for the true score, or give None to skip."""
    offers = []
    while not until(state_of(desk)) and (offer := desk.next()) and not offer.skipped:
        offers.append(offer)
        if (given := score(offer) if score else desk.truth[offer.answer.answer_id]) is None:
            skip_answer(desk.records, offer.answer.answer_id, MARKER)
        else:
            desk.mark(offer.answer, given)
        if len(offers) % 5 == 0:
            desk.settle()
    return offers


def submit(desk, kind, rows):
    marks = [pb.Mark(answer=seen_answer(row), score=desk.truth[row.answer_id]) for row in rows]
    request = pb.SubmitMarksRequest(assessment_id="test", item="q", kind=kind, marks=marks)
    reply = desk.reviews.submit_marks(request, MARKER)
    desk.settle()
    return reply


def correct(desk, offer, text):
    with desk.records.write() as connection:
        this = update(answers).where(answers.c.id == offer.answer.answer_id)
        connection.execute(this.values(text=text, revision=2, edits="some"))
    desk.stage.handle([AnswerAssembled(answer_id=offer.answer.answer_id)])
    offer.CopyFrom(desk.next())


def taught(desk):
    return desk.stage.taught.get(desk.item, state_of(desk).scorer_ref)


def test_blind_marks_prove_a_scorer_and_second_marks_can_stop_it(desk):
    offers = follow(desk, lambda state: state and state.proven)
    progress, final = desk.progress(), desk.standings(STATUS_SCORED)
    assert progress.state == pb.LEARNING_STATE_PROVEN
    assert len(final) > 100
    assert all(row.score == desk.truth[row.answer_id] for row in final)
    blind = {offer.answer.answer_id for offer in offers if offer.kind == MARK_KIND_BLIND}
    assert len(blind - taught(desk).learned_from) >= progress.evidence.marks >= 50
    assert desk.versions.latest("test").items["q"].context() == ITEM.context()

    marked = desk.standings(STATUS_REVIEWED)
    desk.stage.handle([AnswerAssembled(answer_id=key) for key in desk.truth])
    assert desk.standings(STATUS_REVIEWED) == marked
    assert {row.answer_id for row in marked} == {offer.answer.answer_id for offer in offers}

    seconds = follow(desk, lambda state: state.stopped_on, lambda one: 1 - desk.truth[one.answer.answer_id])
    assert seconds[-1].kind == MARK_KIND_SECOND
    assert len(seconds) <= 10
    progress = desk.progress()
    assert (progress.state, progress.scored_by_machine) == (pb.LEARNING_STATE_STOPPED, 0)
    assert "under the promised 85%" in progress.summary
    desk.put(replace(ITEM, rubric="A point for the boats."))
    assert desk.progress().state == pb.LEARNING_STATE_STOPPED


@pytest.mark.parametrize("way", ["disagrees", "skips", "changes their mark", "corrects the words"])
def test_a_checkpoint_is_failed_however_sure_the_scorer_is(desk, way):
    follow(desk, lambda state: state and state.sample_size)
    doubts = iter(range(15))

    def score(offer):
        truth = desk.truth[offer.answer.answer_id]
        if offer.kind != MARK_KIND_BLIND or next(doubts, None) is None:
            return truth
        if way == "changes their mark":
            desk.mark(offer.answer, 1 - truth)
            request = pb.UndoMarksRequest(assessment_id="test", item="q")
            undo_marks(request, "marker", desk.records, desk.versions, desk.log)
            offer.CopyFrom(desk.next())
            return truth
        if way == "corrects the words":
            others = [row for row in desk.standings(STATUS_NEEDS_REVIEW) if row.machine_score != truth]
            surest = max((row for row in others if row.undoubted), key=lambda row: row.confidence)
            with desk.records.read() as connection:
                text = connection.scalar(select(answers.c.text).where(answers.c.id == surest.answer_id))
            correct(desk, offer, text)
        return None if way == "skips" else 1 - truth

    follow(desk, lambda state: state.proven or state.failed_checkpoints, score)
    progress = desk.progress()
    assert (progress.state, progress.scored_by_machine) == (pb.LEARNING_STATE_LEARNING, 0)
    assert progress.evidence.agreed == progress.evidence.marks - 15


def test_imported_marks_teach_but_prove_nothing_and_accepted_ones_do_neither(desk):
    submit(desk, MARK_KIND_IMPORTED, desk.standings(STATUS_NEEDS_REVIEW)[:200])
    left = desk.standings(STATUS_NEEDS_REVIEW)
    assert (len(left), desk.progress().marks_learned) == (100, 200)
    assert all(row.machine_score == desk.truth[row.answer_id] for row in left)
    accepted = submit(desk, MARK_KIND_ACCEPTED, [row for row in left if row.undoubted][:40])
    assert len(accepted.events) == 40
    desk.put(replace(ITEM, rubric="A point for the boats."))
    assert (desk.progress().marks_learned, desk.progress().scored_by_machine) == (200, 0)


def test_a_table_replaces_only_its_authors_own_table(tmp_path, meaning):
    with open_workspace(tmp_path) as workspace:
        desk = Desk(workspace, "test", replace(ITEM, by_hand=True), meaning)
        desk.take_in({"ann": "to guide the boats"})

        def enter(score, author=MARKER):
            (row,) = desk.standings(STATUS_NEEDS_REVIEW) + desk.standings(STATUS_REVIEWED)
            request = pb.SubmitMarksRequest(assessment_id="test", item="q", kind=MARK_KIND_IMPORTED)
            request.marks.add(answer=seen_answer(row), score=score)
            reply = desk.reviews.submit_marks(request, author)
            return desk.standings(STATUS_REVIEWED)[0].score, len(reply.overtaken_answer_ids)

        assert [enter(0), enter(1), enter(0, replace(MARKER, name="other"))] == [(0, 0), (1, 0), (1, 1)]
        desk.mark(seen_answer(desk.standings(STATUS_REVIEWED)[0]), 0)
        assert [enter(1), enter(0), enter(1)] == [(0, 1), (0, 0), (0, 1)]


@pytest.mark.parametrize(("change", "entered_again"), [({"student": "bob"}, 1), ({"work": "longer"}, 0)])
def test_a_tables_mark_is_only_for_its_student_and_their_work(tmp_path, meaning, change, entered_again):
    with open_workspace(tmp_path) as workspace:
        desk = Desk(workspace, "test", replace(ITEM, by_hand=True), meaning)
        (key,) = desk.take_in({"ann": "to guide the boats"})

        def enter():
            request = pb.SubmitMarksRequest(assessment_id="test", item="q", kind=MARK_KIND_IMPORTED)
            request.marks.add(answer=seen_answer(*desk.standings(STATUS_NEEDS_REVIEW)), score=1)
            return len(desk.reviews.submit_marks(request, MARKER).events)

        assert enter() == 1
        with workspace.records.write() as connection:
            connection.execute(update(answers).values(revision=2, **change))
        desk.stage.handle([AnswerAssembled(answer_id=key)])
        assert not desk.standings(STATUS_REVIEWED)
        assert enter() == entered_again


def test_a_second_marker_who_corrects_a_misreading_does_not_hide_its_wrong_score(tmp_path, meaning):
    scored = (ScoredAnswer("sinks", 1), ScoredAnswer("floats", 0)) * 40
    item = Item("q", "What does it do?", 0, 1, accepted_words=("sinks",), scored_answers=scored)
    with open_workspace(tmp_path) as workspace:
        desk = Desk(workspace, "test", replace(item, second_mark_share=1), meaning)
        desk.take_in({"ann": "floats"})
        correct(desk, offer := desk.next(), "sinks")
        assert desk.mark(offer.answer, 1).kind == MARK_KIND_SECOND
        assert desk.progress().second_marks == pb.Sample(marks=1, agreed=0)


def test_the_least_sure_come_first_and_a_forgotten_scorer_leaves_no_text(desk):
    submit(desk, MARK_KIND_IMPORTED, desk.standings(STATUS_NEEDS_REVIEW)[:20])
    least = min(desk.standings(STATUS_NEEDS_REVIEW), key=lambda row: row.priority)
    assert least.confidence < np.median([row.confidence for row in desk.standings(STATUS_NEEDS_REVIEW)])
    assert desk.next().answer.answer_id == least.answer_id
    assert len(desk.workspace.blobs.written_under("learned")) == 2
    forget(desk.workspace, "test", ["q"])
    assert not desk.workspace.blobs.written_under("learned")
    desk.settle()
    assert desk.progress().marks_learned == 20


@pytest.mark.parametrize("promise", [0.7, 0.85, 0.95])
def test_answers_just_under_the_promise_seldom_pass_however_sure_the_scorer_is(promise):
    random, results = np.random.default_rng(0), Counter()
    for expected in (1 - aim * (1 - promise) for aim in AIMS):
        size = sample_size(expected, promise, left=3000, marked=0)
        for name, agreement in (("under", promise - 0.001), ("as expected", expected)):
            agreed = random.binomial(size, agreement, 400)
            results[name] += np.mean([passes(one, size, promise, left=3000, picked=0) for one in agreed])
    assert results["under"] <= len(AIMS) * RISK + 0.03
    assert results["as expected"] > 0.5 * len(AIMS)


def test_checkpoints_are_few_and_allow_for_answers_that_people_picked():
    sure = np.linspace(0.5, 1, 500)
    first, second, third, fourth = (confidence_limit(sure, 0.85, failed) for failed in range(4))
    assert first < second < third
    assert fourth is None
    assert not sample_size(0.99, 0.85, left=55, marked=0)
    assert passes(92, 100, 0.85, left=500, picked=0)
    assert not passes(92, 100, 0.85, left=500, picked=100)


def test_second_marks_fall_short_when_clearly_under_or_at_a_fixed_count():
    assert falls_short([True, False, False, False], 0.85) == (1, 4)
    slightly_under = [True] * 4 + [False]
    assert falls_short(slightly_under * 9, 0.85) is None
    assert falls_short(slightly_under * 10, 0.85) == (40, 50)
    assert falls_short([True] * 5000 + [False] * 50, 0.85)
