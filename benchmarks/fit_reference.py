"""Fit the general model that scores against a reference answer alone, and write it into the package.

    python benchmarks/fit_reference.py DATA/scientsbank DATA/beetle DATA/saf [--cache FOLDER]

Only the `train` splits are read. It prints figures from cross-validation that holds out whole questions.
"""

import argparse
import re
from pathlib import Path
from random import Random

import numpy as np
from answer_sets import read_items
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from inkscore.scoring.comparison import ALIGNMENT_FEATURES, compare, with_closest
from inkscore.scoring.general import FILE
from inkscore.scoring.meaning import Meaning

ANSWERS_AN_ITEM = 40  # so that no large item outweighs the rest
WORDS_AN_ITEM = 1400  # long answers take many times as long to describe
LATER_SETS = 0.3  # an answer's weight outside the first set: their questions all share one topic
RIGHT = 1.2  # a right answer's weight: they are the fewer, and both kinds of error should count alike
C = 1.5  # the inverse of the penalty on the weights
ALIGNMENT, ODDS, STATES = 0.7, 0.2, 0.85  # the spread given to each group of features


def describe(folder: Path, meaning: Meaning) -> dict[str, np.ndarray]:
    rows, shares, questions = [], [], []
    for item in read_items(folder, "train"):
        answers = Random(0).sample(item.scored_answers, min(ANSWERS_AN_ITEM, len(item.scored_answers)))
        words = np.cumsum([len(answer.text.split()) for answer in answers])
        answers = answers[: np.searchsorted(words, WORDS_AN_ITEM) + 1]
        pairs = with_closest([answer.text for answer in answers], item.reference_answers, meaning)
        rows.append(compare(item.prompt, pairs, meaning))
        shares += [answer.score / item.max_score for answer in answers]
        # The parts of a question, such as 12a and 12b, are held out together.
        questions += [re.sub(r"(?<=\d)[a-z]\w*$", "", item.id)] * len(answers)
    return {"rows": np.concatenate(rows), "shares": np.array(shares), "questions": np.array(questions)}


def fit(rows: np.ndarray, shares: np.ndarray, say: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic regression, in which part credit is a right answer and a wrong one with matching weights."""
    sizes = np.array([ALIGNMENT_FEATURES, 2, rows.shape[1] - ALIGNMENT_FEATURES - 2])
    spreads = np.repeat([ALIGNMENT, ODDS, STATES] / np.sqrt(sizes), sizes)
    mean, scale = rows.mean(axis=0), spreads / rows.std(axis=0)
    weights, right = (
        np.append(RIGHT * say * shares, say * (1 - shares)),
        np.repeat([True, False], len(shares)),
    )
    standard, used = np.tile((rows - mean) * scale, (2, 1)), weights > 0
    model = LogisticRegression(C=C, max_iter=1000).fit(standard[used], right[used], weights[used])
    return model.coef_[0] * scale, model.intercept_[0] - model.coef_[0] * scale @ mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, help="keeps each set's features, which take minutes")
    options, meaning, sets = parser.parse_args(), Meaning(), []
    for folder in options.sets:
        kept = options.cache and options.cache / f"{folder.name}.npz"
        sets.append(dict(np.load(kept)) if kept and kept.exists() else describe(folder, meaning))
        if kept:
            np.savez(kept, **sets[-1])
    rows, shares, questions = (np.concatenate([one[name] for one in sets]) for name in sets[0])

    say = np.where(np.arange(len(shares)) < len(sets[0]["shares"]), 1, LATER_SETS)
    held_out = np.zeros(len(shares))
    for seen, held in GroupKFold(5).split(rows, groups=questions):
        weights, bias = fit(rows[seen], shares[seen], say[seen])
        held_out[held] = 1 / (1 + np.exp(-(rows[held] @ weights + bias)))
    ends = np.cumsum([len(one["shares"]) for one in sets])[:-1]
    for folder, truth, guess in zip(
        options.sets, np.split(shares, ends), np.split(held_out, ends), strict=True
    ):
        f1 = f1_score(truth > 0.5, guess > 0.5, average="macro")
        print(
            f"{folder.name}: {len(truth)} answers, macro-F1 {f1:.3f}, r {np.corrcoef(truth, guess)[0, 1]:.3f}"
        )

    weights, bias = fit(rows, shares, say)
    np.savez(FILE, weights=weights.astype(np.float32), bias=np.float32(bias))


if __name__ == "__main__":
    main()
