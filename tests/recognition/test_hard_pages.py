"""Pages as phones and old scanners give them, from the image to the text."""

import io

import cv2
import numpy as np
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import Image

from inkscore.text import words_of

LINES = [
    "the sun warms the water in the puddle until it turns",
    "then the vapour rises and cools and makes the clouds",
    "and later it falls as rain",
]
SIZE = (1650, 900)


def written(font, **changes):
    return np.array(draw_page("\n".join(LINES), Style(font, size=SIZE, **changes)))


def curved(font):
    """As beside the spine of an open book: the lines sag by more than their spacing."""
    xs, ys = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in SIZE))
    sag = 80 * np.sin(np.pi * xs / SIZE[0])
    return cv2.remap(written(font), xs, ys - sag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def squared(font):
    grid = np.ones((*SIZE[::-1], 1))
    for offset in (0, 1):
        grid[offset::39], grid[:, offset::39] = 0.7, 0.7
    return (written(font, rules=None) * grid).astype(np.uint8)


def at_90_dpi(font):
    small = cv2.resize(written(font), None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    Image.fromarray(small).save(stored := io.BytesIO(), "JPEG", quality=55)
    return np.array(Image.open(stored))


def on_a_desk(font):
    size = (2000, 1300)
    grain = cv2.resize(np.random.default_rng(0).normal(1, 0.12, (200, 8)), size)[..., None]
    photo = (grain * (120, 85, 55)).clip(0, 255).astype(np.uint8)
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(SIZE)
    seen = cv2.getPerspectiveTransform(
        corners, np.float32([(230, 170), (1790, 220), (1900, 1150), (110, 1120)])
    )
    cv2.warpPerspective(written(font), seen, size, photo, borderMode=cv2.BORDER_TRANSPARENT)
    shadow = cv2.circle(np.ones(size[::-1]), (1500, 200), 450, 0.55, -1)
    return (photo * cv2.GaussianBlur(shadow, (0, 0), 15)[..., None]).astype(np.uint8)


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("page", [curved, squared, at_90_dpi, on_a_desk])
def test_a_hard_page_is_read_word_for_word(transcribe, page, font):
    read = transcribe(Image.fromarray(page(font)))
    assert [" ".join(words_of(line.text)) for line in read.lines] == LINES


@pytest.mark.parametrize("font", FONTS)
def test_a_digit_in_deep_shadow_is_read_or_flagged(transcribe, font):
    page = np.array(draw_page(f"{LINES[0]}\n\n\n\n7", Style(font, size=SIZE)), float)
    page *= np.interp(np.arange(SIZE[1]), (220, 300), (1, 0.38))[:, None, None]
    read = transcribe(Image.fromarray(page.astype(np.uint8)))
    assert read.flags or read.lines[-1].text == "7"
