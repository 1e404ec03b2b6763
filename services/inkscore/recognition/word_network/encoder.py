"""A vision transformer: from a square image to vectors for its patches."""

import torch
from torch import Tensor
from torch.nn import functional

from inkscore.recognition.word_network.layers import HEAD, Weights, attend, linear
from inkscore.recognition.word_network.merging import Patches

SIDE, PATCH = 384, 16  # pixels: the network sees every line squeezed into a square
MERGED = (32,) * 8 + (
    0,
) * 4  # of 576 patches, in each block: a third less time, and merging more costs words
HEADS_AT_ONCE = 2  # their tables of attention then fit the cache
EPSILON = 1e-12


class Encoder:
    def __init__(self, weights: Weights) -> None:
        projection = "encoder.embeddings.patch_embeddings.projection"
        # The three colours of a grey image are equal.
        self._embed = linear(weights[f"{projection}.weight"].sum(1).flatten(1), weights[f"{projection}.bias"])
        self._first = weights["encoder.embeddings.cls_token"]
        self._places = weights["encoder.embeddings.position_embeddings"]
        self._blocks = [_Block(weights, f"encoder.encoder.layer.{n}") for n in range(len(MERGED))]
        self._norm = weights.norm("encoder.layernorm", EPSILON)

    def __call__(self, images: Tensor) -> Patches:
        """Lines x SIDE x SIDE, from -1 to 1."""
        patches = images.unfold(1, PATCH, PATCH).unfold(2, PATCH, PATCH).reshape(len(images), -1, PATCH**2)
        grid = (self._embed(patches) + self._places[:, 1:]).unflatten(1, (SIDE // PATCH, -1))
        first = (self._first + self._places[:, :1]).expand(len(images), -1, -1)
        # Column by column, so that merging first meets the patches above and below.
        states = torch.cat([first, grid.transpose(1, 2).flatten(1, 2)], 1)
        seen = Patches(states, torch.ones_like(states[..., :1]))
        for block, count in zip(self._blocks, MERGED, strict=True):
            seen = block(seen, count)
        return Patches(self._norm(seen.states), seen.sizes)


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

    def __call__(self, patches: Patches, merged: int) -> Patches:
        states, sizes = patches.states, patches.sizes
        parts = self._project(self._before(states)).unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        seen = [
            attend(queries, keys, values, sizes[:, None]).transpose(1, 2)
            for queries, keys, values in parts.split(HEADS_AT_ONCE, 2)
        ]
        patches = Patches(states + self._attended(torch.cat(seen, 2).flatten(2)), sizes)
        if merged:
            patches = patches.merged(parts[1].mean(1), merged)
        change = self._narrow(functional.gelu(self._widen(self._after(patches.states))))
        return Patches(patches.states + change, patches.sizes)
