"""A channel that carries the token, and never in the clear across a network unless told to."""

from typing import Any

import grpc

from inkscore.settings import ClientSettings, is_loopback

DEADLINE = 60  # seconds, for a call with one request and one reply
OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.max_reconnect_backoff_ms", 2_000),  # gRPC's own grows to two minutes
    ("grpc.keepalive_time_ms", 30_000),  # finds out when a stream's server has vanished
    ("grpc.http2.max_pings_without_data", 0),
]


def open_channel(address: str, settings: ClientSettings) -> grpc.Channel:
    local = is_loopback(address.rpartition(":")[0])
    options = [*OPTIONS, ("grpc.enable_http_proxy", int(not local))]
    if settings.plaintext or (local and not settings.ca_file):
        channel = grpc.insecure_channel(address, options)
    else:
        authority = settings.ca_file.read_bytes() if settings.ca_file else None
        channel = grpc.secure_channel(address, grpc.ssl_channel_credentials(authority), options)
    token = settings.token.get_secret_value().strip() if settings.token else ""
    return grpc.intercept_channel(channel, _WithToken(token))


class _WithToken(
    grpc.UnaryUnaryClientInterceptor, grpc.UnaryStreamClientInterceptor, grpc.StreamUnaryClientInterceptor
):
    def __init__(self, token: str) -> None:
        self._metadata = [("authorization", f"Bearer {token}")] if token else []

    def intercept_unary_unary(self, continuation: Any, client_call_details: Any, request: Any) -> Any:
        details = self._signed(client_call_details)
        return continuation(details._replace(timeout=details.timeout or DEADLINE), request)

    def intercept_unary_stream(self, continuation: Any, client_call_details: Any, request: Any) -> Any:
        return continuation(self._signed(client_call_details), request)

    def intercept_stream_unary(
        self, continuation: Any, client_call_details: Any, request_iterator: Any
    ) -> Any:
        return continuation(self._signed(client_call_details), request_iterator)

    def _signed(self, details: Any) -> Any:
        return details._replace(metadata=[*(details.metadata or ()), *self._metadata])
