"""Stands before every call but health: checks its token, and turns what it raises into a status."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import grpc
from grpc_health.v1.health import SERVICE_NAME as HEALTH
from sqlalchemy.exc import DataError

from inkscore.errors import LostBlobError
from inkscore.monitoring.metrics import CALL_SECONDS, CALLS
from inkscore.refusals import ForbiddenError, RefusalError, UnauthenticatedError
from inkscore.roles import may_call
from inkscore.rpc.tokens import Caller, Tokens
from inkscore.runners.process import cause_of
from inkscore.runners.stage import is_outage

log = logging.getLogger(__name__)

# Bytes. A refusal travels in a header, where a byte may take three, and clients drop one of over 8 KiB.
MAX_DETAILS = 2_000

_admitted: ContextVar[tuple[Caller, Callable[[], Caller]]] = ContextVar("admitted")


def caller() -> Caller:
    return _admitted.get()[0]


def check_again() -> None:
    """For a long call, which must end once its token is revoked."""
    _admitted.get()[1]()


@contextmanager
def acting_as(local: Caller) -> Iterator[None]:
    """For a command that calls an API in its own process, on records that it could write to anyway."""
    before = _admitted.set((local, lambda: local))
    try:
        yield
    finally:
        _admitted.reset(before)


class Guard(grpc.ServerInterceptor):
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens

    def intercept_service(self, continuation: Any, handler_call_details: grpc.HandlerCallDetails) -> Any:
        service, _, method = handler_call_details.method.lstrip("/").partition("/")
        handler = continuation(handler_call_details)
        if handler is None or service == HEALTH:
            return handler
        shape = "_".join(
            "stream" if s else "unary" for s in (handler.request_streaming, handler.response_streaming)
        )
        behaviour = getattr(handler, shape)

        def answer(request: Any, context: grpc.ServicerContext) -> Any:
            with self._call(method, request, context):
                return behaviour(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._call(method, request, context):
                yield from behaviour(request, context)

        return handler._replace(**{shape: stream if handler.response_streaming else answer})

    @contextmanager
    def _call(self, method: str, request: Any, context: grpc.ServicerContext) -> Iterator[None]:
        started, status = time.perf_counter(), grpc.StatusCode.OK
        try:
            self._admit(method, request, context)
            yield
        except Exception as error:
            status, message = _status_of(error, method)
            context.abort(status, message)
        finally:
            CALLS.labels(method, status.name).inc()
            CALL_SECONDS.labels(method).observe(time.perf_counter() - started)

    def _admit(self, method: str, request: Any, context: grpc.ServicerContext) -> None:
        scheme, _, secret = str(dict(context.invocation_metadata()).get("authorization", "")).partition(" ")
        if scheme.lower() != "bearer":
            raise UnauthenticatedError("send the metadata `authorization: Bearer <token>`")
        identify = partial(self._tokens.caller, secret.strip())
        admitted = identify()
        if not may_call(admitted.role, method):
            raise ForbiddenError(f"a token with the role {admitted.role} may not call {method}")
        if assessment_id := getattr(request, "assessment_id", ""):
            admitted.require(assessment_id)
        _admitted.set((admitted, identify))


def _status_of(error: Exception, method: str) -> tuple[grpc.StatusCode, str]:
    if isinstance(error, RefusalError):
        return grpc.StatusCode[error.status], str(error).encode()[:MAX_DETAILS].decode(errors="ignore")
    if isinstance(error, grpc.RpcError):
        return grpc.StatusCode.CANCELLED, "the caller has left"
    if isinstance(error, DataError):
        return grpc.StatusCode.INVALID_ARGUMENT, "a field holds a character or a number that cannot be stored"
    if isinstance(error, LostBlobError):
        return grpc.StatusCode.DATA_LOSS, str(error)
    if is_outage(error):
        log.warning("outage; call refused", extra={"method": method, "cause": cause_of(error)})
        return grpc.StatusCode.UNAVAILABLE, "the server cannot reach its storage; try again"
    log.error("the call failed", exc_info=error, extra={"method": method})
    return grpc.StatusCode.INTERNAL, f"the server failed ({type(error).__name__})"
