"""Keyword spotting: how well a text fits each place in the frames, whatever else they hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.ctc.frames import BLANK, TINY, Frames

MISSING_GAP = 7.0  # nats for a word that runs into its neighbour: the reader often misses that space
STRAY_GAP = 3.0  # nats for a space inside a word
_SPACE, _DEAD = -2, -1  # states beyond the classes: between a phrase's words, and between two texts


@dataclass(frozen=True)
class Place:
    start: int
    end: int
    """Frames, exclusive."""
    cost: float
    """Nats by which the text fits worse than the best reading of the same frames."""


def spot(frames: Frames, texts: Sequence[Sequence[str]], worst: float) -> list[list[Place]]:
    """For each text, its places that do not overlap, best first.

    A text is a list of words, each in the small letters and digits of the frames' alphabet.
    """
    costs, starts = _ending_at(frames, texts)
    found: list[list[Place]] = [[] for _ in texts]
    ends, columns = np.nonzero(costs < worst)
    for cost, end, text in sorted(
        zip(costs[ends, columns].tolist(), ends.tolist(), columns.tolist(), strict=True)
    ):
        place = Place(int(starts[end, text]), end + 1, cost)
        if all(place.end <= other.start or other.end <= place.start for other in found[text]):
            found[text].append(place)
    return found


def _ending_at(frames: Frames, texts: Sequence[Sequence[str]]) -> tuple[Floats, Integers]:
    """Frames x texts: the cost and the start of the best path that ends there, by Viterbi."""
    letters, gap = frames.letters, frames.gaps()
    best = letters.probabilities.max(axis=1)
    quiet = letters.probabilities[:, BLANK]

    def cost_of(chances: Floats) -> Floats:
        nats: Floats = np.log(best) - np.log(np.maximum(chances, TINY))
        return nats

    joined = quiet - gap * (1 - np.exp(-STRAY_GAP))
    emissions = cost_of(np.vstack([joined, letters.probabilities.T[1:], quiet, np.zeros(len(frames))])).T
    emissions[:, _DEAD] = np.inf
    opening = _edge_costs(cost_of(quiet), cost_of(gap))
    closing = _edge_costs(cost_of(quiet)[::-1], cost_of(gap)[::-1])[::-1]

    rows = [_states(text, letters.alphabet) for text in texts]
    states, lengths = np.concatenate(rows), np.array([len(row) for row in rows])
    lasts = lengths.cumsum() - 1
    firsts = lasts - lengths + 3
    # A path may skip the blank between two letters, unless they are the same.
    skip = np.where((states[2:] > BLANK) & (states[2:] != states[:-2]), 0, np.inf)
    cost, began = np.full(len(states), np.inf), np.zeros(len(states), int)
    costs, starts = np.empty((len(frames), len(texts))), np.empty((len(frames), len(texts)), int)
    for frame in range(len(frames)):
        before, since = cost.copy(), began.copy()
        for step, way in ((1, before[:-1]), (2, before[:-2] + skip)):
            better = np.flatnonzero(way < cost[step:])
            cost[better + step], began[better + step] = way[better], since[better]
        fresh = firsts[cost[firsts] > opening[frame]]
        cost[fresh], began[fresh] = opening[frame], frame
        cost += emissions[frame, states]
        costs[frame], starts[frame] = cost[lasts] + closing[frame], began[lasts]
    return costs, starts


def _states(words: Sequence[str], alphabet: str) -> list[int]:
    states = [_DEAD, _DEAD]
    for word in words:
        states += [state for letter in word for state in (alphabet.index(letter) + 1, BLANK)]
        states[-1] = _SPACE
    return states[:-1]


def _edge_costs(quiet: Floats, gap: Floats) -> Floats:
    """For each frame, the cost of finding no letter between it and the last gap, or the start."""
    costs = [0.0]
    for silent, parted in zip(quiet.tolist()[:-1], gap.tolist()[:-1], strict=True):
        costs.append(min(costs[-1] + silent, parted, MISSING_GAP))
    return np.array(costs)
