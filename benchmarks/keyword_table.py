"""Tables I and II of Rowtula, Oota and Jawahar: precision, recall and F1 of the keyword network.

    python benchmarks/keyword_table.py DATA/scientsbank [--split test_ua]

As in the paper, one network learns from all the questions' training answers, and the figures are for the
answers marked right. The answers are typed, and expansion searches each question's right training answers
where the paper searched the web. A training answer never helps to expand its own keywords.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from answer_sets import read_items
from sklearn.metrics import precision_recall_fscore_support

from inkscore.scoring.expansion import expanded_keywords
from inkscore.scoring.features import Features
from inkscore.scoring.keyword_network import BASE_FEATURES, HIDDEN, keyword_features
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.method import folds
from inkscore.scoring.network import expected_score, fit_network

EXPERIMENTS = {
    "Base keywords": {"query_expansion": "none"},
    "Expansion on the question": {"query_expansion": "frequency", "expand_from": "question"},
    "Expansion on question and reference": {"query_expansion": "frequency"},
    "TF-IDF expansion": {"query_expansion": "tfidf"},
    "LDA expansion": {"query_expansion": "lda"},
}
THRESHOLDS = (0.25, 0.5)  # of the range, from which an answer is right: the paper's, and the middle


def described(item, meaning):
    answers = Features([answer.text for answer in item.scored_answers], meaning)
    return answers, np.array([answer.score for answer in item.scored_answers])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test_ua")
    options, meaning = parser.parse_args(), Meaning()
    train = {item.id: (item, *described(item, meaning)) for item in read_items(options.data, "train")}
    test = [(item, *described(item, meaning)) for item in read_items(options.data, options.split)]
    marks = np.concatenate([scores / item.max_score for item, _, scores in train.values()])
    truth = np.concatenate([scores / item.max_score for item, _, scores in test])

    print("| Experiment | Features |", " | ".join(f"P, R, F1 from {cut}" for cut in THRESHOLDS), "|")
    print("|---" * (2 + len(THRESHOLDS)) + "|")
    for name, settings in EXPERIMENTS.items():
        seen_rows, new_rows = [], []
        for item, answers, scores in train.values():
            item, rows = replace(item, **settings), [None] * len(scores)
            for seen, held in folds(scores):
                keywords = expanded_keywords(item, [answers.texts[row] for row in seen], scores[seen])
                features = keyword_features(item, keywords, answers)
                for row in held:
                    rows[row] = features[row]
            seen_rows += rows
        for item, answers, _ in test:
            _, marked, scores = train.get(item.id, (item, Features([], meaning), np.empty(0)))
            keywords = expanded_keywords(replace(item, **settings), marked.texts, scores)
            new_rows += list(keyword_features(item, keywords, answers))
        for kind, columns in (("base", slice(BASE_FEATURES)), ("semantic", slice(None))):
            network = fit_network(np.array(seen_rows)[:, columns], marks, HIDDEN)
            guesses = expected_score(np.array(new_rows)[:, columns], network)
            cells = [
                precision_recall_fscore_support(truth >= cut, guesses >= cut, average="binary")[:3]
                for cut in THRESHOLDS
            ]
            figures = " | ".join(", ".join(f"{value:.2f}" for value in cell) for cell in cells)
            print(f"| {name} | {kind} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
