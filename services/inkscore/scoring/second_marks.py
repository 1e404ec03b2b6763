"""People's marks on the final machine scores that were drawn for one."""

from sqlalchemy import Connection, select

from inkscore.assessment.model import Item
from inkscore.scoring.marked import earlier_guesses
from inkscore.scoring.standings import of_item
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, scores, standings
from inkscore.v1.events_pb2 import STATUS_REVIEWED, STATUS_SCORED


def second_marks_agreed(connection: Connection, state: AnyRow, item: Item) -> list[bool]:
    """Oldest first, since the item was last proven or stopped. A third mark takes the second's place.

    One that was not made blind counts too: people who browse put right the wrong scores.
    """
    query = select(*standings.c["machine_score", "score"], *answers.c["id", "work", "revision", "edits"])
    query = query.join_from(standings, answers).where(
        of_item(state.assessment_id, state.item),
        standings.c.second_mark,
        standings.c.status == STATUS_REVIEWED,
        standings.c.sequence > state.second_marks_from,
    )
    if not (rows := connection.execute(query.order_by(standings.c.sequence)).all()):
        return []
    from inkscore.scoring.agreement import agrees  # with scikit-learn, a second

    final = scores.c.status == STATUS_SCORED
    return [
        bool(agrees(item, row.score, [row.machine_score, *earlier_guesses(connection, row, final)]).all())
        for row in rows
    ]
