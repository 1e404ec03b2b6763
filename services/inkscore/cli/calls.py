"""Calling a server from the command line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import grpc
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_delay, wait_random_exponential

from inkscore.cli.terminal import warn
from inkscore.client import Client, is_temporary
from inkscore.errors import InkscoreError
from inkscore.settings import ClientSettings

Result = TypeVar("Result")

PATIENCE = 60  # seconds that a command waits for a server to come back
LONGEST_WAIT = 5  # seconds between tries
HINTS = {
    grpc.StatusCode.UNAVAILABLE: "is the server running, and are INKSCORE_SERVER and INKSCORE_CA_FILE right?",
    grpc.StatusCode.UNIMPLEMENTED: "for a cluster, set INKSCORE_MARKING_SERVER, INKSCORE_QUERY_SERVER "
    "and INKSCORE_ASSEMBLY_SERVER too",
}


@contextmanager
def connected() -> Iterator[Client]:
    token = ClientSettings.read().token
    if not (token and token.get_secret_value().isascii() and token.get_secret_value().strip().isprintable()):
        raise InkscoreError("set INKSCORE_TOKEN to a token; `inkscore token create` on the server makes one")
    try:
        with Client() as client:
            yield client
    except grpc.RpcError as error:
        raise InkscoreError(_described(error)) from None


def patiently(call: Callable[[], Result], seconds: float = PATIENCE) -> Result:
    def say_once(state: RetryCallState) -> None:
        if (
            state.attempt_number == 1
            and state.outcome
            and isinstance(error := state.outcome.exception(), grpc.RpcError)
        ):
            warn(f"Waiting for the server: {_described(error)}")

    return Retrying(
        retry=retry_if_exception(is_temporary),
        stop=stop_after_delay(seconds),
        wait=wait_random_exponential(0.25, LONGEST_WAIT),
        before_sleep=say_once,
        reraise=True,
    )(call)


def _described(error: grpc.RpcError) -> str:
    return "; ".join(filter(None, (error.details(), HINTS.get(error.code()))))
