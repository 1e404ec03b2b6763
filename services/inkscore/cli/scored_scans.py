"""Reads the scored answers that are given as scans."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from inkscore.assessment.model import Assessment, Item
from inkscore.errors import InkscoreError
from inkscore.ids import derive_id, file_digest
from inkscore.storage.blobs import Blobs

if TYPE_CHECKING:
    from inkscore.recognition.readers import Readers


def with_transcripts(
    assessment: Assessment, profile: str, kept: Blobs, readers: "Readers | None" = None
) -> Assessment:
    """A scan is read once for each profile, and its text kept."""
    items = {name: _transcribed(item, profile, kept, readers) for name, item in assessment.items.items()}
    return replace(assessment, items=items)


def _transcribed(item: Item, profile: str, kept: Blobs, readers: "Readers | None") -> Item:
    scans = {answer.scan for answer in item.scored_answers if answer.scan}
    refs = {scan: f"scored-scans/{derive_id(file_digest(scan), profile)}.txt" for scan in sorted(scans)}
    if unread := [scan for scan, ref in refs.items() if not kept.has(ref)]:
        # Imported here, because most assessments have no such scans, and the readers are slow to import.
        from inkscore.cli.reading import read_scans
        from inkscore.recognition.readers import Readers

        lines: defaultdict[Path, list[str]] = defaultdict(list)
        for page in read_scans(unread, readers or Readers(), profile, item.context()):
            if page.transcript is None:
                raise InkscoreError(f"item {item.id}, scored_answers: {unread[page.scan]}: {page.failure}")
            lines[unread[page.scan]] += [line.text for line in page.transcript.lines]
        for scan in unread:
            kept.put(refs[scan], "\n".join([*lines[scan], ""]).encode())
    scored = (
        replace(one, text=kept.get(refs[one.scan]).decode().strip(), scan=None, machine_read=True)
        if one.scan
        else one
        for one in item.scored_answers
    )
    return replace(item, scored_answers=tuple(scored))
