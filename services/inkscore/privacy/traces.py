"""A student's traces outside their own pages: in an assessment's versions, and in what is made from those."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from rapidfuzz import fuzz

from inkscore.assessment.model import Assessment
from inkscore.assessment.record import from_record
from inkscore.errors import LostBlobError
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.tombstones import TEXTS, is_deleted, tombstone
from inkscore.storage.versions import KIND, SCORED_SCANS
from inkscore.text import words_of
from inkscore.v1 import assessment_pb2
from inkscore.v1.page_pb2 import CharacterHead, Transcript

OWN_WORDS = 6  # at least: a shorter answer, such as `Paris`, is everybody's
SAME_TEXT = 90  # percent of letters: the same paper, read twice or typed up, differs a little
MADE_FROM_VERSIONS = ("contexts", "layouts", "scorers")


def texts_on(blobs: Blobs, page_ids: Collection[str]) -> Iterator[str]:
    """Every reading of these pages and of their parts, also of those that no answer counts."""
    for page_id in page_ids:
        for ref in blobs.written_under(page_ref(page_id, "")):
            if PurePosixPath(ref).name.startswith(("transcript", "excerpt")):
                yield " ".join(line.text for line in blobs.load(ref, Transcript).lines)


def bury_texts(blobs: Blobs, assessment_id: str, written: Collection[str]) -> None:
    """Give a tombstone to each scored answer that is one of these texts."""
    own = [" ".join(words) for words in map(words_of, written) if len(words) >= OWN_WORDS]

    def is_theirs(text: str) -> bool:
        return any(fuzz.ratio(one, " ".join(words_of(text)), score_cutoff=SAME_TEXT) for one in own)

    if not own:
        return
    scored = {
        text for _, version in _versions(blobs) if version.id == assessment_id for text in _texts(version)
    }
    for text in filter(is_theirs, scored):
        blobs.bury(tombstone(TEXTS, assessment_id, text))
    empty_scored_scans(blobs, is_theirs)


def empty_scored_scans(blobs: Blobs, doomed: Callable[[str], bool]) -> None:
    """What `grade` keeps of scored answers on paper. An empty one stays, so the scan is not reread."""
    for ref in blobs.written_under(SCORED_SCANS):
        if doomed(blobs.load(ref, assessment_pb2.ScoredAnswer).text):
            blobs.save(ref, assessment_pb2.ScoredAnswer(machine_read=True))


def stale_versions(blobs: Blobs, assessment_id: str, *, whole: bool) -> set[str]:
    """The assessment's versions that hold a deleted text or, for the whole of it, all."""
    deleted = is_deleted(blobs, TEXTS, assessment_id)
    return {
        name
        for name, version in _versions(blobs)
        if version.id == assessment_id and (whole or any(map(deleted, _texts(version))))
    }


def delete_versions(
    blobs: Blobs, names: Collection[str], made_from: Callable[[Assessment], set[str]]
) -> None:
    """And whatever no other version leads to. Assessments that are alike share contexts and scorers."""
    # Listed before the versions, since each is written after its version: no new one passes for unused.
    unused = {ref for kind in MADE_FROM_VERSIONS for ref in blobs.written_under(kind)}
    for name, version in _versions(blobs):
        if name not in names:
            unused -= made_from(from_record(version))
    for ref in (*unused, *(f"{KIND}/{name}.pb" for name in names)):
        blobs.delete(ref)


def retire_heads(blobs: Blobs, digests: Collection[str]) -> list[str]:
    """Put the published last layer in the place of each that was adapted to one of these pages.

    Both read the same stored frames. Recognition finds the place taken, and so never stores that one again.
    """
    advice = []
    for ref in blobs.written_under("heads") if digests else ():
        head = blobs.load(ref, CharacterHead)
        if any(digest in digests for digest in head.fitted_to):
            head.published.fitted_to[:] = [digest for digest in head.fitted_to if digest in digests]
            if head.published.weights:
                blobs.save(ref, head.published)
            advice = ["an adapted reader had learned from them: delete its file, and run `adapt` again"]
    return advice


def _versions(blobs: Blobs) -> Iterator[tuple[str, assessment_pb2.Assessment]]:
    for ref in blobs.written_under(KIND):
        with suppress(LostBlobError):
            yield PurePosixPath(ref).stem, blobs.load(ref, assessment_pb2.Assessment)


def _texts(version: assessment_pb2.Assessment) -> Iterator[str]:
    return (answer.text for item in version.items for answer in item.scored_answers)
