"""Why a call is refused. Each kind is a gRPC status, and its message goes to the caller."""

import re

MAX_NAME = 200  # characters: PostgreSQL limits the size of an index's entries
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


class RefusalError(Exception):
    status: str


class InvalidError(RefusalError):
    status = "INVALID_ARGUMENT"


class NotFoundError(RefusalError):
    status = "NOT_FOUND"


class UnauthenticatedError(RefusalError):
    status = "UNAUTHENTICATED"


class ForbiddenError(RefusalError):
    status = "PERMISSION_DENIED"


class TakenError(RefusalError):
    status = "ALREADY_EXISTS"


class OvertakenError(RefusalError):
    """What the caller saw has changed since."""

    status = "ABORTED"


class NotReadyError(RefusalError):
    """A person must do something else first."""

    status = "FAILED_PRECONDITION"


class DamagedError(RefusalError):
    status = "DATA_LOSS"


class OutOfRangeError(RefusalError):
    status = "OUT_OF_RANGE"


class BusyError(RefusalError):
    status = "RESOURCE_EXHAUSTED"


def name_problem(name: str) -> str:
    """What is wrong with an id or a name, if anything."""
    if not name.strip():
        return "should not be empty"
    if len(name) > MAX_NAME:
        return f"should have at most {MAX_NAME} characters"
    return "should hold no line break or other control character" if _CONTROL.search(name) else ""


def check_names(**names: str) -> None:
    for field, name in names.items():
        if problem := name_problem(name):
            raise InvalidError(f"{field} {problem}")
