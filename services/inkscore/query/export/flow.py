"""Text and pictures, one under the other, over as many PDF pages as they need."""

import io

from PIL import Image
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from inkscore.pdf_text import draw_line, width_of, wrap

PAGE_WIDTH, PAGE_HEIGHT = A4
MARGIN = 18 * mm
WIDTH, TOP = PAGE_WIDTH - 2 * MARGIN, PAGE_HEIGHT - MARGIN
BOTTOM = MARGIN + PAGE_HEIGHT - LETTER[1]  # so that Letter paper holds it too
LEADING = 1.4  # of the text's size
GREY = 0.33  # from black: still 7 to 1 against the paper
KEPT_WITH_HEADING = 35 * mm
SHRUNK_TO_FIT = 0.7  # the least, for a picture that would otherwise leave a gap
PICTURE_DPI, PICTURE_QUALITY = 150, 70


class Flow:
    def __init__(self, title: str) -> None:
        self._file, self._title, self._y = io.BytesIO(), title, TOP
        self._canvas = Canvas(self._file, A4, pageCompression=1)
        self._canvas.setTitle(title)
        self._canvas.setCreator("inkscore")

    def heading(self, left: str, right: str, *, size: float) -> None:
        self._make_room(KEPT_WITH_HEADING if right else 3 * size * LEADING)
        taken = width_of(right, size, True)
        self._canvas.setFillGray(0)
        draw_line(self._canvas, MARGIN + WIDTH - taken, self._y - size, right, size, True)
        self._lines(wrap(left, size, WIDTH - taken - 2 * size, True), size, 0, 0, True)

    def text(self, text: str, *, size: float = 10, grey: float = 0, indent: float = 0) -> None:
        self._lines(wrap(text, size, WIDTH - indent), size, grey, indent, False)

    def rule(self) -> None:
        self._make_room(KEPT_WITH_HEADING + 20)
        self._canvas.setStrokeGray(0.75)
        self._canvas.line(MARGIN, self._y - 10, MARGIN + WIDTH, self._y - 10)
        self.skip(20)

    def picture(self, picture: Image.Image, share: float) -> None:
        """At about the size that it had on paper, of whose width it takes this share."""
        scale = min(min(share * PAGE_WIDTH, WIDTH) / picture.width, (TOP - BOTTOM) / picture.height)
        self._make_room(SHRUNK_TO_FIT * scale * picture.height)
        scale = min(scale, (self._y - BOTTOM) / picture.height)
        width, height = picture.width * scale, picture.height * scale
        picture.thumbnail((1 + width * PICTURE_DPI / inch, 1 + height * PICTURE_DPI / inch))
        picture.save(stored := io.BytesIO(), "JPEG", quality=PICTURE_QUALITY)
        self._canvas.drawImage(ImageReader(stored), MARGIN, self._y - height, width, height)
        self.skip(height + 4)

    def skip(self, height: float) -> None:
        self._y -= height

    def finished(self) -> bytes:
        self._end_page()
        self._canvas.save()
        return self._file.getvalue()

    def _lines(self, lines: list[str], size: float, grey: float, indent: float, bold: bool) -> None:
        for line in lines:
            self._make_room(size * LEADING)
            self._canvas.setFillGray(grey)
            draw_line(self._canvas, MARGIN + indent, self._y - size, line, size, bold)
            self.skip(size * LEADING)

    def _make_room(self, height: float) -> None:
        if self._y - height < BOTTOM:
            self._end_page()

    def _end_page(self) -> None:
        """Each page says whose it is, since a printer's stack gets mixed up."""
        number, y = f"Page {self._canvas.getPageNumber()}", BOTTOM - 8 * mm
        self._canvas.setFillGray(GREY)
        draw_line(self._canvas, MARGIN, y, wrap(self._title, 8, WIDTH - 60)[0], 8)
        draw_line(self._canvas, MARGIN + WIDTH - width_of(number, 8), y, number, 8)
        self._canvas.showPage()
        self._y = TOP
