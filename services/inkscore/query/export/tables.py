"""What the tables of results hold, whatever their file's format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from inkscore.assessment.model import Assessment
from inkscore.v1.events_pb2 import STATUS_SCORED, Status
from inkscore.v1.export_service_pb2 import GradebookCell, GradebookRow
from inkscore.v1.results_pb2 import AnswerResult, Outcome, PageProblem, PageResult
from inkscore.wording import described, name_of, points, problem_name

Cell: TypeAlias = str | float | bool | list[str] | list[int] | None

BEFORE_ITEMS, AFTER_ITEMS = ("student", "name"), ("total", "out_of", "note")


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def gradebook_table(assessment: Assessment, rows: Iterable[GradebookRow]) -> Table:
    items = (
        f"item {item}" if item.lower() in BEFORE_ITEMS + AFTER_ITEMS else item for item in assessment.items
    )
    return Table([*BEFORE_ITEMS, *items, *AFTER_ITEMS], map(_gradebook_cells, rows))


def _gradebook_cells(row: GradebookRow) -> list[Cell]:
    total = row.total if row.HasField("total") else None
    return [row.student, row.name, *map(_mark, row.cells), total, row.out_of, row.note]


def _mark(cell: GradebookCell) -> Cell:
    """A number only if it is final and counts, so that no formula can add up anything else."""
    if not cell.HasField("score"):
        return cell.left_out or name_of(Status, cell.status)
    return f"{cell.left_out} ({points(cell.score)})" if cell.left_out else cell.score


def scores_table(answers: Iterable[AnswerResult]) -> Table:
    header = "student item status score machine_score confidence text source pages reasons"
    evidence = "second_mark keywords ideas_found ideas_missed"
    provenance = "models assessment_version scorer_version author name answer_id"
    return Table(f"{header} {evidence} {provenance}".split(), map(_score_cells, answers))


def _score_cells(answer: AnswerResult) -> list[Cell]:
    return [
        answer.student,
        answer.item,
        name_of(Status, answer.status),
        _number(answer, "score"),
        _number(answer, "machine_score"),
        _number(answer, "confidence", 3),
        *_work(answer),
        " ".join(answer.reasons),
        answer.second_mark,
        [found.keyword for found in answer.evidence.keywords],
        [one.idea for one in answer.evidence.key_ideas if one.found],
        [one.idea for one in answer.evidence.key_ideas if not one.found],
        " ".join(answer.models),
        answer.assessment_version,
        answer.scorer_version,
        answer.author,
        answer.student_name,
        answer.answer_id,
    ]


def second_marks_table(answers: Iterable[AnswerResult]) -> Table:
    """For a person to fill in, so with nothing of what the machine thought."""
    wanted = (answer for answer in answers if answer.second_mark and answer.status == STATUS_SCORED)
    rows = ([answer.student, answer.item, *_work(answer), None] for answer in wanted)
    return Table(["student", "item", "text", "source", "pages", "score"], rows)


def problems_table(problems: Iterable[PageProblem]) -> Table:
    rows = (
        (
            problem_name(one),
            one.page.source,
            one.page.position or None,
            one.student,
            list(one.items),
            one.sheet_page or None,
            described(one),
            one.page.page_id,
        )
        for one in problems
    )
    return Table(["problem", "source", "page", "student", "items", "sheet_page", "reason", "page_id"], rows)


def pages_table(pages: Iterable[PageResult], problems: Iterable[PageProblem]) -> Table:
    reasons = {problem.page.page_id: problem.reason for problem in problems}
    rows = (
        (
            page.source,
            page.position or None,
            page.student,
            page.item,
            name_of(Outcome, page.outcome),
            page.reason or reasons.get(page.page_id, ""),
            page.sheet_page or None,
            page.page_id,
        )
        for page in pages
    )
    return Table(["source", "page", "student", "item", "outcome", "reason", "sheet_page", "page_id"], rows)


def _work(answer: AnswerResult) -> Iterator[Cell]:
    """Its text, source and pages."""
    yield answer.text
    yield list(dict.fromkeys(page.source for page in answer.pages))
    yield [page.position for page in answer.pages if page.position]


def _number(
    answer: AnswerResult, field: Literal["score", "machine_score", "confidence"], digits: int = 9
) -> float | None:
    return round(float(getattr(answer, field)), digits) if answer.HasField(field) else None
