"""Draws text in open handwriting fonts on ruled paper, with the flaws of a scan."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

# All under the SIL Open Font License. Each with the size, in pixels, that suits the rules.
FONTS = {
    "caveat": ("fontpkg_caveat", "Caveat[wght].ttf", 58),
    "indie": ("fontpkg_indie_flower", "IndieFlower-Regular.ttf", 46),
    "kalam": ("fontpkg_kalam", "Kalam-Light.ttf", 44),
    "shadows": ("fontpkg_shadows_into_light", "ShadowsIntoLight.ttf", 46),
}
MARGIN, FIRST_RULE, RULE_SPACING = 130, 150, 64  # pixels, at 200 dpi
LEFT, RIGHT = MARGIN + 25.0, 80  # pixels beside the writing
SPACES = (0.45, 0.65)  # the narrowest and the widest, as shares of the font's size

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Style:
    font: str = "kalam"
    ink: Colour = (30, 40, 110)
    paper: Colour = (250, 249, 243)
    rules: Colour | None = (150, 180, 220)
    skew: float = 0.0
    """Degrees anticlockwise."""
    shadow: float = 0.0
    """How much darker the right edge is than the left."""
    size: tuple[int, int] = (1650, 640)


def font_of(style: Style) -> ImageFont.FreeTypeFont:
    package, file, size = FONTS[style.font]
    return ImageFont.truetype(str(files(package) / "files" / file), size)


def height_for(text: str, style: Style) -> int:
    """Of a page that surely holds the text, with little to spare."""
    font, lines = font_of(style), 0
    for paragraph in text.split("\n"):
        x, lines = LEFT, lines + 1
        for word in paragraph.split():
            if x + font.getlength(word) > style.size[0] - RIGHT:
                x, lines = LEFT, lines + 1
            x += font.getlength(word) + font.size * SPACES[1]
    return FIRST_RULE + (lines + 1) * RULE_SPACING


def draw_page(text: str, style: Style, seed: int = 0) -> Image.Image:
    """The text wraps at the edge of the page, and at each newline."""
    random = np.random.default_rng(seed)
    font = font_of(style)
    page = Image.new("RGB", style.size, style.paper)
    pen = ImageDraw.Draw(page)
    width, height = style.size
    if style.rules:
        for y in range(FIRST_RULE, height, RULE_SPACING):
            pen.line([(0, y), (width, y)], style.rules, width=2)
        pen.line([(MARGIN, 0), (MARGIN, height)], (220, 130, 130), width=2)

    y = FIRST_RULE
    for paragraph in text.split("\n"):
        x = LEFT
        for word in paragraph.split():
            if x + font.getlength(word) > width - RIGHT:
                x, y = LEFT, y + RULE_SPACING
            pen.text((x, y - 2 + random.normal(0, 1.5)), word, style.ink, font, anchor="ls")
            x += font.getlength(word) + font.size * random.uniform(*SPACES)
        y += RULE_SPACING

    page = page.rotate(style.skew, Image.Resampling.BICUBIC, fillcolor=style.paper)
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.6)), float)
    pixels *= np.linspace(1, 1 - style.shadow, width)[:, None]
    pixels += random.normal(0, 2, (height, width, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
