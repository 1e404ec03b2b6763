"""`inkscore status`."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import grpc

from inkscore.cli.calls import connected
from inkscore.cli.terminal import say
from inkscore.v1.events_pb2 import DeadLetter, Status
from inkscore.v1.ingestion_service_pb2 import ReprocessPagesRequest
from inkscore.v1.marking_service_pb2 import RescoreRequest
from inkscore.v1.results_pb2 import OUTCOME_FAILED, PROBLEM_KIND_FAILED, BatchProgress, Outcome
from inkscore.wording import count_of, name_of, place_of, problem_account, tally

Entry = TypeVar("Entry")


def show_status(assessment_id: str) -> bool:
    """Returns whether nothing has failed."""
    with connected() as client:
        batches = list(client.batches(assessment_id))
        for batch in batches:
            state = ("done" if batch.done else "in progress") + ", closed" * batch.closed
            say(f"{batch.assessment_id}, batch {batch.batch}: {state}")
            say(f"  Pages in: {tally(Outcome, _page_counts(batch))}")
            if batch.answers:
                say(f"  Answers: {tally(Status, Counter({one.status: one.count for one in batch.answers}))}")
            if batch.pages_failed:
                for page in client.pages(batch.assessment_id, batch=batch.batch, outcome=OUTCOME_FAILED):
                    say(f"  Failed: {place_of(page)}: {page.reason}")
        if not batches:
            say("Nothing has been uploaded.")
        for name in dict.fromkeys(batch.assessment_id for batch in batches):
            problems = _unless_a_station(client.problems(name))
            if any(problem.kind != PROBLEM_KIND_FAILED for problem in problems):
                say(f"{name}: {problem_account(problems)}; see `inkscore pages list`.")
        letters = _unless_a_station(client.dead_letters(assessment_id))
    for letter in letters:
        say(f"Dead letter from {letter.stage}, {_subject(letter)}: {letter.reason}")
    if any(not letter.origin for letter in letters):
        say("Once the cause is mended, `inkscore status --retry` tries their pages and answers again.")
    # Garbage on a topic is no student's work, and there is nothing to retry.
    return all(letter.origin for letter in letters) and not any(batch.pages_failed for batch in batches)


def retry_failures(assessment_id: str) -> None:
    with connected() as client:
        for name in dict.fromkeys(batch.assessment_id for batch in client.batches(assessment_id)):
            pages = client.ingestion.ReprocessPages(ReprocessPagesRequest(assessment_id=name)).pages
            client.marking.Rescore(RescoreRequest(assessment_id=name))
            say(f"{name}: trying {count_of(pages, 'page')} again, and any answers that are pending.")


def _page_counts(batch: BatchProgress) -> Counter[int]:
    return +Counter(
        {kind: getattr(batch, f"pages_{name_of(Outcome, kind)}") for kind in Outcome.values() if kind}
    )


def _unless_a_station(listed: Iterable[Entry]) -> list[Entry]:
    try:
        return list(listed)
    except grpc.RpcError as error:
        if error.code() != grpc.StatusCode.PERMISSION_DENIED:
            raise
        return []  # it sees only its own failed pages


def _subject(letter: DeadLetter) -> str:
    if letter.origin:
        return f"the message at {letter.origin}"
    return f"answer {letter.answer_id}" if letter.answer_id else f"page {letter.ticket.page_id}"
