"""All the pages that a workspace of one assessment holds, for the results folder."""

from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.records import Records
from inkscore.v1.results_pb2 import PageResult


def list_pages(records: Records) -> list[PageResult]:
    """In the order of their arrival."""
    with records.read() as connection:
        return [page_result(row) for row in connection.execute(PAGE_RESULTS)]
