"""Splitting and ordering text."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def words_of(text: str) -> list[str]:
    """The words and numbers of a text, in lower case, with apostrophes inside them kept."""
    return _WORD.findall(text.lower().replace("’", "'"))


def tidy_name(name: str) -> str:
    """macOS spells accented names in two code points, and other systems in one."""
    return unicodedata.normalize("NFC", name).strip()


def natural_order(name: str) -> list[str | int]:
    """Sorts `page2` before `page10`."""
    return [int(part) if n % 2 else part.casefold() for n, part in enumerate(re.split(r"(\d{1,18})", name))]
