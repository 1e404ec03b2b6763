"""Simulated students, who each fill four pages of an exercise book in their own way."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np
import yaml
from exercise_book import HEIGHT, LEFT, MARGIN, RIGHT, RULES, WIDTH, Pen, Piece, baseline, draw
from handwriting import FONTS
from PIL import Image

PAGES = 4
MIDDLE = 15  # pixels from a rule up to the middle of its writing
SENTENCES = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_text("utf-8"))
VAGUE = SENTENCES.pop("vague")
SHORT_ITEMS, LIST_ITEMS = ("q2a", "q6"), ("q3", "q5", "q7")
NUMBERINGS = ("{}.", "{}.", "{}.", "{})", "{})", "Q{}", "Q{}.", "Ans {}", "Question {}", "({})", "{}")
LIST_MARKS = ("{n}.", "{n}.", "{n})", "{n})", "{letter})", "-")
NAMES = ("Ann Lee", "Omar Said", "Isla Quinn", "Ben Okafor", "Li Wei", "Sam Ortiz", "Zara Iqbal")
TITLES = ("Science test", "Water", "Class 6B", "12 March", "3/4/26", "Unit 4 test")
INKS = ((30, 40, 110), (25, 25, 25), (95, 95, 100))  # blue, black and pencil
# The chance of each, for an answer:
SKIPPED, ALL_VAGUE, A_LIST, ODD_NUMBERING = 0.08, 0.1, 0.6, 0.05
# For a script:
REORDERED, CONTINUED = 0.35, 0.2
UNNUMBERED_EVERY = 20  # one script in so many has an answer with no number

HEADING = ""
"""In place of an item."""


class QuestionNumber(Piece):
    """No part of the answer."""


@dataclass
class Script:
    pen: Pen
    pages: list[list[tuple[Piece, str]]] = field(default_factory=list)
    """Each piece of writing, with its item."""
    traits: set[str] = field(default_factory=set)


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random, self.rule = random, RULES
        self.script = Script(Pen(random.choice(list(FONTS)), random.choice(INKS), random.uniform(0.5, 1.4)))
        self.numbering = random.choice(NUMBERINGS)
        self.place = random.choice(["margin", "margin", "in line", "in line", "hanging", "own line"])
        if self.numbering == "{}":
            self.place = "margin"
        self.gap = random.choice([0, 0, 1, 1, 1, 2])
        self.list_mark, self.list_indent = random.choice(LIST_MARKS), random.choice([0, 0, 50])
        self.name = random.choice(["", "Name: "]) + random.choice(NAMES)
        self.names_each_page, self.numbers_pages = random.random() < 0.3, random.random() < 0.2
        self.shortens_parts = random.random() < 0.5

    def put(self, text: str, x: float, item: str) -> None:
        self.script.pages[-1].append((Piece(text, self.rule, x), item))

    def next_rule(self) -> None:
        self.rule += 1
        if self.rule < RULES - self.numbers_pages:
            return
        self.script.pages.append([])
        self.rule, is_first = 0, len(self.script.pages) == 1
        if self.numbers_pages:
            foot = Piece(str(len(self.script.pages)), RULES - 1, RIGHT - 60)
            self.script.pages[-1].append((foot, HEADING))
        titles = self.random.sample(TITLES, self.random.randint(0, 2)) if is_first else []
        for heading in [self.name, *titles] if is_first or self.names_each_page else []:
            self.put(heading, self.random.choice([LEFT, LEFT, 500]), HEADING)
            self.rule += 1
        self.rule += is_first and self.random.random() < 0.6

    def paragraph(self, text: str, item: str, x: float, left: float) -> None:
        """From `x` on the present rule, and from `left` on those after it."""
        line = ""
        for word in text.split():
            if line and x + self.script.pen.width(f"{line} {word}") > RIGHT:
                self.put(line, x, item)
                self.next_rule()
                line, x = "", left
            line = f"{line} {word}".strip()
        self.put(line, x, item)

    def answer(self, item: str, number: str, paragraphs: list[str], marks: list[str]) -> None:
        if self.script.pages:
            self.rule += self.gap if self.random.random() < 0.85 else self.random.randint(0, 3)
            self.rule += RULES * (self.rule > RULES - 4 and self.random.random() < 0.5)  # a fresh page
        self.next_rule()
        width = self.script.pen.width(number)
        start = max(MARGIN - 5 - width, 35) if self.place == "margin" else LEFT
        x = max(LEFT, start + width)
        left = x if self.place == "hanging" and width < 150 else LEFT
        if number:
            self.script.pages[-1].append((QuestionNumber(number, self.rule, start), item))
        for n, (text, mark) in enumerate(zip(paragraphs, marks, strict=True)):
            if n or (number and (self.place == "own line" or (mark and self.place != "margin"))):
                self.next_rule()
                x = left
            self.paragraph(f"{mark} {text}", item, x + self.list_indent * bool(mark), left)

    def number_of(self, item: str, before: str) -> str:
        numbering = (
            self.random.choice(NUMBERINGS[:-1]) if self.random.random() < ODD_NUMBERING else self.numbering
        )
        return (
            "b)"
            if (before, item, self.shortens_parts) == ("q2a", "q2b", True)
            else numbering.format(item[1:])
        )

    def compose(self, item: str) -> tuple[list[str], list[str]]:
        """Paragraphs, and the list mark of each."""
        random, own = self.random, SENTENCES[item]
        if item in SHORT_ITEMS:
            return [random.choice(own)], [""]
        if random.random() < ALL_VAGUE:
            return [" ".join(random.sample(VAGUE, random.randint(1, 2)))], [""]
        sentences = [own[n] for n in sorted(random.sample(range(len(own)), random.randint(4, 5)))]
        if item in LIST_ITEMS and random.random() < A_LIST:
            self.script.traits.add("list")
            sentences = sentences[: random.randint(3, 5)]
            marks = [self.list_mark.format(n=n + 1, letter="abcde"[n]) for n in range(len(sentences))]
            opening = random.choice([[], ["These are the main ones:"]])
            return [*opening, *sentences], [""] * len(opening) + marks
        for vague in random.sample(VAGUE, random.randint(0, 3)):
            sentences.insert(random.randint(0, len(sentences)), vague)
        cut = random.choice([len(sentences), len(sentences), 2])
        paragraphs = [" ".join(part) for part in (sentences[:cut], sentences[cut:]) if part]
        return paragraphs, [""] * len(paragraphs)


def write_script(seed: int, student: int) -> Script:
    """The student's habits and faults are drawn once. Their answers are drawn until they take four pages."""
    lacking = 0
    for attempt in range(10_000):
        lacking *= bool(attempt % 1_000)  # one who never fits gives way to another
        writer = _Writer(random := Random(f"{seed} {student} habits {attempt // 1_000}"))
        writer.gap = max(writer.gap + int(lacking / 150), 0)  # for one whose answers never fit otherwise
        order, traits = [item for item in SENTENCES if random.random() >= SKIPPED], writer.script.traits
        if len(order) < len(SENTENCES):
            traits.add("skipped")
        if random.random() < REORDERED:
            traits.add("reordered")
            for _ in range(random.randint(1, 3)):
                order.insert(random.randrange(len(order)), order.pop(random.randrange(len(order))))
        long_ones = [item for item in order[:-1] if item not in SHORT_ITEMS]
        continued = random.choice(long_ones) if random.random() < CONTINUED else None
        unnumbered = random.choice(order) if student % UNNUMBERED_EVERY == UNNUMBERED_EVERY - 1 else None
        traits |= {name for name, item in (("continued", continued), ("unnumbered", unnumbered)) if item}
        random.seed(f"{seed} {student} {attempt}")
        for before, item in zip(["", *order], order, strict=False):
            writer.answer(
                item, "" if item == unnumbered else writer.number_of(item, before), *writer.compose(item)
            )
        if continued:
            number = (
                f"{writer.number_of(continued, '')} {random.choice(['continued', 'cont.', '(continued)'])}"
            )
            writer.answer(continued, number, [" ".join(random.sample(SENTENCES[continued], 2))], [""])
        if len(writer.script.pages) == PAGES:
            return writer.script
        lacking += 1 if len(writer.script.pages) < PAGES else -1
    raise ValueError(f"student {student} does not fit on {PAGES} pages")


