"""Which answers want a new score."""

from collections.abc import Iterator

from sqlalchemy import select, true, tuple_

from inkscore.assessment.model import Item
from inkscore.runners.stage import Send
from inkscore.scoring.learning import learned_of
from inkscore.scoring.score_log import STANDINGS
from inkscore.storage.joins import answers_with_scores
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.tables import answers, scores
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import STATUS_REVIEWED, STATUS_SCORED, AnswerAssembled

CHUNK = 1_000  # answers in memory at once


def is_due(answer: AnyRow, versions: Versions, *, replace_final: bool) -> bool:
    """The answer is a row of STANDINGS."""
    item = scoring_item(answer, versions)
    if item is None and answer.scoring_version != answer.version:
        return False  # its item is in training, and the job will ask again
    if answer.answer_revision != answer.revision:
        return True
    learned = learned_of(answer, item)
    current = answer.scorer_version == (learned.version(item) if item else "")
    if current or answer.withdrawn or answer.status == STATUS_REVIEWED:
        return False
    # A final score stands when the scorer changes, unless the scale that it is on has gone, or the item
    # is no longer the machine's to mark, or has broken its promise.
    stands = item is None or not (
        item.by_hand
        or (learned.stopped and not learned.proven)
        or (answer.min_score, answer.max_score) != (item.min_score, item.max_score)
        or (answer.status == STATUS_SCORED and item.score_problem(answer.machine_score))
    )
    return replace_final or answer.status != STATUS_SCORED or not stands


def scoring_item(answer: AnyRow, versions: Versions) -> Item | None:
    return versions.load(answer.scoring_version).items.get(answer.item) if answer.scoring_version else None


def due_answers(
    records: Records, versions: Versions, assessment_id: str, item: str = "", *, replace_final: bool
) -> Iterator[list[str]]:
    """Their ids, a chunk at a time and item by item."""
    query = STANDINGS.where(
        answers.c.assessment_id == assessment_id, answers.c.item == item if item else true()
    )
    query = query.order_by(answers.c.student, answers.c.item).limit(CHUNK)
    rest = query
    while True:
        with records.read() as connection:
            rows = connection.execute(rest).all()
        if not rows:
            return
        rest = query.where(tuple_(answers.c.student, answers.c.item) > (rows[-1].student, rows[-1].item))
        rows = sorted(rows, key=lambda row: row.item)
        yield [row.id for row in rows if is_due(row, versions, replace_final=replace_final)]


def announce_unscored(records: Records, send: Send) -> None:
    """In case Kafka has lost the first announcement. It is the same event, so a killer keeps its strikes."""
    unscored = scores.c.answer_revision.is_distinct_from(answers.c.revision)
    query = select(answers.c.id, answers.c.revision).select_from(answers_with_scores).where(unscored)
    with records.read() as connection:
        rows = connection.execute(query.limit(10 * CHUNK)).all()
    send([AnswerAssembled(answer_id=row.id, revision=row.revision) for row in rows])
