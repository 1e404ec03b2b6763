"""Puts one answer together from the versions of it that came in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inkscore.assembly.pages import Cut
from inkscore.assembly.pieces import Piece
from inkscore.assembly.problems import Problem
from inkscore.ids import derive_id
from inkscore.v1.page_pb2 import FLAG_CONFLICT, FLAG_PAGE_FAILED, Box


@dataclass
class Version:
    """One item's answer in one booklet, script or typed row."""

    pieces: list[Piece] = field(default_factory=list)
    flags: set[int] = field(default_factory=set)
    rivals: list[Piece] = field(default_factory=list)
    """Other writing that came in as one of its pages."""

    @property
    def failure(self) -> str | None:
        failures = [piece.page.failure for piece in self.pieces]
        return failures[0] if failures and all(failures) else None

    @property
    def is_blank(self) -> bool:
        return all(
            p.transcript is not None and not (p.transcript.lines or p.transcript.flags) for p in self.pieces
        )


@dataclass
class Reading:
    """What some of a student's pages come to."""

    versions: dict[str, Version] = field(default_factory=dict)
    """By item."""
    problems: list[Problem] = field(default_factory=list)
    cuts: dict[str, list[Cut]] = field(default_factory=dict)
    """By page id."""
    headings: dict[str, list[Box]] = field(default_factory=dict)
    """By page id: the lines of plain paper that may hold a name."""
    flags: set[int] = field(default_factory=set)
    """On every answer in it."""

    def of(self, item: str) -> Version:
        return self.versions.setdefault(item, Version())


@dataclass(frozen=True)
class Answer:
    pieces: Sequence[Piece] = ()
    rivals: Sequence[Piece] = ()
    flags: Sequence[int] = ()
    failure: str | None = None
    work: str = ""
    """Names what the student handed in, however it was read."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for p in self.pieces if p.transcript for line in p.transcript.lines)


def assemble(versions: Sequence[Version], added: Version) -> Answer:
    """The versions come in the order of their arrival.

    Where they differ, the latest that could be read stands in, and the answer is flagged for a person:
    even if they read alike, since two children may share a name.
    """
    versions = versions or [Version()]
    chosen = next((version for version in reversed(versions) if not version.failure), versions[-1])
    whole = Version([*chosen.pieces, *added.pieces])
    rivals = [piece for one in versions if one is not chosen for piece in one.pieces]
    rivals += [piece for one in (*versions, added) for piece in one.rivals]
    flags = {flag for version in (*versions, added) for flag in version.flags}
    for piece in (*whole.pieces, *rivals):
        flags.update([FLAG_PAGE_FAILED] if piece.transcript is None else piece.transcript.flags)
    if len({(work_of(version.pieces), version.failure) for version in versions}) > 1:
        flags.add(FLAG_CONFLICT)
    works = sorted({work_of([*version.pieces, *version.rivals]) for version in versions})
    return Answer(whole.pieces, rivals, sorted(flags), whole.failure, derive_id(works, work_of(added.pieces)))


def work_of(pieces: Sequence[Piece]) -> str:
    return derive_id([(piece.page.work, piece.bounds) for piece in pieces])
