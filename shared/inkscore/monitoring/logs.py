"""Logs as one JSON object a line, on standard error. They hold ids, never names or answers."""

import logging
import traceback

from structlog.processors import JSONRenderer, TimeStamper
from structlog.stdlib import ExtraAdder, ProcessorFormatter, add_log_level, add_logger_name
from structlog.typing import EventDict, WrappedLogger


def log_as_json(service: str) -> None:
    def describe(_logger: WrappedLogger, _method: str, entry: EventDict) -> EventDict:
        if caught := entry.pop("exc_info", None):
            # Its type and place only: an exception's message might quote a student's work.
            entry["error"] = getattr(caught[0], "__name__", "")
            entry["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(caught[2])]
        return {"service": service, **entry}

    handler = logging.StreamHandler()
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
