"""Splits a script."""

import re
from collections.abc import Sequence

from inkscore.assembly.plain.spans import Doubt, Span, Split
from inkscore.assessment.model import Item
from inkscore.ink.page import PageInk
from inkscore.v1.page_pb2 import Transcript

_NUMBER = re.compile(r"(?:(?:q|ans)\.? ?(\d+)[.):]?|(\d+)[.)])\s*", re.IGNORECASE)


def split_script(pages: Sequence[Transcript], items: Sequence[Item], inks: Sequence[PageInk | None]) -> Split:
    """The pages are one student's, in order, each with its ink if there is any. The items are all of them."""
    answers: dict[str, list[Span]] = {}
    headings, current = [], None
    for page, transcript in enumerate(pages):
        for n, line in enumerate(transcript.lines):
            found = _NUMBER.match(line.text)
            if found and 1 <= (number := int(found[1] or found[2])) <= len(items):
                current = answers.setdefault(items[number - 1].id, [])
                current.append(Span(page, n, n + 1, found.end()))
            elif current is None:
                headings.append(Span(page, n, n + 1))
            elif current[-1].page == page:
                current[-1] = Span(page, current[-1].first_line, n + 1, current[-1].number_length)
            else:
                current.append(Span(page, n, n + 1))
    doubt = Doubt("the split is unchecked", 0, 0, tuple(item.id for item in items))
    return Split({item: tuple(spans) for item, spans in answers.items()}, tuple(headings), (), (doubt,))
