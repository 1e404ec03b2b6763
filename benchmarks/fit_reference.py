"""Fit the reference-answer scorer's weights on answers marked right or wrong, and print them.

    python benchmarks/fit_reference.py DATA/scientsbank DATA/beetle

Each folder holds `answers.csv` (item, split, text, score) and `items.json`. Only the `train`
split is read, and only each item's first reference answer.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from inkscore.scoring.meaning import Meaning
from inkscore.scoring.reference import evidence

ANSWERS_AN_ITEM = 20  # plenty for seven weights, and no large item outweighs the rest


def main(folders: list[Path]) -> None:
    meaning, features, right = Meaning(), [], []
    for folder in folders:
        with (folder / "answers.csv").open(encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["split"] == "train"]
        for name, item in json.loads((folder / "items.json").read_text("utf-8")).items():
            if answers := [row for row in rows if row["item"] == name][:ANSWERS_AN_ITEM]:
                texts = [row["text"] for row in answers]
                features.append(evidence(texts, item["prompt"], item["reference_answers"][0], meaning))
                right += [float(row["score"]) == item["max_score"] for row in answers]
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=2000).fit(np.concatenate(features), right)
    print("WEIGHTS =", tuple(round(float(weight), 2) for weight in model.coef_[0]))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
