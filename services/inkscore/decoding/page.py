"""From a page's readings to its transcript."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from math import ceil
from statistics import fmean, median

from inkscore.ctc.beam import START, History, Search, search
from inkscore.ctc.frames import TINY, Frames
from inkscore.ctc.head import Head
from inkscore.decoding.confidence import confidences
from inkscore.decoding.fusion import fuse
from inkscore.decoding.language import Language
from inkscore.decoding.words import Guess, from_search, from_word_reader, spread
from inkscore.ink.boxes import box_between
from inkscore.ink.doubt import is_doubtful
from inkscore.v1.page_pb2 import (
    FLAG_DOUBTFUL_READING,
    FLAG_NOT_PROSE,
    FLAG_UNREAD_INK,
    Flag,
    InkWord,
    Line,
    Reading,
    Readings,
    Segmentation,
    SegmentedLine,
    Transcript,
    Word,
)

# Mean word confidence.
GUESSWORK = 0.2  # a line below this is no reading at all: a scribble, a drawing, the edge of a desk
SPARSE = 9  # frames for each letter; writing takes two to four
TALL = 0.8  # of a typical word's height: a mark this long is a 1 or an I, and no dot
SLACK = 1  # frames that the reader may mark a character beside its ink
STRUCK = 0.6  # of a word's letters under a cross-out takes it out of the text; half may be a mended spelling
FORMULA = re.compile(r"[+×÷^²³].*[=→]|=.*[+×÷^²³]|\d ?[-x*/] ?\d.*=")  # a sum, not just "mass = 15 g"
STEPS = 1_000  # along a line that has no frames


def decode_page(
    segmentation: Segmentation,
    readings: Readings,
    head: Head | None,
    language_of: Callable[[str], Language],
) -> Transcript:
    """A region of a sheet is decoded on its own, in its item's language. Plain paper's item is empty."""
    page = Transcript(
        width=segmentation.width,
        height=segmentation.height,
        readers=readings.readers,
        quarter_turns=segmentation.quarter_turns,
        sheet=segmentation.sheet if segmentation.HasField("sheet") else None,
    )
    flags, regions = set(segmentation.flags), page.sheet.regions
    read = zip(segmentation.lines, readings.lines, strict=True)
    for number, pairs in groupby(read, lambda pair: pair[0].region):
        language = language_of(regions[number].item if regions else "")
        lines, doubts = _decode_lines(pairs, head, language, segmentation.quarter_turns)
        page.lines.extend(lines)
        flags |= doubts
        if regions:
            regions[number].flags[:] = sorted(doubts | set(regions[number].flags))
    page.flags.extend(sorted(flags))
    page.printed.extend(_literal_lines(segmentation.printed, readings.printed, head))
    page.labels.extend(_literal_lines(segmentation.labels, readings.labels, head))
    return page


def _decode_lines(
    read: Iterable[tuple[SegmentedLine, Reading]], head: Head | None, language: Language, turns: int
) -> tuple[list[Line], set[Flag]]:
    flags = set()
    lines = []
    history = START
    for ink, reading in read:
        frames = head.frames(reading.frames) if head else None
        line, history = _decode_line(ink, reading, frames, language, history, turns)
        if line.confidence < GUESSWORK or (frames and _skips_ink(ink, frames)):
            flags.add(FLAG_UNREAD_INK)
        if line.confidence >= GUESSWORK:
            lines.append(line)
        elif line.crossed_out:
            lines.append(
                Line(literal=line.literal, box=line.box, crossed_out=line.crossed_out, region=ink.region)
            )
    if is_doubtful(lines):
        flags.add(FLAG_DOUBTFUL_READING)
    if any(FORMULA.search(line.literal) for line in lines):
        flags.add(FLAG_NOT_PROSE)
    return lines, flags


def _literal_lines(
    inks: Iterable[SegmentedLine], readings: Iterable[Reading], head: Head | None
) -> Iterator[Line]:
    for ink, reading in zip(inks, readings, strict=True):
        words = " ".join(word.text for word in from_word_reader(reading.words))
        yield Line(
            box=ink.box, literal=head.frames(reading.frames).best_path() if head else words, region=ink.region
        )


def _skips_ink(ink: SegmentedLine, frames: Frames) -> bool:
    """Whether a word's worth of ink gave next to no letters, or a tall mark nothing at all."""
    tall = TALL * median([min(word.box.height, word.box.width) for word in ink.words] or [0])
    for word in ink.words:
        start, end = int(word.start * len(frames)), ceil(word.end * len(frames))
        if end - start > SPARSE * max(frames.between(start, end).letter_count(), 1):
            return True
        near = frames.between(max(start - SLACK, 0), end + SLACK)
        if max(word.box.height, word.box.width) > tall and near.letter_count() < 0.5 and not near.best_path():
            return True
    return False


def _decode_line(
    ink: SegmentedLine,
    reading: Reading,
    frames: Frames | None,
    language: Language,
    history: History,
    turns: int,
) -> tuple[Line, History]:
    theirs = from_word_reader(reading.words)
    if frames is None:
        length = STEPS
        words = spread(theirs, length)
        literal = " ".join(word.text for word in words)
    else:
        length, literal = len(frames), frames.best_path()
        text, history = search(frames.caseless(), language, history, Search())
        words = from_search(text, frames)
        # Where the character reader sees no letter at all, the word reader's words are invented.
        if words and theirs:
            words = fuse(words, theirs, frames, language)
    chances = confidences(words, frames, language)
    line = Line(literal=literal, box=ink.box, region=ink.region)
    unread = dict(enumerate(ink.crossed_out))
    for word, chance in zip(words, chances, strict=True):
        box = box_between(ink, word.start / length, word.end / length, turns)
        shares = [_share_within(stretch, word, frames, length) for stretch in ink.crossed_out]
        is_struck = sum(shares) > STRUCK
        (line.crossed_out if is_struck else line.words).append(
            Word(text=word.text, box=box, confidence=chance)
        )
        if is_struck:
            unread.pop(shares.index(max(shares)), None)
    line.crossed_out.extend(Word(box=stretch.box) for stretch in unread.values())
    line.text = " ".join(word.text for word in line.words)
    line.confidence = fmean([word.confidence for word in line.words or line.crossed_out] or [0])
    return line, history


def _share_within(stretch: InkWord, word: Guess, frames: Frames | None, length: int) -> float:
    """Of the word's letters: its frames also reach halfway across a scribble beside it."""
    start, end = max(int(stretch.start * length), word.start), min(ceil(stretch.end * length), word.end)
    if start >= end:
        return 0
    if frames is None:
        return (end - start) / (word.end - word.start)
    return frames.between(start, end).letter_count() / max(
        frames.between(word.start, word.end).letter_count(), TINY
    )
