"""Background work that may fail, or kill its process, without ending the service for good."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from inkscore.errors import ModelUnavailableError
from inkscore.runners.stage import is_outage
from inkscore.runners.strikes import LIMIT, Strikes

log = logging.getLogger(__name__)
Task = TypeVar("Task")


def failure_of(work: Callable[[], object], name: str, job_id: str) -> str:
    """Empty if it went well. An outage is raised, to be waited out."""
    try:
        work()
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("the job failed", extra={"job_id": job_id})
        return f"{name} failed ({type(error).__name__})"
    return ""


def failure_or_crash_of(work: Callable[[], object], name: str, job_id: str, strikes: Strikes) -> str:
    strikes.recount()
    if strikes[job_id] >= LIMIT:
        return f"{name} crashed {LIMIT} times; it may need more memory"
    with strikes.holding([job_id]):
        return failure_of(work, name, job_id)


def do_first(tasks: Iterable[Task], do: Callable[[Task], bool]) -> bool:
    """Try each until one is done. A model that one cannot get does not hold up another."""
    outage = None
    for task in tasks:
        try:
            if do(task):
                return True
        except ModelUnavailableError as error:
            outage = error
    if outage:
        raise outage
    return False
