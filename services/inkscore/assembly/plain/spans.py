"""What a split is made of."""

from dataclasses import dataclass
from statistics import fmean

from inkscore.v1.page_pb2 import Line, Transcript


@dataclass(frozen=True)
class Span:
    """Lines that follow each other on one page."""

    page: int
    """Its place in the script, from 0."""
    first_line: int
    end_line: int
    """One past the last."""
    number_length: int = 0
    """How many characters at the start of the first line's text are the question's number."""


@dataclass(frozen=True)
class Doubt:
    reason: str
    """For a person to read. It holds none of the student's writing."""
    page: int
    line: int
    items: tuple[str, ...]
    """Those whose answer may be wrong because of it, even one that was given no lines."""


@dataclass(frozen=True)
class Split:
    """Each line of the script is in exactly one span."""

    answers: dict[str, tuple[Span, ...]]
    """By item. One that was skipped is not here; one with only its number is, and has no text."""
    headings: tuple[Span, ...] = ()
    """Names, dates and titles at the top of pages, which need nobody."""
    strays: tuple[Span, ...] = ()
    """Writing that belongs to no item. Each comes with a doubt."""
    doubts: tuple[Doubt, ...] = ()


def lines_in(page: Transcript, span: Span) -> list[Line]:
    """One for each line of the span, without the question's number. The first may be left with no text."""
    lines = list(page.lines[span.first_line : span.end_line])
    if span.number_length and lines:
        lines[0] = _without_number(lines[0], span.number_length)
    return lines


def _without_number(whole: Line, length: int) -> Line:
    line = Line()
    line.CopyFrom(whole)
    line.text = whole.text[length:].strip()
    left = len(whole.text[:length].replace(" ", ""))
    line.literal = _after(whole.literal, left)
    while line.words and len(line.words[0].text) <= left:
        left -= len(line.words.pop(0).text)
    if line.words:
        line.words[0].text = line.words[0].text[left:]
        line.confidence = fmean(word.confidence for word in line.words)
    return line


def _after(text: str, characters: int) -> str:
    """What follows so many characters, not counting spaces."""
    for _ in range(characters):
        text = text.lstrip()[1:]
    return text.strip()
