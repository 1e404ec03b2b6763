"""A vision transformer: from a square image to one vector for each patch."""

import torch
from torch import Tensor
from torch.nn import functional

from inkscore.recognition.word_network.layers import HEAD, Weights, attend, linear

SIDE, PATCH = 384, 16  # pixels: the network sees every line squeezed into a square
BLOCKS = 12
HEADS_AT_ONCE = 2  # their tables of attention then fit the cache
EPSILON = 1e-12


class Encoder:
    def __init__(self, weights: Weights) -> None:
        projection = "encoder.embeddings.patch_embeddings.projection"
        # The three colours of a grey image are equal.
        self._embed = linear(weights[f"{projection}.weight"].sum(1).flatten(1), weights[f"{projection}.bias"])
        self._first = weights["encoder.embeddings.cls_token"]
        self._places = weights["encoder.embeddings.position_embeddings"]
        self._blocks = [_Block(weights, f"encoder.encoder.layer.{n}") for n in range(BLOCKS)]
        self._norm = weights.norm("encoder.layernorm", EPSILON)

    def __call__(self, images: Tensor) -> Tensor:
        """Lines x SIDE x SIDE, from -1 to 1, to lines x patches x features."""
        patches = images.unfold(1, PATCH, PATCH).unfold(2, PATCH, PATCH).reshape(len(images), -1, PATCH**2)
        states = torch.cat([self._first.expand(len(images), -1, -1), self._embed(patches)], 1) + self._places
        for block in self._blocks:
            states = block(states)
        return self._norm(states)


class _Block:
    def __init__(self, weights: Weights, name: str) -> None:
        query, key, value = (
            weights[f"{name}.attention.attention.{part}.weight"] for part in ("query", "key", "value")
        )
        self._project = linear(torch.cat([query * HEAD**-0.5, key, value]))
        self._attended = weights.linear(f"{name}.attention.output.dense")
        self._widen = weights.linear(f"{name}.intermediate.dense")
        self._narrow = weights.linear(f"{name}.output.dense")
        self._before = weights.norm(f"{name}.layernorm_before", EPSILON)
        self._after = weights.norm(f"{name}.layernorm_after", EPSILON)

    def __call__(self, states: Tensor) -> Tensor:
        parts = self._project(self._before(states)).unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        seen = [attend(*some).transpose(1, 2) for some in parts.split(HEADS_AT_ONCE, 2)]
        states = states + self._attended(torch.cat(seen, 2).flatten(2))
        return states + self._narrow(functional.gelu(self._widen(self._after(states))))
