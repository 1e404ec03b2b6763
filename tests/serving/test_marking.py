"""The review queue, as markers meet it through either runner."""

import json
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import update
from systems import item, refused, until

from inkscore.storage.tables import holds
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.assembly_service_pb2 import DropItemRequest, ExcuseStudentRequest
from inkscore.v1.assessment_pb2 import Assessment, ScoredAnswer
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_REVIEWED, STATUS_SCORED
from inkscore.v1.marks_pb2 import (
    MARK_KIND_ACCEPTED,
    MARK_KIND_BLIND,
    MARK_KIND_GROUP,
    MARK_KIND_SECOND,
    MARK_KIND_SINGLE,
    MARK_KIND_THIRD,
)

WORDS = [
    "boats",
    "home",
    "light",
    "storm",
    "brave",
    "lamp",
    "stairs",
    "rocks",
    "night",
    "ankle",
    "window",
    "harbour",
]


def class_of(system, folder, texts, **fields):
    name = system.put(item(**fields))
    (folder / "typed.csv").write_text("student,text\n" + "".join(f"s{n},{t}\n" for n, t in enumerate(texts)))
    system.admin.upload(name, folder / "typed.csv")
    system.finished(name)
    return name


def kinds(system, answer_id):
    return [record.kind for record in system.admin.answer(answer_id).history]


def test_markers_share_the_work_and_no_answer_is_given_twice(system, tmp_path):
    name = class_of(system, tmp_path, WORDS, by_hand=True)

    def work(marker):
        given = []
        while answer := marker.next_answer(name, "q1"):
            assert marker.next_answer(name, "q1").answer_id == answer.answer_id
            given.append(marker.review(answer, 1).answer_id)
        return given

    with ThreadPoolExecutor(3) as pool:
        done = [key for keys in pool.map(work, [system.client("reviewer") for _ in range(3)]) for key in keys]
    assert len(done) == len(set(done)) == 12
    progress = system.client("reader").marking_progress(name)["q1"]
    assert (progress.unmarked, progress.marked_by_people) == (0, 12)
    with refused("PERMISSION_DENIED"):
        system.client("reader").next_answer(name, "q1")
    with refused("NOT_FOUND", "no item"):
        system.admin.next_answer(name, "q9")


def test_skipped_abandoned_and_excused_answers(system, tmp_path):
    name, ann, bob = (
        class_of(system, tmp_path, WORDS[:3]),
        system.client("reviewer"),
        system.client("reviewer"),
    )
    system.admin.assembly.ExcuseStudent(ExcuseStudentRequest(assessment_id=name, student="s2"))
    first = ann.next_answer(name, "q1")
    ann.skip(first.answer_id)
    ann.review(ann.next_answer(name, "q1"), 0)
    again = ann.marking.NextAnswer(pb.NextAnswerRequest(assessment_id=name, item="q1"))
    assert (again.answer.answer_id, again.skipped, again.left) == (first.answer_id, True, 1)
    assert bob.next_answer(name, "q1") is None
    with system.records.write() as connection:
        connection.execute(update(holds).where(holds.c.answer_id == first.answer_id).values(until=0))
    bob.review(bob.next_answer(name, "q1"), 2)
    with refused("ABORTED", "has reviewed it since"):
        ann.review(first, 1)
    system.admin.assembly.ExcuseStudent(ExcuseStudentRequest(assessment_id=name, student="s2", undo=True))
    assert ann.next_answer(name, "q1").student == "s2"
    system.admin.assembly.DropItem(DropItemRequest(assessment_id=name, item="q1"))
    assert ann.next_answer(name, "q1") is None


def test_undo_goes_back_step_by_step_and_never_takes_anothers_mark(system, tmp_path):
    name, ann, bob = (
        class_of(system, tmp_path, WORDS[:3]),
        system.client("reviewer"),
        system.client("reviewer"),
    )
    first = ann.review(ann.next_answer(name, "q1"), 1).answer_id
    second = ann.review(ann.next_answer(name, "q1"), 1).answer_id
    ann.next_answer(name, "q1")
    bob.review(bob.answer(first).answer, 2)
    with refused("ABORTED"):
        ann.undo(name, "q1", ann.answer(first).history[1].decision_id)
    assert [(event.answer_id, event.score) for event in bob.undo(name, "q1")] == [(first, 1)]
    for _ in range(2):
        (event,) = ann.undo(name, "q1")
        assert (event.status, event.HasField("score")) == (STATUS_NEEDS_REVIEW, False)
        assert ann.next_answer(name, "q1").answer_id == event.answer_id
    with refused("NOT_FOUND"):
        ann.undo(name, "q1")
    assert ann.undo(name, "q1", ann.answer(second).history[1].decision_id) == []  # a retry
    assert kinds(system, first) == [0, *[MARK_KIND_SINGLE] * 3, 0]
    system.put(item(accepted_words=["boats"]), name=name)
    until(lambda: all(answer.HasField("machine_score") for answer in ann.answers(name)))
    assert {answer.status for answer in ann.answers(name)} == {STATUS_NEEDS_REVIEW}


