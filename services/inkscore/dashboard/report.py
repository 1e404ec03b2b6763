"""The report: one HTML file that needs nothing else, with each answer's image beside its result."""

import base64
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TextIO

from PIL import Image

from inkscore.assessment.model import Assessment
from inkscore.dashboard.pages import DOUBTFUL_WORD, TEMPLATES
from inkscore.ink.boxes import around
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import Status
from inkscore.v1.page_pb2 import Box, Transcript
from inkscore.v1.results_pb2 import (
    OUTCOME_FAILED,
    PROBLEM_KIND_FAILED,
    AnswerPart,
    AnswerResult,
    PageProblem,
    PageResult,
)
from inkscore.wording import answer_account, described, name_of, page_accounts, place_of, who

PICTURE_SIZE = (1_000, 1_400)  # pixels: small writing is legible, at about 80 KB a page
PICTURE_QUALITY = 60
QUOTED = 600  # characters of a similar answer: three essays under each would make the page too heavy


def write_report(
    file: TextIO,
    assessment: Assessment,
    answers: Sequence[AnswerResult],
    pages: Sequence[PageResult],
    problems: Sequence[PageProblem],
    blobs: Blobs,
) -> None:
    """Streamed, so that one picture is in memory at a time."""
    by_item: dict[str, list[AnswerResult]] = defaultdict(list, {item: [] for item in assessment.items})
    for answer in answers:
        by_item[answer.item].append(answer)
    status_of = partial(name_of, Status)
    file.writelines(
        TEMPLATES.get_template("report.html").generate(
            assessment=assessment,
            accounts=[*page_accounts(pages), answer_account(answers)],
            statuses=Counter(map(status_of, sorted(answer.status for answer in answers))),
            failures=[page for page in pages if page.outcome == OUTCOME_FAILED],
            problems=[problem for problem in problems if problem.kind != PROBLEM_KIND_FAILED],
            described=described,
            who=who,
            by_item=by_item,
            doubtful=DOUBTFUL_WORD,
            quoted=QUOTED,
            status_of=status_of,
            place_of=place_of,
            picture_of=partial(_picture, blobs),
            transcript_of=lambda page: (
                blobs.load(page.transcript_ref, Transcript)
                if page.transcript_ref and blobs.has(page.transcript_ref)
                else None
            ),
        )
    )


@dataclass(frozen=True)
class _Picture:
    source: str
    view: str
    transform: str
    """From the stored image's pixels to the view, as SVG says it."""


def _picture(
    blobs: Blobs, page: PageResult, transcript: Transcript | None, parts: Sequence[AnswerPart] = ()
) -> _Picture | None:
    """Upright, and cut to those of the parts that lie on the page."""
    if not (page.image_ref and blobs.has(page.image_ref)):
        return None
    own = [part for part in parts if part.page_id == page.page_id and part.HasField("box")]
    with Image.open(io.BytesIO(blobs.get(page.image_ref))) as image:
        box = around([part.box for part in own]) if own else Box(width=image.width, height=image.height)
        turns, width, height = transcript.quarter_turns % 4 if transcript else 0, box.width, box.height
        shown = image.crop((box.x, box.y, box.x + width, box.y + height)).rotate(90 * turns, expand=True)
    view = f"0 0 {shown.width} {shown.height}"
    shown.thumbnail(PICTURE_SIZE, reducing_gap=1)
    shown.save(small := io.BytesIO(), "JPEG", quality=PICTURE_QUALITY)
    x, y = ((0, 0), (0, width), (width, height), (height, 0))[turns]
    return _Picture(
        f"data:image/jpeg;base64,{base64.b64encode(small.getvalue()).decode()}",
        view,
        f"translate({x} {y}) rotate({-90 * turns}) translate({-box.x} {-box.y})",
    )
