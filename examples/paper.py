"""Simulates printing sheets, writing on them, and scanning or photographing them, with a seed."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
import pypdfium2
from handwriting import FONTS, Style, font_of
from PIL import Image, ImageDraw

from inkscore.assessment.model import Assessment
from inkscore.sheets import geometry
from inkscore.sheets.booklets import Addressee
from inkscore.sheets.codes import key_of
from inkscore.sheets.geometry import Rect
from inkscore.sheets.pdf import PrintedPage, draw_sheets, plan_sheets

DPI = 200  # at which paper is held, unless it is asked for finer


@dataclass(frozen=True)
class Hand:
    font: str = "kalam"
    shade: int = 40
    """Its grey, from 0 for black: about 40 for a pen and 110 for a pencil."""
    size: float = 1.0
    seed: int = 0

    @classmethod
    def random(cls, random: np.random.Generator) -> "Hand":
        font, shade = str(random.choice(list(FONTS))), int(random.uniform(15, 110))
        return cls(font, shade, random.uniform(0.85, 1.1), int(random.integers(2**31)))


PEN = Hand()


class Paper:
    """A grey image to write on. Places are in millimetres from `origin`, itself so far from the top left."""

    def __init__(self, image: Image.Image, dpi: int = DPI, origin: tuple[float, float] = (0, 0)) -> None:
        self.image, self.dpi, self.origin = image.convert("L"), dpi, origin

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return (x + self.origin[0]) * self.dpi / 25.4, (y + self.origin[1]) * self.dpi / 25.4

    def scrawl(self, text: str, left: float, rules: Sequence[float], right: float, hand: Hand = PEN) -> str:
        """Writes along these baselines, and returns the words that found no room."""
        random = np.random.default_rng([hand.seed, *text.encode()])
        font = font_of(Style(hand.font))
        font = font.font_variant(size=font.size * hand.size * self.dpi / 200)
        pen, words = ImageDraw.Draw(self.image), text.replace("\n", " \n ").split(" ")
        for rule in rules:
            x, y = self.pixel(left + random.uniform(0, 2), rule - 0.3)
            while words and words[0] != "\n" and x + font.getlength(words[0]) < self.pixel(right, 0)[0]:
                pen.text((x, y + random.normal(0, self.dpi / 130)), words[0], hand.shade, font, anchor="ls")
                x += font.getlength(words.pop(0)) + font.size * random.uniform(0.45, 0.65)
            words = words[words[:1] == ["\n"] :]
        return " ".join(words)

    def stroke(self, points: Sequence[tuple[float, float]], width: float = 0.4, shade: int = 40) -> None:
        line = [self.pixel(*point) for point in points]
        ImageDraw.Draw(self.image).line(line, shade, max(round(width * self.dpi / 25.4), 1))


class SheetPage(Paper):
    """A page of `inkscore sheets`. Places are on its frame."""

    def __init__(self, image: Image.Image, plan: PrintedPage, dpi: int) -> None:
        paper = geometry.paper_rect(plan.code.paper)
        super().__init__(image, dpi, (-paper.left, -paper.top))
        self.plan = plan

    def box(self, item: str) -> geometry.PlacedBox | None:
        boxes = zip(self.plan.code.boxes, geometry.place(self.plan.code.boxes), strict=True)
        return next((placed for box, placed in boxes if box.item == key_of(item)), None)

    def write(self, item: str, text: str, hand: Hand = PEN) -> str:
        """Returns the words that found no room: all of them, if the item has no box on this page."""
        box = self.box(item)
        return self.scrawl(text, box.frame.left + 2, box.rules, box.frame.right, hand) if box else text

    def sign(self, name: str, student_id: str, hand: Hand = PEN) -> None:
        for frame, text in ((geometry.NAME, name), (geometry.ID, student_id)):
            self.scrawl(text, frame.left + 2, [frame.bottom - 3], frame.right + 30, hand)

    def deface_code(self, place: int) -> None:
        """Scribbles over the upper code (0) or the lower one (1)."""
        room: Rect = geometry.CODES[place]
        self.stroke([((room.left, room.right)[n % 2], room.top + 1 + 1.5 * n) for n in range(14)], 0.9, 20)


def printed(
    assessment: Assessment,
    students: Sequence[Addressee] = (),
    *,
    paper: str = "a4",
    extra_sheets: int = 0,
    dpi: int = DPI,
) -> list[SheetPage]:
    """Every page of the real PDF, in order. Named booklets need the assessment to have `sheet_keys`."""
    plans = plan_sheets(assessment, paper, students, extra_sheets)
    with pypdfium2.PdfDocument(draw_sheets(assessment.id, plans)) as pdf:
        images = [page.render(dpi / 72, grayscale=True).to_pil() for page in pdf]
    return [SheetPage(image, plan, dpi) for image, plan in zip(images, plans, strict=True)]


def photocopy(page: Paper, random: np.random.Generator) -> None:
    """Before it is written on: a copier thickens or thins the print, hardens it, and adds specks."""
    soft = cv2.GaussianBlur(np.asarray(page.image), (0, 0), 0.7 * page.dpi / 200)
    middle = random.uniform(140, 200)
    hard = cv2.LUT(
        soft, np.clip(128 + (np.arange(256) - middle) * 128 / (250 - middle), 20, 255).astype(np.uint8)
    )
    for x, y in random.integers(0, hard.shape[::-1], (25, 2)).tolist():
        cv2.circle(hard, (x, y), int(random.integers(1, 2 + page.dpi // 200)), 70, -1)
    page.image = Image.fromarray(hard)


@dataclass(frozen=True)
class Faults:
    dpi: int = 200
    angle: float = 0
    """Degrees anticlockwise."""
    perspective: float = 0
    """How far each corner may stray, as a share of the page. Above 0, it is a photo of paper on a desk."""
    curl: float = 0
    """Millimetres by which the middle of each line bows."""
    scale: float = 1
    """Of the print on its paper."""
    on_letter: bool = False
    """Printed on Letter, whatever it was made for. At a scale of 1, that cuts the top and bottom off A4."""
    stretch: float = 0
    """Millimetres by which a damp band across the middle has grown."""
    torn: int | None = None
    """The corner that is torn off, clockwise from the top left."""
    tear: float = 35
    """Millimetres of each edge that go with it."""
    one_bit: bool = False
    shadow: float = 0
    blur: float = 0.07
    """Millimetres."""
    seed: int = 0

    @classmethod
    def random(cls, random: np.random.Generator) -> "Faults":
        """Three pages in four come from a feeder, and the rest from a phone. None is stretched."""
        faults = cls(
            angle=90 * random.choice(4, p=[0.55, 0.1, 0.25, 0.1]) + random.normal(0, 1),
            dpi=int(random.choice([150, 200, 300, 600], p=[0.25, 0.4, 0.3, 0.05])),
            scale=random.choice([1, 0.94, 0.88], p=[0.6, 0.3, 0.1]),
            on_letter=random.random() < 0.15,
            torn=int(random.integers(4)) if random.random() < 0.06 else None,
            one_bit=random.random() < 0.25,
            seed=int(random.integers(2**31)),
        )
        if random.random() < 0.75:
            return faults
        return replace(
            faults,
            dpi=int(random.uniform(170, 260)),
            angle=faults.angle + random.uniform(-1, 1) * random.choice([8, 45]),
            perspective=random.uniform(0.01, 0.06),
            curl=random.uniform(-1.2, 1.2),
            one_bit=False,
            shadow=random.uniform(0, 0.4),
            blur=random.uniform(0.07, 0.13),
        )


CLEAN = Faults()


def scanned(page: Paper | Image.Image, faults: Faults = CLEAN) -> Image.Image:
    """A bare image is taken to be at 200 dpi."""
    page = page if isinstance(page, Paper) else Paper(page)
    random, unit = np.random.default_rng(faults.seed), page.dpi / 25.4
    is_photo = faults.perspective > 0
    behind = int(random.uniform(50, 150)) if is_photo else int(random.choice([20, 250]))
    pixels = _bent(_on_paper(np.asarray(page.image), faults, unit), faults, unit)
    if faults.torn is not None:
        pixels = _torn(pixels, faults, unit, behind, random)
    pixels = cv2.GaussianBlur(pixels, (0, 0), faults.blur * unit)

    size = np.array(pixels.shape[::-1])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    seen = (corners + random.uniform(-1, 1, (4, 2)) * faults.perspective * size) * faults.dpi / page.dpi
    seen = seen @ cv2.getRotationMatrix2D((0, 0), float(faults.angle), 1)[:, :2].T
    margin = 0.04 * np.ptp(seen, axis=0).max() * is_photo
    seen += margin - seen.min(axis=0)
    warp = cv2.getPerspectiveTransform(np.float32(corners), np.float32(seen))
    width, height = (seen.max(axis=0) + margin).astype(int).tolist()
    pixels = cv2.warpPerspective(pixels, warp, (width, height), borderValue=behind)

    light = np.linspace(0.97, 0.97 - faults.shadow, width, dtype=np.float32)
    grain = np.resize(random.normal(0, 2.5, 200_003).astype(np.float32), pixels.shape)
    pixels = cv2.convertScaleAbs(pixels * light + grain)
    if faults.one_bit:
        return Image.fromarray(pixels > random.uniform(150, 185))
    return Image.fromarray(pixels)


def as_file(image: Image.Image) -> tuple[str, bytes]:
    """The suffix and the content that a scanner would give it."""
    suffix, options = (".tif", {"compression": "group4"}) if image.mode == "1" else (".jpg", {"quality": 75})
    image.save(file := io.BytesIO(), Image.registered_extensions()[suffix], **options)
    return suffix, file.getvalue()


def _on_paper(pixels: np.ndarray, faults: Faults, unit: float) -> np.ndarray:
    own = np.array(pixels.shape[::-1])
    size = (np.array(geometry.PAPERS["letter"]) * unit).astype(int) if faults.on_letter else own
    shift = (size - own * faults.scale) / 2
    matrix = np.array([[faults.scale, 0, shift[0]], [0, faults.scale, shift[1]]])
    return cv2.warpAffine(pixels, matrix, size.tolist(), borderValue=255)


def _bent(pixels: np.ndarray, faults: Faults, unit: float) -> np.ndarray:
    if not (faults.curl or faults.stretch):
        return pixels
    height, width = pixels.shape
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    ys -= faults.stretch * unit * np.clip((ys[:, :1] / height - 0.5) * 6, -0.5, 0.5)
    ys -= faults.curl * unit * np.sin(np.pi * xs[:1] / width)
    return cv2.remap(pixels, xs, ys, cv2.INTER_LINEAR, borderValue=255)


def _torn(
    pixels: np.ndarray, faults: Faults, unit: float, behind: int, random: np.random.Generator
) -> np.ndarray:
    along = np.linspace(0, 1, 20)[:, None]
    edge = (np.hstack([along, 1 - along]) * faults.tear + random.normal(0, 0.7, (20, 2))) * unit
    piece = np.vstack([edge, [[edge[-1, 0], -9], [-9, -9], [-9, edge[0, 1]]]])
    corner = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])[faults.torn]
    piece = (corner * pixels.shape[::-1] + (1 - 2 * corner) * piece).astype(np.int32)
    pixels = cv2.fillPoly(pixels.copy(), [piece], behind)
    return cv2.polylines(pixels, [piece], True, min(behind, 170), 2)  # the shadow of the torn edge
