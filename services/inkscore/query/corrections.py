"""The lines that people have corrected, as material for adapting the reader."""

from collections.abc import Iterator

from sqlalchemy import select

from inkscore.ink.excerpts import correct_line
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import decisions, pages, placements
from inkscore.v1.page_pb2 import Segmentation, Transcript
from inkscore.v1.query_service_pb2 import CorrectedLine

MAX_PAGES = 10  # in one reply, which must hold the images of their lines
TRUSTED = 0.7  # confidence from which a word that the person left as it was is taken to be right

CORRECTED = (
    select(*decisions.c["page_id", "transcript_ref", "corrections"], placements.c.student, pages.c.digest)
    .join_from(decisions, pages)
    .join(placements, placements.c.page_id == decisions.c.page_id)
    .where(decisions.c.transcript_ref.is_not(None), placements.c.student.is_not(None))
)


def corrected_lines(row: AnyRow, blobs: Blobs) -> Iterator[CorrectedLine]:
    """From a row of CORRECTED. The text of a line with a cross-out is not all of its ink, so it is no use."""
    if not row.corrections:
        return
    transcript = blobs.load(row.transcript_ref, Transcript)
    inked = blobs.load(transcript.segmentation_ref, Segmentation).lines
    for line in transcript.lines:
        before = len(line.words)
        correct_line(line, row.corrections)
        touched = len(line.words) < before or any(word.corrected for word in line.words)
        if (
            touched
            and line.text
            and not line.crossed_out
            and all(w.confidence >= TRUSTED for w in line.words)
        ):
            strip = next(ink.strip for ink in inked if ink.box == line.box)
            yield CorrectedLine(student=row.student, text=line.text, image=strip, page_digest=row.digest)
