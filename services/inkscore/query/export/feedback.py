"""What a student is handed back: their own writing, their final scores, and the key ideas."""

from collections.abc import Iterator
from typing import Final

from PIL import Image

from inkscore.assessment.model import Assessment, Item
from inkscore.errors import LostBlobError
from inkscore.images import decode_grey
from inkscore.query.export.flow import GREY, Flow
from inkscore.query.export.students import StudentWork
from inkscore.query.export.totals import DROPPED, EXCUSED, NOT_CHOSEN, gradebook_row
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_BLANK, STATUS_MISSING
from inkscore.v1.export_service_pb2 import GradebookCell, GradebookRow
from inkscore.v1.results_pb2 import AnswerResult
from inkscore.wording import points

NOT_MARKED = "Not marked yet"
UNMARKED: Final = {STATUS_BLANK: "Left blank", STATUS_MISSING: "Not received", STATUS_ABSENT: "Absent"}
LEFT_OUT = {DROPPED: "Dropped for everyone", EXCUSED: "Excused", NOT_CHOSEN: "Not counted"}


def feedback_pdf(work: StudentWork, assessment: Assessment, blobs: Blobs) -> bytes:
    row, who = gradebook_row(work, assessment), work.name or work.student
    flow = Flow(f"{assessment.id}: {who}")
    flow.heading(who, _total(row), size=17)
    flow.text("  ·  ".join([assessment.id, *([work.student] if work.student != who else [])]), grey=GREY)
    for choice in assessment.choices:
        flow.text(f"Counted: the best {choice.answer} of {', '.join(choice.of)}", grey=GREY)
    for cell, answer in zip(row.cells, work.answers, strict=False):
        item = assessment.items[cell.item]
        flow.rule()
        flow.heading(item.id, _mark(cell, item), size=13)
        flow.text(item.prompt, grey=GREY)
        # Until a person has looked, an open answer may hold a page that is somebody else's.
        if cell.HasField("score"):
            _writing(flow, answer, blobs)
            _key_ideas(flow, answer, item)
    return flow.finished()


def _total(row: GradebookRow) -> str:
    if row.HasField("total"):
        return f"{points(row.total)} of {points(row.out_of)}"
    return row.note.capitalize() if row.note in (EXCUSED, "absent") else "No total yet"


def _mark(cell: GradebookCell, item: Item) -> str:
    if cell.HasField("score"):
        mark = f"{points(cell.score)} of {points(item.max_score)}"
        return f"{LEFT_OUT[cell.left_out]} ({mark})" if cell.left_out else mark
    if cell.left_out:
        return LEFT_OUT[cell.left_out]
    lowest = f": {points(item.min_score)} of {points(item.max_score)}" if cell.status == STATUS_BLANK else ""
    return UNMARKED.get(cell.status, NOT_MARKED) + lowest


def _writing(flow: Flow, answer: AnswerResult, blobs: Blobs) -> None:
    flow.skip(6)
    shown = False
    try:
        for picture, share in _pictures(answer, blobs):
            flow.picture(picture, share)
            shown = True
    except LostBlobError:
        flow.text("The picture of this answer has been lost. It was read as:", grey=GREY)
        shown = False
    if not shown:
        flow.text(answer.text, size=11, indent=12)


def _pictures(answer: AnswerResult, blobs: Blobs) -> Iterator[tuple[Image.Image, float]]:
    """Each part upright, with its share of the page's width."""
    refs = {page.page_id: page.image_ref for page in answer.pages}
    for part in answer.parts:
        if part.HasField("box") and refs.get(part.page_id):
            page, box = decode_grey(blobs.get(refs[part.page_id])), part.box
            crop = Image.fromarray(
                page[max(box.y, 0) : box.y + box.height, max(box.x, 0) : box.x + box.width]
            )
            upright = crop.rotate(90 * part.quarter_turns, expand=True)
            yield upright, upright.width / page.shape[1 - part.quarter_turns % 2]


def _key_ideas(flow: Flow, answer: AnswerResult, item: Item) -> None:
    """Which were found is the machine's view, so it is shown only where the mark agrees with it."""
    if not item.key_ideas:
        return
    seen = answer.evidence.key_ideas
    earned = min(item.min_score + sum(one.points for one in seen if one.found), item.max_score)
    found = {one.idea: one.found for one in seen} if abs(earned - answer.score) < 1e-9 else {}
    flow.skip(4)
    flow.heading("Key ideas", "", size=10)
    for one in item.key_ideas:
        verdict = {True: "Found: ", False: "Not found: ", None: ""}[found.get(one.idea)]
        flow.text(f"•  {verdict}{one.idea}", indent=12)
