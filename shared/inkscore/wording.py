"""How results are put into words, the same in files, pages and the terminal."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper

from inkscore.v1.events_pb2 import Profile, Status
from inkscore.v1.page_pb2 import Box, Flag
from inkscore.v1.results_pb2 import OUTCOME_WITHDRAWN, AnswerResult, Outcome, PageResult


def name_of(enum: EnumTypeWrapper, value: int) -> str:
    """`needs_review` for STATUS_NEEDS_REVIEW."""
    return enum.Name(value).split("_", 1)[1].lower()


def status_words(status: int) -> str:
    return name_of(Status, status).replace("_", " ")


def points(score: float) -> str:
    """`2` and `0.125`, with no digit lost."""
    return format(score + 0, ".13g")


def profile_named(name: str) -> Profile:
    return cast(Profile, Profile.Value(f"PROFILE_{name.upper()}"))


def box_fields(box: Box) -> dict[str, int]:
    return {field: getattr(box, field) for field in Box.DESCRIPTOR.fields_by_name}


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def flagged(flags: Iterable[int]) -> str:
    return f"flagged {', '.join(name_of(Flag, flag) for flag in flags)}"


def place_of(page: PageResult) -> str:
    return (
        f"{page.source}, {'row' if page.typed else 'page'} {page.position}" if page.position else page.source
    )


def page_accounts(pages: Iterable[PageResult]) -> list[str]:
    """A sentence for each kind of input: how many came in, and what became of them."""
    kinds: dict[str, Counter[int]] = {"Pages in": Counter(), "Typed answers in": Counter()}
    unopened = 0
    for page in pages:
        if page.outcome != OUTCOME_WITHDRAWN:
            if page.position:
                kinds["Typed answers in" if page.typed else "Pages in"][page.outcome] += 1
            else:
                unopened += 1
    accounts = [f"{kind}: {tally(Outcome, counts)}" for kind, counts in kinds.items() if counts]
    return [*accounts, f"Files not read: {unopened:,}"] if unopened else accounts


def answer_account(answers: Iterable[AnswerResult]) -> str:
    return f"Answers: {tally(Status, Counter(answer.status for answer in answers))}"


def tally(enum: EnumTypeWrapper, counts: Counter[int]) -> str:
    parts = ", ".join(f"{count:,} {name_of(enum, value)}" for value, count in sorted(counts.items()))
    return f"{counts.total():,} ({parts})" if counts else "0"
