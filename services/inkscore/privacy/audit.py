"""The audit log, as it is shown."""

from sqlalchemy import Connection, select

from inkscore.storage.records import AnyRow
from inkscore.storage.score_events import timestamp
from inkscore.storage.tables import audit, deletions
from inkscore.v1.privacy_service_pb2 import AuditEntry
from inkscore.wording import count_of

NEWEST_FIRST = (-audit.c.id).label("place")
ENTRIES = (
    select(audit, NEWEST_FIRST, *deletions.c["finished", "pages", "answers", "advice"])
    .outerjoin(deletions, deletions.c.id == audit.c.id)
    .order_by(audit.c.id.desc())
)


def as_entry(row: AnyRow) -> AuditEntry:
    """From a row of ENTRIES."""
    copied = {name: getattr(row, name) for name in ("id", "actor", "action", "assessment_id", "detail")}
    entry = AuditEntry(**copied, create_time=timestamp(row.created))
    if row.finished is not None:
        counts = f"{count_of(row.pages, 'page')}, {count_of(row.answers, 'answer')}"
        entry.detail, entry.unfinished = "; ".join([counts, *row.advice]), not row.finished
    return entry


def audit_entry(connection: Connection, entry_id: int) -> AuditEntry:
    return as_entry(connection.execute(ENTRIES.where(audit.c.id == entry_id)).one())
