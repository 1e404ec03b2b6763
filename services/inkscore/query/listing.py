"""A page of an assessment's answers, with those that never came in among them."""

from typing import Any

from sqlalchemy import Connection, Select, false, func, literal, null, select, union_all

from inkscore.query.answers import ANSWERS, answer_results
from inkscore.query.statuses import current_status, is_at_rest
from inkscore.rpc.paging import next_rows, one_page
from inkscore.storage.students import gaps_of_students, lacking_status
from inkscore.storage.tables import answers, gaps, standings, students
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_MISSING, STATUS_PENDING, STATUS_SCORED
from inkscore.v1.query_service_pb2 import ListAnswersRequest
from inkscore.v1.results_pb2 import AnswerResult

FEW = 10_000  # answers with a status: so many are quicker to fetch and sort than to come across in order


def list_answers(
    connection: Connection, request: ListAnswersRequest, student: str, item: str
) -> tuple[list[AnswerResult], str]:
    """And the next page's token. An empty student or item is any."""
    sides, status = [], request.status
    if status not in (STATUS_MISSING, STATUS_ABSENT):
        sides.append((answers, _given(connection, request, item)))
    if status in (0, STATUS_MISSING, STATUS_ABSENT) and not request.second_mark:
        lacking = select(gaps.c.student, gaps.c.item, null().label("id"), lacking_status.label("status"))
        lacking = lacking.add_columns(students.c.name).select_from(gaps_of_students)
        sides.append((gaps, lacking.where(lacking_status == status) if status else lacking))
    if not sides:
        return [], ""
    heads = []
    for table, query in sides:
        named = {"assessment_id": request.assessment_id, "student": student, "item": item}
        query = query.where(*(table.c[name] == value for name, value in named.items() if value))
        heads.append(select(next_rows(query, (table.c.student, table.c.item), request).subquery()))
    both = union_all(*heads).subquery()
    rows, token = one_page(connection, select(both), (both.c.student, both.c.item), request)
    stored = connection.execute(ANSWERS.where(answers.c.id.in_([row.id for row in rows if row.id]))).all()
    found = {answer.answer_id: answer for answer in answer_results(connection, stored)}
    return [
        found.get(row.id)
        or AnswerResult(
            assessment_id=request.assessment_id,
            student=row.student,
            student_name=row.name,
            item=row.item,
            status=row.status,
        )
        for row in rows
    ], token


def _given(connection: Connection, request: ListAnswersRequest, item: str) -> Select[*tuple[Any, ...]]:
    query = select(*answers.c["student", "item", "id"], literal(0).label("status"), literal("").label("name"))
    query, status = query.where(~answers.c.withdrawn), request.status or request.second_mark * STATUS_SCORED
    if not status:
        return query
    current = current_status(connection, request.assessment_id)
    query = query.outerjoin_from(answers, standings).where(current == status)
    if request.second_mark:
        query = query.where(standings.c.second_mark, current == STATUS_SCORED)
    if status == STATUS_PENDING:
        return query.where(false()) if is_at_rest(connection, request.assessment_id) else query
    wanted = [standings.c.status == status, *[standings.c.second_mark] * request.second_mark]
    some = select(standings.c.answer_id).where(standings.c.assessment_id == request.assessment_id, *wanted)
    some = (some.where(standings.c.item == item) if item else some).correlate(None)
    found = connection.scalar(select(func.count()).select_from(some.limit(FEW).subquery())) or 0
    # With the status hidden in an expression, the database walks the answers in order and stops early.
    return query.where(answers.c.id.in_(some)) if found < FEW else query
