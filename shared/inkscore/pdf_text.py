"""People's text on a PDF page, in any script. It is never taken for markup.

Latin, Greek and Cyrillic are set in an embedded font. ReportLab can neither shape the other scripts nor
embed their fonts, so HarfBuzz gives their outlines, and the characters lie beneath for copying and search.
"""

import io
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from threading import RLock
from typing import Any, Final

import regex
import uharfbuzz as hb
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

BASE = "NotoSans[wght].ttf"
SIMPLIFIED_CHINESE = 2  # among the faces of the CJK file; each has every character, in its own style
WEIGHTS = {False: 400, True: 700}
INVISIBLE: Final = 3  # a PDF text rendering mode
NON_ZERO: Final = 1  # ReportLab's number for the fill rule of fonts
_BREAKS = regex.compile(
    r"\s*(?:[\p{Han}\p{Hiragana}\p{Katakana}]\p{P}*|[^\s\p{Han}\p{Hiragana}\p{Katakana}]+)"
)
_NUMBER = regex.compile(r"\d+(?:[.,:/]\d+)*%?")
_embedding = RLock()


@dataclass(frozen=True)
class _Run:
    text: str
    face: int
    """Its place in `_faces()`."""
    backwards: bool

    @property
    def is_plain(self) -> bool:
        return not (self.face or self.backwards) and all(map(_needs_no_shaping, self.text))


def missing(text: str) -> str:
    """Its characters that no font has. Each is drawn as an empty box."""
    shown = (letter for letter in dict.fromkeys(text) if letter.isprintable() and not letter.isspace())
    return "".join(one for one in shown if not _font(_face_with(one), False).get_nominal_glyph(ord(one)))


def width_of(text: str, size: float, bold: bool = False) -> float:
    """In points, as is the size."""
    return sum(_width(run, bold) for run in _runs(text)) * size


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Its own line breaks stay. A word that is wider than a line is cut between letters."""
    lines = []
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for word in _BREAKS.findall(paragraph):
            for piece in [word] if width_of(word, size, bold) <= width else regex.findall(r"\X", word):
                if line and used + width_of(piece, size, bold) > width:
                    lines.append(line)
                    line, used, piece = "", 0.0, piece.lstrip()
                line, used = line + piece, used + width_of(piece, size, bold)
        lines.append(line)
    return lines


def draw_line(canvas: Canvas, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
    """From its left end on the baseline, in the canvas's fill colour."""
    for run in _runs(text):
        canvas.saveState()
        canvas.setFont(_embedded(bold).fontName, size)
        if run.is_plain:
            canvas.drawString(x, y, run.text)
        else:
            _draw_shaped(canvas, x, y, run, size, bold)
        canvas.restoreState()
        x += _width(run, bold) * size


@lru_cache(4_096)
def _runs(text: str) -> list[_Run]:
    """Stretches of one font and one direction, from left to right."""
    text = regex.sub(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]", " ", unicodedata.normalize("NFC", text))
    levels = _levels(text)
    runs = [
        (level, _Run("".join(letter for letter, _, _ in group), face, level % 2 == 1))
        for (face, level), group in groupby(zip(text, _faces_of(text), levels, strict=True), lambda t: t[1:])
    ]
    return [run for _, run in _reversed_from(1, _reversed_from(2, runs))]


def _reversed_from(level: int, runs: list[tuple[int, _Run]]) -> list[tuple[int, _Run]]:
    groups = groupby(runs, lambda run: run[0] >= level)
    return [run for deep, group in groups for run in (reversed(list(group)) if deep else group)]


def _levels(text: str) -> list[int]:
    """Unicode's bidirectional levels, without explicit embeddings. Odd ones run from right to left."""
    kinds = [{"L": "L", "R": "R", "AL": "R"}.get(unicodedata.bidirectional(letter), "") for letter in text]
    main = next(filter(None, kinds), "L")
    before, after = list(_carried(kinds, main)), list(_carried(kinds[::-1], main))[::-1]
    digits = {n for number in _NUMBER.finditer(text) for n in range(*number.span())}
    levels: list[int] = []
    for n, letter in enumerate(text):
        if n and unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            levels.append(levels[-1])
        elif n in digits:
            levels.append(2 if "R" in (before[n], main) else 0)
        else:
            kind = before[n] if before[n] == after[n] else main
            levels.append(1 if kind == "R" else 2 if main == "R" else 0)
    return levels


def _carried(kinds: list[str], last: str) -> Iterator[str]:
    for kind in kinds:
        yield (last := kind or last)


