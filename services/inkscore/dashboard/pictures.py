"""What part of a page's image is shown, which way up, and what is drawn over it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from inkscore.ink.boxes import around, box_values, holds_middle_of, turned
from inkscore.v1.page_pb2 import Box, Transcript
from inkscore.v1.query_service_pb2 import GetAnswerResponse
from inkscore.v1.results_pb2 import PageResult

MARGIN = 0.012  # of the page's longer side, around what is shown: loops and tails reach past a box
LEAST_WIDTH = 0.55  # of the page's, so that one word is not blown up to fill the screen


@dataclass(frozen=True)
class Picture:
    """Its boxes are in the pixels of the stored image."""

    page_id: str
    box: Box | None
    """None for the whole of a page that was not read, whose size is unknown."""
    quarter_turns: int = 0
    covers: Sequence[Box] = ()
    """Over names."""
    highlights: Sequence[Box] = ()
    uncovered: Sequence[Box] = ()
    """An answer's words. On a tilted photo, the upright box around a name may reach over them."""

    def view(self, box: Box) -> str:
        """An SVG viewBox that shows the box, once the drawing is turned upright about its origin."""
        return " ".join(map(str, box_values(turned(box, self.quarter_turns))))


def page_picture(
    page: PageResult, transcript: Transcript, part: Box | None, highlights: Iterable[Box], *, names: bool
) -> Picture:
    """Of a part, or of the whole page."""
    if not transcript.width:
        return Picture(page.page_id, None)
    return Picture(
        page.page_id,
        _with_room(part, transcript) if part else Box(width=transcript.width, height=transcript.height),
        transcript.quarter_turns,
        () if names else [grown(box, 0.1) for box in page.name_boxes],
        [grown(box, 0.15) for box in highlights],
    )


def answer_pictures(found: GetAnswerResponse, *, names: bool, close: bool = False) -> list[Picture]:
    """One for each part that is on paper, with its keywords. `close` leaves out the empty paper."""
    pages = {page.page_id: page for page in found.answer.pages if page.image_ref}
    places = [place for keyword in found.answer.evidence.keywords for place in keyword.places]
    pictures = []
    for part in (part for part in found.answer.parts if part.page_id in pages):
        transcript = found.transcripts.get(part.page_id, Transcript())
        box = part.box if part.HasField("box") else None
        written = [line.box for line in transcript.lines if holds_middle_of(part.box, line.box)]
        if close and written and not transcript.flags:  # a flag may be for ink that is on no line
            box = around(written)
        keywords = (one for place in places if place.page_id == part.page_id for one in place.boxes)
        picture = page_picture(pages[part.page_id], transcript, box, keywords, names=names)
        words = (word.box for line in transcript.lines for word in line.words)
        uncovered = [word for word in words if any(_meet(word, cover) for cover in picture.covers)]
        pictures.append(replace(picture, uncovered=uncovered))
    return pictures


def grown(box: Box, share: float) -> Box:
    """On each side, by a share of its shorter one."""
    by = round(share * min(box.width, box.height))
    return Box(x=box.x - by, y=box.y - by, width=box.width + 2 * by, height=box.height + 2 * by)


def _meet(one: Box, other: Box) -> bool:
    both = around([one, other])
    return both.width < one.width + other.width and both.height < one.height + other.height


def _with_room(box: Box, page: Transcript) -> Box:
    margin, lies_sideways = round(MARGIN * max(page.width, page.height)), page.quarter_turns % 2
    x, width = _stretch(box.x, box.width, margin, page.width, 0 if lies_sideways else LEAST_WIDTH)
    y, height = _stretch(box.y, box.height, margin, page.height, LEAST_WIDTH if lies_sideways else 0)
    return Box(x=x, y=y, width=width, height=height)


def _stretch(start: int, length: int, margin: int, whole: int, least_share: float) -> tuple[int, int]:
    wanted = min(max(length + 2 * margin, round(least_share * whole)), whole)
    return min(max(start - (wanted - length) // 2, 0), whole - wanted), wanted
