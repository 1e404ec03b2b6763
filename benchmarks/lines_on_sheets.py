"""Compare real lines placed on a sheet's rules with the same lines read alone.

    PYTHONPATH=examples python benchmarks/lines_on_sheets.py DATA/children_check [PROFILE] [EVERY]

The folder is as for fit_reading.py; EVERY takes only each so-manyth line. A writer's lines go one under
another in a box, one rule's spacing high, with their own rule or baseline on the sheet's. None of their ink
is removed. The pages are scanned in grey at 300 dpi, a little askew. No context is given.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
from fit_reading import plain, truth_of
from paper import Faults, SheetPage, as_file, printed, scanned
from PIL import Image
from rapidfuzz.distance import Levenshtein

from inkscore.assessment.model import Assessment, Item
from inkscore.cli.reading import reading_stages
from inkscore.ingestion.instructions import instructions_for
from inkscore.recognition.readers import Readers
from inkscore.runners.local import run
from inkscore.segmentation.light import even_out
from inkscore.sheets.geometry import LEFT, RIGHT, RULE_SPACING
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import PageScanned, Ticket
from inkscore.v1.page_pb2 import Context, Transcript
from inkscore.wording import profile_named

DPI, LINES = 300, 6
ASSESSMENT = Assessment("lines", {name: Item(name, "Write.", 0, 1, answer_lines=LINES) for name in "abc"})


def place(page: SheetPage, path: Path, rule: float) -> None:
    grey, unit = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), DPI / 25.4
    scale = unit * min(RULE_SPACING / len(grey), (RIGHT - LEFT - 4) / grey.shape[1])
    grey = cv2.resize(
        grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    darkness = even_out(grey).darkness
    slope, y = baseline(darkness)
    left, top = page.pixel(LEFT + 2, rule)
    shear = np.array([[1, 0, left], [-slope, 1, top - y]])
    ink = cv2.warpAffine((255 * (1 - darkness)).astype(np.uint8), shear, page.image.size, borderValue=255)
    page.image = Image.fromarray(np.minimum(np.asarray(page.image), ink))


def baseline(darkness: np.ndarray) -> tuple[float, float]:
    """The slope and the left end of the row, in the lower half, that most stands out with ink above it."""
    height, width = darkness.shape
    found = []
    for slope in np.linspace(-0.3, 0.3, 31) * height / width:
        level = cv2.warpAffine(darkness, np.array([[1, 0, 0], [-slope, 1, 0]]), (width, height + 8))
        rows = level.mean(axis=1)
        above = np.convolve(rows, np.ones(30) / 30)[: len(rows) - 6]
        drops = (rows[:-6] - rows[6:] + above)[height // 2 :]
        found.append((drops.max(), slope, height // 2 + int(drops.argmax())))
    return max(found)[1:]


def read(images: Sequence[bytes], profile: str, *, lines: bool) -> Iterator[Transcript]:
    blobs = Blobs.in_memory()
    instructions = instructions_for(profile_named(profile), Context(), blobs, lines=lines)
    instructions.layout_ref = "" if lines else blobs.save_version("layouts", ASSESSMENT.layout())
    events = [
        PageScanned(
            ticket=Ticket(page_id=str(n), instructions=instructions), image_ref=blobs.put(str(n), image)
        )
        for n, image in enumerate(images)
    ]
    for event in run(iter(events), reading_stages(blobs, Readers(), lines=lines), lambda _: None):
        yield blobs.load(event.transcript_ref, Transcript)


def boxes_of(rows: Sequence[dict[str, str]]) -> list[list[dict[str, str]]]:
    writers = (list(own) for _, own in groupby(rows, lambda row: row["writer"]))
    return [own[n : n + LINES] for own in writers for n in range(0, len(own), LINES)]


def pages_of(folder: Path, boxes: Sequence[Sequence[dict[str, str]]]) -> Iterator[bytes]:
    for first in range(0, len(boxes), len(ASSESSMENT.items)):
        (page,) = printed(ASSESSMENT, dpi=DPI)
        for item, box in zip(ASSESSMENT.items, boxes[first:], strict=False):
            for row, rule in zip(box, page.box(item).rules, strict=False):
                place(page, folder / row["image"], rule)
        yield as_file(scanned(page, Faults(dpi=DPI, angle=np.sin(first), blur=0.04, seed=first)))[1]


def texts_of(pages: Sequence[bytes], profile: str) -> list[str]:
    return [
        " ".join(line.text for line in page.lines if page.sheet.regions[line.region].item == item)
        for page in read(pages, profile, lines=False)
        for item in ASSESSMENT.items
    ]


def error_rate(boxes: Sequence[Sequence[dict[str, str]]], texts: Sequence[str]) -> float:
    truths = [plain(" ".join(row["text"] for row in box)) for box in boxes]
    errors = sum(Levenshtein.distance(truth, plain(text)) for truth, text in zip(truths, texts, strict=False))
    return 100 * errors / sum(map(len, truths))


def main(folder: str, profile: str = "balanced", every: str = "1") -> None:
    rows = truth_of(Path(folder))[:: int(every)]
    boxes = boxes_of(rows)
    alone = read([Path(folder, row["image"]).read_bytes() for row in rows], profile, lines=True)
    texts = [" ".join(line.text for _ in box for line in next(alone).lines) for box in boxes]
    print(f"{len(rows)} lines, {profile}. WER alone: {error_rate(boxes, texts):.1f}%", flush=True)
    pages = list(pages_of(Path(folder), boxes))
    print(f"WER on {len(pages)} sheets: {error_rate(boxes, texts_of(pages, profile)):.1f}%")


if __name__ == "__main__":
    main(*sys.argv[1:])
