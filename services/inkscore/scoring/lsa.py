"""Latent semantic analysis, after Srihari et al. (2007): an answer scores as its nearest neighbours did."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from inkscore.arrays import Arrays, Floats
from inkscore.scoring.features import Features, content_stems, sentences_of
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds

DIMENSIONS = (2, 3, 5, 8, 12, 20, 30, 50, 80, 130, 200, 300)
NEIGHBOURS = (1, 3, 7, 15)  # the paper has one


def _fit(examples: Examples) -> Fitted:
    scores, item = examples.scores, examples.item
    given = [content_stems(sentence) for sentence in sentences_of(f"{item.prompt} {item.passage}")]
    terms = sorted({term for stems in examples.answers.content_stems + given for term in stems}) or [""]
    counts = _counts(examples.answers.content_stems + given, terms)
    space = randomized_svd(counts, min(DIMENSIONS[-1], *counts.shape), random_state=0)[2].T
    points = counts[: len(scores)] @ space

    choices, predictions = [], []
    for dimension in sorted({min(one, space.shape[1]) for one in DIMENSIONS}):
        ranked = _ranked(points[:, :dimension], points[:, :dimension], scores, without_itself=True)
        choices += [(dimension, neighbours) for neighbours in NEIGHBOURS]
        predictions += [ranked[:, :neighbours].mean(axis=1) for neighbours in NEIGHBOURS]
    errors = np.abs(np.array(predictions) - scores)
    held_out = np.empty(len(scores))
    for seen, held in folds(scores):  # an answer has no say in the dimension that it is judged by
        held_out[held] = predictions[errors[:, seen].sum(axis=1).argmin()][held]
    dimension, neighbours = choices[errors.sum(axis=1).argmin()]
    arrays = {"terms": np.array(terms), "space": space[:, :dimension], "neighbours": np.array(neighbours)}
    return Fitted(held_out, arrays)


def _load(examples: Examples, arrays: Arrays) -> Predictor:
    terms, neighbours = arrays["terms"].tolist(), int(arrays["neighbours"])

    def points(answers: Features) -> Floats:
        placed: Floats = _counts(answers.content_stems, terms) @ arrays["space"]
        return placed

    scored = points(examples.answers)
    return lambda answers: _ranked(points(answers), scored, examples.scores)[:, :neighbours].mean(axis=1)


def _counts(documents: list[list[str]], terms: list[str]) -> Floats:
    counter = CountVectorizer(analyzer=list, vocabulary=terms, dtype=np.float32)
    counts: Floats = counter.transform(documents)
    return counts


def _ranked(points: Floats, scored: Floats, scores: Floats, *, without_itself: bool = False) -> Floats:
    """For each point, the scores of its neighbours by cosine, the nearest first."""
    distances = -normalize(points) @ normalize(scored).T
    # An answer with no known term has no direction: it is nearest to others like it.
    distances -= np.outer(~points.any(axis=1), ~scored.any(axis=1))
    if without_itself:
        np.fill_diagonal(distances, np.inf)
    count = min(NEIGHBOURS[-1], len(scores) - without_itself)
    nearest = np.argpartition(distances, count - 1)[:, :count]
    order = np.take_along_axis(distances, nearest, axis=1).argsort(kind="stable")
    ranked: Floats = scores[np.take_along_axis(nearest, order, axis=1)]
    return ranked


LSA = Method(_fit, _load)
