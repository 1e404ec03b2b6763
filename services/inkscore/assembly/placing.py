"""Whose page it is: by a person's word, its code, the name written on it, or its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from inkscore.assembly.labels import name_and_id
from inkscore.assembly.pages import Page, PageReader
from inkscore.assembly.problems import Problem
from inkscore.assembly.roll import Roll
from inkscore.v1 import page_pb2
from inkscore.v1 import results_pb2 as pb
from inkscore.v1.page_pb2 import (
    FLAG_OUTSIDE_BOX,
    REGION_KIND_ANSWER,
    SHEET_KIND_EXTRA,
    SHEET_KIND_NAMED,
    Sheet,
    Transcript,
)

SHEET_PROBLEMS: dict[int, tuple[pb.ProblemKind, str]] = {
    page_pb2.SHEET_PROBLEM_OTHER_ASSESSMENT: (
        pb.PROBLEM_KIND_FOREIGN,
        "It is a sheet of another assessment. Discard it here, and send it there.",
    ),
    page_pb2.SHEET_PROBLEM_NO_CODE: (
        pb.PROBLEM_KIND_POOR_FIT,
        "It is a sheet whose code cannot be read. Scan it again and discard this, or attach it to an answer.",
    ),
    page_pb2.SHEET_PROBLEM_NO_FIT: (
        pb.PROBLEM_KIND_POOR_FIT,
        "The sheet's boxes cannot be found. Scan it again and discard this, or attach it to an answer.",
    ),
}
LOOSE = "It has writing, but is none of this assessment's sheets. Attach it to an answer, or discard it."
NUMBERED = "its file's name is a student's id, but may be only the scanner's count"


class Role(StrEnum):
    sheet = "sheet"
    script = "script"
    """Plain paper or a typed row: with the rest of its file, one version of the student's work."""
    added = "added"
    """A person has added it to the student's work."""


@dataclass(frozen=True)
class Placement:
    student: str | None = None
    identity: pb.Identity = pb.IDENTITY_UNSPECIFIED
    role: Role | None = None
    item: str | None = None
    """If all of the page is one item's. With a suspect, the answer that must wait for it."""
    suspect: str | None = None
    problem: Problem | None = None


@dataclass(frozen=True)
class Neighbour:
    """A sheet in the same file."""

    position: int
    sheet_page: int
    has_name: bool
    student: str | None


def depends_on_neighbours(page: Page) -> bool:
    """Whether the page cannot say alone whose it is."""
    if page.typed or page.withdrawn:
        return False
    return page.sheet is None or not (page.sheet.problem or names_its_writer(page.sheet))


def names_its_writer(sheet: Sheet) -> bool:
    return sheet.kind == SHEET_KIND_NAMED or any(one.kind != REGION_KIND_ANSWER for one in sheet.regions)


def place(page: Page, roll: Roll, sheets: Sequence[Neighbour], reader: PageReader) -> Placement:
    """`sheets` are those in its file, if it depends on them."""
    said = page.decision
    if page.withdrawn or said.discarded:
        return Placement()
    placement = _by_itself(page, roll, sheets, reader)
    if said.student and (student := roll.named(said.student)):
        role = placement.role if placement.role and not said.item else Role.added
        item = said.item or (None if role == Role.sheet else page.claimed_item or roll.only_item)
        placement = Placement(student, pb.IDENTITY_PERSON, role, item)
    elif said.student:
        placement = _unidentified(page, "the student whom it was given to is not on the roster")
    if page.failure:
        reason = f"{page.failure[:1].upper()}{page.failure[1:]}. Send it again, or discard it."
        return replace(placement, problem=Problem(pb.PROBLEM_KIND_FAILED, reason, page.id))
    return placement


def _by_itself(page: Page, roll: Roll, sheets: Sequence[Neighbour], reader: PageReader) -> Placement:
    if (sheet := page.sheet) is None:
        return _plain(page, roll, sheets)
    if sheet.problem:
        kind, reason = SHEET_PROBLEMS[sheet.problem]
        owner = roll.owner(sheet.booklet) if sheet.booklet and kind != pb.PROBLEM_KIND_FOREIGN else None
        problem = Problem(kind, reason, page.id, candidates=[owner] if owner else [])
        return Placement(role=Role.script if page.per_folder else None, suspect=owner, problem=problem)
    if sheet.kind == SHEET_KIND_NAMED:
        placement = _by_code(page, sheet, roll)
    elif names_its_writer(sheet):
        assert page.transcript is not None
        placement = _by_writing(page, page.transcript, roll, reader)
    else:
        placement = _nameless(page, roll, sheets)
    goes_on = sheet.kind == SHEET_KIND_EXTRA and placement.suspect and not page.is_blank
    items = [region.item for region in sheet.regions if goes_on and region.item]
    return replace(placement, role=Role.sheet, item=next(iter(items), None))


