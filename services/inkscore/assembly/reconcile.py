"""All of one student's pages, made into their answers and into what a person must still settle."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from inkscore.assembly.answers import Answer, Reading, Version, assemble, work_of
from inkscore.assembly.pages import Cut, Page, PageReader
from inkscore.assembly.placing import Placement, Role
from inkscore.assembly.problems import Problem
from inkscore.assembly.roll import Roll
from inkscore.assembly.scripts import DOUBLED, read_script
from inkscore.assembly.sheets import Sheets, read_sheets
from inkscore.text import natural_order
from inkscore.v1 import results_pb2 as pb
from inkscore.v1.page_pb2 import FLAG_CONFLICT, FLAG_PAGE_MISSING, SHEET_KIND_EXTRA, SHEET_KIND_NAMED, Box

Placed = tuple[Page, Placement]
CONFLICT = (
    "Other work came before for the same student and item. Assign what is someone else's, attach what goes "
    "on, or discard one."
)


@dataclass
class Work:
    answers: dict[str, Answer] = field(default_factory=dict)
    """By item."""
    problems: list[Problem] = field(default_factory=list)
    cuts: dict[str, list[Cut]] = field(default_factory=dict)
    headings: dict[str, list[Box]] = field(default_factory=dict)
    exists: bool = False


def reconcile(
    placed: Sequence[Placed], blank: Collection[str], waived: Collection[str], roll: Roll, reader: PageReader
) -> Work:
    """The pages come in the order of their arrival. A person has declared the `blank` items so."""
    placed = _used(placed)
    sheets = read_sheets(
        [page for page, place in placed if place.role == Role.sheet and page.sheet], roll, reader
    )
    # Whoever was away still has a booklet with their name on it, which is scanned with the rest.
    if not blank and all(page.is_blank and place.identity == pb.IDENTITY_CODE for page, place in placed):
        missing = _missing(sheets, Work(), waived, roll, replaced=False)  # all that they wrote may be on it
        return Work(problems=missing, exists=bool(missing))
    grouped = _scripts([(page, place.item) for page, place in placed if place.role == Role.script])
    scripts = [read_script(script, roll, reader) for script in grouped]
    _doubt_namesakes([one for one, pages in zip(scripts, grouped, strict=True) if pages[0][1] is None])
    by_hand = [(page, place.item) for page, place in placed if place.role == Role.added]
    added = read_script(sorted(by_hand, key=lambda one: one[0].decision.created), roll, reader)

    work, readings = Work(exists=True), [*sheets.booklets, *scripts, sheets.extras, added]
    for reading in readings:
        work.problems += reading.problems
        work.cuts |= reading.cuts
        work.headings |= reading.headings
    for item in dict.fromkeys(item for reading in readings for item in reading.versions):
        printed = [one.versions[item] for one in sheets.booklets if item in one.versions]
        plain = [one.versions[item] for one in scripts if item in one.versions]
        # An empty box is no rival to an answer on other paper.
        versions = [one for one in printed if not one.is_blank] + plain or printed[:1]
        extra, more = (one.versions.get(item, Version()) for one in (sheets.extras, added))
        rest = Version(extra.pieces + more.pieces, extra.flags | more.flags, extra.rivals)
        if not versions and (extra.pieces or sheets.missing):
            rest.flags.add(FLAG_PAGE_MISSING)  # the box in which it starts
        work.answers[item] = assemble(versions, rest)
        work.problems += _rivalries(item, versions)
    work.problems = _merged(work.problems)
    work.problems += _missing(sheets, work, {*blank, *waived}, roll, replaced=bool(by_hand or scripts))
    work.answers |= {item: Answer(work="declared blank") for item in blank if item not in work.answers}
    return work


def _used(placed: Sequence[Placed]) -> list[Placed]:
    """Without empty paper that would pass for blank answers, in place of writing that has not come in."""
    placed = [
        (page, place)
        for page, place in placed
        if place.role != Role.added or page.decision.item or not page.is_blank
    ]
    named = {page for page, place in placed if place.role == Role.sheet and _kind(page) == SHEET_KIND_NAMED}
    others = (page for page, place in placed if place.role != Role.added and _kind(page) != SHEET_KIND_EXTRA)
    if all(page.is_blank for page in named) and not all(page.is_blank for page in others):
        return [(page, place) for page, place in placed if page not in named]
    return placed


def _kind(page: Page) -> int | None:
    return page.sheet.kind if page.sheet else None


def _scripts(pages: Sequence[tuple[Page, str | None]]) -> list[list[tuple[Page, str | None]]]:
    """A typed row is one, and so is a file, or the files of one folder in the order of their names."""
    scripts = defaultdict(list)
    scans_named: defaultdict[str, list[int]] = defaultdict(list)
    for page, item in pages:
        if not page.per_folder:
            scripts[item, page.scan_id, page.position if page.typed or page.per_page else 0].append(
                (page, item)
            )
            continue
        # A file that came again under the same name, with other pages, starts a rival script.
        if page.scan_id not in (namesakes := scans_named[page.source]):
            namesakes.append(page.scan_id)
        scripts[item, 0, namesakes.index(page.scan_id)].append((page, item))
    return [sorted(script, key=lambda one: natural_order(one[0].source)) for script in scripts.values()]


def _doubt_namesakes(scripts: Sequence[Reading]) -> None:
    """Two whole scripts under one name may be two children's, even if they answer different items."""
    wholes = [
        Version([piece for one in script.versions.values() for piece in one.pieces]) for script in scripts
    ]
    found = _rivalries("", [whole for whole in wholes if whole.pieces])
    if any(problem.kind == pb.PROBLEM_KIND_CONFLICT for problem in found):
        scripts[-1].problems += found
        for version in (version for script in scripts for version in script.versions.values()):
            version.flags.add(FLAG_CONFLICT)


