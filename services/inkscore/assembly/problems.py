"""What a person must settle about the paper."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert

from inkscore.ids import derive_id
from inkscore.storage.tables import problems
from inkscore.v1.results_pb2 import ProblemKind


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    reason: str
    """It holds nothing that the student wrote."""
    page_id: str | None = None
    other_page_id: str | None = None
    items: Sequence[str] = ()
    sheet_page: int = 0
    name_read: str = ""
    id_read: str = ""
    candidates: Sequence[str] = ()
    settled: bool = False


def replace_problems(
    connection: Connection,
    assessment_id: str,
    old: ColumnElement[bool],
    new: Sequence[tuple[str | None, Problem]],
) -> None:
    """Each comes with the student among whose pages it arose, if it is not one page's alone."""
    connection.execute(delete(problems).where(old))
    rows = {}
    for student, problem in new:
        key = derive_id(assessment_id, student, problem.page_id, problem.kind, problem.reason)
        place = student or problem.name_read.casefold()[:100]
        rows[key] = asdict(problem) | {"id": key, "assessment_id": assessment_id}
        rows[key] |= {"student": student, "place": place}
    if rows:
        connection.execute(insert(problems), list(rows.values()))