def test_a_group_and_suggestions_are_marked_at_once_and_recorded_so(system, tmp_path):
    texts = ["It floats", "it floats.", "it floated", "it doesn't float", "it does not float", "sinks"]
    name = class_of(system, tmp_path, texts, accepted_words=["sinks"])
    ann, bob = system.client("reviewer"), system.client("reviewer")
    floats, denied = ann.groups(name, "q1")
    assert (floats.size, denied.size) == (3, 2)
    with refused("INVALID_ARGUMENT", "the same thing"):
        ann.mark_group(name, "q1", pb.AnswerGroup(answers=[*floats.answers, *denied.answers]), 0)
    theirs = bob.review(bob.answer(floats.answers[0].answer.answer_id).answer, 1).answer_id
    marked = ann.mark_group(name, "q1", floats, 0)
    assert (len(marked.events), marked.overtaken_answer_ids) == (2, [theirs])
    assert kinds(system, marked.events[0].answer_id) == [0, MARK_KIND_GROUP]
    assert ann.mark_group(name, "q1", floats, 0).decision_id == marked.decision_id  # a retry
    assert len(ann.undo(name, "q1")) == 2
    assert [group.size for group in ann.groups(name, "q1")] == [2, 2]
    (sure,) = ann.suggestions(name, "q1")
    (accepted,) = ann.accept(name, "q1", [sure]).events
    assert (sure.text, accepted.score, accepted.status) == ("sinks", 2, STATUS_REVIEWED)
    assert kinds(system, accepted.answer_id) == [0, MARK_KIND_ACCEPTED]


def test_a_random_draw_is_blind_and_marks_teach_the_item(system, tmp_path):
    texts = [f"{word} {other}" for word in WORDS[:2] for other in WORDS[2:]]
    name, ann = class_of(system, tmp_path, texts, method="ngrams"), system.client("reviewer")
    for _ in range(7):
        answer = ann.next_answer(name, "q1")
        ann.review(answer, 2 * ("boats" in answer.text))
    until(
        lambda: all(one.HasField("machine_score") for one in ann.answers(name, status=STATUS_NEEDS_REVIEW)),
        120,
    )
    drawn = ann.next_answer(name, "q1")
    (listed,) = ann.answers(name, student=drawn.student)
    for shown in (drawn, listed):
        assert not any(shown.HasField(field) for field in ("machine_score", "confidence", "evidence"))
    assert not (drawn.reasons)
    assert not (ann.answer(drawn.answer_id).history)
    assert drawn.answer_id not in [one.answer.answer_id for one in ann.suggestions(name, "q1")]
    similar = system.admin.answer(drawn.answer_id).answer.evidence.similar[0]
    assert similar.text == system.admin.answer(similar.answer_id).answer.text
    ann.review(drawn, 0)
    assert kinds(system, drawn.answer_id)[-1] == MARK_KIND_BLIND

    while answer := ann.next_answer(name, "q1"):
        ann.review(answer, 2 * ("boats" in answer.text))
    system.admin.marking.StartEvaluation(pb.StartEvaluationRequest(assessment_id=name, item="q1"))
    asked = pb.GetEvaluationRequest(assessment_id=name)
    (figures,) = json.loads(until(lambda: ann.marking.GetEvaluation(asked).figures_json))["items"]
    assert figures["agreement"]["answers"] == figures["marks_from_review"] == 20


def test_a_second_mark_far_from_the_machines_brings_a_third_by_someone_else(system, tmp_path):
    scored = [ScoredAnswer(text="sinks", score=2)] * 40
    fields = {"accepted_words": ["sinks"], "scored_answers": scored, "second_mark_share": 1}
    name, ann, bob = (
        class_of(system, tmp_path, ["sinks"], **fields),
        system.client("reviewer"),
        system.client("reviewer"),
    )
    second = ann.next_answer(name, "q1")
    assert (second.status, second.HasField("score")) == (STATUS_SCORED, False)
    ann.review(second, 0)
    assert ann.next_answer(name, "q1") is None
    assert ann.marking_progress(name)["q1"].third_marks_wanted == 1
    third = bob.next_answer(name, "q1")
    assert not third.HasField("score")
    assert bob.review(third, 2).score == 2
    assert kinds(system, third.answer_id) == [0, MARK_KIND_SECOND, MARK_KIND_THIRD]
    until(lambda: bob.marking_progress(name)["q1"].second_marks == pb.Sample(marks=1, agreed=1))


def test_a_form_keeps_scored_answers_and_overwrites_no_ones_edit(system):
    name = system.put(item(by_hand=True, scored_answers=[ScoredAnswer(text="boats", score=2)]))
    seen = system.state(name).version

    def put(prompt):
        edited = Assessment(id=name, items=[item(by_hand=True, prompt=prompt)])
        request = pb.PutAssessmentRequest(assessment=edited, keep_scored_answers=True, base_version=seen)
        system.admin.marking.PutAssessment(request)

    put("How?")
    with refused("ABORTED", "changed the assessment"):
        put("When?")
    stored = system.admin.marking.GetAssessment(pb.GetAssessmentRequest(assessment_id=name))
    assert (stored.assessment.items[0].prompt, stored.scored_answer_counts) == ("How?", {"q1": 1})
