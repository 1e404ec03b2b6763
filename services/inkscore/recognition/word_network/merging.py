"""Merge patches that say the same, so that later layers have fewer to work on.

A line squeezed into a square is stretched tall, and much of it is paper.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Patches:
    states: Tensor
    """Lines x patches x features. The first stands for the whole image."""
    sizes: Tensor
    """Lines x patches x 1: how many of the image's patches each stands for."""

    def __len__(self) -> int:
        return len(self.states)

    @classmethod
    def joined(cls, parts: Sequence["Patches"]) -> "Patches":
        return cls(torch.cat([part.states for part in parts]), torch.cat([part.sizes for part in parts]))

    def of(self, lines: Tensor) -> "Patches":
        return Patches(self.states[lines], self.sizes[lines])

    def merged(self, traits: Tensor, count: int) -> "Patches":
        """With `count` of the even patches each added to the odd one whose traits are most like its own."""
        traits = functional.normalize(traits.float(), dim=-1)
        likeness, partners = (traits[:, ::2] @ traits[:, 1::2].mT).max(-1, keepdim=True)
        likeness[:, 0] = -torch.inf
        order = likeness.argsort(1, descending=True)
        going, staying = order[:, :count], order[:, count:].sort(1).values
        sums = torch.cat([self.states.float() * self.sizes, self.sizes], -1)
        even, odd = sums[:, ::2], sums[:, 1::2]
        targets = partners.gather(1, going).expand(-1, -1, sums.shape[2])
        odd = odd.scatter_add(1, targets, even.take_along_dim(going, 1))
        sums = torch.cat([even.take_along_dim(staying, 1), odd], 1)
        return Patches(
            (sums[..., :-1] / sums[..., -1:]).to(self.states.dtype), sums[..., -1:].to(self.sizes.dtype)
        )
