"""A gRPC server with the guard, health checks and reflection."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import grpc
from grpc_health.v1.health import SERVICE_NAME as HEALTH
from grpc_health.v1.health import HealthServicer
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from grpc_reflection.v1alpha import reflection

from inkscore.errors import InkscoreError
from inkscore.rpc.guard import Guard
from inkscore.rpc.tokens import Tokens
from inkscore.runners.process import Process
from inkscore.settings import ServerSettings, address_of
from inkscore.storage.records import Records

THREADS = 256  # made as they are needed; uploads and watchers can take at most about half
MAX_MESSAGE = 64 * 2**20  # bytes: an assessment comes with all its scored answers
GRACE = 5  # seconds for calls to finish at a stop
PING_EVERY = 2  # seconds
OPTIONS = (
    ("grpc.so_reuseport", 0),  # or a second server would silently take half of the first one's calls
    ("grpc.max_receive_message_length", MAX_MESSAGE),
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
)


class Api(Protocol):
    @property
    def full_name(self) -> str: ...

    def add_to(self, server: grpc.Server) -> None: ...


def serve_apis(
    apis: Sequence[Api],
    port: int,
    settings: ServerSettings,
    records: Records,
    process: Process,
    *,
    with_own_port: bool = False,
) -> str:
    """Returns the address of its own port, if any: on loopback, where no certificate's name would fit."""
    server = grpc.server(
        ThreadPoolExecutor(THREADS),
        interceptors=[Guard(Tokens(records))],
        options=OPTIONS,
        maximum_concurrent_rpcs=THREADS,
    )
    names, health = [api.full_name for api in apis], HealthServicer()
    for api in apis:
        api.add_to(server)
    add_HealthServicer_to_server(health, server)
    reflection.enable_server_reflection([*names, HEALTH, reflection.SERVICE_NAME], server)
    _listen(server, address_of(settings.host, port), settings)
    own = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}" if with_own_port else ""

    def check_health() -> None:
        """The records decide. Without Kafka, uploads and reviews are still taken, and wait."""
        reached = False
        try:
            records.ping()
            reached = True
        finally:
            for name in ("", *names):
                health.set(name, HealthCheckResponse.SERVING if reached else HealthCheckResponse.NOT_SERVING)

    def stop_in_time() -> None:
        process.stopping.wait()
        health.enter_graceful_shutdown()
        server.stop(GRACE).wait()

    process.outlast("records", check_health)
    server.start()
    process.repeat("records", check_health, PING_EVERY)
    process.start("grpc", stop_in_time)
    return own


def _listen(server: grpc.Server, address: str, settings: ServerSettings) -> None:
    try:
        if settings.tls_cert and settings.tls_key:
            pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
            server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            server.add_insecure_port(address)
    except RuntimeError:
        raise InkscoreError(f"cannot listen on {address}: it is taken; choose another --port") from None
