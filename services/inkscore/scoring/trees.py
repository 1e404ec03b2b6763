"""Boosted trees on the concepts: they learn that an idea counts once, and only above some likeness."""

from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor

from inkscore.arrays import Arrays, Floats
from inkscore.scoring.features import Features
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds
from inkscore.scoring.surface import surface_of

TREES, DEPTH, RATE = 150, 4, 0.05
TRIED = 40  # features at each split
SMALLEST_LEAF = 8  # answers
SURFACE_COPIES = 20  # so that the few surface features are tried among the thousands of concepts


def _rows(examples: Examples, answers: Features) -> Floats:
    return np.hstack([answers.presence, np.tile(surface_of(examples.item)(answers), SURFACE_COPIES)])


def _fit(examples: Examples) -> Fitted:
    """The folds' models are kept, and vote: that costs no further fit, and does better than one."""
    rows, scores = _rows(examples, examples.answers), examples.scores
    held_out, trees, starts = np.empty(len(scores)), [], []
    for seed, (seen, held) in enumerate(folds(scores)):
        model = GradientBoostingRegressor(
            n_estimators=TREES,
            learning_rate=RATE,
            max_depth=DEPTH,
            max_features=TRIED,
            min_samples_leaf=SMALLEST_LEAF,
            subsample=0.5,
            random_state=seed,
        ).fit(np.asfortranarray(rows[seen]), scores[seen])
        held_out[held] = model.predict(rows[held])
        trees += [one.tree_ for one in model.estimators_[:, 0]]
        starts.append(scores[seen].mean())
    return Fitted(held_out, flatten(trees, RATE / len(starts)) | {"start": np.array(np.mean(starts))})


def _load(examples: Examples, arrays: Arrays) -> Predictor:
    return lambda answers: sum_of_leaves(_rows(examples, answers), arrays) + arrays["start"]


def flatten(trees: list[Any], weight: float) -> Arrays:
    """All their nodes in one table. A leaf leads to itself."""
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = []
    for root, tree in zip(roots, trees, strict=True):
        both = np.column_stack([tree.children_left, tree.children_right])
        children.append(root + np.where(both < 0, np.arange(tree.node_count)[:, None], both))
    return {
        "roots": roots,
        "children": np.vstack(children),
        "features": np.concatenate([tree.feature for tree in trees]).clip(0),
        "limits": np.concatenate([tree.threshold for tree in trees]),
        "values": weight * np.concatenate([tree.value.ravel() for tree in trees]),
    }


def sum_of_leaves(rows: Floats, arrays: Arrays) -> Floats:
    nodes = np.tile(arrays["roots"], (len(rows), 1))
    for _ in range(DEPTH):
        above = np.take_along_axis(rows, arrays["features"][nodes], axis=1) > arrays["limits"][nodes]
        nodes = arrays["children"][nodes, above.astype(int)]
    sums: Floats = arrays["values"][nodes].sum(axis=1)
    return sums


BOOSTED = Method(_fit, _load)
