"""Opens the blank of a teacher's worksheet."""

import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from inkscore.assessment.model import Assessment
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.formats import read_pages
from inkscore.sheets.blanks import BLANK_SIDE, MAX_BLANK_PAGES, worksheet_problem
from inkscore.v1.layout_pb2 import Worksheet

GREY_STEP = 8  # levels that are stored as one, which makes a photo's PNG a third of the size


def read_blank(file: Path | BinaryIO) -> list[bytes]:
    """Each page as a Worksheet holds it. Raises UnreadableError."""
    pages = []
    for number, page in enumerate(read_pages(file), 1):
        if isinstance(page, UnreadableError):
            raise UnreadableError(f"page {number}: {page}")
        if number > MAX_BLANK_PAGES:
            raise UnreadableError(
                f"it has more than {MAX_BLANK_PAGES} pages; give one copy, with nothing written on it"
            )
        image = Image.open(io.BytesIO(page)).convert("L")
        image.thumbnail((BLANK_SIDE, BLANK_SIDE), Image.Resampling.LANCZOS)
        image.point(lambda grey: min(round(grey / GREY_STEP) * GREY_STEP, 255)).save(
            png := io.BytesIO(), "PNG"
        )
        pages.append(png.getvalue())
    if problem := worksheet_problem(Worksheet(pages=pages)):
        raise UnreadableError(problem)
    return pages


def with_blank(assessment: Assessment) -> Assessment:
    if assessment.blank is None:
        return assessment
    try:
        worksheet = Worksheet(pages=read_blank(assessment.blank), regions=assessment.worksheet.regions)
    except UnreadableError as error:
        raise InkscoreError(f"worksheet.blank: {assessment.blank}: {error}") from None
    if problem := worksheet_problem(worksheet):
        raise InkscoreError(problem)
    return replace(assessment, worksheet=worksheet, blank=None)
