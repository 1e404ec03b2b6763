"""Reads the scored answers that are given as scans."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from inkscore.assessment.model import Assessment, Item, ScoredAnswer
from inkscore.assessment.record import page_facts
from inkscore.errors import InkscoreError
from inkscore.ids import derive_id, file_digest
from inkscore.storage.blobs import Blobs
from inkscore.storage.versions import SCORED_SCANS
from inkscore.v1 import assessment_pb2

if TYPE_CHECKING:
    from inkscore.recognition.readers import Readers


def with_transcripts(
    assessment: Assessment, profile: str, kept: Blobs, readers: "Readers | None" = None
) -> Assessment:
    """A scan is read once for each profile, and its text and page facts are kept."""
    items = {name: _transcribed(item, profile, kept, readers) for name, item in assessment.items.items()}
    return replace(assessment, items=items)


def _transcribed(item: Item, profile: str, kept: Blobs, readers: "Readers | None") -> Item:
    scans = {answer.scan for answer in item.scored_answers if answer.scan}
    refs = {scan: f"{SCORED_SCANS}/{derive_id(file_digest(scan), profile)}.pb" for scan in sorted(scans)}
    if unread := [scan for scan, ref in refs.items() if not kept.has(ref)]:
        for scan, record in _read(unread, item, profile, readers):
            kept.save(refs[scan], record)

    def as_read(answer: ScoredAnswer, scan: Path) -> ScoredAnswer | None:
        read = kept.load(refs[scan], assessment_pb2.ScoredAnswer)
        if not read.HasField("page"):
            return None  # its student has been deleted
        return replace(answer, text=read.text, page=page_facts(read.page), scan=None, machine_read=True)

    scored = (as_read(one, one.scan) if one.scan else one for one in item.scored_answers)
    return replace(item, scored_answers=tuple(filter(None, scored)))


def _read(
    scans: list[Path], item: Item, profile: str, readers: "Readers | None"
) -> Iterator[tuple[Path, assessment_pb2.ScoredAnswer]]:
    # Imported here, because most assessments have no such scans, and the readers are slow to import.
    from inkscore.cli.reading import read_scans
    from inkscore.ink.facts import facts_of
    from inkscore.recognition.readers import Readers

    every_page = read_scans(scans, readers or Readers(), profile, item.context())
    for scan, pages in groupby(every_page, lambda page: scans[page.scan]):
        read = []
        for page in pages:
            if page.transcript is None:
                raise InkscoreError(f"item {item.id}, scored_answers: {scan}: {page.failure}")
            read.append((page.transcript, page.evidence))
        text = "\n".join(line.text for transcript, _ in read for line in transcript.lines)
        yield scan, assessment_pb2.ScoredAnswer(text=text.strip(), page=asdict(facts_of(read)))
