"""A stage: a batch of events in, events out. It knows nothing of how they travel."""

from collections.abc import Sequence
from typing import Any, Protocol

from google.protobuf.message import Message
from sqlalchemy.exc import SQLAlchemyError

from inkscore.errors import InkscoreError
from inkscore.v1.events_pb2 import PageFailed

# Faults of the machine, not of a page. They stop the work, which is later taken up where it was.
OUTAGES = (InkscoreError, OSError, MemoryError, SQLAlchemyError)


class Stage(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def consumes(self) -> tuple[type[Message], ...]: ...

    @property
    def batch_size(self) -> int: ...

    def handle(self, batch: Sequence[Any]) -> Sequence[Message]:
        """Handling an event a second time must change nothing."""


def handle_isolating(stage: Stage, batch: Sequence[Any]) -> Sequence[Message]:
    """Handle a batch, so that a page which breaks the stage fails alone and its neighbours go on."""
    try:
        return stage.handle(batch)
    except OUTAGES:
        raise
    except Exception as error:
        if len(batch) > 1:
            return [event for one in batch for event in handle_isolating(stage, [one])]
        if PageFailed in stage.consumes or not hasattr(batch[0], "ticket"):
            raise  # nothing further on could record the failure
        # The type alone: an error's message might quote the student's work.
        return [PageFailed(ticket=batch[0].ticket, reason=f"{stage.name} failed ({type(error).__name__})")]
