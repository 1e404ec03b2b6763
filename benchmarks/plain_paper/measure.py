"""Measure how often plain paper is split correctly with no person, on simulated scripts, through `grade`.

    PYTHONPATH=examples python benchmarks/plain_paper/measure.py --out out/plain-paper

A script is split correctly if every line that was read is with its own item, and no name, title, page number
or question number is left in an answer. A rerun does only what is new, so use a new folder for new code.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
import yaml
from exercise_book import WIDTH
from rapidfuzz.distance import Levenshtein
from scripts import HEADING, SENTENCES, SHORT_ITEMS, Script, item_at, scan, write_script
from sqlalchemy import Connection, select

from inkscore.cli.grade import Options, grade_answers
from inkscore.storage.blobs import Blobs
from inkscore.storage.tables import answers, outcomes, pages, problems
from inkscore.storage.workspace import open_workspace
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import FLAG_DOUBTFUL_SPLIT, Line, Transcript

SCORED = 200  # answers to each short item, so that its scores can be final


def write_assessment(out: Path) -> Path:
    assessment, random = (
        yaml.safe_load(Path(__file__).with_name("assessment.yaml").read_text("utf-8")),
        Random(0),
    )
    for item in (item for item in assessment["items"] if item["id"] in SHORT_ITEMS):
        right = str(item["accepted_numbers"][0])
        texts = random.choices(SENTENCES[item["id"]], k=SCORED)
        rows = [f"{text},{int(right in text.rstrip('.').split())}" for text in texts]
        item["scored_answers"] = f"{item['id']}.csv"
        (out / item["scored_answers"]).write_text("\n".join(["text,score", *rows]), "utf-8")
    (out / "assessment.yaml").write_text(yaml.safe_dump(assessment), "utf-8")
    return out / "assessment.yaml"


def wrong_items(
    connection: Connection, blobs: Blobs, student: str, script: Script, to_paper: list[np.ndarray]
) -> set[str]:
    """Those whose answer has a line too many or too few, or is cut from its number in the wrong place."""
    given: dict[tuple[str, bytes], tuple[str, Line]] = {}
    for answer in connection.execute(
        select(answers).where(answers.c.student == student, ~answers.c.withdrawn)
    ):
        for page_id, ref in answer.transcripts:
            for line in blobs.load(ref, Transcript).lines:
                given[page_id, line.box.SerializeToString()] = answer.item, line
    read = select(pages.c.id, outcomes.c.transcript_ref).join(outcomes).where(pages.c.student == student)
    wrong = set()
    for (page_id, ref), pieces, back in zip(
        connection.execute(read.order_by(pages.c.position)), script.pages, to_paper, strict=True
    ):
        page = blobs.load(ref, Transcript)
        for line in page.lines:
            middle = np.array([line.box.x + line.box.width / 2, line.box.y + line.box.height / 2])
            true, number, text = item_at(pieces, back, *middle * WIDTH / page.width)
            item, kept = given.get((page_id, line.box.SerializeToString()), (HEADING, Line()))
            if item != true and (item != HEADING or text):
                wrong |= {item, true}
            elif true != HEADING and not is_well_cut(line.text, kept.text, number, text):
                wrong.add(true)
    return wrong - {HEADING}


def is_well_cut(whole: str, kept: str, number: str, text: str) -> bool:
    """Whether no other cut of the line, as it was read, is nearer to what was written."""
    whole, kept, number, text = map(letters_of, (whole, kept, number, text))

    def edits(cut: int) -> int:
        return Levenshtein.distance(whole[:cut], number) + Levenshtein.distance(whole[cut:], text)

    return edits(len(whole) - len(kept)) == min(map(edits, range(len(whole) + 1)))


def report(out: Path, scripts: dict[str, tuple[Script, list[np.ndarray]]]) -> None:
    with (out / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        final = {(row["student"], row["item"]) for row in csv.DictReader(file) if row["score"]}
    counts, by_trait = Counter(), defaultdict(Counter)
    with open_workspace(out / "workspace") as workspace, workspace.records.read() as connection:
        flags = {(row.student, row.item): row.flags for row in connection.execute(select(answers))}
        for student, (script, to_paper) in scripts.items():
            wrong = wrong_items(connection, workspace.blobs, student, script, to_paper)
            reasons = connection.scalars(select(problems.c.reason).where(problems.c.student == student)).all()
            unnoticed = {item for item in wrong if FLAG_DOUBTFUL_SPLIT not in flags.get((student, item), ())}
            outcome = "sent to a person" if reasons else "wrong" if wrong else "right with no person"
            counts[f"scripts {outcome}"] += 1
            counts["answers split wrongly"] += len(wrong)
            counts["of those, with no doubt on the split"] += len(unnoticed)
            counts["of those, with a final score"] += sum((student, item) in final for item in wrong)
            for trait in script.traits:
                by_trait[trait][outcome] += 1
            if wrong or reasons:
                print(
                    student,
                    sorted(script.traits),
                    "wrong:",
                    sorted(wrong),
                    "unnoticed:",
                    sorted(unnoticed),
                    reasons,
                )
    for name, count in counts.items():
        print(f"{count:5} {name}")
    for trait, outcomes_of in sorted(by_trait.items()):
        print(f"{trait}: {dict(outcomes_of)}")
    flagged = sum(bool(set(own) - {FLAG_DOUBTFUL_SPLIT}) for own in flags.values())
    print(f"{len(flags)} answers: {len(final)} final, {flagged} flagged for their ink or reading")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--seed", type=int, default=3001, help="Those under 100, and 2027, shaped the code.")
    parser.add_argument("--profile", default="fast")
    args = parser.parse_args()
    (folder := args.out / "scans").mkdir(parents=True, exist_ok=True)
    scripts = {}
    for student in range(args.students):
        script, name = write_script(args.seed, student), f"s{student:02}"
        (first, *rest), to_paper = zip(*scan(script, args.seed, student), strict=True)
        if not (path := folder / f"{name}.pdf").exists():
            first.save(path, append_images=rest, resolution=200, quality=90)
        scripts[name] = script, list(to_paper)
    options = Options(profile=args.profile, per_page=False, prune=False, rescore=False)
    grade_answers(write_assessment(args.out), [str(folder)], args.out / "results", options)
    report(args.out / "results", scripts)


if __name__ == "__main__":
    main()
