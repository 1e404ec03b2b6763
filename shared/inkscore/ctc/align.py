"""Forced alignment: where a given text lies in the frames, and how well it fits them."""

from dataclasses import dataclass

import numpy as np

from inkscore.ctc.frames import BLANK, TINY, Frames


@dataclass(frozen=True)
class Alignment:
    log_probability: float
    """Of the best path that spells the text."""
    positions: list[int]
    """The first frame of each character."""


def align(frames: Frames, text: str) -> Alignment | None:
    """Viterbi alignment. None if the text is too long for the frames, or not in their alphabet."""
    if not len(frames) or not set(text) <= set(frames.alphabet):
        return None
    states = np.full(2 * len(text) + 1, BLANK)
    states[1::2] = [frames.alphabet.index(character) + 1 for character in text]
    emissions = np.log(frames.probabilities[:, states] + TINY)
    # A path may skip the blank between two characters, unless they are the same.
    skip = np.full(len(states), -np.inf)
    skip[3::2][states[3::2] != states[1:-2:2]] = 0

    # Two impossible states in front let every state look back by one and by two.
    best = np.full((len(frames), len(states) + 2), -np.inf)
    best[0, 2:4] = emissions[0, :2]
    for frame in range(1, len(frames)):
        before = best[frame - 1]
        best[frame, 2:] = np.maximum(np.maximum(before[2:], before[1:-1]), before[:-2] + skip)
        best[frame, 2:] += emissions[frame]

    state = len(states) - 1 - int(best[-1, -2] > best[-1, -1])
    log_probability = float(best[-1, state + 2])
    if log_probability == -np.inf:
        return None
    positions = [0] * len(text)
    for frame in range(len(frames) - 1, -1, -1):
        if state % 2:
            positions[state // 2] = frame
        if frame:
            far, near, same = best[frame - 1, state : state + 3].tolist()
            ways = [same, near, far + skip[state]]
            state -= ways.index(max(ways))
    return Alignment(log_probability, positions)
