"""Character probabilities written by hand."""

import string

import numpy as np

from inkscore.ctc.frames import Frames

ALPHABET = string.ascii_letters + string.digits + " .,'-"


def frames_of(*parts):
    """A string is plain ink. A dict is one doubtful character, with "" for the blank."""
    steps = [
        step for part in parts for step in ([part] if isinstance(part, dict) else [{c: 1} for c in part])
    ]
    chances = np.full((2 * len(steps), len(ALPHABET) + 1), 1e-6)
    chances[1::2, 0] = 1
    for frame, step in enumerate(steps):
        for character, chance in step.items():
            chances[2 * frame, ALPHABET.index(character) + 1 if character else 0] = chance
    return Frames(ALPHABET, chances / chances.sum(axis=1, keepdims=True))
