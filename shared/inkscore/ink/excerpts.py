"""The ink behind one answer's share of a page, and behind words that a person has corrected."""

from collections.abc import Mapping
from statistics import fmean

from inkscore.ink.boxes import box_values, holds_middle_of
from inkscore.text import spans_of
from inkscore.v1.page_pb2 import Box, Line, Place, Readings, Segmentation, Transcript, Word


def excerpted(page: Segmentation, readings: Readings, excerpt: Transcript) -> tuple[Segmentation, Readings]:
    """A word that is left out of a line counts as crossed out, so that nothing is found in it."""
    boxes = [line.box for line in excerpt.lines]
    ours = Segmentation(width=page.width, height=page.height, quarter_turns=page.quarter_turns)
    read = Readings(head_ref=readings.head_ref)
    for line, reading in zip(page.lines, readings.lines, strict=True):
        if line.box in boxes or line.region in excerpt.excerpt.regions:
            kept = ours.lines.add(box=line.box, strip=line.strip, crossed_out=line.crossed_out)
            for word in line.words:
                is_out = any(holds_middle_of(box, word.box) for box in excerpt.excerpt.left_out)
                (kept.crossed_out if is_out else kept.words).append(word)
            read.lines.append(reading)
    return ours, read


def word_key(word: Word) -> str:
    """What a correction is kept under."""
    return ",".join(map(str, box_values(word.box)))


def correct_line(line: Line, corrections: Mapping[str, str]) -> list[Box]:
    """Returns the boxes of the words that were taken out."""
    if not (changed := [word for word in line.words if word_key(word) in corrections]):
        return []
    for word in changed:
        word.text, word.confidence, word.corrected = corrections[word_key(word)], 1, True
    gone = [n for n, word in enumerate(line.words) if not word.text]
    boxes = [line.words.pop(n).box for n in reversed(gone)]
    line.text = " ".join(word.text for word in line.words)
    line.confidence = fmean([word.confidence for word in line.words] or [1])
    return boxes


def as_corrected(page_id: str, text: str, spotted: list[Place], transcript: Transcript) -> list[Place]:
    """Where a person has said what a word is, their word counts and the ink does not."""
    corrected = [word.box for line in transcript.lines for word in line.words if word.corrected]
    if not corrected:
        return spotted
    words, at = [], 0
    for word in (word for line in transcript.lines for word in line.words):
        words.append((at, at + len(word.text), word))
        at += len(word.text) + 1
    typed = []
    for start, end in spans_of(text, " ".join(word.text for *_, word in words)):
        run = [word for first, last, word in words if first < end and start < last]
        if any(word.corrected for word in run):
            typed.append(Place(page_id=page_id, boxes=[w.box for w in run], confidence=1, in_transcript=True))
    return typed + [
        place
        for place in spotted
        if not any(holds_middle_of(a, b) or holds_middle_of(b, a) for a in place.boxes for b in corrected)
    ]
