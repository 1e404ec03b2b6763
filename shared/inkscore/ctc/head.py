"""From stored frame features to character probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from inkscore.arrays import Floats
from inkscore.ctc.frames import Frames
from inkscore.v1.page_pb2 import CharacterHead


@dataclass(frozen=True)
class Head:
    """The character reader's last layer. Its classes are those of `Frames`."""

    alphabet: str
    weights: Floats  # features x classes
    bias: Floats  # classes
    fitted_to: tuple[str, ...] = ()
    """If it is adapted: the digests of the page images that it learned from, for a deletion to find."""
    published: "Head | None" = None
    """The one that it replaces."""

    @classmethod
    def from_record(cls, record: CharacterHead) -> Self:
        bias = np.frombuffer(record.bias, "<f4")
        return cls(record.alphabet, np.frombuffer(record.weights, "<f4").reshape(-1, len(bias)), bias)

    def to_record(self) -> CharacterHead:
        return CharacterHead(
            alphabet=self.alphabet,
            weights=self.weights.astype("<f4").tobytes(),
            bias=self.bias.astype("<f4").tobytes(),
            fitted_to=self.fitted_to,
            published=self.published.to_record() if self.published else None,
        )

    def features(self, stored: bytes) -> Floats:
        return np.frombuffer(stored, "<f2").reshape(-1, len(self.weights)).astype(np.float32)

    def frames(self, stored: bytes) -> Frames:
        # einsum, not a matrix product: this is too small to be worth waking the BLAS threads.
        logits = np.einsum("tf,fc->tc", self.features(stored), self.weights) + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return Frames(self.alphabet, odds / odds.sum(axis=1, keepdims=True))
