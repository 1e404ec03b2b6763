"""The log of exports and deletions. It names no student and holds no text of theirs."""

from sqlalchemy import Connection, insert

from inkscore.storage.records import Records, now
from inkscore.storage.tables import audit
from inkscore.v1.privacy_service_pb2 import AUDIT_ACTION_EXPORT, AuditAction


def log_action(
    connection: Connection, actor: str, action: AuditAction, assessment_id: str, detail: str
) -> int:
    """Returns the entry's id."""
    entry = {"actor": actor, "action": action, "assessment_id": assessment_id, "detail": detail}
    entry_id: int = connection.execute(
        insert(audit).values(**entry, created=now()).returning(audit.c.id)
    ).scalar_one()
    return entry_id


def log_export(records: Records, actor: str, assessment_id: str, detail: str) -> None:
    with records.write() as connection:
        log_action(connection, actor, AUDIT_ACTION_EXPORT, assessment_id, detail)
