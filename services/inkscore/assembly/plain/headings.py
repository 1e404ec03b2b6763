"""Names, titles and page numbers, which are no part of any answer."""

import re
from collections.abc import Sequence
from itertools import takewhile

from rapidfuzz import fuzz

from inkscore.assembly.plain.layout import Extent
from inkscore.assembly.plain.numbers import BARE, numbers_opening
from inkscore.text import letters_of

TOP_LINES = 3  # of a later page may repeat the first page's heading
SAME, MISREAD = 85, 60  # percent alike: a name is seldom read twice in the same way
RIM = 0.2  # of the page's height, at the top and at the foot
ASIDE = 0.3  # of its width: no answer's line starts so far in
SHORT = 5  # words
MAX_WORDS = 12
FIELD, USUAL, ANSWER_LIKE, NUMBERED = 100, 20, 0.5, 0.05  # the odds of each kind of line
_DATE = re.compile(r"\d\d?([./-]\d\d?[./-]|1\d\d?/|/\d\d?1)\d\d")  # a stroke is often read as 1
_FIELD = re.compile(r"\W*(name|date|class|id|roll no|student)\s*[:;=-]", re.IGNORECASE)
_USUAL = re.compile(
    r"\b(name|date|class|grade|year|period|test|quiz|exam|unit|homework"
    r"|jan\w*|feb\w*|march|april|may|june|july|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*)\b",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"-?\d{1,3}\b")  # not an id, or a class such as 6B
_PAGE_NUMBER = re.compile(r"\W*(page|pg|p)\.? ?\w{1,2}( ?(of|/) ?\d+)?\W*|p\.?t\.?o\.?", re.IGNORECASE)


def heading_odds(text: str, extent: Extent, *, is_first: bool = False) -> float:
    """How much likelier a line above the first number is as a heading than as an answer; 0 for prose."""
    words = text.split()
    if len(words) <= MAX_WORDS and _FIELD.match(text):
        return FIELD
    if _is_numbered(text) and not _DATE.match(text):
        return NUMBERED if len(words) <= SHORT else 0
    is_name = 2 <= len(words) <= SHORT and not any(word[0].islower() or word[0].isdigit() for word in words)
    if len(words) <= SHORT + 2 and (
        is_name or _USUAL.search(text) or _DATE.search(text) or extent.across > ASIDE
    ):
        return USUAL
    if len(words) > SHORT:
        return 0
    # A name is usual on the first line, and its capitals are often read as small letters.
    is_answer_like = (text[:1].islower() and not is_first) or text.endswith(".") or _FIGURE.match(text)
    return ANSWER_LIKE if is_answer_like else 1


def running_lines(pages: Sequence[Sequence[tuple[str, Extent]]]) -> set[tuple[int, int]]:
    """The page and line of each page number, and of each heading that is written again on a later page."""
    lone = {
        (page, n): text.lower()
        for page, lines in enumerate(pages)
        for n, (text, extent) in enumerate(lines)
        if (n < TOP_LINES or n == len(lines) - 1)
        and extent.across > ASIDE
        and not RIM < extent.down < 1 - RIM
    }
    found = {place for place, text in lone.items() if _PAGE_NUMBER.fullmatch(text)}
    # One that is read as its page's own number vouches for the others.
    if any(_is_number(text, page + 1) for (page, _), text in lone.items()):
        found |= {place for place, text in lone.items() if len(letters_of(text)) <= 1}
    first = next((page for page, lines in enumerate(pages) if lines), 0)
    above = takewhile(lambda line: not _is_numbered(line[0]), pages[first][:TOP_LINES] if pages else [])
    top = [text for text, extent in above if heading_odds(text, extent)]
    fields = {"name", "student", *filter(None, map(_field_of, top))}  # "Date: 1945" may be an answer
    for page in range(first + 1, len(pages)):
        for n, (text, _) in enumerate(pages[page][:TOP_LINES]):
            if _field_of(text) in fields or any(_is_repeat(text, heading) for heading in top):
                found.add((page, n))
            elif (page, n) not in found:
                break
    return found


def _field_of(text: str) -> str:
    return found[1].lower() if (found := _FIELD.match(text)) else ""


def _is_number(text: str, value: int) -> bool:
    return any(number.value == value and number.text == text for number in numbers_opening(text))


def _is_numbered(text: str) -> bool:
    numbers = numbers_opening(text.lower()[:16])
    return any(n.form != BARE and n.likeness == 1 and (n.value or n.form.close) for n in numbers)


def _is_repeat(text: str, heading: str) -> bool:
    own, theirs = (letters_of(_FIELD.sub("", one)) for one in (text, heading))
    is_prose = text[:1].islower() or text.endswith((".", ",", "?")) or _is_numbered(text)
    if " " not in heading:  # one word may as well end a sentence from the page before
        return len(theirs) > 2 and not is_prose and fuzz.ratio(own, theirs) >= SAME
    words, their_words = (_FIELD.sub("", one).lower().split() for one in (text, heading))
    # A rare surname is read differently each time, and often with no letter right.
    if len(words) == len(their_words) > 1 and words[0] == their_words[0] and re.search(r"\d\S", words[-1]):
        return not text.endswith(".")
    return fuzz.ratio(own, theirs) >= (SAME if is_prose else MISREAD)
