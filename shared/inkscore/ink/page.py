"""The ink of a page that has been read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from inkscore.ctc.head import Head
from inkscore.ink.excerpts import as_corrected, excerpted
from inkscore.ink.spotting import find, query_of
from inkscore.ink.writing import Writing
from inkscore.storage.blobs import Blobs
from inkscore.v1.page_pb2 import CharacterHead, Place, Readings, Segmentation, Transcript

CACHED_HEADS = 16  # they never change, so they are kept by reference


@dataclass(frozen=True)
class PageInk:
    """Of a page on which the character reader saw at least one line."""

    segmentation: Segmentation
    readings: Readings
    head: Head

    @cached_property
    def writing(self) -> Writing:
        return Writing(self.segmentation, [self.head.frames(line.frames) for line in self.readings.lines])

    def places(
        self, page_id: str, texts: Sequence[str], transcript: Transcript, least: float
    ) -> dict[str, list[Place]]:
        """Where each text is written with at least this confidence, the likeliest first.

        A text that the reader has no letters for is left out.
        """
        queries = {text: query for text in texts if (query := query_of(text, self.head.alphabet))}
        if not queries:
            return {}
        found = find(self.writing.frames, list(queries.values()), " ".join(n.text for n in transcript.lines))
        spotted = {
            text: [
                Place(
                    page_id=page_id,
                    boxes=self.writing.boxes(hit.place.start, hit.place.end),
                    confidence=hit.confidence,
                    in_transcript=hit.transcribed,
                )
                for hit in hits
                if hit.confidence >= least
            ]
            for text, hits in zip(queries, found, strict=True)
        }
        return {text: as_corrected(page_id, text, places, transcript) for text, places in spotted.items()}


class StoredInk:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self.head = lru_cache(CACHED_HEADS)(self._load_head)

    def behind(self, transcript: Transcript) -> PageInk | None:
        """Of an excerpt, only its share. None if it is typed, empty, or read by the word reader alone."""
        if not transcript.readings_ref:
            return None
        readings = self._blobs.load(transcript.readings_ref, Readings)
        if not readings.lines or (head := self.head(readings.head_ref)) is None:
            return None
        segmentation = self._blobs.load(transcript.segmentation_ref, Segmentation)
        if transcript.HasField("excerpt"):
            segmentation, readings = excerpted(segmentation, readings, transcript)
        return PageInk(segmentation, readings, head) if readings.lines else None

    def _load_head(self, ref: str) -> Head | None:
        return Head.from_record(self._blobs.load(ref, CharacterHead)) if ref else None
