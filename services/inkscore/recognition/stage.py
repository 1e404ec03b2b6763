"""PageSegmented in, PageRecognized out. Lines are batched across pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from inkscore.arrays import Pixels
from inkscore.images import decode_grey
from inkscore.recognition.character_reader import CharacterReader
from inkscore.recognition.orientation import turned_upright
from inkscore.recognition.readers import Readers
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import PROFILE_ACCURATE, PROFILE_FAST, PageRecognized, PageSegmented, Profile
from inkscore.v1.page_pb2 import Reading, Readings, Segmentation

DOUBTFUL = 0.05  # nats of hesitation for each letter, above which the word reader tends to help
PAGE_BATCH, LINE_BATCH = 4, 64  # the word reader is slow on a few lines at a time


@dataclass(frozen=True)
class _Line:
    strip: Pixels
    profile: Profile
    page: Readings
    reading: Reading


class _Page:
    def __init__(self, event: PageSegmented, segmentation: Segmentation, *, is_turned: bool = False) -> None:
        self.is_turned = is_turned
        self.event, self.segmentation, self.readings = event, segmentation, Readings()
        profile = event.ticket.instructions.profile
        self.lines = [
            _Line(decode_grey(line.strip), profile, self.readings, self.readings.lines.add())
            for line in segmentation.lines
        ]
        self.printed = [
            _Line(decode_grey(line.strip), profile, self.readings, self.readings.printed.add())
            for line in segmentation.printed
        ]
        self.labels = [
            _Line(decode_grey(line.strip), profile, self.readings, self.readings.labels.add())
            for line in segmentation.labels
        ]
        self.all_lines = self.lines + self.printed + self.labels


class RecognitionStage:
    name = "recognition"
    consumes = (PageSegmented,)

    def __init__(self, blobs: Blobs, readers: Readers, *, lines: bool = False) -> None:
        """`lines` says that each page will be one line."""
        self._blobs, self._readers = blobs, readers
        self.batch_size = LINE_BATCH if lines else PAGE_BATCH

    def handle(self, batch: Sequence[PageSegmented]) -> list[PageRecognized]:
        # A page that is back for a new context, or after a crash, is not read again.
        pages = [
            _Page(event, self._blobs.load(event.segmentation_ref, Segmentation))
            for event in batch
            if not self._blobs.has(_ref(event, "readings"))
        ]
        if reader := self._character_reader(pages):
            self._read_characters(pages, reader)
            pages = [self._upright(page, reader) for page in pages]
        doubtful = [line for page in pages for line in page.lines if _is_doubtful(line, reader)]
        doubtful += [] if reader else [label for page in pages for label in page.labels]
        for profile, lines in groupby(doubtful, lambda line: line.profile):
            self._read_words(list(lines), reader, twice=profile == PROFILE_ACCURATE)
        for page in pages:
            if page.is_turned:
                page.readings.turned_ref = self._blobs.save(_ref(page.event, "turned"), page.segmentation)
            self._blobs.save(_ref(page.event, "readings"), page.readings)
        fresh = {_ref(page.event, "readings"): page.readings for page in pages}
        return [self._recognized(event, fresh.get(_ref(event, "readings"))) for event in batch]

    def _recognized(self, event: PageSegmented, fresh: Readings | None) -> PageRecognized:
        ref = _ref(event, "readings")
        readings = self._blobs.load(ref, Readings) if fresh is None else fresh
        return PageRecognized(
            ticket=event.ticket,
            segmentation_ref=readings.turned_ref or event.segmentation_ref,
            readings_ref=ref,
        )

    def _character_reader(self, pages: Sequence[_Page]) -> CharacterReader | None:
        """None if there is nothing to read, or if it cannot be had and no page depends on it."""
        written = [page for page in pages if page.all_lines or page.segmentation.sideways.lines]
        if any(page.event.ticket.instructions.profile == PROFILE_FAST for page in written):
            return self._readers.characters
        return self._readers.characters_if_available if written else None

    def _read_characters(self, pages: Sequence[_Page], reader: CharacterReader) -> None:
        lines = [line for page in pages for line in page.all_lines]
        head_ref = self._blobs.save_version("heads", reader.head.to_record())
        for line, frames in zip(lines, reader.read([line.strip for line in lines]), strict=True):
            line.reading.frames = frames
            line.page.head_ref = head_ref
            _credit(line.page, reader.identity)

    def _upright(self, page: _Page, reader: CharacterReader) -> _Page:
        if page.event.ticket.instructions.single_line or page.segmentation.sheet.regions:
            return page
        first = [reader.head.frames(line.reading.frames) for line in page.lines + page.printed]
        if (turned := turned_upright(page.segmentation, first, reader)) is not None:
            if page.segmentation.HasField("sheet"):
                turned.sheet.CopyFrom(page.segmentation.sheet)
            page = _Page(page.event, turned, is_turned=True)
            self._read_characters([page], reader)
        return page

    def _read_words(self, lines: list[_Line], characters: CharacterReader | None, *, twice: bool) -> None:
        reader = self._readers.words
        frames = [characters.head.frames(line.reading.frames) for line in lines] if characters else []
        read = reader.read([line.strip for line in lines], frames, twice=twice)
        for line, words in zip(lines, read, strict=True):
            line.reading.words.extend(words)
            _credit(line.page, reader.identity)


def _ref(event: PageSegmented, name: str) -> str:
    """Beside its segmentation, of which a sheet has one for each layout."""
    return f"{event.segmentation_ref.removesuffix('.pb')}-{name}-{event.ticket.instructions.profile}.pb"


def _is_doubtful(line: _Line, reader: CharacterReader | None) -> bool:
    """Whether the word reader should see the line."""
    if reader is None or line.profile == PROFILE_ACCURATE:
        return True
    return line.profile != PROFILE_FAST and reader.head.frames(line.reading.frames).hesitation() > DOUBTFUL


def _credit(page: Readings, reader: str) -> None:
    if reader not in page.readers:
        page.readers.append(reader)
