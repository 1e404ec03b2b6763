"""A stage: a batch of events in, events out. It knows nothing of how they travel."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from google.protobuf.message import Message

from inkscore.errors import DeletedPageError, InkscoreError, LostBlobError
from inkscore.ids import digest
from inkscore.v1.events_pb2 import DeadLetter

log = logging.getLogger(__name__)

Send: TypeAlias = Callable[[Sequence[Message]], None]
"""Returns once the events are on their way."""


class Stage(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def consumes(self) -> tuple[type[Message], ...]: ...

    @property
    def batch_size(self) -> int: ...

    def handle(self, batch: Sequence[Any]) -> Sequence[Message]:
        """Handling an event a second time must change nothing."""


def is_outage(error: BaseException) -> bool:
    """A fault of the machine, not of a page. The work is later taken up where it was."""
    # Imported here, since `read` has no database and would wait a third of a second for it.
    from sqlalchemy.exc import DataError, IntegrityError, SQLAlchemyError

    of_the_machine = isinstance(error, InkscoreError | OSError | MemoryError | SQLAlchemyError)
    return of_the_machine and not isinstance(error, LostBlobError | DataError | IntegrityError)


def handle_isolating(stage: Stage, batch: Sequence[Any]) -> Sequence[Message]:
    """Handle a batch, so that an event which breaks the stage fails alone and its neighbours go on."""
    try:
        return stage.handle(batch)
    except Exception as error:
        if is_outage(error):
            raise
        if len(batch) > 1:
            return [event for one in batch for event in handle_isolating(stage, [one])]
        if isinstance(error, DeletedPageError):
            return []
        log.exception("the stage failed", extra={"stage": stage.name, **subject_of(batch[0])})
        # Any other error's message might quote the student's work.
        cause = str(error) if isinstance(error, LostBlobError) else type(error).__name__
        return give_up(stage, batch[0], f"{stage.name} failed ({cause})")


def give_up(stage: Stage, event: Any, reason: str) -> list[DeadLetter]:
    if isinstance(event, DeadLetter):
        return []  # it is one already, and another would go round for ever
    ticket, answer_id = getattr(event, "ticket", None), getattr(event, "answer_id", "")
    return [
        DeadLetter(
            id=event_id(stage, event), stage=stage.name, reason=reason, ticket=ticket, answer_id=answer_id
        )
    ]


def event_id(stage: Stage, event: Message) -> str:
    return digest(f"{stage.name} {event.DESCRIPTOR.name} ".encode() + event.SerializeToString())


def subject_of(event: Any) -> dict[str, str]:
    """The id of the page or the answer that an event is about."""
    if hasattr(event, "ticket") and event.ticket.page_id:
        return {"page_id": event.ticket.page_id}
    return {"answer_id": event.answer_id} if getattr(event, "answer_id", "") else {}
