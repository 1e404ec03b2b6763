"""Ties a named booklet to its student, by a secret that stays with the assessment.

A booklet's id is a keyed hash of the student's id followed by one of their name. Without the key it says
nothing, even to someone who has the roster. With it, either half still finds a student whose name or id
was corrected after printing.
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

HALF = 5  # bytes: among 50,000 students, one stranger's booklet in ten million matches a half by chance
KEY = re.compile(r"[0-9a-f]{32}")
MAX_KEYS = 100
KEY_FILE_NOTE = "# Ties named booklets to students. Keep it beside the assessment file, and keep it private."


@dataclass(frozen=True)
class Addressee:
    """A student, as the roster has them. One of the two may be empty."""

    id: str
    name: str


def booklet_of(key: str, student: Addressee) -> str:
    return "".join(_halves(key, student))


class Booklets:
    """Whose each booklet is, under today's roster."""

    def __init__(self, keys: Iterable[str], roster: Sequence[Addressee]) -> None:
        self._owners: defaultdict[str, set[int]] = defaultdict(set)
        for key in keys:
            for place, student in enumerate(roster):
                for half in _halves(key, student):
                    self._owners[half].add(place)

    def owner(self, booklet: str) -> int | None:
        """Their place in the roster. None if it is nobody's, or if its id and name are now two people's."""
        found = [
            self._owners[half] for half in (booklet[: 2 * HALF], booklet[2 * HALF :]) if half in self._owners
        ]
        places = set.intersection(*found) if found else set()
        return places.pop() if len(places) == 1 else None


def _halves(key: str, student: Addressee) -> list[str]:
    own_id, name = (" ".join(normalize("NFKC", one).casefold().split()) for one in (student.id, student.name))
    # A missing half repeats the other under its own label, so that no two students share it.
    first = f"id {own_id}" if own_id not in ("", name) else f"no id {name}"
    parts = (first, f"name {name}" if name else f"no name {own_id}")
    return [hmac.digest(key.encode(), part.encode(), "sha256")[:HALF].hex() for part in parts]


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
