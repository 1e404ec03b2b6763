"""How often a written name and id find their student, and how often the wrong one.

    PYTHONPATH=examples:benchmarks python benchmarks/identity.py [--seed 1] [--classes 4] [--lines DIR]

Classes of 60 have names and ids that are nearly each other's, drawn in fonts and scanned with faults. With
`--lines`, a folder of real lines and their `truth.tsv`, two words of a line stand in for each name.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from class_stack import class_of
from paper import Faults, Hand, Paper, scanned
from PIL import Image

from inkscore.assembly.identity import Matcher, Written
from inkscore.assessment.roster_files import Student
from inkscore.cli.reading import read_scans
from inkscore.ctc.align import align
from inkscore.ctc.frames import Frames
from inkscore.recognition.readers import Readers
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import Context

SIZE = 60


def frames_of(paths: list[Path], readers: Readers) -> Iterator[Frames | None]:
    for page in read_scans(paths, readers, "fast", Context(), lines=True):
        yield page.evidence and page.evidence.head.frames(page.evidence.readings.lines[0].frames)


def drawn(texts: list[str], readers: Readers, random: np.random.Generator) -> list[Written]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{n}.png") for n in range(len(texts))]
        for text, path in zip(texts, paths, strict=True):
            box = Paper(Image.new("L", (40 * len(text) + 80, 110), 255))
            box.scrawl(text, 3, [10], 200, Hand.random(random))
            upright = {"angle": 0, "perspective": 0, "torn": None, "on_letter": False}
            scanned(box, replace(Faults.random(random), **upright)).save(path)
        return [Written(one.best_path(), one) if one else Written() for one in frames_of(paths, readers)]


def real_names(folder: Path, readers: Readers, count: int) -> Iterator[tuple[str, Written]]:
    """The first two words in a row that are as long as names."""
    rows = [line.split("\t")[:2] for line in (folder / "truth.tsv").read_text("utf-8").splitlines()]
    rows = [(folder / name, text.split()) for name, text in rows if (folder / name).is_file()][: 2 * count]
    for (_, words), frames in zip(rows, frames_of([path for path, _ in rows], readers), strict=True):
        words = [letters_of(word) for word in words]
        n = next((n for n in range(len(words) - 1) if min(map(len, words[n : n + 2])) >= 4), None)
        if frames and n is not None and (found := align(frames.letters, "".join(words))):
            first, end = len("".join(words[:n])), len("".join(words[: n + 2]))
            at = [-1, *found.positions, len(frames)]
            part = frames.between((at[first] + at[first + 1] + 1) // 2, (at[end] + at[end + 1] + 1) // 2)
            yield " ".join(words[n : n + 2]), Written(part.best_path(), part)


def trials(roster: list[Student], names: list[Written], ids: list[Written]) -> Iterator[tuple[str, str]]:
    whole, nothing = Matcher(roster), Written()
    for n, student in enumerate(roster):
        others = roster[:n] + roster[n + 1 :]
        twin = Student(f"9{student.id[1:]}", f"{student.name[0]}x{student.name[2:]}")
        for case, matcher, name, number in (
            ("name and id", whole, names[n], ids[n]),
            ("name alone", whole, names[n], nothing),
            ("id alone", whole, nothing, ids[n]),
            ("a neighbour's id", whole, names[n], ids[n - 1]),
            ("not on the roster", Matcher(others), names[n], ids[n]),
            ("not on it, name alone", Matcher(others), names[n], nothing),
            (
                "not on it, but a twin one letter and one digit off is",
                Matcher([*others, twin]),
                names[n],
                ids[n],
            ),
        ):
            found = matcher.match(name, number).student
            yield case, "to a person" if found is None else "right" if found == student else "WRONG"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--classes", type=int, default=4)
    parser.add_argument("--lines", type=Path)
    args = parser.parse_args()
    random, readers = np.random.default_rng(args.seed), Readers()
    found = real_names(args.lines, readers, SIZE * args.classes) if args.lines else ()
    real = list({frozenset(name.split()): (name, written) for name, written in found}.values())
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for start in range(0, SIZE * args.classes, SIZE):
        roster = [Student(one.id, one.name) for one in class_of(SIZE, random)]
        if args.lines:
            roster = [Student(s.id, name) for s, (name, _) in zip(roster, real[start:], strict=False)]
            names = [written for _, written in real[start : start + SIZE]]
        else:
            names = drawn([student.name for student in roster], readers, random)
        for case, outcome in trials(
            roster, names, drawn([student.id for student in roster], readers, random)
        ):
            counts[case][outcome] += 1
    for case, outcomes in counts.items():
        print(f"{case}: {dict(outcomes.most_common())}")


if __name__ == "__main__":
    main()