def _rivalries(item: str, versions: Sequence[Version]) -> list[Problem]:
    versions = [version for version in versions if version.pieces]
    seen: Counter[str] = Counter(work_of(version.pieces) for version in versions[:1])
    found = []
    for version in versions[1:]:
        page, first, work = version.pieces[0].page, versions[0].pieces[0].page, work_of(version.pieces)
        kind, reason = (
            (pb.PROBLEM_KIND_DOUBLED, DOUBLED) if seen[work] else (pb.PROBLEM_KIND_CONFLICT, CONFLICT)
        )
        if not (seen[work] and (page.typed or page.failure)):
            found.append(Problem(kind, reason, page.id, first.id, [item] if item else []))
        seen[work] += 1
    return found


def _merged(problems: Sequence[Problem]) -> list[Problem]:
    """One for each page and reason, with all the items that it holds up."""
    merged: dict[tuple[str | None, str], Problem] = {}
    for problem in problems:
        before = merged.get(key := (problem.page_id, problem.reason), problem)
        merged[key] = replace(before, items=list(dict.fromkeys([*before.items, *problem.items])))
    return list(merged.values())


def _missing(
    sheets: Sheets, work: Work, settled: Collection[str], roll: Roll, *, replaced: bool
) -> list[Problem]:
    """`replaced`: the student has other paper too, which may stand in for a page."""
    lacking = [
        item
        for item in roll.assessment.items
        if item not in work.answers or FLAG_PAGE_MISSING in work.answers[item].flags
    ]
    open_items = [item for item in lacking if item not in settled]
    return [
        Problem(
            pb.PROBLEM_KIND_MISSING,
            f"Page {number} has not come in. Find it and scan it; it may have stuck to another sheet.",
            items=open_items,
            sheet_page=number,
            settled=not open_items and bool(lacking or replaced or len(sheets.booklets) > 1),
        )
        for number in sorted(sheets.missing)
    ]
