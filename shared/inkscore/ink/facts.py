"""What an answer's pages show, even where nothing on them can be read."""

from collections.abc import Sequence

from inkscore.assessment.model import PageFacts
from inkscore.ink.page import PageInk
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import Transcript


def facts_of(pages: Sequence[tuple[Transcript, PageInk | None]]) -> PageFacts:
    lines = words = letters = unread = 0
    chances: list[float] = []
    for transcript, ink in pages:
        chances += [word.confidence for line in transcript.lines for word in line.words]
        if ink is None:
            lines += len(transcript.lines)
            words += sum(len(line.words) for line in transcript.lines)
            letters += sum(len(letters_of(line.text)) for line in transcript.lines)
        else:
            inked, read = ink.segmentation.lines, [line.box for line in transcript.lines]
            lines += len(inked)
            words += sum(len(line.words) for line in inked)
            letters += round(ink.writing.frames.letter_count())
            unread += sum(len(line.words) for line in inked if line.box not in read)
    return PageFacts(lines, words, letters, sum(chances) / max(len(chances) + unread, 1))
