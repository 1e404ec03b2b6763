"""One student's sheets: which came twice, which are rivals, which are missing, and what they answer."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from inkscore.assembly.answers import Reading, Version
from inkscore.assembly.pages import Page, PageReader
from inkscore.assembly.pieces import Piece, region_cuts, sheet_pieces
from inkscore.assembly.problems import Problem
from inkscore.assembly.rescans import same_paper
from inkscore.assembly.roll import Roll
from inkscore.assembly.scripts import DOUBLED
from inkscore.v1 import results_pb2 as pb
from inkscore.v1.page_pb2 import FLAG_CONFLICT, FLAG_OUTSIDE_BOX, FLAG_PAGE_MISSING, SHEET_KIND_EXTRA, Sheet

EMPTY_COPY = "It is an empty copy of a page that came with writing. That one counts; discard this."
CONFLICT = (
    "Different writing came in as the same page of one student. Assign the one that is someone else's, "
    "attach the one that goes on, or discard one."
)
UNKNOWN_ITEM = (
    "It has writing in the box of an item that the assessment does not have. Say which item's it is."
)
ON_COVER = "It has no box for an answer, but has writing. Confirm that this is no answer, or discard it."


@dataclass
class Sheets:
    booklets: list[Reading] = field(default_factory=list)
    """One for each layout: a student may have started again on another print."""
    extras: Reading = field(default_factory=Reading)
    missing: set[int] = field(default_factory=set)
    """The numbers of pages."""


def read_sheets(pages: Sequence[Page], roll: Roll, reader: PageReader) -> Sheets:
    layouts: defaultdict[str, list[Page]] = defaultdict(list)
    extras: defaultdict[str, list[Page]] = defaultdict(list)
    for page in pages:
        sheet = _sheet(page)
        if sheet.kind != SHEET_KIND_EXTRA:
            layouts[sheet.layout].append(page)
        elif not page.is_blank:
            extras["".join(region.item for region in sheet.regions)].append(page)
    sheets = Sheets()
    used = [own for own in layouts.values() if not all(page.is_blank for page in own)]
    for own in used or list(layouts.values())[:1]:
        sheets.booklets.append(booklet := Reading())
        _read(own, roll, reader, booklet)
        numbers = {_sheet(page).page for page in own}
        sheets.missing |= set(range(1, _sheet(own[0]).page_count + 1)) - numbers
    for item, own in extras.items():
        _read(own, roll, reader, sheets.extras)
        numbers = {_sheet(page).page for page in own}
        if item in sheets.extras.versions and len(numbers) < max(numbers):
            sheets.extras.of(item).flags.add(FLAG_PAGE_MISSING)
            reason = (
                f"An extra sheet for {item} has not come in, though a later one has. Find it and scan it."
            )
            sheets.extras.problems.append(Problem(pb.PROBLEM_KIND_MISSING, reason, items=[item]))
    # Where two students wrote under one code, any page that came only once may be the other's.
    if any(problem.kind == pb.PROBLEM_KIND_CONFLICT for one in sheets.booklets for problem in one.problems):
        for version in (version for one in sheets.booklets for version in one.versions.values()):
            version.flags.add(FLAG_CONFLICT)
    return sheets


def _read(pages: Sequence[Page], roll: Roll, reader: PageReader, reading: Reading) -> None:
    copies = defaultdict(list)
    for page in pages:
        copies[_sheet(page).page].append(page)
    for number in sorted(copies):
        *rivals, latest = _distinct(copies[number], reader, reading)
        for page in (*rivals, latest):
            assert page.transcript is not None
            reading.cuts[page.id] = list(page.decision.cuts) or region_cuts(page.transcript)
            known = roll.assessment.items
            if not page.decision.cuts and any(cut.item not in known for cut in reading.cuts[page.id]):
                reading.problems.append(Problem(pb.PROBLEM_KIND_DOUBTFUL_SPLIT, UNKNOWN_ITEM, page.id))
            pieces = sheet_pieces(page)
            if not (pieces or page.is_blank or page.decision.cuts):
                reading.problems.append(Problem(pb.PROBLEM_KIND_DOUBTFUL_SPLIT, ON_COVER, page.id))
                reading.flags.add(FLAG_OUTSIDE_BOX)
            for item, piece in pieces.items():
                if item in known:
                    version = reading.of(item)
                    (version.pieces if page is latest else version.rivals).append(piece)
                    version.flags.update([FLAG_CONFLICT] if rivals else [])
    for item, version in reading.versions.items():
        _put_in_order(item, version)
        version.flags |= reading.flags


def _distinct(copies: Sequence[Page], reader: PageReader, reading: Reading) -> list[Page]:
    """Of the scans of one page, the first of each writing."""
    kept: list[Page] = []
    for page in sorted(copies, key=lambda page: page.is_blank):
        if page.is_blank and kept:
            kind, reason, first = (
                pb.PROBLEM_KIND_DOUBLED,
                DOUBLED if kept[0].is_blank else EMPTY_COPY,
                kept[0],
            )
        elif twin := next((one for one in kept if same_paper(one, page, reader)), None):
            kind, reason, first = pb.PROBLEM_KIND_DOUBLED, DOUBLED, twin
        else:
            kept.append(page)
            kind, reason, first = pb.PROBLEM_KIND_CONFLICT, CONFLICT, kept[0]
        if page is not first:
            items = list(dict.fromkeys(region.item for region in _sheet(page).regions if region.item))
            reading.problems.append(Problem(kind, reason, page.id, first.id, items, _sheet(page).page))
    return kept


def _put_in_order(item: str, version: Version) -> None:
    def parts(piece: Piece) -> list[int]:
        return [region.part for region in _sheet(piece.page).regions if region.item == item]

    boxes = [one for piece in version.pieces for one in _sheet(piece.page).regions if one.item == item]
    count = max((box.part_count for box in boxes), default=1)
    version.pieces.sort(key=lambda piece: min(parts(piece), default=count + 1))
    if len({box.part for box in boxes}) < count:
        version.flags.add(FLAG_PAGE_MISSING)


def _sheet(page: Page) -> Sheet:
    assert page.sheet is not None
    return page.sheet
