"""A worksheet such as a teacher makes in a word processor, for the simulator."""

import io
from collections.abc import Sequence

import pypdfium2
from paper import DPI, Paper
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 210, 297  # millimetres, as are all places here
NAME_LINE, ID_LINE = (34, 32, 120), (140, 32, 190)  # left, y and right
LEFT, RIGHT, SPACING, LINES = 20, 190, 9, 6
TOPS = (52, 135)  # of the two questions on a page


def rules_under(top: float) -> list[float]:
    return [top + 4 + SPACING * (n + 1) for n in range(LINES)]


def blank_pdf(prompts: Sequence[str]) -> bytes:
    """Two questions a page under one heading: the first on black lines, and the second on dotted ones."""
    canvas = Canvas(pdf := io.BytesIO(), (WIDTH * mm, HEIGHT * mm), invariant=True)

    def text(x: float, y: float, words: str, font: str = "Times-Roman", size: float = 12) -> None:
        canvas.setFont(font, size)
        canvas.drawString(x * mm, (HEIGHT - y) * mm, words)

    def line(left: float, y: float, right: float) -> None:
        canvas.line(left * mm, (HEIGHT - y) * mm, right * mm, (HEIGHT - y) * mm)

    for first in range(0, len(prompts), 2):
        canvas.setLineWidth(0.6)
        text(LEFT, 18, "Hillside School: Year 6 end of term quiz", "Helvetica-Bold", 16)
        for caption, place in (("Name:", NAME_LINE), ("No.:", ID_LINE)):
            text(place[0] - 13, place[1], caption)
            line(*place)
        for n, (top, prompt) in enumerate(zip(TOPS, prompts[first:], strict=False)):
            text(LEFT, top, f"{first + n + 1}. {prompt}")
            canvas.setDash([1, 2] if n else [])
            for y in rules_under(top):
                line(LEFT, y, RIGHT)
        text(LEFT, 280, f"Check your work before you hand it in. Page {first // 2 + 1}", size=10)
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def regions_of(items: Sequence[str]) -> list[dict[str, object]]:
    """As the assessment file lists them."""

    def region(page: int, left: float, top: float, right: float, bottom: float) -> dict[str, object]:
        sizes = (left / WIDTH, top / HEIGHT, (right - left) / WIDTH, (bottom - top) / HEIGHT)
        return {"page": page, **dict(zip(("x", "y", "width", "height"), sizes, strict=True))}

    regions = []
    for n, item in enumerate(items):
        page, top = n // 2 + 1, TOPS[n % 2]
        if n % 2 == 0:
            for kind, (left, y, right) in (("name", NAME_LINE), ("id", ID_LINE)):
                regions.append({"kind": kind, **region(page, left, y - 9, right, y + 2)})
        regions.append({"item": item, **region(page, LEFT, top + 3, RIGHT, rules_under(top)[-1] + 3)})
    return regions


def copies_of(pdf: bytes) -> list[Paper]:
    with pypdfium2.PdfDocument(pdf) as document:
        return [Paper(page.render(DPI / 72, grayscale=True).to_pil()) for page in document]
