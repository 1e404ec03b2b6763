"""Results as CSV that spreadsheets open safely."""

import csv
from collections.abc import Iterable, Sequence
from typing import Literal, TextIO

from inkscore.v1.events_pb2 import STATUS_SCORED, Status
from inkscore.v1.results_pb2 import AnswerResult, Outcome, PageResult
from inkscore.wording import name_of

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_scores(file: TextIO, answers: Iterable[AnswerResult]) -> None:
    header = "student item status score machine_score confidence text source pages reasons"
    evidence = "second_mark keywords ideas_found ideas_missed"
    provenance = "models assessment_version scorer_version author"
    rows = (
        (
            _text(answer.student),
            _text(answer.item),
            name_of(Status, answer.status),
            _number(answer, "score", "g"),
            _number(answer, "machine_score", "g"),
            _number(answer, "confidence", ".3f"),
            *_work(answer),
            _text(" ".join(answer.reasons)),
            "yes" if answer.second_mark else "",
            _list(found.keyword for found in answer.evidence.keywords),
            _list(one.idea for one in answer.evidence.key_ideas if one.found),
            _list(one.idea for one in answer.evidence.key_ideas if not one.found),
            " ".join(answer.models),
            answer.assessment_version,
            answer.scorer_version,
            answer.author,
        )
        for answer in answers
    )
    _write(file, f"{header} {evidence} {provenance}".split(), rows)


def write_second_marks(file: TextIO, answers: Iterable[AnswerResult]) -> None:
    """For a person to fill in, so with nothing of what the machine thought."""
    wanted = (answer for answer in answers if answer.second_mark and answer.status == STATUS_SCORED)
    rows = ((_text(answer.student), _text(answer.item), *_work(answer), "") for answer in wanted)
    _write(file, ["student", "item", "text", "source", "pages", "score"], rows)


def write_pages(file: TextIO, pages: Iterable[PageResult]) -> None:
    rows = (
        (
            _text(page.source),
            str(page.position or ""),
            _text(page.student),
            _text(page.item),
            name_of(Outcome, page.outcome),
            _text(page.reason),
        )
        for page in pages
    )
    _write(file, ["source", "page", "student", "item", "outcome", "reason"], rows)


def _work(answer: AnswerResult) -> tuple[str, str, str]:
    """Its text, source and pages."""
    return (
        _text(answer.text),
        _list(dict.fromkeys(page.source for page in answer.pages)),
        " ".join(str(page.position) for page in answer.pages if page.position),
    )


def _list(texts: Iterable[str]) -> str:
    return _text("; ".join(texts))


def _write(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    file.write(BYTE_ORDER_MARK)
    writer = csv.writer(file)
    writer.writerow(header)
    writer.writerows(rows)


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def _number(answer: AnswerResult, field: Literal["score", "machine_score", "confidence"], form: str) -> str:
    return format(getattr(answer, field), form) if answer.HasField(field) else ""
