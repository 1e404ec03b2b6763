"""All that a workspace of one assessment holds, for the results folder."""

from collections.abc import Sequence

from inkscore.query.answers import ANSWERS, with_pages
from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.records import Records
from inkscore.storage.tables import answers
from inkscore.text import natural_order
from inkscore.v1.events_pb2 import STATUS_MISSING
from inkscore.v1.results_pb2 import AnswerResult, PageResult


def list_pages(records: Records) -> list[PageResult]:
    """In the order of their arrival."""
    with records.read() as connection:
        return [page_result(row) for row in connection.execute(PAGE_RESULTS)]


def list_answers(
    records: Records, items: Sequence[str], ledger_pages: Sequence[PageResult]
) -> list[AnswerResult]:
    """By student, then by item. An item that a student gave no answer to is listed as missing."""
    with records.read() as connection:
        rows = connection.execute(ANSWERS.where(~answers.c.withdrawn))
        found = {(answer.student, answer.item): answer for answer in with_pages(rows, ledger_pages)}
    every_item = [*items, *sorted({item for _, item in found} - set(items))]
    return [
        found.get((student, item), AnswerResult(student=student, item=item, status=STATUS_MISSING))
        for student in sorted({student for student, _ in found}, key=lambda name: (natural_order(name), name))
        for item in every_item
        if item in items or (student, item) in found
    ]