def scan(script: Script, seed: int, student: int) -> list[tuple[Image.Image, np.ndarray]]:
    """Each page as a feeder or a phone gives it, and the 3 x 3 map from that image back to the paper."""
    random, scanned = np.random.default_rng([seed, student]), []
    by_phone, ruled = random.random() < 0.4, random.random() < 0.85
    corners = np.float32([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]])
    for pieces in script.pages:
        page = draw([piece for piece, _ in pieces], script.pen, random.integers(2**31), ruled=ruled)
        angle = random.normal(0, 2 if by_phone else 0.7) + 180 * (random.random() < 0.05)
        turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), angle, 0.93 if by_phone else 1)
        moved = cv2.transform(corners[None], turn)[0] + random.normal(0, 14 if by_phone else 1, (4, 2))
        warp = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
        grey = cv2.warpPerspective(np.asarray(page.convert("L")), warp, page.size, borderValue=246)
        light = np.linspace(1, random.uniform(0.65, 0.9) if by_phone else 1, WIDTH)
        grey = cv2.GaussianBlur(grey, (0, 0), random.uniform(0.5, 1)) * light + random.normal(
            0, 3, grey.shape
        )
        Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(saved := io.BytesIO(), "JPEG", quality=70)
        scanned.append((Image.open(saved), np.linalg.inv(warp)))
    return scanned


def item_at(
    pieces: list[tuple[Piece, str]], to_paper: np.ndarray, x: float, y: float
) -> tuple[str, str, str]:
    """The item, the question number and the text on the rule nearest to a point of the scanned image."""
    height = cv2.perspectiveTransform(np.float64([[[x, y]]]), to_paper)[0, 0, 1]
    nearest, item = min(pieces, key=lambda one: abs(baseline(one[0].rule) - MIDDLE - height))
    on_rule = [piece for piece, _ in pieces if piece.rule == nearest.rule]
    number = "".join(piece.text for piece in on_rule if isinstance(piece, QuestionNumber))
    return item, number, "".join(piece.text for piece in on_rule if not isinstance(piece, QuestionNumber))
