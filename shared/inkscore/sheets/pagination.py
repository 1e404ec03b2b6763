"""Lays an assessment's items out on pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from reportlab.lib.units import mm

from inkscore.assessment.model import Assessment, Item
from inkscore.pdf_text import missing, width_of, wrap
from inkscore.refusals import InvalidError
from inkscore.sheets.codes import MAX_PAGES, key_of
from inkscore.sheets.geometry import BELOW_BOX, BOTTOM, LEFT, MAX_BOXES, RIGHT, RULE_SPACING, TOP, AnswerBox

PROMPT_SIZE = 11  # points
MAX_PROMPT_LINES = 28  # which leaves three lines to write on
LEAST_PART = 3  # lines: a box that must be split starts on the next page rather than with fewer
# Where the answer may be on the prompt itself. Several paragraphs, or wide spaces, may be a list of choices.
GAPS = re.compile(
    r"__|\.{3}|[…☐□\n\t]|\[ ?]|\s{2,}(?<![.?!]  )|\b(underline|circle|tick|highlight|cross out)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Question:
    """A box, and the words above it."""

    box: AnswerBox
    prompt: list[str]


def paginate(assessment: Assessment) -> list[list[Question]]:
    """A box is split only if no page could hold it."""
    _refuse_shared_keys(list(assessment.items))
    pages: list[list[Question]] = [[]]
    for number, item in enumerate(assessment.items.values(), 1):
        question, left, parts = _question(item, f"{number}. {item.prompt}"), item.answer_lines, []
        while left:
            fits_a_page = left <= _room([], question)
            if _room(pages[-1], question) < (left if fits_a_page else LEAST_PART):
                pages.append([])
            lines = min(left, _room(pages[-1], question))
            parts.append((pages[-1], len(pages[-1])))
            pages[-1].append(_with(question, lines=lines, part=len(parts)))
            question, left = _question(item, f"{number}. (continued)"), left - lines
        for page, n in parts:
            page[n] = _with(page[n], part_count=len(parts))
    if len(pages) > MAX_PAGES:
        raise InvalidError(
            f"a booklet would have {len(pages)} pages, and the most is {MAX_PAGES}; lower answer_lines"
        )
    return pages


def extra_page(assessment: Assessment, item: Item) -> list[Question]:
    number = list(assessment.items).index(item.id) + 1
    first, *more = wrap(f"{number}. (continued) {item.prompt}", PROMPT_SIZE, (RIGHT - LEFT - 10) * mm)
    question = _question(item, first + " ..." * bool(more))
    return [_with(question, lines=_room([], question))]


def refuse_unprintable(text: str, what: str) -> None:
    if lacking := missing(text):
        raise InvalidError(
            f"{what} has a character that no font here can print (U+{ord(lacking[0]):04X}); replace it"
        )


def _question(item: Item, text: str) -> Question:
    refuse_unprintable(text, f"the prompt of item {item.id}")
    lines = wrap(text, PROMPT_SIZE, (RIGHT - LEFT) * mm)
    if len(lines) > MAX_PROMPT_LINES:
        raise InvalidError(
            f"the prompt of item {item.id} takes {len(lines)} lines, and a sheet has room for "
            f"{MAX_PROMPT_LINES}; move what is to be read into `passage`, and hand that out apart"
        )
    widths = [ceil(width_of(line, PROMPT_SIZE) / mm) for line in lines]
    box = AnswerBox(key_of(item.id), 0, 0, 0, len(lines), (max(widths), widths[-1]), bool(GAPS.search(text)))
    return Question(box, lines)


def _with(question: Question, **changes: int) -> Question:
    return replace(question, box=replace(question.box, **changes))  # type: ignore[arg-type]


def _room(page: Sequence[Question], question: Question) -> int:
    """How many lines its box can have on the rest of this page."""
    used = sum(one.box.height + BELOW_BOX for one in page) + question.box.height
    return int((BOTTOM - TOP - used) // RULE_SPACING) if len(page) < MAX_BOXES else 0


def _refuse_shared_keys(items: Sequence[str]) -> None:
    first: dict[bytes, str] = {}
    for item in items:
        if (other := first.setdefault(key_of(item), item)) != item:
            raise InvalidError(f"a sheet's code cannot tell the items {other} and {item} apart; rename one")
