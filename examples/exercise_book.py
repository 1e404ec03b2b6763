"""Draws pages of a small exercise book, with each piece of writing where it is told to be."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from handwriting import FONTS
from PIL import Image, ImageDraw, ImageFont

# In pixels, at 200 dpi.
WIDTH, HEIGHT = 1165, 1400
MARGIN, FIRST_RULE, RULE_SPACING, RULES = 170, 150, 64, 19
LEFT, RIGHT = MARGIN + 22, WIDTH - 60
SPACE = 0.45  # of the font's size


@dataclass(frozen=True)
class Piece:
    text: str
    rule: int
    """From 0."""
    x: float = LEFT


@dataclass(frozen=True)
class Pen:
    font: str = "kalam"
    ink: tuple[int, int, int] = (30, 40, 110)
    tremble: float = 0.0
    """Pixels by which the strokes stray, so that no two letters are the same."""

    @cache  # noqa: B019 (there are few pens)
    def face(self) -> ImageFont.FreeTypeFont:
        package, file, size = FONTS[self.font]
        return ImageFont.truetype(str(files(package) / "files" / file), size)

    def width(self, text: str) -> float:
        """With the space after it."""
        return sum(_width(self.face(), word) for word in text.split())


@cache
def _width(face: ImageFont.FreeTypeFont, word: str) -> float:
    return face.getlength(word) + SPACE * face.size


def baseline(rule: int) -> int:
    return FIRST_RULE + rule * RULE_SPACING


def draw(pieces: list[Piece], pen: Pen, seed: int = 0, *, ruled: bool = True) -> Image.Image:
    random, face = np.random.default_rng(seed), pen.face()
    writing = ImageDraw.Draw(mask := Image.new("L", (WIDTH, HEIGHT)))
    for piece in pieces:
        x = piece.x + random.normal(0, 4)
        for word in piece.text.split():
            writing.text((x, baseline(piece.rule) - 2 + random.normal(0, 1.5)), word, 255, face, anchor="ls")
            x += pen.width(word)
    strays = random.normal(0, pen.tremble, (HEIGHT // 20, WIDTH // 20, 2))
    places = cv2.resize(strays, mask.size, interpolation=cv2.INTER_CUBIC) + np.indices(mask.size).T
    ink = cv2.remap(np.asarray(mask), places.astype(np.float32), None, cv2.INTER_LINEAR)

    lines = ImageDraw.Draw(page := Image.new("RGB", mask.size, (250, 249, 243)))
    if ruled:
        for rule in range(RULES):
            lines.line([(0, baseline(rule)), (WIDTH, baseline(rule))], (150, 180, 220), width=2)
        lines.line([(MARGIN, 0), (MARGIN, HEIGHT)], (220, 130, 130), width=2)
    page.paste(pen.ink, mask=Image.fromarray(ink))
    return page
