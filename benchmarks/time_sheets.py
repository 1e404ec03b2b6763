"""Time the registration and segmentation of a 300 dpi page, on one core.

    PYTHONPATH=examples python benchmarks/time_sheets.py [PAGES]

Each page is a photocopy, scanned in grey, with a name, an id and every rule written on. Times are of the
processor, and leave out the decoding of the stored JPEG, which is given apart.
"""

import io
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import worksheet
from paper import Faults, Hand, Paper, photocopy, printed, scanned

from inkscore.assessment.fields import WorksheetFields
from inkscore.assessment.model import Assessment, Item
from inkscore.images import decode_grey
from inkscore.ingestion.blanks import with_blank
from inkscore.ingestion.formats import JPEG_QUALITY
from inkscore.segmentation.sheets import Sheets

DPI = 300
TEXT = "She climbed the lighthouse so that the fishing boats could find their way home in the storm. " * 9
ITEMS = {name: Item(name, f"What happened on day {name}, and why?", 0, 1) for name in "123"}


def sheet_pages(count: int, random: np.random.Generator) -> Iterator[Paper]:
    for _ in range(count):
        (page,), hand = printed(Assessment("timed", ITEMS), dpi=DPI), Hand.random(random)
        photocopy(page, random)
        page.sign("Amara Okafor", "00412", hand)
        for item in ITEMS:
            page.write(item, TEXT, hand)
        yield page


def worksheet_pages(pdf: bytes, count: int, random: np.random.Generator) -> Iterator[Paper]:
    for _ in range(count):
        page, hand = worksheet.copies_of(pdf)[0], Hand.random(random)
        photocopy(page, random)
        for top in worksheet.TOPS:
            page.scrawl(TEXT, worksheet.LEFT, worksheet.rules_under(top), worksheet.RIGHT, hand)
        yield page


def timed(work: Callable[[], object]) -> tuple[object, float]:
    start = time.process_time()
    return work(), 1000 * (time.process_time() - start)


def report(name: str, assessment: Assessment, pages: Iterator[Paper], random: np.random.Generator) -> None:
    sheets, times = Sheets(assessment.layout()), []
    for page in pages:
        image = scanned(page, Faults(dpi=DPI, angle=random.normal(0, 1) + 180 * random.integers(2)))
        image.save(stored := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
        grey, decoding = timed(partial(decode_grey, stored.getvalue()))
        found, segmenting = timed(partial(sheets.segment, grey))
        assert found.sheet.regions
        times.append((segmenting, decoding, len(found.lines)))
    (segmenting, decoding, lines), slowest = (
        np.median(times[1:], axis=0),
        max(times[1:])[0],
    )  # the first warms up
    print(
        f"{name}, {lines:.0f} lines: median {segmenting:.0f} ms, slowest {slowest:.0f}; JPEG {decoding:.0f}"
    )


def main(pages: str = "20") -> None:
    cv2.setNumThreads(1)
    random, count = np.random.default_rng(0), int(pages) + 1
    report("Sheet", Assessment("timed", ITEMS), sheet_pages(count, random), random)
    pdf = worksheet.blank_pdf([item.prompt for item in ITEMS.values()])
    regions = WorksheetFields(blank="blank.pdf", regions=worksheet.regions_of(list(ITEMS))).record()
    with TemporaryDirectory() as folder:
        (blank := Path(folder, "blank.pdf")).write_bytes(pdf)
        assessment = with_blank(Assessment("timed", ITEMS, worksheet=regions, blank=blank))
    report("Worksheet of two pages", assessment, worksheet_pages(pdf, count, random), random)


if __name__ == "__main__":
    main(*sys.argv[1:])
