"""Measure what misreading costs: the same answers graded typed, drawn as handwriting, and misread.

    PYTHONPATH=examples python benchmarks/misreading.py DATA/asap_sas DATA/children_check --out out/misreading

Drawn: in handwriting fonts, warped, tilted, shaded, blurred, speckled and saved as a coarse JPEG, and graded
from the images. Misread: the reader's errors on the real lines are replayed on the typed text, a stretch of
lines for each answer, so they come at their real rate and in their real bursts.

All three go through one `grade`, so each item trains once. A rerun does only what is new.
"""

import argparse
import csv
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
from answer_sets import read_items
from fit_reading import plain, truth_of
from handwriting import FONTS, Style, draw_page, height_for
from rapidfuzz.distance import Levenshtein

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.cli.grade import Options, grade_answers
from inkscore.cli.reading import read_scans
from inkscore.recognition.readers import Readers
from inkscore.scoring.evaluation.statistics import RESAMPLES, quadratic_weighted_kappa
from inkscore.scoring.suggestions import READ_OTHERWISE
from inkscore.text import natural_order
from inkscore.v1.page_pb2 import Context

FORMS = ("typed", "drawn", "misread")
INKS = ((30, 40, 110), (25, 25, 25), (105, 105, 110))  # blue, black and pencil
WARP, WARP_SPAN = 2.5, 24  # pixels: how far the ink wanders, and over what distance, which is about a letter

Outcome = tuple[str, list[str]]
"""A written word, and the words that it was read as."""


def real_outcomes(folder: Path, profile: str, cache: Path) -> list[Outcome]:
    rows = sorted(truth_of(folder), key=lambda row: natural_order(row["image"]))
    if not cache.exists():
        pages = read_scans([folder / row["image"] for row in rows], Readers(), profile, Context(), lines=True)
        cache.write_text(json.dumps([" ".join(line.text for line in p.transcript.lines) for p in pages]))
    outcomes = []
    for row, text in zip(rows, json.loads(cache.read_text()), strict=True):
        truth, read = plain(row["text"]), plain(text)
        became = [[word] for word in truth]
        for edit in Levenshtein.editops(truth, read) if truth else ():
            if edit.tag == "insert":
                became[max(edit.src_pos - 1, 0)].append(read[edit.dest_pos])
            else:
                became[edit.src_pos][:1] = [read[edit.dest_pos]] if edit.tag == "replace" else []
        outcomes += zip(truth, became, strict=True)
    return outcomes


def misread(text: str, outcomes: list[Outcome], seed: int) -> str:
    stretch = islice(cycle(outcomes), random.Random(seed).randrange(len(outcomes)), None)

    def replayed(match: re.Match[str]) -> str:
        written, read = next(stretch)
        return " ".join([with_slips(match[0], written, read[0]), *read[1:]]) if read else ""

    return re.sub(r"\w+(?:'\w+)*", replayed, text)


def with_slips(word: str, written: str, read: str) -> str:
    """The word with the letter errors that turned `written` into `read`, as far along it."""
    letters = [*word, ""]
    for edit in Levenshtein.editops(written, read):
        at = edit.src_pos * len(word) // len(written)
        new = "" if edit.tag == "delete" else read[edit.dest_pos]
        letters[at] = new + letters[at] if edit.tag == "insert" else new
    # A word must not vanish, nor come out right by luck, where the real one was misread.
    return read if read != written and "".join(letters).lower() in ("", word.lower()) else "".join(letters)


def draw(text: str, seed: int, path: Path) -> None:
    dice = np.random.default_rng(seed)
    style = Style(
        font=dice.choice(list(FONTS)),
        ink=INKS[dice.integers(len(INKS))],
        skew=dice.uniform(-2, 2),
        shadow=dice.uniform(0, 0.3),
    )
    style = replace(style, size=(style.size[0], height_for(text, style)))
    # The hand wobbles; the rules do not.
    paper = np.asarray(draw_page("", style, seed).convert("L"))
    ink = np.asarray(draw_page(text, replace(style, rules=None, shadow=0), seed).convert("L"))
    height, width = ink.shape
    coarse = dice.normal(0, WARP, (height // WARP_SPAN, width // WARP_SPAN, 2))
    wander = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + wander
    ink = cv2.remap(ink, grid.astype(np.float32), None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    page = paper * (ink / np.median(ink))
    page = cv2.GaussianBlur(page, (0, 0), dice.uniform(0.3, 1))
    scale = dice.uniform(0.6, 0.85)  # 120 to 170 dpi
    page = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    page = (page + dice.normal(0, 4, page.shape)).clip(0, 255).astype(np.uint8)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(35, 70))])[1])


