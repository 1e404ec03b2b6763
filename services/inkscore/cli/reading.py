"""The stages from a page to its transcript, wired together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.message import Message

from inkscore.decoding.stage import DecodingStage
from inkscore.ingestion.instructions import instructions_for
from inkscore.ingestion.pages import store_scan
from inkscore.ink.page import PageInk
from inkscore.recognition.readers import Readers
from inkscore.recognition.stage import RecognitionStage
from inkscore.runners.local import run
from inkscore.runners.stage import Stage
from inkscore.segmentation.stage import SegmentationStage
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import DeadLetter, PageDecoded, PageFailed, PageRecognized
from inkscore.v1.page_pb2 import Context, Readings, Segmentation, Transcript
from inkscore.wording import profile_named


@dataclass(frozen=True)
class ReadPage:
    scan: int
    """Its index among the paths."""
    position: int
    transcript: Transcript | None
    failure: str = ""
    evidence: PageInk | None = None
    """If the character reader saw any line."""
    digest: str | None = None
    """Of its image."""


def reading_stages(blobs: Blobs, readers: Readers, *, lines: bool = False) -> list[Stage]:
    return [SegmentationStage(blobs), RecognitionStage(blobs, readers, lines=lines), DecodingStage(blobs)]


def read_scans(
    paths: Sequence[Path], readers: Readers, profile: str, context: Context, *, lines: bool = False
) -> Iterator[ReadPage]:
    """Each page in order. Nothing is written to disk, and a page is forgotten once it is read."""
    blobs = Blobs.in_memory()
    instructions = instructions_for(profile_named(profile), context, blobs, lines=lines)
    places: dict[str, tuple[int, int, str | None]] = {}
    evidence: dict[str, PageInk] = {}

    def keep(event: Message) -> None:
        if (
            isinstance(event, PageRecognized)
            and (readings := blobs.load(event.readings_ref, Readings)).head_ref
        ):
            segmentation = blobs.load(event.segmentation_ref, Segmentation)
            if readings.lines:  # not print alone
                evidence[event.ticket.page_id] = PageInk(segmentation, readings, readers.characters.head)

    def scanned() -> Iterator[Message]:
        for number, path in enumerate(paths):
            for page in store_scan(path, str(number), blobs):
                places[page.id] = (number, page.position, page.digest)
                yield page.first_event(instructions)

    for event in run(scanned(), reading_stages(blobs, readers, lines=lines), keep):
        assert isinstance(event, PageDecoded | PageFailed | DeadLetter)
        scan, position, digest = places.pop(event.ticket.page_id)
        seen = evidence.pop(event.ticket.page_id, None)
        if not isinstance(event, PageDecoded):
            yield ReadPage(scan, position, None, event.reason)
        else:
            yield ReadPage(
                scan, position, blobs.load(event.transcript_ref, Transcript), evidence=seen, digest=digest
            )
        blobs.delete_page(event.ticket.page_id)
