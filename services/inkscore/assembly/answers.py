"""Puts one answer together from the pages that claim to be it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from inkscore.ids import derive_id
from inkscore.v1.page_pb2 import FLAG_CONFLICT, FLAG_PAGE_FAILED, Transcript


@dataclass(frozen=True)
class FinishedPage:
    id: str
    scan_id: int
    position: int
    work: str
    """Names what is on the page, however it is read and however often it comes in."""
    image_ref: str | None
    """None for a typed answer, and for a page that never opened."""
    typed: bool
    transcript_ref: str | None
    transcript: Transcript | None
    failure: str | None


@dataclass(frozen=True)
class Answer:
    text: str
    flags: list[int]
    failure: str | None
    image_refs: list[str]
    readers: list[str]
    transcripts: list[tuple[str, str | None]]
    """The id and the stored transcript of each scanned page that the text is from."""
    work: str = ""
    withdrawn: bool = False


def assemble(pages: Sequence[FinishedPage]) -> Answer:
    """The pages come in the order of their arrival.

    The pages of one scan, or one typed row, are one version of the answer. Where versions differ,
    the latest that could be read stands in, and the answer is flagged for a person: even if they read
    alike, since two children may share a name.
    """
    if not pages:
        return Answer("", [], None, [], [], [], withdrawn=True)
    versions = [
        _whole(list(group)) for _, group in groupby(pages, lambda p: (p.scan_id, p.typed and p.position))
    ]
    answer = next((version for version in reversed(versions) if not version.failure), versions[-1])
    flags = {flag for version in versions for flag in version.flags}
    if len({(version.work, version.failure) for version in versions}) > 1:
        flags.add(FLAG_CONFLICT)
    return replace(
        answer, flags=sorted(flags), work=derive_id(sorted({version.work for version in versions}))
    )


def _whole(pages: Sequence[FinishedPage]) -> Answer:
    transcripts = [page.transcript for page in pages if page.transcript is not None]
    flags = {flag for transcript in transcripts for flag in transcript.flags}
    if len(transcripts) < len(pages):
        flags.add(FLAG_PAGE_FAILED)
    return Answer(
        text="\n".join(line.text for transcript in transcripts for line in transcript.lines),
        flags=sorted(flags),
        failure=None if transcripts else pages[0].failure,
        image_refs=[page.image_ref for page in pages if page.image_ref],
        readers=sorted({reader for transcript in transcripts for reader in transcript.readers}),
        transcripts=[(p.id, p.transcript_ref) for p in pages if p.transcript is not None and not p.typed],
        work=derive_id([page.work for page in pages]),
    )
