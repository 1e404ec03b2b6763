"""Holds an open page's request until there is something new to show."""

import time

import grpc

from inkscore.dashboard.visit import Visit
from inkscore.v1.query_service_pb2 import WatchScoresRequest

# Seconds after which a page is drawn anew anyway, since no event tells of a page that is still being read.
BUSY, QUIET = 1, 4


def wait_for_news(visit: Visit) -> None:
    """The address has the `cursor` that the page was drawn at, if it follows scores, and `busy`."""
    if not visit.is_refresh:
        return
    seconds = BUSY if visit.text("busy") else QUIET
    if not visit.text("cursor"):
        time.sleep(seconds)
        return
    request = WatchScoresRequest(assessment_id=visit.assessment_id, cursor=visit.whole("cursor"))
    events = visit.client.query.WatchScores(request, timeout=seconds)
    try:
        next(events, None)
    except grpc.RpcError as error:
        # With every watcher's place taken, the page still keeps up, only later.
        if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
            time.sleep(seconds)
        elif error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
            raise
    finally:
        events.cancel()
