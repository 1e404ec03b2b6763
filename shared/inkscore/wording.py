"""How results are put into words, the same in files, pages and the terminal."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper

from inkscore.v1.events_pb2 import Profile, Status
from inkscore.v1.page_pb2 import Box, Flag
from inkscore.v1.results_pb2 import (
    ATTENDANCE_INCOMPLETE,
    OUTCOME_WITHDRAWN,
    AnswerResult,
    Attendance,
    Outcome,
    PageProblem,
    PageResult,
    ProblemKind,
    StudentResult,
)


def name_of(enum: EnumTypeWrapper, value: int) -> str:
    """`needs_review` for STATUS_NEEDS_REVIEW."""
    return enum.Name(value).removeprefix(enum.Name(0).removesuffix("UNSPECIFIED")).lower()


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


def student_account(students: Iterable[StudentResult]) -> str:
    return f"Students: {tally(Attendance, Counter(student.attendance for student in students))}"


def problem_account(problems: Iterable[PageProblem]) -> str:
    kinds = Counter(problem_name(problem) for problem in problems)
    parts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    return f"Page problems: {kinds.total():,} ({parts})" if kinds else "Page problems: 0"


def problem_name(problem: PageProblem) -> str:
    return name_of(ProblemKind, problem.kind)


def who(student: str, name: str) -> str:
    return f"{name} ({student})" if name and name != student else student


def described(problem: PageProblem) -> str:
    about = [place_of(problem.page), who(problem.student, problem.student_name), " ".join(problem.items)]
    said = [f"{', '.join(filter(None, about))}: {problem.reason}"]
    if problem.HasField("other_page"):
        said.append(f"The other is {place_of(problem.other_page)}.")
    if read := " ".join(filter(None, (problem.name_read, problem.id_read))):
        said.append(f"It reads: {read}.")
    if problem.candidates:
        said.append(f"Perhaps: {', '.join(who(one.student, one.name) for one in problem.candidates)}.")
    return " ".join(said)


def standing_of(student: StudentResult) -> str:
    lacks = [*student.missing_items, *(f"page {number}" for number in student.missing_pages)]
    said = [name_of(Attendance, student.attendance)]
    said += [f"lacks {', '.join(lacks)}"] if student.attendance == ATTENDANCE_INCOMPLETE and lacks else []
    said += ["excused"] if student.excused else [f"excused from {item}" for item in student.excused_items]
    return f"{who(student.student, student.name)}: {'; '.join(said)}"


def tally(enum: EnumTypeWrapper, counts: Counter[int]) -> str:
    parts = ", ".join(f"{count:,} {name_of(enum, value)}" for value, count in sorted(counts.items()))
    return f"{counts.total():,} ({parts})" if counts else "0"
