"""All that a workspace of one assessment holds about its paper, for the results folder."""

from dataclasses import dataclass

from inkscore.assessment.model import Assessment
from inkscore.query.paper import PROBLEM_ORDER, PROBLEMS, STUDENTS, page_problems, student_results
from inkscore.rpc.paging import MAX_SIZE
from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.records import Records
from inkscore.storage.tables import students
from inkscore.v1.results_pb2 import PageProblem, PageResult, StudentResult


@dataclass(frozen=True)
class Paper:
    pages: list[PageResult]
    """In the order of their arrival."""
    problems: list[PageProblem]
    roster: list[StudentResult]


def paper_of(records: Records, assessment: Assessment) -> Paper:
    with records.read() as connection:
        problems = connection.execute(PROBLEMS.order_by(*PROBLEM_ORDER)).partitions(MAX_SIZE)
        roster = connection.execute(STUDENTS.where(students.c.on_roster)).partitions(MAX_SIZE)
        return Paper(
            [page_result(row) for row in connection.execute(PAGE_RESULTS)],
            [problem for rows in problems for problem in page_problems(connection, rows)],
            [one for rows in roster for one in student_results(connection, rows, list(assessment.items))],
        )
