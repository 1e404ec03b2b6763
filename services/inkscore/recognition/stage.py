"""PageSegmented in, PageRecognized out. Lines are batched across pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from inkscore.arrays import Pixels
from inkscore.images import decode_grey
from inkscore.recognition.readers import Readers
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.v1.events_pb2 import PROFILE_ACCURATE, PROFILE_FAST, PageRecognized, PageSegmented, Profile
from inkscore.v1.page_pb2 import Reading, Readings, Segmentation

DOUBTFUL = 0.08  # nats of hesitation for each letter, above which the word reader tends to help


@dataclass(frozen=True)
class _Line:
    strip: Pixels
    profile: Profile
    page: Readings
    reading: Reading


class RecognitionStage:
    name = "recognition"
    consumes = (PageSegmented,)
    batch_size = 4

    def __init__(self, blobs: Blobs, readers: Readers) -> None:
        self._blobs, self._readers = blobs, readers

    def handle(self, batch: Sequence[PageSegmented]) -> list[PageRecognized]:
        events = [
            PageRecognized(
                ticket=event.ticket,
                segmentation_ref=event.segmentation_ref,
                readings_ref=page_ref(
                    event.ticket.page_id, f"readings-{event.ticket.instructions.profile}.pb"
                ),
            )
            for event in batch
        ]
        # A page that is back for a new context, or after a crash, is not read again.
        unread = [(event, Readings()) for event in events if not self._blobs.has(event.readings_ref)]
        lines = [
            _Line(decode_grey(line.strip), event.ticket.instructions.profile, page, page.lines.add())
            for event, page in unread
            for line in self._blobs.load(event.segmentation_ref, Segmentation).lines
        ]
        if lines and (doubtful := self._read_characters(lines)):
            self._read_words(doubtful)
        for event, page in unread:
            self._blobs.save(event.readings_ref, page)
        return events

    def _read_characters(self, lines: list[_Line]) -> list[_Line]:
        """Returns the lines that the word reader should see."""
        required = any(line.profile == PROFILE_FAST for line in lines)
        reader = self._readers.characters if required else self._readers.characters_if_available
        if reader is None:
            return lines
        head_ref = self._blobs.save_version("heads", reader.head.to_record())
        for line, frames in zip(lines, reader.read([line.strip for line in lines]), strict=True):
            line.reading.frames = frames
            line.page.head_ref = head_ref
            _credit(line.page, reader.identity)
        return [
            line
            for line in lines
            if line.profile == PROFILE_ACCURATE
            or (
                line.profile != PROFILE_FAST
                and reader.head.frames(line.reading.frames).hesitation() > DOUBTFUL
            )
        ]

    def _read_words(self, lines: list[_Line]) -> None:
        reader = self._readers.words
        for line, words in zip(lines, reader.read([line.strip for line in lines]), strict=True):
            line.reading.words.extend(words)
            _credit(line.page, reader.identity)


def _credit(page: Readings, reader: str) -> None:
    if reader not in page.readers:
        page.readers.append(reader)
