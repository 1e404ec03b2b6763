"""Draws answer sheets."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import zxingcpp
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from inkscore.arrays import Mask, runs
from inkscore.assessment.model import Assessment
from inkscore.pdf_text import draw_line, width_of
from inkscore.refusals import InvalidError, name_problem
from inkscore.sheets import geometry
from inkscore.sheets.booklets import Addressee, booklet_of, tidied
from inkscore.sheets.codes import Code, box_bytes, key_of
from inkscore.sheets.geometry import PAPERS, Rect
from inkscore.sheets.pagination import PROMPT_SIZE, Question, extra_page, paginate, refuse_unprintable
from inkscore.v1.page_pb2 import SHEET_KIND_COPY, SHEET_KIND_EXTRA, SHEET_KIND_NAMED

MAX_PRINTED_PAGES = 10_000  # in one PDF, which is built in memory
MAX_EXTRA_SHEETS = 9  # for each item
RULE_WIDTH, RULE_GREY = 0.2, 0.45  # mm, and from black: paler than pencil, and still there after a photocopy
BASELINE = 4.2  # mm below the top of a line of print
LABEL_SIZE, NOTE_SIZE = 12, 9  # points
QR_VERSION = 5
CAPACITIES = {"H": 44, "Q": 60, "M": 84}  # bytes at that version, from the most error correction down
ADVICE = "Write inside the boxes. Keep the codes and the black squares clean."


@dataclass(frozen=True)
class PrintedPage:
    code: Code
    questions: list[Question]
    student: Addressee | None = None


def plan_sheets(
    assessment: Assessment, paper: str = "a4", students: Sequence[Addressee] = (), extra_sheets: int = 0
) -> list[PrintedPage]:
    """A booklet for each student; with none, a master to photocopy; or only so many extra sheets an item."""
    if paper not in PAPERS:
        raise InvalidError(f"the paper should be one of {', '.join(PAPERS)}")
    if not 0 <= extra_sheets <= MAX_EXTRA_SHEETS:
        raise InvalidError(f"an item can have at most {MAX_EXTRA_SHEETS} extra sheets")
    if extra_sheets and students:
        raise InvalidError("extra sheets are for anyone to sign; print them without a roster")
    refuse_unprintable(assessment.id, "the assessment's id")
    pages = paginate(assessment)
    described = b"|".join(b"".join(box_bytes(one.box) for one in page) for page in pages)
    shared = (paper, key_of(assessment.id), hashlib.sha256(described).digest()[:3])
    if (total := len(assessment.items) * extra_sheets or len(pages) * len(students)) > MAX_PRINTED_PAGES:
        raise InvalidError(
            f"that is {total:,} pages, and one PDF holds at most {MAX_PRINTED_PAGES:,}; print it in parts"
        )
    if extra_sheets:
        return [
            PrintedPage(Code(SHEET_KIND_EXTRA, *shared, number, 0, (page[0].box,)), page)
            for page in (extra_page(assessment, item) for item in assessment.items.values())
            for number in range(1, extra_sheets + 1)
        ]
    master = [
        PrintedPage(Code(SHEET_KIND_COPY, *shared, number, len(pages), tuple(one.box for one in page)), page)
        for number, page in enumerate(pages, 1)
    ]
    names = Counter(tidied(student.name) for student in set(students) if student.id)
    return [
        page
        for student in students
        for page in _booklet(master, assessment, student, has_namesake=names[tidied(student.name)] > 1)
    ] or master


def _booklet(
    master: list[PrintedPage], assessment: Assessment, student: Addressee, *, has_namesake: bool
) -> Iterator[PrintedPage]:
    for label in [one for one in (student.id, student.name) if one] or [""]:
        if problem := name_problem(label):
            raise InvalidError(f"a student's id or name {problem}")
    refuse_unprintable(student.name + student.id, f"the student {student.id or student.name}")
    booklet = booklet_of(assessment.sheet_keys[0], student, has_namesake=has_namesake)
    for page in master:
        yield replace(page, code=replace(page.code, kind=SHEET_KIND_NAMED, booklet=booklet), student=student)


def draw_sheets(title: str, pages: Sequence[PrintedPage]) -> bytes:
    canvas = Canvas(pdf := io.BytesIO(), invariant=True)
    canvas.setTitle(title)
    forms: dict[tuple[object, ...], str] = {}
    for page in pages:
        paper = geometry.paper_rect(page.code.paper)
        width, height = PAPERS[page.code.paper]
        canvas.setPageSize((width * mm, height * mm))
        # What all booklets share is stored once. From here on, y is minus the distance from the frame's top.
        if (same := (page.code.page, page.code.boxes)) not in forms:
            forms[same] = f"page{len(forms)}"
            bounds = (paper.left, -paper.bottom, paper.right, -paper.top)
            canvas.beginForm(forms[same], *(round(side * mm) for side in bounds))
            _draw_shared(canvas, title, page)
            canvas.endForm()
        canvas.translate(-paper.left * mm, paper.bottom * mm)
        canvas.doForm(forms[same])
        if student := page.student:
            own_id = "" if student.id == student.name else student.id
            # An empty box would be filled in, and the booklet would seem to have changed hands.
            labels = (student.name or student.id, own_id or "\N{EM DASH}")
            for room, text in zip(geometry.PRINTED_LABELS, labels, strict=True):
                _write(canvas, room, " ".join(text.split()), LABEL_SIZE)
        for place, room in enumerate(geometry.CODES):
            _draw_code(canvas, room, replace(page.code, place=place))
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _draw_shared(canvas: Canvas, title: str, page: PrintedPage) -> None:
    canvas.setLineWidth(RULE_WIDTH * mm)
    canvas.setStrokeGray(RULE_GREY)
    for mark in (*geometry.MARKS, *geometry.TICKS):
        canvas.rect(*_in_points(mark), stroke=0, fill=1)
    for frame, room, caption in zip(
        (geometry.NAME, geometry.ID), geometry.CAPTIONS, ("Name", "ID"), strict=True
    ):
        canvas.rect(*_in_points(frame))
        _write(canvas, room, caption, NOTE_SIZE)
    for question, box in zip(page.questions, geometry.place(page.code.boxes), strict=True):
        for room, line in zip(box.prompt, question.prompt, strict=True):
            _write(canvas, room, line, PROMPT_SIZE)
        canvas.rect(*_in_points(box.frame))
        canvas.lines([(box.frame.left * mm, -y * mm, box.frame.right * mm, -y * mm) for y in box.rules[:-1]])
    code = page.code
    number = f"Page {code.page} of {code.page_count}" if code.page_count else f"Extra sheet {code.page}"
    if code.boxes[-1].part < code.boxes[-1].part_count:
        number += ". There is more room for this answer on the next page."
    for room, line in zip(geometry.FOOTER, (ADVICE, " ".join(title.split()), number), strict=True):
        _write(canvas, room, line, NOTE_SIZE)


def _write(canvas: Canvas, room: Rect, text: str, size: float) -> None:
    """Smaller, if it would not fit."""
    size = min(size, (room.right - room.left) * mm / max(width_of(text, 1), 1))
    draw_line(canvas, room.left * mm, -(room.top + BASELINE) * mm, text, size)


def _in_points(rect: Rect) -> tuple[float, float, float, float]:
    return rect.left * mm, -rect.bottom * mm, (rect.right - rect.left) * mm, (rect.bottom - rect.top) * mm


def _draw_code(canvas: Canvas, room: Rect, code: Code) -> None:
    canvas.saveState()
    canvas.transform(geometry.MODULE * mm, 0, 0, -geometry.MODULE * mm, room.left * mm, -room.top * mm)
    path = canvas.beginPath()  # one for all, or viewers would show seams between the rows
    for y, row in enumerate(_modules(code.to_bytes())):
        for start, end in runs(row):
            path.rect(start, y, end - start, 1)
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.restoreState()


def _modules(content: bytes) -> Mask:
    level = next(level for level, most in CAPACITIES.items() if len(content) <= most)
    code = zxingcpp.create_barcode(content, zxingcpp.QRCode, ec_level=level, version=QR_VERSION, eci=0)
    is_dark: Mask = np.asarray(code.to_image(add_quiet_zones=False)) == 0
    return is_dark
