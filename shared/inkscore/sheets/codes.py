"""What a page's QR code says. It describes the page's own boxes, so no layout has to be kept anywhere."""

import hashlib
import struct
from dataclasses import dataclass
from typing import Self

from inkscore.sheets.booklets import BOOKLET_BYTES
from inkscore.sheets.geometry import BOTTOM, PAPERS, AnswerBox, place
from inkscore.v1.page_pb2 import SHEET_KIND_COPY, SHEET_KIND_EXTRA, SHEET_KIND_NAMED, SheetKind

FORMAT = 0xB1  # starts no text in UTF-8, and so no ordinary code
ITEM_KEY = 3  # bytes, as for an assessment
MAX_PAGES = 255
_HEAD = struct.Struct(f">BB3s3sBB{BOOKLET_BYTES}s")
_BOX = struct.Struct(f">{ITEM_KEY}sBBBBB")
_KINDS = (SHEET_KIND_NAMED, SHEET_KIND_COPY, SHEET_KIND_EXTRA)


def key_of(name: str) -> bytes:
    """Stands for an assessment's or an item's id, in any letter case."""
    return hashlib.sha256(name.casefold().encode()).digest()[:ITEM_KEY]


@dataclass(frozen=True)
class Code:
    kind: SheetKind
    paper: str
    assessment: bytes
    layout: bytes
    page: int
    page_count: int
    boxes: tuple[AnswerBox, ...]
    booklet: str = ""
    place: int = 0
    """Which of the page's two codes this is."""

    def to_bytes(self) -> bytes:
        traits = _KINDS.index(self.kind) << 2 | list(PAPERS).index(self.paper) << 1 | self.place
        head = (self.assessment, self.layout, self.page, self.page_count, bytes.fromhex(self.booklet))
        return _HEAD.pack(FORMAT, traits, *head) + b"".join(map(box_bytes, self.boxes))

    @classmethod
    def from_bytes(cls, content: bytes) -> Self | None:
        """None for a code that is not a sheet's."""
        try:
            start, traits, assessment, layout, page, page_count, booklet = _HEAD.unpack_from(content)
            boxes = tuple(_box(*fields) for fields in _BOX.iter_unpack(content[_HEAD.size :]))
            kind, paper = _KINDS[traits >> 2], list(PAPERS)[traits >> 1 & 1]
            bottom = place(boxes)[-1].frame.bottom
        except (struct.error, IndexError):
            return None
        if start != FORMAT or bottom > BOTTOM or not all(box.lines and box.prompt_lines for box in boxes):
            return None
        owner = booklet.hex() if kind == SHEET_KIND_NAMED else ""
        return cls(kind, paper, assessment, layout, page, page_count, boxes, owner, traits & 1)


def box_bytes(box: AnswerBox) -> bytes:
    parts, lines = box.part << 4 | box.part_count, box.has_gaps << 7 | box.lines
    return _BOX.pack(box.item, parts, lines, box.prompt_lines, *box.prompt_widths)


def _box(item: bytes, parts: int, lines: int, prompt_lines: int, widest: int, last: int) -> AnswerBox:
    return AnswerBox(item, parts >> 4, parts & 15, lines & 127, prompt_lines, (widest, last), lines > 127)