def _faces_of(text: str) -> Iterator[int]:
    """A mark or a joiner stays with its letter."""
    face = 0
    for letter in text:
        if unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf"):
            face = _face_with(letter)
        yield face


@lru_cache(4_096)
def _face_with(letter: str) -> int:
    """What no font has is drawn as the first one's empty box."""
    return next((n for n in range(len(_faces())) if _font(n, False).get_nominal_glyph(ord(letter))), 0)


def _needs_no_shaping(letter: str) -> bool:
    return unicodedata.category(letter)[0] not in "MC" and bool(
        _font(0, False).get_nominal_glyph(ord(letter))
    )


@cache
def _faces() -> list[Any]:
    folder = files("manimgx_fonts")
    others = (
        file.name for file in folder.iterdir() if file.name.endswith(".ttf") and "Italic" not in file.name
    )
    names = [BASE, *sorted(set(others) - {BASE}, reverse=True)]  # which leaves the emoji until last
    cjk = hb.Blob.from_file_path(str(files("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc"))
    faces = [hb.Face(hb.Blob.from_file_path(str(folder / name))) for name in names]
    return [*faces, hb.Face(cjk, SIMPLIFIED_CHINESE)]


@cache
def _font(face: int, bold: bool) -> Any:
    font = hb.Font(_faces()[face])
    font.set_variations({"wght": WEIGHTS[bold]})
    return font


class _SharedFont(TTFont):
    def addObjects(self, doc: Any) -> None:
        with _embedding:  # ReportLab reads the file through one position, whichever thread asks
            super().addObjects(doc)


def _embedded(bold: bool) -> TTFont:
    with _embedding:
        return _registered(bold)


@cache
def _registered(bold: bool) -> TTFont:
    one_weight = hb.SubsetInput()
    one_weight.keep_everything()
    one_weight.pin_axis_location(_faces()[0], "wght", WEIGHTS[bold])
    name = f"NotoSans-{WEIGHTS[bold]}"
    font = _SharedFont(name, io.BytesIO(hb.subset(_faces()[0], one_weight).blob.data), shapable=False)
    font.face.name = name.encode()  # ReportLab takes faces of one name for one font
    registerFont(font)
    return font


def _shaped(run: _Run, bold: bool) -> list[tuple[Any, Any]]:
    """Each glyph with its position, from left to right."""
    buffer = hb.Buffer()
    buffer.add_str(run.text)
    buffer.direction = "rtl" if run.backwards else "ltr"
    buffer.guess_segment_properties()
    hb.shape(_font(run.face, bold), buffer)
    return list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))


def _width(run: _Run, bold: bool) -> float:
    """At a size of one point."""
    if run.is_plain:
        return _embedded(bold).stringWidth(run.text, 1)
    return float(sum(place.x_advance for _, place in _shaped(run, bold)) / _faces()[run.face].upem)


def _draw_shaped(canvas: Canvas, x: float, y: float, run: _Run, size: float, bold: bool) -> None:
    hidden = canvas.beginText(x, y)
    hidden.setTextRenderMode(INVISIBLE)
    hidden.setHorizScale(100 * _width(run, bold) / _embedded(bold).stringWidth("n", 1))
    hidden.textOut("n")
    canvas.addLiteral(f"/Span <</ActualText <FEFF{run.text.encode('utf-16-be').hex()}>>> BDC")
    canvas.drawText(hidden)
    canvas.addLiteral("EMC")
    scale = size / _faces()[run.face].upem
    canvas.transform(scale, 0, 0, scale, x, y)
    pen, start = _Pen(canvas), 0
    for glyph, place in _shaped(run, bold):
        pen.origin = complex(start + place.x_offset, place.y_offset)
        _font(run.face, bold).draw_glyph_with_pen(glyph.codepoint, pen)
        start += place.x_advance
    if pen.path.getCode():
        canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=NON_ZERO)


class _Pen:
    """HarfBuzz draws with it, by these names."""

    def __init__(self, canvas: Canvas) -> None:
        self.path, self.origin, self._last = canvas.beginPath(), 0j, 0j

    def moveTo(self, point: tuple[float, float]) -> None:
        self.path.moveTo(*self._through(point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.path.lineTo(*self._through(point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.path.curveTo(*self._through(*points))

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = ((one + 2 * complex(*control)) / 3 for one in (self._last, complex(*end)))
        self.curveTo((first.real, first.imag), (second.real, second.imag), end)

    def closePath(self) -> None:
        self.path.close()

    def _through(self, *points: tuple[float, float]) -> list[float]:
        self._last = complex(*points[-1])
        return [round(one) for x, y in points for one in (x + self.origin.real, y + self.origin.imag)]
