"""Reading marked answers: a folder with `answers.csv` (item, split, text, score) and `items.json`."""

import csv
import json
from collections import defaultdict
from pathlib import Path

from inkscore.assessment.model import Item, ScoredAnswer


def read_items(folder: Path, split: str) -> list[Item]:
    """The items that have answers in the split, with those as their scored answers."""
    answers = defaultdict(list)
    with (folder / "answers.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["split"] == split:
                answers[row["item"]].append(ScoredAnswer(row["text"], float(row["score"])))
    return [
        Item(
            name,
            item["prompt"],
            item["min_score"],
            item["max_score"],
            passage=item["passage"] or "",
            rubric=item["rubric"] or "",
            reference_answers=tuple(item["reference_answers"] or ()),
            scored_answers=tuple(answers[name]),
        )
        for name, item in json.loads((folder / "items.json").read_text("utf-8")).items()
        if name in answers
    ]
