"""Prometheus metrics. No label holds anything that a user wrote."""

import ssl
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, start_http_server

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


def serve_metrics(settings: ServerSettings) -> None:
    if settings.metrics_port:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        cert, key = (str(path) if path else None for path in (settings.tls_cert, settings.tls_key))
        start_http_server(settings.metrics_port, settings.host, certfile=cert, keyfile=key)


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
