"""All that each line of a script shows of what it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inkscore.assembly.plain.headings import heading_odds, running_lines
from inkscore.assembly.plain.layout import Extent, Position, extents_on, positions_in
from inkscore.assembly.plain.numbers import BARE, Number, continued_length, length_in, numbers_opening
from inkscore.assembly.plain.openings import read_openings
from inkscore.assembly.plain.topics import Topics
from inkscore.ink.page import PageInk
from inkscore.v1.page_pb2 import Transcript

# How often a line in the midst of an answer begins with given characters, of each kind:
AS_WORDS, AS_FIGURE, AS_NUMBERING = 1e-2, 2e-3, 1e-4
COLUMN_GAP = 1.5  # word heights
LIKELY = 0.05  # a line with such a chance of a number does not show where the writing's edge is
_WORD = re.compile(r"(?!q|ans|no\b|[iv]+\b)[a-z]{2,}\b")


@dataclass(frozen=True)
class Opening:
    number: Number
    chance: float
    """Of the ink, if this number was written."""
    length: int
    """In the line's text, with any "continued"."""
    is_continued: bool
    loses_figure: bool
    """The ink has a figure after the number, which the text lacks."""


@dataclass(frozen=True)
class Clues:
    page: int
    line: int | None
    """None for ink that the transcript left out, as it does with a lone number that it cannot make out."""
    text: str
    openings: tuple[Opening, ...]
    as_text: float
    """The chance of the ink, if it starts with no question or list number."""
    as_figure: float
    """The chance that it starts with a figure, such as 6 or 2.5."""
    position: Position
    has_columns: bool
    in_sentence: bool
    """The line before it is full, and ends with no stop."""
    heading_odds: float
    topics: Sequence[float]


@dataclass(frozen=True)
class _Line:
    index: int | None
    text: str
    readings: dict[str, float]
    extent: Extent

    def may_be_numbered(self) -> bool:
        return any(
            c * number.likeness > LIKELY for text, c in self.readings.items() for number in _numbering(text)
        )


def gather(pages: Sequence[Transcript], inks: Iterable[PageInk | None], topics: Topics) -> list[Clues]:
    """In order. Page numbers and repeated headings are left out."""
    lines = [_lines(page, ink) for page, ink in zip(pages, inks, strict=True)]
    running = running_lines([[(line.text, line.extent) for line in own] for own in lines])
    lines = [
        [line for n, line in enumerate(own) if (page, n) not in running] for page, own in enumerate(lines)
    ]
    positions = iter(positions_in([[(line.extent, line.may_be_numbered()) for line in own] for own in lines]))
    clues: list[Clues] = []
    for page, own in enumerate(lines):
        for line in own:
            clues.append(_clues(page, line, next(positions), topics, clues[-1].text if clues else ""))
    return clues


def _lines(page: Transcript, ink: PageInk | None) -> list[_Line]:
    found: list[tuple[int | None, str, dict[str, float]]] = []
    if ink:
        indices = {line.box.SerializeToString(): n for n, line in enumerate(page.lines)}
        for n, strip in enumerate(ink.segmentation.lines):
            index, frames = indices.get(strip.box.SerializeToString()), ink.writing.line(n)
            text = frames.best_path() if index is None else page.lines[index].text
            found.append((index, text, read_openings(frames, strip)))
        boxes = [[word.box for word in strip.words] or [strip.box] for strip in ink.segmentation.lines]
    else:
        for n, line in enumerate(page.lines):
            sure = line.words[0].confidence if line.words else 1
            found.append((n, line.text, {"": 1 - sure, line.text.lower()[:16]: sure}))
        boxes = [[word.box for word in line.words] or [line.box] for line in page.lines]
    extents = extents_on(boxes, page.width, page.height, page.quarter_turns)
    return [_Line(*line, extent) for line, extent in zip(found, extents, strict=True)]


def _numbering(text: str) -> list[Number]:
    """Not "I", "a" and "in.", which are words."""
    if _WORD.match(text):
        return []
    return [n for n in numbers_opening(text) if n.form != BARE or any(map(str.isdigit, n.text))]


def _clues(page: int, line: _Line, position: Position, topics: Topics, before: str) -> Clues:
    chances: dict[Number, float] = defaultdict(float)
    likeliest: dict[Number, tuple[Number, str]] = {}
    as_text = as_figure = 0.0
    for text, chance in sorted(line.readings.items(), key=lambda reading: -reading[1]):
        for number in numbers_opening(text):
            chances[number] += chance * number.likeness
            likeliest.setdefault(number, (number, text))
        forms = [n for n in _numbering(text) if n.form.close or (n.form.word and n.likeness == 1)]
        is_decimal = any(text[len(n.text) : len(n.text) + 1].isdigit() and n.text[-1] in ".," for n in forms)
        is_figure = text[:1].isdigit() and (is_decimal or not forms)
        as_text += chance * (AS_FIGURE if is_figure else AS_NUMBERING if forms else AS_WORDS)
        as_figure += chance * is_figure
    openings = []
    for number, text in likeliest.values():
        length = length_in(line.text, number, text)
        more = continued_length(line.text[length:])
        figure = text[len(number.text) :].strip()[:1]
        is_lost = figure.isdigit() and figure != "1" and figure not in line.text[length:][:3]  # 1 is often I
        openings.append(Opening(number, chances[number], length + more, bool(more), is_lost))
    odds, evidence = (
        heading_odds(line.text, line.extent, is_first=position.after_short_line is None),
        topics.evidence(line.text),
    )
    return Clues(
        page,
        line.index,
        line.text,
        tuple(openings),
        as_text or AS_WORDS,
        as_figure,
        position,
        line.extent.widest_gap > COLUMN_GAP,
        position.after_short_line is False and before[-1:].isalnum(),
        odds,
        evidence,
    )
