"""Splitting and ordering text."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def words_of(text: str) -> list[str]:
    """The words and numbers of a text, in lower case, with apostrophes inside them kept."""
    return _WORD.findall(text.lower().replace("’", "'"))


def spans_of(phrase: str, text: str) -> list[tuple[int, int]]:
    """Where each run of the phrase's words starts and ends in the text, whatever their case and marks."""
    sought, found = words_of(phrase), list(_WORD.finditer(text.replace("’", "'")))
    words = [word[0].lower() for word in found]
    return [
        (found[n].start(), found[n + len(sought) - 1].end())
        for n in range(len(words))
        if sought and words[n] == sought[0] and words[n : n + len(sought)] == sought
    ]


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def tidy_name(name: str) -> str:
    """macOS spells accented names in two code points, and other systems in one."""
    return unicodedata.normalize("NFC", name).strip()


def natural_order(name: str) -> list[str | int]:
    """Sorts `page2` before `page10`."""
    return [int(part) if n % 2 else part.casefold() for n, part in enumerate(re.split(r"(\d{1,18})", name))]
