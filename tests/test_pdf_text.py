import io

import numpy as np
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from inkscore.pdf_text import draw_line, width_of, wrap


def drawn(text):
    canvas = Canvas(file := io.BytesIO(), (400, 40))
    draw_line(canvas, 10, 15, text, 14)
    canvas.save()
    page = pypdfium2.PdfDocument(file.getvalue())[0]
    return page.get_textpage().get_text_range(), page.render(grayscale=True).to_numpy().squeeze() < 128


@pytest.mark.parametrize(
    "text", ["Zoë Nguyễn", "Ольга", "王小明", "김민준", "प्रिया", "สมชาย", "<b>&amp; (a) \\ ) Tj", "√2 ≤ π"]
)
def test_text_in_any_script_is_drawn_and_can_be_copied(text):
    copied, ink = drawn(text)
    assert copied.replace(" ", "") == text.replace(" ", "")
    assert np.flatnonzero(ink.any(axis=0))[-1] == pytest.approx(10 + width_of(text, 14), abs=4)
    assert not np.array_equal(ink, drawn("\U0010fffd" * len(text))[1])


def test_right_to_left_words_start_at_the_right():
    first, both = drawn("שלום")[1], drawn("שלום ו")[1]
    shift = round(width_of(" ו", 14))
    assert max((np.roll(first, shift + n, axis=1) & both).sum() for n in (-1, 0, 1)) > 0.6 * first.sum()
    assert (first & both).sum() < 0.6 * first.sum()


def test_arabic_letters_join():
    assert width_of("ببب", 14) < 0.7 * 3 * width_of("ب", 14)


@pytest.mark.parametrize("text", ["many small words " * 30, "x" * 500, "光合作用需要阳光。" * 30])
def test_wrapping_loses_nothing_and_fits(text):
    lines = wrap(text, 11, 200)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert 150 < max(width_of(line, 11) for line in lines) <= 200.01
