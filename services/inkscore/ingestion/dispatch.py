"""Sets waiting pages going. A page and its place in line commit together, so none is ever left out."""

from collections.abc import Sequence

from google.protobuf.message import Message
from sqlalchemy import bindparam, func, select, true, update

from inkscore.ingestion.pages import Page
from inkscore.runners.stage import Send
from inkscore.storage.joins import ledger
from inkscore.storage.records import AnyRow, Records, now
from inkscore.storage.tables import outcomes, pages, scans
from inkscore.v1.events_pb2 import Instructions, PageDecoded, PageWithdrawn

RESEND_AFTER = 30 * 60_000  # milliseconds: Kafka can lose what it has acknowledged, and a copy is harmless
CHUNK = 1_000  # pages in one step

_UNSETTLED = (
    select(pages, *scans.c["typed", "withdrawn"], outcomes.c.page_id.is_not(None).label("ended"))
    .select_from(ledger)
    .order_by(pages.c.scan_id, pages.c.position)
)
_WAITING = (~pages.c.settled, outcomes.c.page_id.is_(None))
_MARK = update(pages).where(pages.c.id == bindparam("page"), pages.c.attempt == bindparam("of_attempt"))


def waiting_pages(records: Records) -> list[Message]:
    """For each page with no outcome yet, the event that sets it going."""
    with records.read() as connection:
        return [_first_event(row) for row in connection.execute(_UNSETTLED.where(*_WAITING))]


def count_waiting(records: Records) -> int:
    with records.read() as connection:
        return connection.scalar(select(func.count()).select_from(ledger).where(*_WAITING)) or 0


def forget_sent(records: Records) -> None:
    """For when the queues that held the events are gone."""
    with records.write() as connection:
        connection.execute(update(pages).where(~pages.c.settled).values(sent=None))


class Dispatcher:
    """Keeps only the first few pages of each batch in flight, so a huge one cannot starve a small one."""

    def __init__(self, records: Records, send: Send, in_flight: int) -> None:
        self._records, self._send = records, send
        batches = select(pages.c.assessment_id, pages.c.batch).where(~pages.c.settled).distinct().subquery()
        line = pages.alias()
        first = (
            select(line.c.id)
            .where(
                ~line.c.settled,
                line.c.assessment_id == batches.c.assessment_id,
                line.c.batch == batches.c.batch,
            )
            .order_by(line.c.scan_id, line.c.position)
            .limit(in_flight)
            .correlate(batches)
        )
        # Each database is quick with one of these forms only.
        if records.is_postgresql:
            heads = select((of_batch := first.lateral()).c.id).join_from(batches, of_batch, true())
        else:
            heads = select((head := pages.alias()).c.id).join_from(batches, head, head.c.id.in_(first))
        wanted = outcomes.c.page_id.is_not(None) | (func.coalesce(pages.c.sent, 0) < bindparam("before"))
        self._heads = _UNSETTLED.where(pages.c.id.in_(heads), wanted).limit(CHUNK)

    def step(self) -> bool:
        """Returns whether there may be more to do at once."""
        with self._records.turn("dispatch") as ours:
            if not ours:
                return False
            with self._records.read() as connection:
                heads = connection.execute(self._heads, {"before": now() - RESEND_AFTER}).all()
            ended, due = [page for page in heads if page.ended], [page for page in heads if not page.ended]
            self._mark(ended, settled=True)
            self._send([_first_event(page) for page in due])
            self._mark(due, sent=now())
        return bool(ended) or len(heads) == CHUNK

    def _mark(self, rows: Sequence[AnyRow], **values: object) -> None:
        if rows:
            with self._records.write() as connection:
                connection.execute(
                    _MARK.values(values), [{"page": r.id, "of_attempt": r.attempt} for r in rows]
                )


def _first_event(row: AnyRow) -> Message:
    instructions = Instructions(profile=row.profile, context_ref=row.context_ref, layout_ref=row.layout_ref)
    event = Page(row.id, row.position, row.content_ref, row.failure).first_event(instructions, row.attempt)
    if row.withdrawn:
        return PageWithdrawn(ticket=event.ticket)
    if row.typed and not row.failure:
        return PageDecoded(ticket=event.ticket, transcript_ref=row.content_ref)
    return event
