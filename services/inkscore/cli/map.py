"""`inkscore map`."""

import io
import json
from itertools import islice
from pathlib import Path

from PIL import Image

from inkscore.assessment.text_files import read_text
from inkscore.cli.reading import ReadPage, read_scans
from inkscore.decoding.mapping import MappedWord, map_transcript
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.formats import read_pages
from inkscore.ink.page import PageInk
from inkscore.recognition.readers import Readers
from inkscore.v1.page_pb2 import Context
from inkscore.wording import box_fields

MARGIN = 0.1  # of a word's height, around its crop


def print_mapping(scan: Path, transcript: Path, crops: Path | None, *, lines: bool) -> None:
    try:
        text = read_text(transcript)
    except UnreadableError as error:
        raise InkscoreError(f"{transcript}: {error}") from None
    if crops and crops.exists():
        raise InkscoreError(f"{crops} exists already; name a new folder")
    try:
        evidence = only_page(list(islice(read_scans([scan], Readers(), "fast", Context(), lines=lines), 2)))
        words = map_transcript(evidence.writing, text)
    except UnreadableError as error:
        raise InkscoreError(f"{scan}: {error}") from None
    if crops:
        _save_crops(scan, words, crops)
    for word in words:
        print(
            json.dumps(
                {
                    "text": word.text,
                    "line": word.line + 1,
                    "box": box_fields(word.box),
                    "fit": round(word.fit, 3),
                }
            )
        )


def only_page(pages: list[ReadPage]) -> PageInk:
    if len(pages) > 1:
        raise UnreadableError("it has several pages; a transcript is mapped to one")
    if pages[0].evidence is None:
        raise UnreadableError(pages[0].failure or "no writing was found on it")
    return pages[0].evidence


def _save_crops(scan: Path, words: list[MappedWord], folder: Path) -> None:
    stored = next(read_pages(scan))
    assert isinstance(stored, bytes)  # it has just been read
    page = Image.open(io.BytesIO(stored))
    folder.mkdir(mode=0o700, parents=True)
    for number, word in enumerate(words, 1):
        box, margin = word.box, round(MARGIN * min(word.box.height, word.box.width))
        right, bottom = (
            min(box.x + box.width + margin, page.width),
            min(box.y + box.height + margin, page.height),
        )
        page.crop((max(box.x - margin, 0), max(box.y - margin, 0), right, bottom)).save(
            folder / f"{number:04}.png"
        )
