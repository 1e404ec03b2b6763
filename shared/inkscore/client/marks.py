"""Marks that people gave on paper, entered for answers that are already in. They train their items."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inkscore.assessment.record import from_record
from inkscore.assessment.roster import Roster
from inkscore.assessment.roster_files import Student
from inkscore.assessment.scored_answers import Mark, read_marks
from inkscore.client.client import Client
from inkscore.errors import UnreadableError
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_PENDING, STATUS_REVIEWED
from inkscore.v1.marks_pb2 import MARK_KIND_IMPORTED
from inkscore.v1.results_pb2 import AnswerResult

AT_ONCE = 1_000  # marks: the most that a call takes


@dataclass
class Imported:
    entered: int = 0
    unchanged: int = 0
    skipped: list[str] = field(default_factory=list)
    """Each names its row, and why."""


def import_marks(client: Client, assessment_id: str, table: Path | bytes) -> Imported:
    """A mistake in the table raises UnreadableError, and then nothing is entered."""
    record = client.marking.GetAssessment(pb.GetAssessmentRequest(assessment_id=assessment_id)).assessment
    marks, result = read_marks(table, from_record(record).items), Imported()
    roster = Roster(Student(one.student, one.name) for one in client.students(assessment_id))
    by_item: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
    for mark in marks:
        if (student := roster.exactly(mark.student)) is None:
            result.skipped.append(f"row {mark.row}: {mark.student!r} is not one known student; give their id")
        elif (first := by_item[mark.item].setdefault(student.id, mark)) is not mark:
            raise UnreadableError(f"rows {first.row} and {mark.row} are for the same answer; delete one")
    for item, theirs in by_item.items():
        answers = {answer.student: answer for answer in client.answers(assessment_id, item=item)}
        ready = []
        for student_id, mark in theirs.items():
            if why := _why_not(answers.get(student_id, AnswerResult()), mark):
                result.skipped.append(f"row {mark.row}: {why}")
            else:
                ready.append((answers[student_id], mark))
        for start in range(0, len(ready), AT_ONCE):
            _submit(client, ready[start : start + AT_ONCE], result)
    return result


def _why_not(answer: AnswerResult, mark: Mark) -> str:
    if not answer.answer_id:
        return f"no answer to {mark.item} has come in for {mark.student}; scan it, and import this again"
    return (
        "the answer is still being read or scored; import this again"
        if answer.status == STATUS_PENDING
        else ""
    )


def _submit(client: Client, pairs: Sequence[tuple[AnswerResult, Mark]], result: Imported) -> None:
    first = pairs[0][0]
    request = pb.SubmitMarksRequest(
        assessment_id=first.assessment_id, item=first.item, kind=MARK_KIND_IMPORTED
    )
    for answer, mark in pairs:
        seen = {name: getattr(answer, name) for name in pb.SeenAnswer.DESCRIPTOR.fields_by_name}
        request.marks.add(answer=pb.SeenAnswer(**seen), score=mark.score, second_score=mark.second_score)
    reply = client.marking.SubmitMarks(request)
    overtaken = [(answer, mark) for answer, mark in pairs if answer.answer_id in reply.overtaken_answer_ids]
    for answer, mark in overtaken:
        why = (
            f"{answer.author} has given it another score, which stands; change that in the dashboard"
            if answer.status == STATUS_REVIEWED
            else "the work has changed since it was marked; look at it in the dashboard"
        )
        result.skipped.append(f"row {mark.row}: {why}")
    result.entered += len(reply.events)
    result.unchanged += len(pairs) - len(reply.events) - len(overtaken)
