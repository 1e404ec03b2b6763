"""PageScanned in, PageSegmented out."""

from collections.abc import Sequence

from inkscore.images import decode_grey
from inkscore.segmentation.page import segment_line, segment_page
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.v1.events_pb2 import PageScanned, PageSegmented


class SegmentationStage:
    name = "segmentation"
    consumes = (PageScanned,)
    batch_size = 1

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs

    def handle(self, batch: Sequence[PageScanned]) -> list[PageSegmented]:
        return [self._segment(event) for event in batch]

    def _segment(self, event: PageScanned) -> PageSegmented:
        ref = page_ref(event.ticket.page_id, "segmentation.pb")
        if not self._blobs.has(ref):
            segment = segment_line if event.ticket.instructions.single_line else segment_page
            self._blobs.save(ref, segment(decode_grey(self._blobs.get(event.image_ref))))
        return PageSegmented(ticket=event.ticket, segmentation_ref=ref)
