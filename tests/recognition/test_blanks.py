"""A hundred sheets that nobody wrote on."""

import cv2
import numpy as np
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import Image

from inkscore.segmentation.page import segment_page

WIDTH, HEIGHT = 1240, 1754  # A4 at 150 dpi
BACK = "what was written on the back of the sheet shows through the paper when it is thin " * 5


def ruled(darkness, random):
    shade, thickness = random.uniform(0.12, 0.8), int(random.integers(1, 3))
    for y in range(random.integers(100, 200), HEIGHT - 60, random.integers(36, 60)):
        darkness[y : y + thickness] = shade
    margin = random.integers(120, 180)
    for x in [margin, margin + random.integers(4, 14)][: random.integers(0, 3)]:
        darkness[:, x : x + thickness] = shade


def squared(darkness, random):
    shade, side, inset = random.uniform(0.1, 0.5), random.integers(28, 60), random.choice([0, 60])
    grid = darkness[inset : HEIGHT - inset, inset : WIDTH - inset]
    for offset in range(random.integers(1, 3)):
        grid[offset::side], grid[:, offset::side] = shade, shade


def plain(darkness, random):
    pass


def smudges(random):
    darkness = np.zeros((HEIGHT, WIDTH), np.float32)
    for _ in range(random.integers(1, 5)):
        centre, axes = random.integers(150, 1100, 2).tolist(), random.integers(8, (90, 30)).tolist()
        cv2.ellipse(darkness, centre, axes, random.uniform(0, 180), 0, 360, random.uniform(0.1, 0.45), -1)
    return cv2.GaussianBlur(darkness, (0, 0), random.uniform(4, 12))


def show_through(random):
    style = Style(random.choice(list(FONTS)), (0, 0, 0), (255, 255, 255), None, size=(WIDTH, HEIGHT))
    back = 1 - np.array(draw_page(BACK, style).convert("L"), np.float32)[:, ::-1] / 255
    return cv2.GaussianBlur(back, (0, 0), random.uniform(1, 2)) * random.uniform(0.05, 0.3)


def holes(random):
    darkness = np.zeros((HEIGHT, WIDTH), np.float32)
    x, radius = int(random.choice([65, WIDTH - 65])), int(random.integers(14, 22))
    shade, rim = random.uniform(0.3, 0.95), int(random.choice([-1, -1, 2]))  # a white lid shows only the rim
    for y in np.linspace(250, HEIGHT - 250, random.integers(2, 5)):
        cv2.circle(darkness, (x, int(y)), radius, shade, rim, cv2.LINE_AA)
    return darkness


def blank_page(seed):
    """Returns the page, and whether it has marks that a person might fairly be asked about."""
    random = np.random.default_rng(seed)
    darkness = np.zeros((HEIGHT, WIDTH), np.float32)
    (ruled, squared, ruled, plain)[seed % 4](darkness, random)
    flaws = [flaw for flaw in (smudges, show_through, holes) if random.random() < 0.4]
    light = 1 - darkness
    is_marked = smudges in flaws or show_through in flaws
    for flaw in flaws:
        light *= 1 - (marks := flaw(random))
        is_marked |= flaw is holes and not marks[250, [65, WIDTH - 65]].any()  # rims, which may be noughts
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), random.uniform(-3, 3), 1)
    light = cv2.GaussianBlur(cv2.warpAffine(light, turn, (WIDTH, HEIGHT), borderValue=1), (0, 0), 0.6)
    light *= np.linspace(1, random.uniform(0.65, 1), WIDTH) * random.uniform(200, 250)
    light += random.standard_normal(light.shape, np.float32) * random.uniform(0.5, 3)
    _, stored = cv2.imencode(
        ".jpg", light.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(50, 95))]
    )
    return cv2.imdecode(stored, cv2.IMREAD_GRAYSCALE), is_marked


@pytest.mark.parametrize("seed", range(100))
def test_a_blank_page_gives_no_text(transcribe, seed):
    assert not transcribe(Image.fromarray(blank_page(seed)[0])).lines


def test_few_clean_blank_pages_trouble_a_person():
    clean = [image for image, is_marked in map(blank_page, range(60)) if not is_marked]
    assert np.mean([bool(segment_page(image).flags) for image in clean]) < 0.15


def test_an_answer_is_read_among_writing_that_shows_through(transcribe):
    front = np.array(
        draw_page("\n" * 16 + "the ice melts", Style(rules=None, size=(WIDTH, HEIGHT))).convert("L")
    )
    read = transcribe(Image.fromarray((blank_page(75)[0] * (front / 255)).astype(np.uint8)))
    assert [line.text for line in read.lines] == ["the ice melts"]
    assert read.flags
