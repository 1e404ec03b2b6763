"""What an answer's pages add to its text: where each word lies, how sure it is, and keywords in the ink."""

from collections.abc import Sequence
from dataclasses import dataclass

from inkscore.assessment.model import PageFacts
from inkscore.ink.boxes import around
from inkscore.ink.facts import facts_of
from inkscore.ink.page import PageInk
from inkscore.v1.page_pb2 import Box, Line, Place, Transcript

SPOTTED = 0.5  # confidence from which a keyword counts as written
POSSIBLE = 0.2  # and from which it is worth asking whether it would change the score
SAME_INK = 0.5  # of the smaller box: boxes that share this much are around the same writing


@dataclass(frozen=True)
class ReadPage:
    id: str
    transcript: Transcript
    ink: PageInk | None


@dataclass(frozen=True)
class WrittenWord:
    start: int
    end: int
    """In the answer's text, exclusive."""
    line: int
    """Among the answer's."""
    place: Place


@dataclass(frozen=True)
class Handwriting:
    lines: list[Line]
    words: list[WrittenWord]
    facts: PageFacts
    keywords: dict[str, list[Place]]
    """Every place where each could be."""

    def spotted(self) -> dict[str, list[Place]]:
        sure = {
            keyword: [place for place in places if place.confidence >= SPOTTED]
            for keyword, places in self.keywords.items()
        }
        return {keyword: places for keyword, places in sure.items() if places}

    def place_of(self, start: int, end: int) -> list[Place]:
        """Of this part of the text: one for each page that it lies on."""
        places: dict[str, Place] = {}
        line = None
        for word in (word for word in self.words if word.start < end and start < word.end):
            page_id, (box,) = word.place.page_id, word.place.boxes
            place = places.setdefault(page_id, Place(page_id=page_id, confidence=1, in_transcript=True))
            place.confidence *= word.place.confidence
            place.boxes.append(around([place.boxes.pop(), box]) if word.line == line else box)
            line = word.line
        return list(places.values())


def handwriting_of(pages: Sequence[ReadPage], keywords: Sequence[str]) -> Handwriting:
    """The answer's text is these pages' lines, one under another."""
    lines: list[Line] = []
    words, start = [], 0
    places: dict[str, list[Place]] = {}
    for page in pages:
        for line in page.transcript.lines:
            at = start
            for word in line.words:
                place = Place(page_id=page.id, boxes=[word.box], confidence=word.confidence)
                words.append(WrittenWord(at, at + len(word.text), len(lines), place))
                at += len(word.text) + 1
            start += len(line.text) + 1
            lines.append(line)
        if page.ink:
            for keyword, found in page.ink.places(page.id, keywords, page.transcript, POSSIBLE).items():
                places.setdefault(keyword, []).extend(found)
    return Handwriting(lines, words, facts_of([(page.transcript, page.ink) for page in pages]), places)


def same_ink(one: Place, other: Place) -> bool:
    return one.page_id == other.page_id and any(_overlap(a, b) for a in one.boxes for b in other.boxes)


def _overlap(a: Box, b: Box) -> bool:
    width = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    height = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return width > 0 and width * height > SAME_INK * min(a.width * a.height, b.width * b.height)