def write_table(path: Path, header: str, rows: Iterator[tuple[object, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def write_assessment(items: list[Item], train: int | None, out: Path) -> Path:
    described = []
    for item in items:
        scored = random.Random(0).sample(item.scored_answers, len(item.scored_answers))[:train]
        write_table(out / f"{item.id}.csv", "text score", ((one.text, one.score) for one in scored))
        fields = ("id", "prompt", "passage", "rubric", "reference_answers", "min_score", "max_score")
        table = {"scored_answers": f"{item.id}.csv"} if scored else {}
        described.append({name: getattr(item, name) for name in fields} | table)
    (path := out / "assessment.yaml").write_text(json.dumps({"id": "misreading", "items": described}))
    return path


def report(tests: list[tuple[str, ScoredAnswer]], scores: Path) -> None:
    with scores.open(encoding="utf-8-sig", newline="") as file:
        graded = {(row["student"], row["item"]): row for row in csv.DictReader(file)}
    human, by_item = np.array([answer.score for _, answer in tests]), defaultdict(list)
    for n, (item, _) in enumerate(tests):
        by_item[item].append(n)
    # An item's first sample is its answers as they are; the rest are resamples, the same for each form.
    dice = np.random.default_rng(0)
    samples = [np.vstack([ns, dice.choice(ns, (RESAMPLES, len(ns)))]) for ns in by_item.values()]
    kappas, truths = {}, [plain(answer.text) for _, answer in tests]
    for form in FORMS:
        rows = [graded[f"{form}{n}", item] for n, (item, _) in enumerate(tests)]
        machine = np.array([float(row["machine_score"] or 0) for row in rows])
        final = np.array([row["status"] == "scored" for row in rows])
        kappas[form] = np.nanmean([quadratic_weighted_kappa(human[s], machine[s]) for s in samples], axis=0)
        lost = kappas["typed"] - kappas[form]
        errors = sum(Levenshtein.distance(t, plain(row["text"])) for t, row in zip(truths, rows, strict=True))
        figures = {
            "answers": len(rows),
            "word_error_rate": errors / sum(map(len, truths)),
            "qwk": kappas[form][0],
            "qwk_lost": lost[0],
            "qwk_lost_low": np.quantile(lost[1:], 0.025),
            "qwk_lost_high": np.quantile(lost[1:], 0.975),
            "final_share": final.mean(),
            "final_agreement": (human == machine)[final].mean() if final.any() else None,
            "held_for_another_reading": np.mean([READ_OTHERWISE in row["reasons"] for row in rows]),
        }
        print(form, json.dumps({name: value and round(value, 3) for name, value in figures.items()}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("answers", type=Path)
    parser.add_argument("lines", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--count", type=int, default=1_500, help="test answers, shared evenly by the items")
    parser.add_argument("--train", type=int, help="scored answers for each item (default: all)")
    parser.add_argument("--profile", default="balanced")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)

    shuffled = {
        item.id: random.Random(0).sample(item.scored_answers, len(item.scored_answers))
        for item in read_items(args.answers, "test")
    }
    # Item by item in turn, so that a larger count keeps the answers of a smaller one.
    turns = zip(*shuffled.values(), strict=False)
    tests = [pair for turn in turns for pair in zip(shuffled, turn, strict=True)][: args.count]
    outcomes = real_outcomes(args.lines, args.profile, args.out / f"{args.lines.name}-{args.profile}.json")
    rows = []
    for n, (item, answer) in enumerate(tests):
        rows += [(f"typed{n}", item, answer.text), (f"misread{n}", item, misread(answer.text, outcomes, n))]
        if not (scan := args.out / "scans" / item / f"drawn{n}.jpg").exists():
            draw(answer.text, n, scan)
    write_table(args.out / "answers.csv", "student item text", iter(rows))
    grade_answers(
        write_assessment(read_items(args.answers, "train"), args.train, args.out),
        [str(args.out / "answers.csv"), str(args.out / "scans")],
        args.out / "results",
        Options(profile=args.profile, per_page=None, prune=True, rescore=True),
    )
    wrong = sum(Levenshtein.distance([written], read) for written, read in outcomes)
    print(f"The reader's word error rate on {args.lines.name}: {wrong / len(outcomes):.3f}")
    report(tests, args.out / "results/scores.csv")


if __name__ == "__main__":
    main()
