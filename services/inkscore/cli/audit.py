"""`inkscore audit`."""

from collections.abc import Iterable
from datetime import UTC
from pathlib import Path

from inkscore.cli.calls import connected
from inkscore.cli.stored import looked_into
from inkscore.cli.terminal import say
from inkscore.privacy.audit import ENTRIES, as_entry
from inkscore.storage.tables import audit
from inkscore.v1.privacy_service_pb2 import AuditAction, AuditEntry
from inkscore.wording import name_of


def show_audit(assessment_id: str, folder: Path | None) -> None:
    if folder:
        wanted = [audit.c.assessment_id == assessment_id] if assessment_id else []
        with looked_into(folder) as workspace, workspace.records.read() as connection:
            _show(map(as_entry, connection.execute(ENTRIES.where(*wanted))))
    else:
        with connected() as client:
            _show(client.audit_entries(assessment_id))


def _show(entries: Iterable[AuditEntry]) -> None:
    for entry in entries:
        when = entry.create_time.ToDatetime(UTC).strftime("%Y-%m-%d %H:%M:%SZ")
        action = name_of(AuditAction, entry.action)
        detail = "; ".join(filter(None, (entry.detail, "unfinished" * entry.unfinished)))
        say("  ".join((when, entry.actor, action, entry.assessment_id, detail)).rstrip())
