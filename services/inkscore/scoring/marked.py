"""An item's answers that people have marked, as scored answers."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, select

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.standings import of_item
from inkscore.scoring.suggestions import Suggester, can_suggest
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, scores, standings
from inkscore.v1.events_pb2 import STATUS_REVIEWED

_LATEST = (scores.c.answer_id == standings.c.answer_id) & (scores.c.revision == standings.c.revision)
_MARKED = (
    select(answers, *scores.c["score", "second_score"])
    .select_from(standings.join(answers).join(scores, _LATEST))
    .where(standings.c.status == STATUS_REVIEWED, scores.c.work == answers.c.work, ~answers.c.withdrawn)
    .order_by(standings.c.answer_id)  # which says nothing of an answer, so any limit takes a fair sample
)


def marked_rows(
    connection: Connection, assessment_id: str, item: Item, *conditions: ColumnElement[bool], most: int | None
) -> list[AnyRow]:
    """Each is an answer with its mark. Marks on a scale that the item no longer has are left out."""
    scale = (scores.c.min_score == item.min_score, scores.c.max_score == item.max_score)
    rows = connection.execute(_MARKED.where(of_item(assessment_id, item.id), *scale, *conditions).limit(most))
    return [row for row in rows if not item.score_problem(row.score)]


def earlier_guesses(connection: Connection, answer: AnyRow, *conditions: ColumnElement[bool]) -> list[float]:
    """The machine's last for each earlier reading, if a person has corrected the answer's words.

    A sample must answer for these too, since nobody corrects the answers that it stands for.
    """
    if not answer.edits:
        return []
    query = select(*scores.c["answer_revision", "machine_score"]).where(
        scores.c.answer_id == answer.id,
        scores.c.work == answer.work,
        scores.c.answer_revision < answer.revision,
        scores.c.machine_score.is_not(None),
        *conditions,
    )
    return list(dict(connection.execute(query.order_by(scores.c.revision)).all()).values())


def scored_answers(
    rows: Sequence[AnyRow], item: Item, suggester: Suggester, but: Collection[str] = ()
) -> dict[str, ScoredAnswer]:
    """By answer id."""
    return {
        row.id: ScoredAnswer(
            row.text,
            row.score,
            row.second_score,
            machine_read=True,
            # Only this method learns from the look of a page, which is slow to load.
            page=suggester.page_facts(row) if item.method == "image_features" else None,
        )
        for row in rows
        if row.id not in but and can_suggest(row, item)
    }
