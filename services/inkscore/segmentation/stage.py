"""PageScanned in, PageSegmented out."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from inkscore.images import decode_grey
from inkscore.segmentation.page import segment_line, segment_page
from inkscore.segmentation.sheets import Sheets
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.v1.events_pb2 import PageScanned, PageSegmented
from inkscore.v1.layout_pb2 import Layout

CACHED_LAYOUTS = 4  # they never change, so they are kept by reference


class SegmentationStage:
    name = "segmentation"
    consumes = (PageScanned,)
    batch_size = 1

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._sheets = lru_cache(CACHED_LAYOUTS)(lambda ref: Sheets(blobs.load(ref, Layout)))

    def handle(self, batch: Sequence[PageScanned]) -> list[PageSegmented]:
        return [
            PageSegmented(ticket=event.ticket, segmentation_ref=self._segmented(event)) for event in batch
        ]

    def _segmented(self, event: PageScanned) -> str:
        """A sheet is segmented once for each layout. Plain paper is the same under all."""
        page_id, instructions = event.ticket.page_id, event.ticket.instructions
        plain = page_ref(page_id, "segmentation.pb")
        own = page_ref(page_id, f"segmentation-{PurePosixPath(instructions.layout_ref).name}")
        if self._blobs.has(ref := own if instructions.layout_ref else plain):
            return ref
        grey = decode_grey(self._blobs.get(event.image_ref))
        if instructions.layout_ref and (sheet := self._sheets(instructions.layout_ref).segment(grey)):
            return self._blobs.save(own, sheet)
        segment = segment_line if instructions.single_line else segment_page
        return plain if self._blobs.has(plain) else self._blobs.save(plain, segment(grey))
