"""What a worksheet's blank pages must be."""

import struct

from inkscore.v1.layout_pb2 import Worksheet

MAX_BLANK = 100 * 2**20  # bytes
MAX_BLANK_PAGES = 20
BLANK_SIDE = 1_782  # pixels on the longer side: 6 to a millimetre on A4, at which writing is segmented
MIN_BLANK_SIDE = 200  # pixels
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def worksheet_problem(worksheet: Worksheet) -> str:
    if len(worksheet.pages) > MAX_BLANK_PAGES:
        return f"worksheet: the blank has more than {MAX_BLANK_PAGES} pages"
    for number, page in enumerate(worksheet.pages, 1):
        sides = struct.unpack_from(">II", page.ljust(len(PNG_START) + 8), len(PNG_START))
        if not page.startswith(PNG_START) or min(sides) < MIN_BLANK_SIDE or max(sides) > BLANK_SIDE:
            return f"worksheet: page {number} should be a PNG with sides of {MIN_BLANK_SIDE} to {BLANK_SIDE}"
    for n, region in enumerate(worksheet.regions):
        if region.page > len(worksheet.pages):
            return f"worksheet.regions[{n}].page: the blank has no page {region.page}"
    return ""
