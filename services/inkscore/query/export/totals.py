"""A student's total. It is given only when nothing that could change it is open."""

from collections.abc import Collection, Mapping, Sequence
from math import fsum

from inkscore.assessment.model import Assessment, Choice
from inkscore.query.export.students import StudentWork
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_BLANK, STATUS_MISSING
from inkscore.v1.export_service_pb2 import GradebookCell, GradebookRow
from inkscore.wording import status_words

DROPPED, EXCUSED, NOT_CHOSEN = "dropped", "excused", "not chosen"
UNANSWERED = (STATUS_BLANK, STATUS_MISSING, STATUS_ABSENT)


def gradebook_row(work: StudentWork, assessment: Assessment) -> GradebookRow:
    row = GradebookRow(student=work.student, name=work.name)
    answers = {answer.item: answer for answer in work.answers}
    cells = {}
    for item in assessment.items:
        answer = answers[item]
        cells[item] = row.cells.add(
            item=item,
            answer_id=answer.answer_id,
            status=answer.status,
            score=answer.score if answer.HasField("score") else None,
            left_out=DROPPED if item in work.dropped else EXCUSED if item in work.excused else "",
        )
    among = {item for choice in assessment.choices for item in choice.of}
    counted = [cell for cell in row.cells if not (cell.left_out or cell.item in among)]
    row.out_of = fsum(assessment.items[cell.item].max_score for cell in counted)
    for choice in assessment.choices:
        wanted, chosen = _choose(choice, cells)
        row.out_of += wanted * assessment.items[choice.of[0]].max_score
        counted += chosen
    row.note = _why_no_total(row.cells, counted, assessment)
    if not row.note:
        points = (c.score if c.HasField("score") else assessment.items[c.item].min_score for c in counted)
        row.total = round(fsum(points), 9)
        unseen = [c.item for c in row.cells if c.left_out == NOT_CHOSEN and c.status == STATUS_MISSING]
        row.note = f"taken as not chosen, since nothing came in: {', '.join(unseen)}" if unseen else ""
    return row


def _choose(choice: Choice, cells: Mapping[str, GradebookCell]) -> tuple[int, list[GradebookCell]]:
    """How many count, and the cells that the total rests on: the best, or all that might yet be."""
    offered = [cells[item] for item in choice.of if not cells[item].left_out]
    # Whoever spent a choice on an item that was then left out is not asked for another in its place.
    spent = sum(bool(cells[item].left_out) and cells[item].status not in UNANSWERED for item in choice.of)
    wanted = max(0, min(choice.answer - spent, len(offered)))
    answered = [cell for cell in offered if cell.status not in UNANSWERED]
    if wanted and not all(cell.HasField("score") for cell in answered):
        return wanted, answered
    if len(answered) < wanted and any(cell.status in (STATUS_MISSING, STATUS_ABSENT) for cell in offered):
        return wanted, offered
    ranked = sorted(offered, key=lambda cell: (cell.status in UNANSWERED, -cell.score))
    for cell in ranked[wanted:]:
        cell.left_out = NOT_CHOSEN
    return wanted, ranked[:wanted]


def _why_no_total(
    cells: Sequence[GradebookCell], counted: Collection[GradebookCell], assessment: Assessment
) -> str:
    if not counted:
        return EXCUSED if any(cell.left_out == EXCUSED for cell in cells) else "no item counts"
    if all(cell.status == STATUS_ABSENT for cell in counted):
        return "absent"
    reasons: dict[str, list[str]] = {}
    for cell in counted:
        if cell.HasField("score"):
            item = assessment.items[cell.item]
            if not item.min_score <= cell.score <= item.max_score:
                reasons.setdefault("marked on an earlier scale", []).append(cell.item)
        elif cell.status != STATUS_BLANK:
            reasons.setdefault(status_words(cell.status), []).append(cell.item)
    return "; ".join(f"{reason}: {', '.join(items)}" for reason, items in reasons.items())
