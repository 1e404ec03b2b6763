"""PageRecognized in, PageDecoded out."""

from collections.abc import Sequence
from functools import lru_cache

from inkscore.decoding.language import Language
from inkscore.decoding.page import decode_page
from inkscore.ink.page import StoredInk
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.v1.events_pb2 import PageDecoded, PageRecognized
from inkscore.v1.page_pb2 import Context, Readings, Segmentation

CACHED_VERSIONS = 64  # contexts never change, so they are kept by reference


class DecodingStage:
    name = "decoding"
    consumes = (PageRecognized,)
    batch_size = 1

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._context = lru_cache(CACHED_VERSIONS)(self._load_context)
        self._language = lru_cache(CACHED_VERSIONS)(lambda ref: Language(self._context(ref).texts))
        self._head = StoredInk(blobs).head

    def handle(self, batch: Sequence[PageRecognized]) -> list[PageDecoded]:
        return [self._decode(event) for event in batch]

    def _decode(self, event: PageRecognized) -> PageDecoded:
        ticket = event.ticket
        readings = self._blobs.load(event.readings_ref, Readings)
        segmentation = self._blobs.load(event.segmentation_ref, Segmentation)
        context_ref = ticket.instructions.context_ref
        item_refs = self._context(context_ref).item_refs
        transcript = decode_page(
            segmentation,
            readings,
            self._head(readings.head_ref),
            lambda item: self._language(item_refs.get(item, context_ref)),
        )
        transcript.segmentation_ref, transcript.readings_ref = event.segmentation_ref, event.readings_ref
        ref = self._blobs.save(page_ref(ticket.page_id, f"transcript-{ticket.attempt}.pb"), transcript)
        return PageDecoded(ticket=ticket, transcript_ref=ref)

    def _load_context(self, ref: str) -> Context:
        return self._blobs.load(ref, Context) if ref else Context()
