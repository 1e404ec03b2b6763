"""Prometheus metrics. No label holds anything that a user wrote."""

import socket
import ssl
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from http.server import ThreadingHTTPServer
from threading import Thread

from prometheus_client import Counter, Gauge, Histogram, MetricsHandler, disable_created_metrics

from inkscore.errors import InkscoreError
from inkscore.settings import ServerSettings

SECONDS = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)

EVENTS = Counter("inkscore_events", "Events that a stage has handled.", ["stage"])
BATCH_SECONDS = Histogram("inkscore_batch_seconds", "A stage's time for a batch.", ["stage"], buckets=SECONDS)
DEAD_LETTERS = Counter("inkscore_dead_letters", "Messages that a stage gave up on.", ["stage"])
OUTAGES = Counter("inkscore_outages", "Tries that failed for a fault of the machine.", ["task"])
LAG = Gauge("inkscore_lag", "Messages in this copy's partitions that are not yet committed.", ["stage"])
PAGES_WAITING = Gauge("inkscore_pages_waiting", "Pages in the ledger that have no outcome yet.")
CALLS = Counter("inkscore_calls", "gRPC calls that have ended.", ["method", "status"])
CALL_SECONDS = Histogram("inkscore_call_seconds", "The time of a gRPC call.", ["method"], buckets=SECONDS)
READY = Gauge("inkscore_ready", "1 while the process has started and waits out no outage.")


class _Handler(MetricsHandler):
    timeout = 10  # seconds


class _Server(ThreadingHTTPServer):
    def __init__(self, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Handler)

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that leaves, or speaks something else, is its own affair."""


def serve_metrics(settings: ServerSettings) -> None:
    if not settings.metrics_port:
        return
    disable_created_metrics()  # type: ignore[no-untyped-call]
    try:
        server = _Server(settings.host, settings.metrics_port)
    except OSError as error:
        raise InkscoreError(
            f"cannot listen on port {settings.metrics_port} for metrics: {error.strerror}"
        ) from None
    if context := settings.tls_context():
        # prometheus_client's own server shakes hands as it accepts, so one silent client would stop it.
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    Thread(target=server.serve_forever, daemon=True).start()


def is_ready(settings: ServerSettings) -> bool:
    """Ask the service that runs on this machine under these settings."""
    if not settings.metrics_port:
        raise InkscoreError("set INKSCORE_METRICS_PORT as it is set for the service")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    connection = HTTPConnection(host, settings.metrics_port, timeout=5)
    if settings.tls_cert:
        # The certificate is for the service's public name. Nothing secret is sent.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection(host, settings.metrics_port, timeout=5, context=context)
    try:
        connection.request("GET", "/metrics?name[]=inkscore_ready")
        return b"inkscore_ready 1.0" in connection.getresponse().read().splitlines()
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
