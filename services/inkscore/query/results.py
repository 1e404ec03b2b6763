"""Every page with its outcome, and every answer with its current score."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Engine, Row, select

from inkscore.storage.tables import answers, answers_with_scores, ledger, outcomes, pages, scans, scores
from inkscore.text import natural_order
from inkscore.v1.events_pb2 import STATUS_MISSING
from inkscore.v1.results_pb2 import (
    OUTCOME_FAILED,
    OUTCOME_FINISHED,
    OUTCOME_WAITING,
    OUTCOME_WITHDRAWN,
    AnswerResult,
    Outcome,
    PageResult,
)


def list_pages(records: Engine) -> list[PageResult]:
    """In the order of their arrival."""
    query = select(
        pages.c.id.label("page_id"),
        *pages.c["position", "student", "item", "content_ref"],
        *scans.c["source", "typed", "withdrawn"],
        *outcomes.c["attempt", "failure", "transcript_ref"],
    )
    with records.connect() as connection:
        return [
            PageResult(
                page_id=row.page_id,
                source=row.source,
                position=row.position,
                typed=row.typed,
                student=row.student,
                item=row.item,
                outcome=_outcome(row),
                reason=row.failure,
                image_ref=None if row.typed else row.content_ref,
                transcript_ref=row.transcript_ref,
            )
            for row in connection.execute(query.select_from(ledger).order_by(scans.c.id, pages.c.position))
        ]


def list_answers(
    records: Engine, items: Sequence[str], ledger_pages: Sequence[PageResult]
) -> list[AnswerResult]:
    """By student, then by item. An item that a student gave no answer to is listed as missing."""
    pages_of = defaultdict(list)
    for page in ledger_pages:
        if page.outcome != OUTCOME_WITHDRAWN:
            pages_of[page.student, page.item].append(page)
    query = select(
        *answers.c["student", "item", "text"],
        *scores.c["answer_id", "status", "score", "machine_score", "confidence", "reasons", "models"],
        *scores.c["assessment_version", "scorer_version", "author"],
    )
    with records.connect() as connection:
        found = {
            (row.student, row.item): AnswerResult(**row._asdict(), pages=pages_of[row.student, row.item])
            for row in connection.execute(query.select_from(answers_with_scores).where(~answers.c.withdrawn))
        }
    every_item = [*items, *sorted({item for _, item in found} - set(items))]
    return [
        found.get((student, item), AnswerResult(student=student, item=item, status=STATUS_MISSING))
        for student in sorted({student for student, _ in found}, key=lambda name: (natural_order(name), name))
        for item in every_item
        if item in items or (student, item) in found
    ]


def _outcome(row: Row[*tuple[Any, ...]]) -> Outcome:
    if row.attempt is None:
        return OUTCOME_WAITING
    if row.withdrawn:
        return OUTCOME_WITHDRAWN
    return OUTCOME_FAILED if row.failure else OUTCOME_FINISHED
