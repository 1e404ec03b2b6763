"""Ties a named booklet to its student, by a secret that stays with the assessment.

A booklet's id is a keyed hash of the student's id followed by one of their name. Without the key it says
nothing, even to someone who has the roster. With it, either half still finds a student whose name or id
was corrected after printing. Ids are reused, as when each class is numbered from 1, so hashes of the first
and the last word of the name follow: an id alone does not make it someone's who has neither word.
"""

import hmac
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from inkscore.errors import InkscoreError
from inkscore.text import words_of

HALF = 7  # hexadecimal digits: among 1,000 students, a stranger's matches by chance four times in a million
WORD = 3  # digits: another name passes for a correction about once in a thousand
BOOKLET_BYTES = HALF + WORD
KEY = re.compile(r"[0-9a-f]{32}")
MAX_KEYS = 100
KEY_FILE_NOTE = "# Ties named booklets to students. Keep it beside the assessment file, and keep it private."


@dataclass(frozen=True)
class Addressee:
    """A student, as the roster has them. One of the two may be empty."""

    id: str
    name: str


def booklet_of(key: str, student: Addressee, *, has_namesake: bool = False) -> str:
    """A namesake's is found by its id alone, or it would pass to the other if they left the roster."""
    halves = _halves(key, student)
    if has_namesake:
        halves[1] = _halves(key, Addressee(student.id, ""))[1]
    words = _words(student) or [""]
    return "".join(halves) + _word_hash(key, student, words[0]) + _word_hash(key, student, words[-1])


class Booklets:
    """Whose each booklet is, under today's roster."""

    def __init__(self, keys: Iterable[str], roster: Sequence[Addressee]) -> None:
        self._keys, self._roster = tuple(keys), roster
        self._owners: defaultdict[str, set[int]] = defaultdict(set)
        for key in self._keys:
            for place, student in enumerate(roster):
                for half in _halves(key, student):
                    self._owners[half].add(place)

    def owner(self, booklet: str) -> int | None:
        """Their place in the roster. None if it is nobody's, or if its id and name are now two people's."""
        by_id, by_name = (self._owners.get(booklet[n : n + HALF], set()) for n in (0, HALF))
        if by_name:
            places = by_id & by_name if by_id else by_name
        else:
            places = {place for place in by_id if self._may_be_renamed(self._roster[place], booklet)}
        return next(iter(places)) if len(places) == 1 else None

    def _may_be_renamed(self, student: Addressee, booklet: str) -> bool:
        printed, words = {booklet[-2 * WORD : -WORD], booklet[-WORD:]}, _words(student)
        # It may also have been printed, or be listed now, with no name.
        return not words or any(
            _word_hash(key, student, word) in printed for key in self._keys for word in (*words, "")
        )


def tidied(label: str) -> str:
    """An id or a name, as booklets tell them apart."""
    return " ".join(normalize("NFKC", label).casefold().split())


def _halves(key: str, student: Addressee) -> list[str]:
    own_id, name = tidied(student.id), tidied(student.name)
    # A missing half repeats the other under its own label, so that no two students share it.
    first = f"id {own_id}" if own_id not in ("", name) else f"no id {name}"
    return [_hash(key, part)[:HALF] for part in (first, f"name {name}" if name else f"no name {own_id}")]


def _words(student: Addressee) -> list[str]:
    return words_of(tidied(student.name))


def _word_hash(key: str, student: Addressee, word: str) -> str:
    """With the id, so that two students of one first name have nothing in common."""
    return _hash(key, f"word {word} of {tidied(student.id)}")[:WORD]


def _hash(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()


def new_key() -> str:
    return secrets.token_hex(16)


def keys_problem(keys: Sequence[str]) -> str:
    if len(keys) > MAX_KEYS or not all(map(KEY.fullmatch, keys)):
        return f"sheet_keys: should be at most {MAX_KEYS} keys of 32 hexadecimal digits"
    return ""


def key_file(assessment_file: Path) -> Path:
    return assessment_file.with_suffix(".sheet-key")


def read_keys(path: Path) -> tuple[str, ...]:
    """None if there is no such file."""
    if not path.exists():
        return ()
    keys = tuple(KEY.findall(path.read_bytes().replace(b"\0", b"").decode("ascii", "replace")))
    if not keys or keys_problem(keys):
        raise InkscoreError(f"{path} is damaged; restore it, since named booklets are matched by it")
    return keys


def write_new_key(path: Path) -> str:
    """Never overwrites one."""
    key = new_key()
    with open(path, "x", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"{KEY_FILE_NOTE}\n{key}\n")
        file.flush()
        os.fsync(file.fileno())
    return key
