"""People's marks on the final machine scores that were drawn for one."""

from sqlalchemy import Connection, select

from inkscore.assessment.model import Item
from inkscore.scoring.standings import of_item
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import standings
from inkscore.v1.events_pb2 import STATUS_REVIEWED


def second_marks_agreed(connection: Connection, state: AnyRow, item: Item) -> list[bool]:
    """Oldest first, since the item was last proven or stopped. A third mark takes the second's place.

    One that was not made blind counts too: people who browse put right the wrong scores.
    """
    query = select(*standings.c["machine_score", "score"]).where(
        of_item(state.assessment_id, state.item),
        standings.c.second_mark,
        standings.c.status == STATUS_REVIEWED,
        standings.c.sequence > state.second_marks_from,
    )
    if not (pairs := connection.execute(query.order_by(standings.c.sequence)).all()):
        return []
    from inkscore.scoring.agreement import agrees  # with scikit-learn, a second

    return [bool(agrees(item, machine, [person]).all()) for machine, person in pairs]
