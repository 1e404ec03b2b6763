"""Who is signed in. A browser holds a random id; the token stays in this process's memory."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from inkscore.client import Client
from inkscore.v1.directory_service_pb2 import GetCallerRequest, GetCallerResponse

IDLE = 12 * 3600  # seconds: a day's marking, and not the night on a shared computer
LINK_LASTS = 3600  # seconds, since what a server prints may be kept in a log
MAX_PER_TOKEN = 20  # browsers; the oldest makes way


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool = False


@dataclass(frozen=True)
class Decision:
    id: str
    words: str
    """What it was, as in `score 2`."""


@dataclass
class Session:
    client: Client
    caller: GetCallerResponse
    id: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    used: float = field(default_factory=time.time)
    shows_names: bool = False
    notices: list[Notice] = field(default_factory=list)
    """For the next page."""
    unticked: set[str] = field(default_factory=set)
    """Answers left out of a group or of the suggestions. They come again, and must not come ticked."""
    decisions: dict[tuple[str, str], list[Decision]] = field(default_factory=lambda: defaultdict(list))
    """By assessment and item, the latest last. Undo reaches no further back, and so to nothing forgotten."""


class Sessions:
    def __init__(self, connect: Callable[[str], Client]) -> None:
        self._connect, self._lock = connect, Lock()
        self._open: dict[str, Session] = {}
        self._invited: dict[str, tuple[str, float]] = {}

    def invite(self, token: str) -> str:
        """A code that stands for the token, once and not for long."""
        code = secrets.token_urlsafe(24)
        self._invited[code] = (token, time.time() + LINK_LASTS)
        return code

    def token_for(self, code: str) -> str:
        """Empty if the code is spent."""
        token, until = self._invited.pop(code, ("", 0))
        return token if time.time() < until else ""

    def open(self, token: str) -> Session:
        """Raises grpc.RpcError if the server does not take the token."""
        client = self._connect(token)
        try:
            session = Session(client, client.directory.GetCaller(GetCallerRequest()))
        except BaseException:
            client.close()
            raise
        with self._lock:
            self._open[session.id] = session
            known = sorted(self._open.values(), key=lambda one: one.used)
        theirs = [one for one in known if one.caller.name == session.caller.name]
        for old in (*theirs[:-MAX_PER_TOKEN], *filter(_has_lapsed, known)):
            self.close(old)
        return session

    def find(self, session_id: str) -> Session | None:
        session = self._open.get(session_id)
        return None if session is None or _has_lapsed(session) else session

    def close(self, session: Session) -> None:
        with self._lock:
            self._open.pop(session.id, None)
        session.client.close()


def _has_lapsed(session: Session) -> bool:
    return time.time() - session.used > IDLE
