"""The report: one HTML file that needs nothing else, with each answer's image beside its result."""

import base64
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import TextIO

from PIL import Image

from inkscore.assessment.model import Assessment
from inkscore.dashboard.pages import TEMPLATES
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import Status
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.results_pb2 import OUTCOME_FAILED, AnswerResult, PageResult
from inkscore.wording import answer_account, name_of, page_accounts, place_of

PICTURE_SIZE = (1_000, 1_400)  # pixels: small writing is legible, at about 80 KB a page
PICTURE_QUALITY = 60
QUOTED = 600  # characters of a similar answer: three essays under each would make the page too heavy
DOUBTFUL_WORD = 0.6  # confidence below which a word is marked


def write_report(
    file: TextIO,
    assessment: Assessment,
    answers: Sequence[AnswerResult],
    pages: Sequence[PageResult],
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
            by_item=by_item,
            doubtful=DOUBTFUL_WORD,
            quoted=QUOTED,
            status_of=status_of,
            place_of=place_of,
            picture_of=lambda page: _picture(blobs.get(page.image_ref)) if blobs.has(page.image_ref) else "",
            transcript_of=lambda page: (
                blobs.load(page.transcript_ref, Transcript)
                if page.transcript_ref and blobs.has(page.transcript_ref)
                else None
            ),
        )
    )


def _picture(stored: bytes) -> str:
    with Image.open(io.BytesIO(stored)) as image:
        image.thumbnail(PICTURE_SIZE, reducing_gap=1)
        image.save(small := io.BytesIO(), "JPEG", quality=PICTURE_QUALITY)
    return f"data:image/jpeg;base64,{base64.b64encode(small.getvalue()).decode()}"
