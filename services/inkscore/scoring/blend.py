"""The default method: the others, each weighted by how well its held-out predictions do on this item."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from inkscore.arrays import Arrays, Floats, part_of, under
from inkscore.scoring import counts, detectors, keyword_network, lsa, similarity, trees
from inkscore.scoring.features import Features
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds
from inkscore.scoring.reference import expected_scores

GENERAL_UNTIL = 60  # scored answers: from here on the general model adds too little for its time
HANDFUL = 10  # examples
LEVELLING = 5  # examples: with this many, half of the methods' leniency or harshness is taken out
NEGLIGIBLE = 0.03  # a method with less weight is not run


@dataclass(frozen=True)
class Member:
    method: Method
    needs: int
    """Examples."""
    weight: float
    """What is expected before any are seen."""
    doubt: float
    """The standard deviation of that expectation."""


def _general(examples: Examples, _: Arrays) -> Predictor:
    def predict(answers: Features) -> Floats:
        item, count = examples.item, len(examples.item.levels())
        middle = (item.min_score + item.max_score) / 2
        # Spread so that the nearest score is the one that the reference scorer gives.
        return middle + (expected_scores(item, answers.texts, answers.meaning) - middle) * count / (count - 1)

    return predict


GENERAL = Method(lambda examples: Fitted(_general(examples, {})(examples.answers), {}), _general)
MEMBERS = {
    "handful": Member(similarity.HANDFUL, 0, 1, 0.05),
    "content": Member(similarity.CONTENT, HANDFUL, 0.65, 0.25),
    "impression": Member(similarity.IMPRESSION, HANDFUL, 0.15, 0.25),
    "trees": Member(trees.BOOSTED, 100, 0.25, 0.15),
    "detectors": Member(detectors.NETWORK, 400, 0.45, 0.15),
    "feature_network": Member(counts.FEATURE_NETWORK, 100, 0, 0.1),
    "keyword_network": Member(keyword_network.KEYWORD_NETWORK, 100, 0, 0.1),
    "lsa": Member(lsa.LSA, 100, 0, 0.1),
    "general": Member(GENERAL, 0, 0, 0.15),
}


def _expected_weights(examples: Examples) -> dict[str, float]:
    """They add up to 1. The general model starts with it all, and gives way as marks arrive."""
    item = examples.item
    general = max(1 - len(item.scored_answers) / GENERAL_UNTIL, 0) ** 2 if item.reference_answers else 0
    unfit = {
        "general": not general,
        "detectors": not examples.steps.size,
        "handful": len(examples.scores) >= HANDFUL,
    }
    own = {
        name: member.weight
        for name, member in MEMBERS.items()
        if len(examples.scores) >= member.needs and not unfit.get(name)
    }
    weights = {name: (1 - general) * weight / sum(own.values()) for name, weight in own.items()}
    return weights | {"general": general} if general else weights


def _fit(examples: Examples) -> Fitted:
    expected, scores = _expected_weights(examples), examples.scores
    fitted = {name: MEMBERS[name].method.fit(examples) for name in expected}
    outputs = {name: np.column_stack([one.held_out]) for name, one in fitted.items()}
    predictions = np.column_stack([one[:, 0] for one in outputs.values()])
    prior = np.array(list(expected.values())), np.array([MEMBERS[name].doubt for name in expected])

    # A usable scorer explains about half of the variance, which is never nil with the scale's ends.
    noise = np.std([*scores, examples.item.min_score, examples.item.max_score]) / np.sqrt(2)

    held_out = np.empty(len(scores))
    for seen, held in folds(scores):  # an answer has no say in the weights that it is judged by
        weights, shift = weigh(predictions[seen], scores[seen], noise, *prior)
        held_out[held] = predictions[held] @ weights + shift
    weights, shift = weigh(predictions, scores, noise, *prior)
    kept = {
        name: weight
        for name, weight in zip(expected, weights, strict=True)
        if weight or outputs[name].shape[1] > 1
    }
    arrays = {
        "members": np.array(list(kept), str),
        "weights": np.array(list(kept.values())),
        "shift": np.array(shift),
    }
    for name in kept:
        arrays |= under(name, fitted[name].arrays)
    return Fitted(np.column_stack([held_out, *(outputs[name][:, 1:] for name in kept)]), arrays)


def weigh(
    predictions: Floats, scores: Floats, noise: float, expected: Floats, doubts: Floats
) -> tuple[Floats, float]:
    """The likeliest weights, none negative, and what to add to the weighted sum."""
    system = np.vstack([(predictions - predictions.mean(axis=0)) / noise, np.diag(1 / doubts)])
    weights = nnls(system, np.concatenate([(scores - scores.mean()) / noise, expected / doubts]))[0]
    weights[weights < NEGLIGIBLE] = 0
    means = predictions.mean(axis=0)
    harshness = (scores.mean() - means @ expected) * len(scores) / (len(scores) + LEVELLING)
    return weights, float(means @ (expected - weights) + harshness)


def _load(examples: Examples, arrays: Arrays) -> Predictor:
    members = [MEMBERS[name].method.load(examples, part_of(arrays, name)) for name in arrays["members"]]

    def predict(answers: Features) -> Floats:
        outputs = [np.column_stack([member(answers)]) for member in members]
        blended = np.full(len(answers), arrays["shift"])
        for weight, output in zip(arrays["weights"], outputs, strict=True):
            blended += weight * output[:, 0]
        return np.column_stack([blended, *(output[:, 1:] for output in outputs)])

    return predict


DEFAULT = Method(_fit, _load)
