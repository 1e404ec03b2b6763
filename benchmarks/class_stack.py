"""Prints a class's sheets, fills them in, scans them with faults, and checks where `grade` put each.

    PYTHONPATH=examples python benchmarks/class_stack.py coded|copied OUT [--students 60] [--seed 1]

The class has names and ids that are nearly each other's. One student is absent, and sheets are dropped,
scanned twice, written on by a second student, and mixed with another assessment's and with loose paper.
Among photocopies there are also a writer who is not on the roster, and a name with a neighbour's id.
A second run with the same OUT only checks again.
"""

import argparse
import csv
import json
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from paper import Faults, Hand, Paper, SheetPage, as_file, photocopy, printed, scanned
from PIL import Image
from rapidfuzz import process

from inkscore.assessment.load import load_assessment
from inkscore.cli.grade import Options, grade_answers
from inkscore.scoring.verdict import FLAG_REASONS
from inkscore.sheets.booklets import Addressee, key_file, write_new_key
from inkscore.v1.page_pb2 import Flag
from inkscore.wording import name_of

LINES = (8, 8, 30, 8, 8, 8)  # of each item's box: four pages, with q3 over two of them
GIVEN = [
    "Amara",
    "Amari",
    "Jon",
    "Joan",
    "Lena",
    "Lina",
    "Omar",
    "Priya",
    "Kofi",
    "Mei",
    "Sofia",
    "Sophia",
    "Tomas",
    "Yusuf",
    "Zoë",
    "Niamh",
    "Luis",
    "Luisa",
]
FAMILY = ["Okafor", "Smith", "Smyth", "Nguyen", "Li", "Garcia", "Haddad", "Novak", "O'Brien", "Patel"]
WHO = [
    "The keeper",
    "Her brother",
    "A sailor",
    "The old dog",
    "My teacher",
    "One farmer",
    "The captain",
    "A small child",
]
DID = ["carried", "painted", "dropped", "watched", "mended", "counted", "followed", "opened"]
WHAT = [
    "the lamp",
    "two boats",
    "a letter",
    "some apples",
    "the green door",
    "every window",
    "a long rope",
    "the map",
]
WHEN = ["at night", "in the rain", "before school", "last winter", "after dinner", "on Monday"]
EACH_FAULT = 3
DEFACED = 0.05  # of the pages have one code scribbled over


def class_of(size: int, random: np.random.Generator) -> list[Addressee]:
    """Ids run on from each other, so most are one digit from several others."""
    names = random.permutation([" ".join(pair) for pair in product(GIVEN, FAMILY)])[:size]
    return [Addressee(f"{n:05}", str(name)) for n, name in enumerate(names, int(random.integers(900)))]


def filled(
    blank: SheetPage, texts: dict[str, str], hand: Hand, signed: Addressee | None, random
) -> SheetPage:
    page = copy(blank)
    page.image = blank.image.copy()
    if signed:
        photocopy(page, random)
        page.sign(signed.name, signed.id, hand)
    for item, text in texts.items():
        page.write(item, text, hand)
    if random.random() < DEFACED:
        page.deface_code(random.integers(2))
    return page


def stack(path: Path, students: list[Addressee], copied: bool, random) -> Iterator[tuple[Paper, dict]]:
    """Each sheet of paper, with the truth about it."""
    assessment = load_assessment(path)
    sentences = iter(random.permutation([" ".join(words) for words in product(WHO, DID, WHAT, WHEN)]))
    master = printed(assessment)

    def written(blank: SheetPage, hand: Hand, signed: Addressee) -> tuple[SheetPage, dict[str, str]]:
        texts = {item: str(next(sentences)) for item in assessment.items if blank.box(item)}
        return filled(blank, texts, hand, signed if copied else None, random), texts

    absent, *present = students
    places = list(product(range(len(present)), range(len(master))))
    kinds = ["dropped", "doubled", "rival", *["slip", "stranger"] * copied] * EACH_FAULT
    fate = {places[n]: kind for n, kind in zip(random.permutation(len(places)), kinds, strict=False)}
    for n, student in enumerate(present):
        hand = Hand.random(random)
        for number, blank in enumerate(master if copied else printed(assessment, [student])):
            kind, signed = fate.get((n, number), ""), student
            if kind == "slip":
                signed = replace(student, id=present[n - 1].id)
            page, texts = written(blank, hand, signed)
            truth = {"student": student.id, "page": number + 1, "texts": texts, "fault": kind}
            yield page, truth
            if kind == "doubled":
                yield page, truth
            elif kind == "rival":
                yield written(blank, Hand.random(random), student)[0], truth | {"texts": {}}
            elif kind == "stranger":  # a brother or sister, with an id like theirs
                sibling = Addressee(f"{student.id[:1]}7{student.id[2:]}", f"Ada {student.name.split()[1]}")
                yield written(blank, Hand.random(random), sibling)[0], {"student": None, "fault": kind}
    for blank in () if copied else printed(assessment, [absent]):
        yield blank, {"student": absent.id, "texts": {}, "fault": ""}
    for other in printed(replace(assessment, id="another"))[:EACH_FAULT]:
        yield written(other, Hand.random(random), absent)[0], {"student": None, "fault": "foreign"}
        loose = Paper(Image.new("L", other.image.size, 255))
        loose.scrawl(f"{next(sentences)} and {next(sentences)}", 20, [40, 50, 60], 190, Hand.random(random))
        yield loose, {"student": None, "fault": "foreign"}


