"""From stored frame features to character probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from inkscore.arrays import Floats
from inkscore.v1.page_pb2 import CharacterHead

BLANK = 0


@dataclass(frozen=True)
class Head:
    """The character reader's last layer. Class 0 is the blank; class n is `alphabet[n - 1]`."""

    alphabet: str
    weights: Floats  # features x classes
    bias: Floats  # classes

    @classmethod
    def from_record(cls, record: CharacterHead) -> Self:
        bias = np.frombuffer(record.bias, "<f4")
        return cls(record.alphabet, np.frombuffer(record.weights, "<f4").reshape(-1, len(bias)), bias)

    def to_record(self) -> CharacterHead:
        return CharacterHead(
            alphabet=self.alphabet,
            weights=self.weights.astype("<f4").tobytes(),
            bias=self.bias.astype("<f4").tobytes(),
        )

    def log_probabilities(self, frames: bytes) -> Floats:
        """Frames x classes, from a reading's stored features."""
        features = np.frombuffer(frames, "<f2").reshape(-1, len(self.weights)).astype(np.float32)
        # einsum, not a matrix product: this is too small to be worth waking the BLAS threads.
        logits: Floats = np.einsum("tf,fc->tc", features, self.weights) + self.bias
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits
