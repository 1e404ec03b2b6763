"""Plain paper: one student's pages, in order, given to the items."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from inkscore.assembly.answers import Reading
from inkscore.assembly.pages import Cut, Page, PageReader
from inkscore.assembly.pieces import joined, no_share, plain_pieces, whole_page
from inkscore.assembly.plain.doubts import REASONS
from inkscore.assembly.plain.moves import Role
from inkscore.assembly.plain.spans import Doubt, Split
from inkscore.assembly.plain.split import split_script
from inkscore.assembly.problems import Problem
from inkscore.assembly.rescans import same_paper
from inkscore.assembly.roll import Roll
from inkscore.v1 import page_pb2
from inkscore.v1.page_pb2 import FLAG_DOUBTFUL_READING, FLAG_DOUBTFUL_SPLIT, FLAG_POOR_FIT, Transcript
from inkscore.v1.results_pb2 import PROBLEM_KIND_DOUBLED, PROBLEM_KIND_DOUBTFUL_SPLIT

DOUBLED = "It is a second scan of a page that came before. The first counts; discard either."
LOOK_BACK = 20  # pages, for one that was scanned twice: a whole stack taken for one script must stay quick
UNREAD = {page_pb2.FLAG_FAINT_INK, page_pb2.FLAG_UNREAD_INK, page_pb2.FLAG_NOT_PROSE}


def read_script(pages: Sequence[tuple[Page, str | None]], roll: Roll, reader: PageReader) -> Reading:
    """Each page comes with the item that all of it answers, if that is known."""
    reading, kept = Reading(), list[Page]()
    for page, _ in pages:
        earlier = () if page.typed or page.is_blank else kept[-LOOK_BACK:]
        if first := next((one for one in earlier if same_paper(one, page, reader)), None):
            reading.problems.append(Problem(PROBLEM_KIND_DOUBLED, DOUBLED, page.id, first.id))
        else:
            kept.append(page)
    known = {page: item for page, item in pages if item}
    _split([page for page in kept if page not in known], roll, reader, reading)
    for page in (page for page in kept if page in known):
        reading.cuts[page.id] = cuts = list(page.decision.cuts) or [Cut(0, 0, known[page])]
        is_whole = joined(cuts) == [Cut(0, 0, known[page])]
        for item, piece in (
            {known[page]: whole_page(page)} if is_whole else plain_pieces(page, cuts, {})
        ).items():
            reading.of(item).pieces.append(piece)
    order = {page: n for n, page in enumerate(kept)}
    for version in reading.versions.values():
        version.pieces.sort(key=lambda piece: order[piece.page])
        # A sheet that was read as plain paper has its print and its name among the answer's lines.
        if any(piece.page.sheet and piece.page.sheet.problem for piece in version.pieces):
            version.flags.add(FLAG_POOR_FIT)
    return reading


def _split(pages: Sequence[Page], roll: Roll, reader: PageReader, reading: Reading) -> None:
    items = roll.assessment.items
    if all(page.is_blank for page in pages):
        for item in items if pages else ():
            reading.of(item).pieces += map(whole_page, pages)
        return
    transcripts = [page.transcript or Transcript() for page in pages]
    split = split_script(transcripts, list(items.values()), map(reader.ink, pages))
    runs_on = ""
    for page, cuts, numbers in _cuts(pages, split):
        reading.cuts[page.id] = cuts
        # Ink that is in no line may as well end the answer from the page before.
        if runs_on and page.transcript and page.transcript.lines:
            reading.of(runs_on).flags |= UNREAD.intersection(page.transcript.flags)
        runs_on = next((cut.item for cut in reversed(cuts) if cut.item), runs_on)
        # A page that failed may hold any answer.
        pieces = dict.fromkeys(items, whole_page(page)) if page.failure else plain_pieces(page, cuts, numbers)
        for item, piece in pieces.items():
            reading.of(item).pieces.append(piece)

    for span in split.headings:
        if not (page := pages[span.page]).decision.cuts or not page.decision.cuts[0].item:
            lines = transcripts[span.page].lines[span.first_line : span.end_line]
            reading.headings.setdefault(page.id, []).extend(line.box for line in lines)

    doubts = defaultdict(list)
    for doubt in split.doubts:
        doubts[pages[doubt.page]].append(doubt)
    for n, (page, transcript) in enumerate(zip(pages, transcripts, strict=True)):
        flags = set(transcript.flags) - ({FLAG_DOUBTFUL_READING} if transcript.lines else set())
        if flags and not any(cut.item for cut in reading.cuts[page.id]) and page not in doubts:
            doubts[page].append(Doubt("it has ink that could not be read", n, 0, tuple(items)))
    for n in _left_over(pages, split, reading):
        doubts[pages[n]].append(Doubt(REASONS[Role.STRAY], n, 0, tuple(items)))
    for page, found in doubts.items():
        if not (page.decision.cuts or page.failure):
            _hold_up(
                page, found, [item for item in items if any(item in one.items for one in found)], reading
            )


def _left_over(pages: Sequence[Page], split: Split, reading: Reading) -> Iterator[int]:
    """The pages that go on with writing of no item, once a person has settled the page on which it began."""
    headings = {(span.page, n) for span in split.headings for n in range(span.first_line, span.end_line)}
    after_person = False
    for n, page in enumerate(pages):
        lines = page.transcript.lines if page.transcript else ()
        first = next((line for line in range(len(lines)) if (n, line) not in headings), None)
        if first is not None:
            if after_person and not [cut.item for cut in reading.cuts[page.id] if cut.line <= first][-1]:
                yield n
            after_person = bool(page.decision.cuts)


def _cuts(pages: Sequence[Page], split: Split) -> Iterator[tuple[Page, list[Cut], dict[int, int]]]:
    """Each page with its cuts, a person's if there are any, and the lengths of its numbers by line."""
    spans = [(span, item) for item, theirs in split.answers.items() for span in theirs]
    spans += [(span, "") for span in (*split.headings, *split.strays)]
    spans.sort(key=lambda found: found[0].first_line)
    machine_ends = person_ends = ""
    for n, page in enumerate(pages):
        own = [(span, item) for span, item in spans if span.page == n and span.first_line < span.end_line]
        cuts = [Cut(span.first_line, 0, item) for span, item in own]
        # An answer that runs on from the page before is still the one that a person said it is.
        for index, (span, item) in enumerate(own):
            if span.number_length or item not in ("", machine_ends):
                break
            cuts[index] = cuts[index]._replace(item=item and person_ends)
        cuts = list(page.decision.cuts) or joined(cuts)
        machine_ends = next((item for _, item in reversed(own) if item), machine_ends)
        person_ends = next((cut.item for cut in reversed(cuts) if cut.item), person_ends)
        has_lines = bool(page.transcript and page.transcript.lines)
        # Where a person gives a line to another item, what seemed its number may be part of the answer.
        numbers = {
            span.first_line: span.number_length
            for span, item in own
            if [cut.item for cut in cuts if cut[:2] <= (span.first_line, 0)][-1:] == [item]
        }
        yield page, cuts if has_lines else [], numbers


def _hold_up(page: Page, doubts: Sequence[Doubt], items: Sequence[str], reading: Reading) -> None:
    said = "; ".join(dict.fromkeys(doubt.reason.rstrip(".") for doubt in doubts))
    reason = f"{said[:1].upper()}{said[1:]}. Confirm where each answer starts, or move it."
    reading.problems.append(Problem(PROBLEM_KIND_DOUBTFUL_SPLIT, reason, page.id, items=items))
    for version in map(reading.of, items):
        version.flags.add(FLAG_DOUBTFUL_SPLIT)
        if not version.pieces:
            version.pieces.append(no_share(page))
