"""An answer's status. Only a whole, well-read answer with no doubt on it gets a final score."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inkscore.assessment.model import Item
from inkscore.ids import chance
from inkscore.scoring.scorer import Suggestion, Unproven
from inkscore.v1 import page_pb2
from inkscore.v1.events_pb2 import (
    STATUS_BLANK,
    STATUS_FAILED,
    STATUS_MISSING,
    STATUS_NEEDS_REVIEW,
    STATUS_SCORED,
    Status,
)

FLAG_REASONS: dict[int, str] = {
    page_pb2.FLAG_FAINT_INK: "Some marks were too faint to read: light pencil, blur, or the sheet's back.",
    page_pb2.FLAG_UNREAD_INK: "Some of the ink could not be read as text.",
    page_pb2.FLAG_DOUBTFUL_READING: "The handwriting was hard to read.",
    page_pb2.FLAG_CONFLICT: "Different answers or scans came in under this name; the text is the latest's.",
    page_pb2.FLAG_PAGE_MISSING: "A page of it has not come in, or is among the page problems.",
    page_pb2.FLAG_DOUBTFUL_SPLIT: "Where it starts or ends on the paper is in doubt; check the whole page.",
    page_pb2.FLAG_PAGE_FAILED: "A page of it could not be opened or read.",
    page_pb2.FLAG_CROSSED_OUT: "Some writing seems crossed out; check that the right words were left out.",
    page_pb2.FLAG_PRINTED_TEXT: "The page has printed text; check that the answer, and only it, was read.",
    page_pb2.FLAG_BLURRED: "The image is blurred; scan or photograph the page again.",
    page_pb2.FLAG_CLIPPED: "Writing runs off the edge of the image; scan or photograph the whole page again.",
    page_pb2.FLAG_NOT_PROSE: "It seems to have a drawing, a table or a formula, which a person must mark.",
    page_pb2.FLAG_INSERTED_WORDS: "Words were added between the lines; check where they belong.",
    page_pb2.FLAG_POOR_IMAGE: "The image is too dark or too noisy to read; scan it again.",
    page_pb2.FLAG_OUTSIDE_BOX: "The page has writing outside its boxes, which may be part of this answer.",
    page_pb2.FLAG_POOR_FIT: "The sheet is stretched, folded or curled; check it, or scan it again flat.",
}
NOTHING_TO_SCORE_BY = "The item has no scored answers and no reference answer."


@dataclass(frozen=True)
class Verdict:
    status: Status
    reasons: list[str] = field(default_factory=list)
    score: float | None = None
    machine_score: float | None = None
    confidence: float | None = None
    evidence: bytes | None = None
    second_mark: bool = False
    undoubted: bool = False
    """Nothing but want of evidence keeps it from being final."""
    group_key: str | None = None


WITHDRAWN = Verdict(STATUS_MISSING, ["Its pages were withdrawn."])


def failed(reason: str) -> Verdict:
    return Verdict(STATUS_FAILED, [f"{reason[:1].upper()}{reason[1:]}."])


def judge(
    item: Item, text: str, flags: Sequence[int], suggestion: Suggestion | None, *, reopened: bool
) -> Verdict:
    reasons = [FLAG_REASONS[flag] for flag in flags]
    if reopened:
        reasons.append("The student's work has changed since a person marked it.")
    if suggestion is None:
        if text.strip():
            reasons.append("The item is marked by hand." if item.by_hand else NOTHING_TO_SCORE_BY)
        return Verdict(STATUS_NEEDS_REVIEW if reasons else STATUS_BLANK, reasons)
    if reasons := reasons + suggestion.doubts:
        undoubted = all(isinstance(reason, Unproven) for reason in reasons)
        guess = suggestion.score, suggestion.confidence
        return Verdict(STATUS_NEEDS_REVIEW, reasons, None, *guess, undoubted=undoubted)
    return Verdict(STATUS_SCORED, [], suggestion.score, suggestion.score, suggestion.confidence)


def is_sampled(assessment_id: str, student: str, item: Item) -> bool:
    """For a second mark. The draw is the same on any machine and in any run, whatever the answer says."""
    return chance("second mark", assessment_id, student, item.id) < item.second_mark_share