def _plain(page: Page, roll: Roll, sheets: Sequence[Neighbour]) -> Placement:
    if page.typed and not (page.claim and page.claimed_item):
        return Placement()  # its failure says why
    student = None if sheets else roll.named(page.claim)
    # With no roster any file's name is somebody, so a worksheet that was not recognised would pass.
    if student and (page.typed or roll.students or not roll.assessment.worksheet.pages):
        placement = _by_file(page, student, roll)
        item = placement.student and (page.claimed_item or roll.only_item)
        return replace(placement, role=Role.script, item=item)
    if sheets or student:
        if page.is_blank:
            return Placement()
        writers = {sheet.student for sheet in sheets if sheet.student}
        suspect = writers.pop() if len(writers) == 1 else None
        return Placement(suspect=suspect, problem=Problem(pb.PROBLEM_KIND_LOOSE, LOOSE, page.id))
    if page.is_blank and not page.typed:
        return Placement(role=Role.script)
    named_by = "its row" if page.typed else "it is no sheet, and its file"
    doubt = f"{named_by} does not name one student on the roster"
    return replace(_unidentified(page, doubt, name_read=page.claim or ""), role=Role.script)


def _by_file(page: Page, student: str, roll: Roll) -> Placement:
    if roll.students and page.is_numbered:
        return _unidentified(page, NUMBERED, [student], name_read=page.claim or "")
    return Placement(student, pb.IDENTITY_FILE)


def _by_code(page: Page, sheet: Sheet, roll: Roll) -> Placement:
    student = roll.owner(sheet.booklet)
    if any(one.kind != REGION_KIND_ANSWER and FLAG_OUTSIDE_BOX in one.flags for one in sheet.regions):
        return _unidentified(page, "there is writing over its printed name", [student] if student else [])
    if student:
        return Placement(student, pb.IDENTITY_CODE)
    return _unidentified(
        page, "it was printed for someone who is not on the roster, or with a sheet key that is not here"
    )


def _by_writing(page: Page, transcript: Transcript, roll: Roll, reader: PageReader) -> Placement:
    name, number = name_and_id(transcript, reader)
    if page.is_blank and not transcript.labels:
        return Placement()  # a spare copy
    doubt, candidates = "there is no roster to check the name against", []
    if roll.students:
        match = roll.matcher.match(name, number)
        if match.student:
            return Placement(match.student.id, pb.IDENTITY_WRITING)
        doubt, candidates = match.doubt, [student.id for student in match.candidates]
    return _unidentified(page, doubt, candidates, name_read=name.literal, id_read=number.literal)


def _nameless(page: Page, roll: Roll, sheets: Sequence[Neighbour]) -> Placement:
    """Only a file that holds one student's sheets can say. In a stack, two sheets may have stuck together."""
    named = [sheet for sheet in sheets if sheet.has_name]
    is_one_script = len({sheet.sheet_page for sheet in sheets}) == len(sheets)
    if named and is_one_script and not page.per_page:
        if len(writers := {sheet.student for sheet in named}) == 1 and (student := writers.pop()):
            return Placement(student, pb.IDENTITY_WRITING)
    elif not named and (is_one_script or page.per_page):
        expects_names = any(one.kind != REGION_KIND_ANSWER for one in roll.assessment.worksheet.regions)
        if (roll.students or not expects_names) and (student := roll.named(page.claim)):
            return _by_file(page, student, roll)
    before = [sheet.student for sheet in named if sheet.position < page.position][-1:]
    return _unidentified(
        page, "it has no box for a name, and its file is not one known student's", [*filter(None, before)]
    )


def _unidentified(
    page: Page, doubt: str, candidates: Sequence[str] = (), *, name_read: str = "", id_read: str = ""
) -> Placement:
    problem = Problem(
        pb.PROBLEM_KIND_UNIDENTIFIED,
        f"Whose it is cannot be told: {doubt}. Assign it to a student, or discard it.",
        page.id,
        sheet_page=page.sheet.page if page.sheet else 0,
        name_read=name_read,
        id_read=id_read,
        candidates=candidates,
    )
    return Placement(suspect=next(iter(candidates), None), problem=problem)
