"""Whose page it is, from the name and the id written on it. A doubt is left to a person.

Each student's name and id is weighed against the character reader's probabilities, not against its best
reading. A cost is the nats by which a text fits the ink worse than that reading does; a letter that the
reader is sure of, and the text lacks, costs about 11.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from inkscore.assessment.roster_files import Student
from inkscore.ctc.frames import Frames
from inkscore.ctc.prefixes import FLOOR, Prefixes
from inkscore.text import letters_of, words_of

WRONG_LETTER = -log(FLOOR)
# Nats, chosen with `benchmarks/identity.py`.
EXACT = 3.0  # the reader itself could have read it so
ALONE = 1.0  # likewise, with no other field to bear it out
NEAR_ID = 9.0  # a character that the reader hesitated over, and never one that it is sure of
NEAR_NAME = 2.0  # for each letter: about one in six is off
BOTH = 11.0  # together, if neither is exact: less than one wrong letter
FAR_ID = 13.0  # one character off: still worth showing to a person
MARGIN = 9.0  # by which the student must fit better than the next
DISAGREES = 3.0  # by which the name or the id may fit someone else better
SHORTLIST = 12  # spellings of each field, by edit distance, that are weighed
SHOWN = 3  # candidates
# In a box for an id, nothing tells the reader which of these it sees.
LOOKALIKES = str.maketrans("oilzsbg", "0112569")


@dataclass(frozen=True)
class Written:
    """What stands in one box."""

    literal: str = ""
    frames: Frames | None = None
    """None if only the word reader saw it."""


@dataclass(frozen=True)
class Match:
    student: Student | None
    candidates: Sequence[Student] = ()
    """The likeliest first."""
    doubt: str = ""


class Spellings:
    """The ways in which each student might fill in one box."""

    def __init__(self, ways: Sequence[Sequence[str]], *, fold: bool = False) -> None:
        self._fold = LOOKALIKES if fold else {}
        self._ways = [[way.translate(self._fold) for way in theirs if way] for theirs in ways]
        self._texts = [way for theirs in self._ways for way in theirs]
        self._owners = [n for n, theirs in enumerate(self._ways) for _ in theirs]

    def read(self, written: Written) -> str:
        """Empty if the box is, or if the roster has nothing to hold against it."""
        return _plain(written.literal).translate(self._fold) if self._texts else ""

    def nearest(self, text: str) -> set[int]:
        found = process.extract(text, self._texts, scorer=Levenshtein.distance, limit=SHORTLIST)
        return {self._owners[index] for _, _, index in found} if text else set()

    def has_twin(self, student: int) -> bool:
        """Whether one slip of the pen, or of the reader, gives someone else's."""
        return any(
            self._owners[index] != student
            for way in self._ways[student]
            for _, _, index in process.extract(
                way, self._texts, scorer=Levenshtein.distance, score_cutoff=1, limit=None
            )
        )

    def costs(self, written: Written, students: Sequence[int]) -> dict[int, float]:
        if not (read := self.read(written)):
            return dict.fromkeys(students, 0.0)
        ways = [(student, way) for student in students for way in self._ways[student]]
        if written.frames is None:
            found = [WRONG_LETTER * Levenshtein.distance(read, way) for _, way in ways]
        else:
            found = _costs(written.frames.letters.folded(self._fold), [way for _, way in ways])
        costs = dict.fromkeys(students, inf)
        for (student, _), cost in zip(ways, found, strict=True):
            costs[student] = min(costs[student], cost)
        return costs


class Matcher:
    def __init__(self, roster: Sequence[Student]) -> None:
        self._roster = roster
        self._names = Spellings([_names(student.name) for student in roster])
        self._first_names = Spellings([_first_names(student.name) for student in roster])
        self._ids = Spellings([_ids(student) for student in roster], fold=True)

    def match(self, name: Written, number: Written) -> Match:
        has_name, has_id = self._names.read(name), self._ids.read(number)
        shortlist = sorted(self._names.nearest(has_name) | self._ids.nearest(has_id))
        if not shortlist:
            return Match(None, doubt="it has no name or id that could be read")
        names, ids = self._names.costs(name, shortlist), self._ids.costs(number, shortlist)
        if has_id:  # a first name is too little alone, but can bear an id out
            firsts = self._first_names.costs(name, shortlist)
            names = {n: min(names[n], firsts[n] + 2 * EXACT) for n in shortlist}
        ranked = sorted(shortlist, key=lambda n: names[n] + ids[n])
        best, *others = ranked
        if not (has_name and has_id):
            fits = names[best] + ids[best] <= ALONE
        elif min(names[best], ids[best]) <= EXACT:
            fits = names[best] <= NEAR_NAME * len(has_name) and ids[best] <= NEAR_ID
        else:
            fits = names[best] + ids[best] <= BOTH

        if any(max(names[best] - names[n], ids[best] - ids[n]) > DISAGREES for n in others):
            doubt = "its name and its id do not point to the same student"
        elif not fits:
            doubt = "its name and id fit nobody on the roster well enough"
        elif others and names[others[0]] + ids[others[0]] < names[best] + ids[best] + MARGIN:
            doubt = "its name and id fit more than one student"
        elif not (has_name and has_id) and (self._names if has_name else self._ids).has_twin(best):
            doubt = f"it has only {'a name' if has_name else 'an id'}, which is nearly another student's"
        else:
            return Match(self._roster[best])
        far = 2 * NEAR_NAME * len(has_name)
        likely = [n for n in ranked if (has_name and names[n] <= far) or (has_id and ids[n] <= FAR_ID)]
        return Match(None, [self._roster[n] for n in likely[:SHOWN]], doubt)


def _costs(frames: Frames, texts: Sequence[str]) -> list[float]:
    """A character that the reader does not have is one that it got wrong."""
    fits = (
        Prefixes.empty([frames]).extended(np.zeros(len(texts) + 1, int), [frames.best_path(), *texts]).whole
    )
    unknown = [sum(character not in frames.alphabet for character in text) for text in texts]
    costs: list[float] = (np.maximum(fits.max() - fits[1:], 0) + WRONG_LETTER * np.array(unknown)).tolist()
    return costs


def _plain(text: str) -> str:
    return letters_of(unicodedata.normalize("NFKD", text))


def _given_first(name: str) -> list[str]:
    family, _, given = name.partition(",")
    return [_plain(word) for word in words_of(f"{given} {family}")]


def _names(name: str) -> list[str]:
    """Whole, with the family name first, and without middle names."""
    words = _given_first(name)
    ways = (words, words[-1:] + words[:-1], words[1:] + words[:1], words[:1] + words[1:][-1:])
    return list(dict.fromkeys(map("".join, ways)))


def _first_names(name: str) -> list[str]:
    """Alone, or with an initial."""
    words = _given_first(name)
    return [words[0], words[0] + words[-1][:1]] if words else []


def _ids(student: Student) -> list[str]:
    """In a roster of names alone there are none."""
    whole = "" if student.id == student.name else _plain(student.id)
    return list(dict.fromkeys([whole, whole.lstrip("0")]))
