"""A marker starts from no marks, follows the real queue, and gives each answer its human score.

    python benchmarks/simulated_marker.py FOLDER [--items 1 2] [--seed 0] [--no-references]

The folder is as in `answer_sets.py`; its `train` split is the cohort. For comparison, answers are marked in a
random order and given to the item as its scored answers, which is what one does without the queue.

The ceiling is the largest share of all answers that could be left to the machine at the promised agreement,
by someone who knew every human score and so needed no evidence. "Right" is the share of
suggestions, on the answers that no person has marked, that have the human score.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from answer_sets import read_items
from marking_desk import Desk

from inkscore.assessment.model import Item
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Answer
from inkscore.scoring.scorers import Scorers
from inkscore.storage.blobs import Blobs
from inkscore.storage.workspace import open_workspace
from inkscore.v1.events_pb2 import STATUS_NEEDS_REVIEW, STATUS_REVIEWED, STATUS_SCORED
from inkscore.v1.marks_pb2 import MARK_KIND_BLIND

CURVE = (0.1, 0.35, 0.6)  # shares of the cohort that are marked
CLASSES = (30, 120)
SETTLE_EVERY = 3  # marks: a server looks every two seconds


def ceiling(guesses: list[tuple[float, bool]], promise: float) -> int:
    """From the confidence of each suggestion with no doubt on it, and whether it is right."""
    right = np.cumsum([agreed for _, agreed in sorted(guesses, key=lambda one: -one[0])])
    return int(np.flatnonzero(right >= promise * np.arange(1, len(right) + 1)).max(initial=-1)) + 1


def follow_queue(item: Item, seed: int, meaning: Meaning, size: int | None = None) -> dict[str, Counter]:
    order = np.random.default_rng(seed).permutation(len(item.scored_answers))[:size]
    cohort = [item.scored_answers[n] for n in order]
    with tempfile.TemporaryDirectory() as folder, open_workspace(Path(folder)) as workspace:
        desk = Desk(workspace, f"seed-{seed}", replace(item, scored_answers=()), meaning)
        ids = desk.take_in({str(n): answer.text for n, answer in enumerate(cohort)})
        human = {key: answer.score for key, answer in zip(ids, cohort, strict=True)}
        found, marks, learned, points, best = {}, 0, 0, [] if size else list(CURVE), 0
        while offer := desk.next():
            desk.mark(offer.answer, human[offer.answer.answer_id])
            if (marks := marks + 1) % SETTLE_EVERY == 0:
                desk.settle()
            at_point = bool(points) and marks >= points[0] * len(cohort)
            if at_point or (
                marks % SETTLE_EVERY == 0 and learned != (learned := desk.progress().marks_learned)
            ):
                left = desk.standings(STATUS_NEEDS_REVIEW) + (final := desk.standings(STATUS_SCORED))
                sure = [row for row in left if row.undoubted or row.status == STATUS_SCORED]
                guesses = [(row.confidence, row.machine_score == human[row.answer_id]) for row in sure]
                best = max(best, most := ceiling(guesses, item.min_agreement))
            if at_point:
                found[f"queue, {points.pop(0):.0%} marked"] = _tally(left, final, human, ceiling=most)
        desk.settle()
        final, marked = desk.standings(STATUS_SCORED), desk.standings(STATUS_REVIEWED)
        blind = sum(row.kind == MARK_KIND_BLIND for row in marked)
        if size:
            return {f"class of {size}": _tally(final + marked, final, human, decisions=marks, blind=blind)}
        print(f"item {item.id}: {desk.progress().summary}", flush=True)
        ended = _tally(final, final, human, decisions=marks, blind=blind, ceiling=best)
        # Where the queue ran out early, it stays as it ended.
        rest = {
            f"queue, {point:.0%} marked": _tally(final, final, human, ceiling=len(final)) for point in points
        }
        return found | rest | {"queue, to its end": ended}


def _tally(suggested: list, final: list, human: dict[str, float], **more: int) -> Counter:
    def right(rows: list) -> int:
        return sum(row.machine_score == human[row.answer_id] for row in rows)

    counts = {"suggested": len(suggested), "suggested_right": right(suggested)}
    return Counter(answers=len(human), final=len(final), final_right=right(final), **counts, **more)


def random_order(item: Item, seed: int, meaning: Meaning) -> dict[str, Counter]:
    cohort = [
        item.scored_answers[n] for n in np.random.default_rng(seed).permutation(len(item.scored_answers))
    ]
    found = {}
    for point in CURVE:
        marks = round(point * len(cohort))
        scorer = Scorers(Blobs.in_memory(), meaning).get(replace(item, scored_answers=tuple(cohort[:marks])))
        guesses = scorer.suggest([Answer(one.text) for one in cohort[marks:]])
        tried = [
            (guess, guess.score == one.score) for guess, one in zip(guesses, cohort[marks:], strict=True)
        ]
        final = [right for guess, right in tried if not guess.doubts]
        sure = [(g.confidence, right) for g, right in tried if not g.own_doubts]
        found[f"random, {point:.0%} marked"] = Counter(
            answers=len(cohort),
            suggested=len(tried),
            suggested_right=sum(right for _, right in tried),
            final=len(final),
            final_right=sum(final),
            ceiling=ceiling(sure, item.min_agreement),
        )
    return found


def measure(item: Item, seed: int, meaning: Meaning) -> dict[str, Counter]:
    found = follow_queue(item, seed, meaning) | random_order(item, seed, meaning)
    for size in CLASSES:
        found |= follow_queue(item, seed, meaning, size)
    return found


def show(title: str, found: dict[str, Counter], items: int = 1) -> None:
    print(f"{title:24} {'final':>6} {'agree':>6} {'ceiling':>7} {'right':>6} {'decisions':>9} blind")
    for name, n in found.items():
        agreement = f"{n['final_right'] / n['final']:.1%}" if n["final"] else "-"
        most = f"{n['ceiling'] / n['answers']:.1%}" if "ceiling" in n else "-"
        right = f"{n['suggested_right'] / n['suggested']:.1%}" if n["suggested"] else "-"
        work = f"{n['decisions'] / items:9.0f} {n['blind'] / items:5.0f}" if n["decisions"] else ""
        print(
            f"{name:24} {n['final'] / n['answers']:6.1%} {agreement:>6} {most:>7} {right:>6} {work}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--items", nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-references", action="store_true", help="Half the time, where items have them.")
    options, meaning, total = parser.parse_args(), Meaning(), defaultdict(Counter)
    items = [item for item in read_items(options.folder, "train") if item.id in (options.items or [item.id])]
    for item in items:
        if options.no_references:
            item = replace(item, reference_answers=())
        show(f"item {item.id}", found := measure(item, options.seed, meaning))
        for name, counts in found.items():
            total[name].update(counts)
    show("all items", total, len(items))


if __name__ == "__main__":
    main()
