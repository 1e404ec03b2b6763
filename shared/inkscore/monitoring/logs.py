"""Logs as one JSON object a line, on standard error. They hold ids, never names or answers."""

import logging
import traceback

from structlog.processors import JSONRenderer, TimeStamper
from structlog.stdlib import ExtraAdder, ProcessorFormatter, add_log_level, add_logger_name
from structlog.typing import EventDict, WrappedLogger

REPEAT_AFTER = 30  # seconds: while a broker is away, its client complains a hundred times a second


class _Unrepeated(logging.Filter):
    """Lets through only so much from each place in a library."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        place = (record.pathname, record.lineno)
        if (
            not record.name.startswith("inkscore")
            and record.created < self._last.get(place, 0) + REPEAT_AFTER
        ):
            return False
        self._last[place] = record.created
        return True


def log_as_json(service: str) -> None:
    def describe(_logger: WrappedLogger, _method: str, entry: EventDict) -> EventDict:
        if caught := entry.pop("exc_info", None):
            # Its type and place only: an exception's message might quote a student's work.
            entry["error"] = getattr(caught[0], "__name__", "")
            entry["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(caught[2])]
        return {"service": service, **entry}

    handler = logging.StreamHandler()
    handler.addFilter(_Unrepeated())
    handler.setFormatter(
        ProcessorFormatter(
            foreign_pre_chain=[TimeStamper("iso"), add_log_level, add_logger_name, ExtraAdder(), describe],
            processors=[ProcessorFormatter.remove_processors_meta, JSONRenderer()],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("inkscore").handlers = []
    logging.getLogger("inkscore").setLevel(logging.INFO)
