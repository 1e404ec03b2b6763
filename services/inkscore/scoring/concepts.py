"""Which of the things that an item's writers say does an answer say, in whatever words?

A concept is a stretch of a scored answer, as the encoder sees it. Its presence in an answer is the likeness
of that answer's closest stretch. A sentence embedding averages such detail away, and marks turn on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkscore.arrays import Arrays, Floats


class Scale(NamedTuple):
    layer: int
    """Of those in `Features.tokens`."""
    tokens: int
    floor: float
    """The cosine that unrelated stretches reach by chance."""


SCALES = (Scale(0, 1, 0.2), Scale(0, 5, 0.1), Scale(1, 3, 0.1), Scale(1, 9, 0.1))
CONCEPTS = 1024  # at each scale
SAMPLED = 400  # scored answers that the concepts are drawn from
DAMPING = 0.3  # of the mean variance: directions far weaker than this are noise, and are not amplified
CHUNK = 64  # answers multiplied at once


def learn_concepts(tokens: Sequence[Floats]) -> tuple[Arrays, Floats]:
    """The concepts, and their presence in the answers that they came from."""
    random = np.random.default_rng(0)
    sample = random.permutation(len(tokens))[:SAMPLED]
    authors = np.repeat(sample, [tokens[n].shape[1] for n in sample])
    arrays: Arrays = {}
    for layer in range(len(tokens[0])):
        states = np.concatenate([tokens[n][layer] for n in sample], dtype=np.float32)
        centre = states.mean(axis=0)
        variances, directions = np.linalg.eigh((states - centre).T @ (states - centre) / len(states))
        # Half way to whitening: the strongest directions tell more of position and frequency than of sense.
        damping = (DAMPING + len(centre) / len(states)) * variances.mean() + 1e-9
        arrays |= {f"centre{layer}": centre, f"basis{layer}": directions / (variances + damping) ** 0.25}
    drawn = [random.permutation(len(authors))[:CONCEPTS] for _ in SCALES]
    spread = _spread([tokens[n] for n in sample], arrays)
    arrays["concepts"] = np.array(
        [_stretches(spread, scale)[rows] for scale, rows in zip(SCALES, drawn, strict=True)], np.float16
    )
    present = presence(tokens, arrays)
    # An answer matches its own concepts perfectly, as no new answer will. It gets the best of the others.
    own = authors[np.concatenate(drawn)], np.arange(present.shape[1])
    present[own] = 0
    present[own] = present.max(axis=0)
    return arrays, present


def presence(tokens: Sequence[Floats], arrays: Arrays) -> Floats:
    """Answers x concepts."""
    concepts, rows = arrays["concepts"].astype(np.float32), []
    for start in range(0, len(tokens), CHUNK):
        spread = _spread(tokens[start : start + CHUNK], arrays)
        ends = np.cumsum([len(one) for one in spread[0]])[:-1]
        blocks = []
        for scale, sought in zip(SCALES, concepts, strict=True):
            likeness = np.split(_stretches(spread, scale) @ sought.T, ends)
            blocks.append(np.array([one.max(axis=0, initial=scale.floor) for one in likeness]) - scale.floor)
        rows.append(np.hstack(blocks))
    return np.vstack(rows, dtype=np.float16)


def _spread(tokens: Sequence[Floats], arrays: Arrays) -> list[list[Floats]]:
    """For each layer, each answer's tokens in the concepts' space."""
    return [
        [(one[layer] - arrays[f"centre{layer}"]) @ arrays[f"basis{layer}"] for one in tokens]
        for layer in range(len(tokens[0]))
    ]


def _stretches(spread: list[list[Floats]], scale: Scale) -> Floats:
    """A row of unit length for the stretch around each token of each answer."""
    sums = []
    for states in spread[scale.layer]:
        total = states.copy()
        for shift in range(1, scale.tokens // 2 + 1):
            total[shift:] += states[:-shift]
            total[:-shift] += states[shift:]
        sums.append(total)
    rows = np.concatenate(sums)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-9
    return rows
