"""Tunes the character reader's last layer to some keywords, with no labels: they are drawn in fonts."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import cycle

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkscore.arrays import Pixels
from inkscore.ctc.head import Head
from inkscore.recognition.adaptation import fit_head
from inkscore.recognition.character_reader import HEIGHT, CharacterReader

FONTS = {  # all under the SIL Open Font License
    "fontpkg_caveat": "Caveat[wght].ttf",
    "fontpkg_indie_flower": "IndieFlower-Regular.ttf",
    "fontpkg_kalam": "Kalam-Light.ttf",
    "fontpkg_shadows_into_light": "ShadowsIntoLight.ttf",
}
DRAWINGS = 8  # of each keyword
SLANTS = (-0.2, 0.35)  # pixels to the right for each pixel up
# The reader makes no mistakes on clean fonts, and so would learn nothing from them.
COARSEST = 0.35  # of the drawing's resolution
GRAIN = 20  # grey levels


def tuned_head(reader: CharacterReader, keywords: Sequence[str]) -> Head:
    random = np.random.default_rng(0)
    fonts = [ImageFont.truetype(str(files(package) / "files" / FONTS[package]), HEIGHT) for package in FONTS]
    texts = [text for text in keywords for _ in range(DRAWINGS)]
    strips = [_drawn(text, font, random) for text, font in zip(texts, cycle(fonts), strict=False)]
    return fit_head(reader.head, list(zip(reader.read(strips), texts, strict=True)))


def _drawn(text: str, font: ImageFont.FreeTypeFont, random: np.random.Generator) -> Pixels:
    _, top, right, bottom = font.getbbox(text)
    ink = Image.new("L", (int(right) + HEIGHT, int(bottom - top) + HEIGHT // 4))
    ImageDraw.Draw(ink).text((HEIGHT // 2, HEIGHT // 8 - top), text, 255, font)
    slant = random.uniform(*SLANTS)
    ink = ink.transform(ink.size, Image.Transform.AFFINE, (1, slant, -slant * ink.height / 2, 0, 1, 0))
    across, down = random.uniform(COARSEST, 1, 2)
    shade = np.asarray(ink.resize((int(ink.width * across), int(ink.height * (across + down) / 2))), float)
    strip: Pixels = (255 - shade + random.normal(0, GRAIN, shade.shape)).clip(0, 255).astype(np.uint8)
    return strip
