"""Follow rules across a page that is cut into narrow upright slabs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers, Mask

DRIFTS = (0, -1, 1, -2, 2, -3, 3)  # pixels up or down from one slab to the next
FURTHEST = max(DRIFTS)
# What a slab adds to a rule's length. Writing also makes level lines, but has no clear paper around them.
CLEAR_GAIN, CROWDED_GAIN, COVERED_GAIN, GAP_GAIN = 1.0, 0.15, 0.0, -1.5
# What each pixel of drift takes from it. Within writing, a supple trace follows the letters.
STIFF, SUPPLE = 2.0, 0.1
MIN_CLEAR = 5  # slabs, to measure a rule by


@dataclass(frozen=True)
class Rule:
    slabs: Integers
    rows: Integers
    clear: Mask
    """For each slab, whether no writing touches the rule there."""


def trace(gains: Floats, reach: int, min_gain: float) -> Iterator[Rule]:
    """The best paths through slabs x rows, straight ones first, each `reach` rows or more from the others."""
    is_clear = gains == CLEAR_GAIN
    if np.count_nonzero(is_clear.any(axis=1)) < MIN_CLEAR:
        return
    scores, taken = _path_scores(gains), np.zeros(gains.shape, bool)
    for costs in ((STIFF, SUPPLE), (SUPPLE,)):  # a rule that is mostly straight may still curl at a spine
        through = scores[costs[0], -1] + scores[costs[0], 1] - gains
        seeds = np.argwhere((through >= min_gain) & is_clear & ~taken)
        for slab, row in seeds[np.argsort(-through[tuple(seeds.T)], kind="stable")].tolist():
            if taken[slab, row]:
                continue
            path = [(slab, row)]
            for step in (-1, 1):
                path.reverse()
                for cost in costs:
                    path += _followed(scores[cost, step], taken, *path[-1], step, cost)
            slabs, rows = np.array(path).T
            taken[slabs, (rows + np.arange(-reach, reach + 1)[:, None]).clip(0, gains.shape[1] - 1)] = True
            clear = is_clear[slabs, rows]
            if gains[slabs, rows].sum() >= min_gain / 2 and clear.sum() >= MIN_CLEAR:
                yield Rule(slabs, rows, clear)


def _path_scores(gains: Floats) -> dict[tuple[float, int], Floats]:
    """By drift cost and direction: for each place, the best sum of gains on a path that goes on from it."""
    ways = [(cost, step) for cost in (STIFF, SUPPLE) for step in (-1, 1)]
    scores = np.stack([gains[::-step] for _, step in ways], axis=1)
    costs, beside = np.array([[cost] for cost, _ in ways], np.float32), np.ones((1, 3), np.uint8)
    for before, here in pairwise(scores):
        best = before
        for _ in range(FURTHEST):
            best = np.maximum(cv2.dilate(best, beside) - costs, best)
        here += np.maximum(best, 0)
    return {(cost, step): scores[::-step, n] for n, (cost, step) in enumerate(ways)}


def _followed(
    scores: Floats, taken: Mask, slab: int, row: int, step: int, cost: float
) -> list[tuple[int, int]]:
    path = []
    while 0 <= (slab := slab + step) < len(scores):
        first = max(row - FURTHEST, 0)
        ahead = scores[slab, first : row + FURTHEST + 1].tolist()
        best, way = -inf, row
        for drift in DRIFTS:
            if (
                0 <= (at := row + drift - first) < len(ahead)
                and (score := ahead[at] - cost * abs(drift)) > best
            ):
                best, way = score, row + drift
        if best <= 0 or taken[slab, row := way]:
            break
        path.append((slab, row))
    return path
