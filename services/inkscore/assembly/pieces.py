"""Cuts a page's transcript into each answer's share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from inkscore.assembly.pages import Cut, Page
from inkscore.assembly.plain.spans import Span, lines_in
from inkscore.ink.boxes import around, box_values
from inkscore.ink.doubt import is_doubtful
from inkscore.ink.excerpts import correct_line, word_key
from inkscore.v1.page_pb2 import (
    FLAG_DOUBTFUL_READING,
    REGION_KIND_ANSWER,
    Box,
    Excerpt,
    Line,
    Transcript,
)


@dataclass(frozen=True)
class Piece:
    """All that one page holds of one answer."""

    page: Page
    transcript: Transcript | None
    """None if the page could not be read."""
    boxes: Sequence[Box] = ()
    bounds: Sequence[object] = ()
    """Where it starts and ends, unless the paper alone decides that."""


@dataclass
class _Share:
    lines: list[Line] = field(default_factory=list)
    left_out: list[Box] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    bounds: list[object] = field(default_factory=list)


def whole_page(page: Page) -> Piece:
    if (whole := page.transcript) is None:
        return Piece(page, None)
    boxes = [] if page.typed else [Box(width=whole.width, height=whole.height)]
    if not (page.decision.corrections or page.sheet):
        return Piece(page, whole, boxes)
    return Piece(page, _excerpt(page, whole, _Share(list(whole.lines)), whole.flags), boxes)


def no_share(page: Page) -> Piece:
    """For an answer that may be on the page, though no line was given to it."""
    return Piece(page, Transcript(excerpt=Excerpt()), whole_page(page).boxes)


def plain_pieces(page: Page, cuts: Sequence[Cut], numbers: Mapping[int, int]) -> dict[str, Piece]:
    """By item. `numbers` has, by line, how many characters at its start are a question's number."""
    whole = page.transcript
    assert whole is not None
    return {
        item: Piece(page, _excerpt(page, whole, share, whole.flags), share.boxes, share.bounds)
        for item, share in _shares(whole, cuts, numbers).items()
    }


def region_cuts(whole: Transcript) -> list[Cut]:
    cuts = [Cut(n, 0, whole.sheet.regions[line.region].item) for n, line in enumerate(whole.lines)]
    return joined(cuts)


def sheet_pieces(page: Page) -> dict[str, Piece]:
    """By item, also for a box that is empty."""
    whole = page.transcript
    assert whole is not None
    printed = region_cuts(whole)
    cuts = list(page.decision.cuts) or printed
    shares, as_printed = _shares(whole, cuts, {}), _shares(whole, printed, {})
    boxed = {n: one for n, one in enumerate(whole.sheet.regions) if one.kind == REGION_KIND_ANSWER}
    pieces = {}
    for item in filter(None, dict.fromkeys([*(region.item for region in boxed.values()), *shares])):
        share, own = shares.get(item, _Share()), [n for n, region in boxed.items() if region.item == item]
        moved = share.bounds != as_printed.get(item, _Share()).bounds
        used = [boxed[n] for n in sorted({*own, *(line.region for line in share.lines)})]
        excerpt = _excerpt(page, whole, share, {flag for region in used for flag in region.flags})
        excerpt.excerpt.regions.extend([] if moved else own)
        pieces[item] = Piece(page, excerpt, [one.box for one in used], ["moved", share.bounds] * moved)
    return pieces


def joined(cuts: Iterable[Cut]) -> list[Cut]:
    """Without those that change nothing."""
    kept: list[Cut] = []
    for cut in cuts:
        if not kept or kept[-1].item != cut.item:
            kept.append(cut)
    return kept


def _shares(whole: Transcript, cuts: Sequence[Cut], numbers: Mapping[int, int]) -> dict[str, _Share]:
    shares: dict[str, _Share] = {}
    cuts = joined(cuts)
    for start, end in zip(cuts, [*cuts[1:], Cut(len(whole.lines), 0, "")], strict=False):
        if not start.item:
            continue
        share, spanned = shares.setdefault(start.item, _Share()), range(start.line, end.line + bool(end.word))
        for n in spanned:
            first, last = start.word if n == start.line else 0, end.word if n == end.line else None
            line = _words(whole.lines[n], first, last)
            if not first:
                (line,) = lines_in(Transcript(lines=[line]), Span(0, 0, 1, numbers.get(n, 0)))
            kept = set(map(word_key, line.words))
            share.left_out += [word.box for word in whole.lines[n].words if word_key(word) not in kept]
            share.lines += [line] if line.text or line.crossed_out else []
        share.boxes.append(_band(whole, [whole.lines[n].box for n in spanned]))
        # By boxes, which another reading of the page leaves as they are.
        edges = (cut for cut in (start, end) if cut.line < len(whole.lines))
        share.bounds.append([(box_values(whole.lines[cut.line].box), cut.word) for cut in edges])
    return shares


def _words(whole: Line, first: int, last: int | None) -> Line:
    if not first and last is None:
        return whole
    line = Line(
        box=whole.box, region=whole.region, confidence=whole.confidence, words=whole.words[first:last]
    )
    line.text = line.literal = " ".join(word.text for word in line.words)
    if len(literal := whole.literal.split()) == len(whole.words):
        line.literal = " ".join(literal[first:last])
    return line


def _band(whole: Transcript, lines: Sequence[Box]) -> Box:
    """Right across the page, so that it shows any ink beside the lines too."""
    box, spare = around(lines), min(min(line.width, line.height) for line in lines) // 2
    if whole.quarter_turns % 2:
        left = max(box.x - spare, 0)
        return Box(x=left, width=min(box.x + box.width + spare, whole.width) - left, height=whole.height)
    top = max(box.y - spare, 0)
    return Box(y=top, width=whole.width, height=min(box.y + box.height + spare, whole.height) - top)


def _excerpt(page: Page, whole: Transcript, share: _Share, flags: Iterable[int]) -> Transcript:
    kept = ("width", "height", "readers", "quarter_turns", "printed", "segmentation_ref", "readings_ref")
    excerpt = Transcript(
        **{name: getattr(whole, name) for name in kept},
        lines=share.lines,
        excerpt=Excerpt(left_out=share.left_out),
    )
    for line in excerpt.lines:
        excerpt.excerpt.left_out.extend(correct_line(line, page.decision.corrections))
    # Another answer's hard words are no doubt on this one, nor are words that a person has put right.
    doubts = {*flags} - {FLAG_DOUBTFUL_READING} | (
        {FLAG_DOUBTFUL_READING} if is_doubtful(excerpt.lines) else set()
    )
    excerpt.flags.extend(sorted(doubts))  # type: ignore[arg-type]
    return excerpt
