"""Runs the dashboard on a thread of a server's process."""

import errno
import socket
from collections.abc import Callable

import uvicorn

from inkscore.client import Client
from inkscore.dashboard.app import build_app
from inkscore.dashboard.sessions import Sessions
from inkscore.errors import InkscoreError
from inkscore.runners.process import Process
from inkscore.settings import ServerSettings, address_of

GRACE = 1  # seconds for requests to finish at a stop; a page that waits for news never would


def _listen(settings: ServerSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.web_port), family=family)
    except OSError as error:
        address = address_of(settings.host, settings.web_port)
        why = "it is taken" if error.errno == errno.EADDRINUSE else "it is not open to this program"
        raise InkscoreError(f"cannot listen on {address}: {why}; choose another --web-port") from None
    # Or each small page would wait 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve_dashboard(connect: Callable[[str], Client], settings: ServerSettings, process: Process) -> Sessions:
    """`connect` gives a client that calls under a token."""
    listener, sessions = _listen(settings), Sessions(connect)
    config = uvicorn.Config(
        build_app(sessions, [settings.host, *settings.web_hosts]),
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # addresses hold students' names, and the words that were searched for
        server_header=False,
        timeout_graceful_shutdown=GRACE,
    )
    server = uvicorn.Server(config)

    def stop_in_time() -> None:
        process.stopping.wait()
        server.should_exit = True

    process.start("dashboard", lambda: server.run([listener]))
    process.start("dashboard's stop", stop_in_time)
    return sessions


def sign_in_link(settings: ServerSettings, code: str) -> str:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    host = next(iter(settings.web_hosts), own)
    return (
        f"http{'s' if settings.tls_cert else ''}://{address_of(host, settings.web_port)}/sign-in#code={code}"
    )
