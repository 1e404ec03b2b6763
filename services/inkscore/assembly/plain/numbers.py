"""Question and list numbers, as items are named and as students write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

# What stands before a number, each with the word that it counts as.
WORDS = {
    **{word: word for word in ("", "(", "q", "a", "ans", "question", "answer", "no")},
    **{"[": "(", "#": "no", "qu": "q", "qn": "q", "ques": "q"},
}
# What the reader makes of handwritten digits, of the letters of parts, and of a Q.
AS_DIGIT = dict(zip("il|/!zs$bgqot", "1111125569907", strict=True))
AS_PART = {"9": "a", "0": "a", "o": "a", "q": "a", "6": "b", "(": "c"}
AS_WORD = {"0": "q", "o": "q", "9": "q"}
LOOKALIKE = 0.15  # how often
JOINED = 0.2  # how often no space is seen between a number and its answer
ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_ID = re.compile(r"(?:^|\D)(\d{1,3})(?:[\W_]*([a-z]|[iv]{2,3})\W*|[\W_](\d))?$")
_PART = re.compile(r"\.(\d)|[.)]? ?\(?(iii|ii|iv|vi|[a-z])|([096(])")
_CLOSE = re.compile(r" ?[.,:;)\]]+|-(?= )|")
_CONTINUED = re.compile(r"[\s(-]*(?:(?:cont|contd|cont'd|ctd)\b|([^\W\d]{7,10}))[.:)]*", re.IGNORECASE)


@dataclass(frozen=True)
class Form:
    word: str
    close: str
    """A full stop, a bracket or nothing."""


BARE = Form("", "")


@dataclass(frozen=True)
class Number:
    value: int | None
    """None for a part by itself, as in "b)"."""
    part: str
    form: Form
    text: str = field(compare=False)
    """As it was read."""
    likeness: float = field(compare=False)
    """The chance of that reading, if this is what was written."""


def item_numbers(ids: Sequence[str]) -> list[tuple[int, str]]:
    """Each item's number and part: those in its id, if every id has its own, or else its place."""
    found = [(int(m[1]), m[2] or m[3] or "") for name in ids if (m := _ID.search(name.lower()))]
    return found if len(set(found)) == len(ids) else [(n, "") for n in range(1, len(ids) + 1)]


@lru_cache(4096)
def numbers_opening(text: str) -> tuple[Number, ...]:
    """Every number that a text in lower case could begin with."""
    found = []
    for word, start, likeness in _words(text):
        for value, end, as_digits in _values(text, start, word):
            for part, after, as_part in _parts(text, end, has_value=value is not None):
                closing = _CLOSE.match(text, after)
                assert closing
                close = ")" if set(closing[0]) & set(")]") else "." if closing[0] else ""
                follows, sure = text[closing.end() : closing.end() + 1], likeness * as_digits * as_part
                if follows.isalnum() and (follows.isdigit() or not close):
                    if sure < 1 or (part and not close) or (follows.isdigit() and not (close or word)):
                        continue
                    sure = JOINED
                elif follows.strip() and not close:
                    continue
                if value and part and text[:after].isalpha() and not (close and part in "abcd"):
                    continue  # "Li" and "in." are no numbers, but "za." may be
                found.append(Number(value, part, Form(word, close), text[: closing.end()], sure))
    return tuple(found)


def length_in(line: str, number: Number, opening: str) -> int:
    """How many of a decoded line's characters are the number, which they may spell in another way."""
    written, rest = number.text.replace(" ", ""), opening[len(number.text) :].replace(" ", "")

    def misfit(cut: int) -> tuple[int, bool, int]:
        before, after = (part.lower().replace(" ", "") for part in (line[:cut], line[cut:]))
        edits = Levenshtein.distance(written, before) + Levenshtein.distance(rest, after[: len(rest)])
        return edits, bool(line[cut : cut + 1].strip()), abs(len(before) - len(written))

    cut = min(range(min(len(number.text) + 3, len(line)) + 1), key=misfit)
    return cut + len(re.split(r"[^.:)](?:.*)|(?<=\.)\d", line[cut:], maxsplit=1)[0])


def continued_length(text: str) -> int:
    """Of a "continued" that the text starts with, even misspelt; 0 if it has none."""
    found = _CONTINUED.match(text)
    is_word = found and (not found[1] or Levenshtein.distance(found[1].lower(), "continued") <= 1)
    return found.end() if found and is_word else 0


def _words(text: str) -> Iterator[tuple[str, int, float]]:
    for spelt, word in (WORDS | AS_WORD).items():
        if found := re.match(re.escape(spelt) + (r"[.:]? ?" if spelt.isalpha() else " ?"), text):
            yield word, found.end(), LOOKALIKE if spelt in AS_WORD else 1
    if (long := re.match(r"([a-z]{3,9})[.:]? ?", text)) and long[1] not in WORDS:
        for word in ("ans", "answer", "question"):
            if Levenshtein.distance(long[1], word) == 1:
                yield word, long.end(), LOOKALIKE


def _values(text: str, start: int, word: str) -> Iterator[tuple[int | None, int, float]]:
    if word in ("", "("):
        yield None, start, 1
    for end in range(start + 1, min(start + 3, len(text)) + 1):
        read = text[start:end]
        digits = "".join(AS_DIGIT.get(character, character) for character in read)
        changed = sum(a != b for a, b in zip(read, digits, strict=True))
        # "so", "is" and "as" are words.
        if re.fullmatch("[1-9][0-9]*", digits) and changed <= (word not in ("a", "no")):
            yield int(digits), end, LOOKALIKE**changed


def _parts(text: str, start: int, *, has_value: bool) -> Iterator[tuple[str, int, float]]:
    if has_value:
        yield "", start, 1
    if found := _PART.match(text, start):
        read = found[1] or found[2] or found[3]
        if found[2] or (found[1] and has_value):
            yield read, found.end(), 1
        if read in AS_PART and not found[1]:
            yield AS_PART[read], found.end(), LOOKALIKE
