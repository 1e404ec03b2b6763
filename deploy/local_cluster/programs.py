"""Finds programs, and runs them as children that are started again when they end."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any

ROOT = Path(__file__).parents[2]
STOP_WITHIN = 70  # seconds
_PORTS = count(20_000 + os.getpid() * 3_700 % 10_000)  # processes started together begin far apart


class MissingError(Exception):
    """Something must be installed first."""


def find(name: str, hint: str) -> str:
    """On the path, among what `make tools` installs, or where Debian keeps PostgreSQL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = [str(ROOT / ".cache/tools/bin"), os.environ.get("PATH", ""), *map(str, debian)]
    if found := shutil.which(name, path=os.pathsep.join(places)):
        return found
    raise MissingError(f"{name} is not installed: {hint}")


def run(command: Sequence[object], **options: Any) -> str:
    """To its end, and return what it printed."""
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    if ended.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{ended.stdout}{ended.stderr}")
    return str(ended.stdout)


def free_port() -> int:
    """Below the ports that outgoing connections get, so that none takes it while its server restarts."""
    return next(filter(is_free, _PORTS))


def is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        is_ready: Callable[[], bool],
        env: Mapping[str, str] | None = None,
        stop_signal: int = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.command, self.log, self.is_ready = [str(part) for part in command], log, is_ready
        self._options: dict[str, Any] = options | {"env": os.environ | dict(env or {})}
        self._stop_signal = stop_signal
        self._lock, self._wanted = RLock(), False
        self.process: subprocess.Popen[Any] | None = None

    def start(self) -> "Program":
        with self._lock, self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches only the parent, which stops each in turn.
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._options,
            )
            self._wanted = True
        return self

    def wait_until_ready(self, seconds: float = 180) -> None:
        deadline = time.monotonic() + seconds
        while not self.is_ready():
            if time.monotonic() > deadline or (self.process and (self.process.poll() or 0) > 1):
                raise RuntimeError(f"{self.log.stem} did not start:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.1)

    def revive(self) -> bool:
        """Start it if it has ended by itself. Returns whether it had."""
        with self._lock:
            ended = self._wanted and self.process is not None and self.process.poll() is not None
            return ended and bool(self.start())

    def stop(self, number: int | None = None, *, wait: bool = True) -> int | None:
        """Returns its exit status."""
        with self._lock:
            self._wanted = False
            if self.process is None:
                return None
            self.process.send_signal(number or self._stop_signal)
            if not wait:
                return None
            try:
                return self.process.wait(STOP_WITHIN)
            except subprocess.TimeoutExpired:
                return self.stop(signal.SIGKILL)