def make(out: Path, size: int, copied: bool, seed: int) -> None:
    random = np.random.default_rng(seed)
    students, path = class_of(size, random), out / "assessment.yaml"
    (out / "scans").mkdir(parents=True)
    (out / "class.csv").write_text("id,name\n" + "".join(f"{s.id},{s.name}\n" for s in students), "utf-8")
    items = [
        {"id": f"q{n}", "prompt": "What happened?", "max_score": 2, "answer_lines": k}
        for n, k in enumerate(LINES, 1)
    ]
    path.write_text(json.dumps({"id": "stack", "roster": "class.csv", "items": items}))
    write_new_key(key_file(path))
    names, truths = iter(random.permutation(9_999)), []
    for page, truth in stack(path, students, copied, random):
        if truth["fault"] != "dropped":
            suffix, content = as_file(scanned(page, Faults.random(random)))
            truth = truth | {"file": f"scan-{next(names)}{suffix}"}
            (out / "scans" / truth["file"]).write_bytes(content)
        truths.append(truth)
    (out / "truth.json").write_text(json.dumps({"absent": students[0].id, "pages": truths}))


def check(out: Path) -> None:
    def table(name: str) -> list[dict[str, str]]:
        with (out / "results" / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    known, problems, scores = (
        json.loads((out / "truth.json").read_text()),
        table("problems.csv"),
        table("scores.csv"),
    )
    truths, whose = known["pages"], {Path(row["source"]).name: row["student"] for row in table("pages.csv")}
    problem = {Path(row["source"]).name: row["problem"] for row in problems}
    scans = [truth for truth in truths if "file" in truth]
    astray = sum(whose[truth["file"]] not in ("", truth["student"]) for truth in scans)
    print(f"{len(scans)} scans; to the wrong student: {astray}")
    owners = {text: (t["student"], item) for t in truths for item, text in t.get("texts", {}).items()}
    lines = [
        (row, line)
        for row in scores
        if "Different" not in row["reasons"]
        for line in row["text"].splitlines()
    ]
    nearest = [(row, process.extractOne(line, list(owners))[0]) for row, line in lines]
    wrong = sum(owners[text] != (row["student"], row["item"]) for row, text in nearest)
    print(f"{len(lines)} lines; nearest to another student's or item's text: {wrong}")
    ordinary = [truth for truth in scans if not truth["fault"]]
    held = Counter(problem[truth["file"]] for truth in ordinary if truth["file"] in problem)
    print(
        f"{len(ordinary)} pages with no planted fault; "
        f"need no person: {1 - held.total() / len(ordinary):.1%} {dict(held)}"
    )
    reasons = {name_of(Flag, flag): reason for flag, reason in FLAG_REASONS.items()}
    flagged = Counter(name for row in scores for name in reasons if reasons[name] in row["reasons"])
    print(f"{sum(bool(row['text']) for row in scores)} answers with text; flags: {dict(flagged)}")
    missing = {(row["student"], int(row["sheet_page"])) for row in problems if row["problem"] == "missing"}
    dropped = [
        (truth["student"], truth["page"]) in missing for truth in truths if truth["fault"] == "dropped"
    ]
    print(f"dropped: {sum(dropped)} of {len(dropped)} reported")
    for fault in ("doubled", "rival", "foreign", "slip", "stranger"):
        reports: dict[object, list[str]] = {}
        for truth in (
            truth
            for truth in scans
            if truth["fault"] == fault and not (fault == "stranger" and truth["student"])
        ):
            key = (truth["student"], truth["page"]) if truth["student"] else truth["file"]
            reports.setdefault(key, []).extend(filter(None, [problem.get(truth["file"])]))
        if reports:
            print(
                f"{fault}: {sum(map(bool, reports.values()))} of {len(reports)} reported, "
                f"as {[*reports.values()]}"
            )
    print(f"the absent student: { {row['status'] for row in scores if row['student'] == known['absent']} }")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["coded", "copied"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not (args.out / "truth.json").exists():
        make(args.out, args.students, args.kind == "copied", args.seed)
    options = Options(profile="fast", per_page=None, prune=False, rescore=False)
    grade_answers(args.out / "assessment.yaml", [str(args.out / "scans")], args.out / "results", options)
    check(args.out)


if __name__ == "__main__":
    main()
