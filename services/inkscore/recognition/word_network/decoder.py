"""A transformer that gives the chances of the next token, for several readings of several lines."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from inkscore.recognition.word_network.layers import HEAD, Weights, attend, linear
from inkscore.recognition.word_network.merging import Patches

BLOCKS = 12
EPSILON = 1e-5
FIRST_PLACE = 2  # in the table of positions
NAME = "decoder.model.decoder"


@dataclass
class Past:
    patches: Patches
    tokens: list[Tensor]
    """For each block, keys and values: (lines x readings) x 2 x heads x tokens so far x HEAD."""

    def follow(self, lines: Tensor, parents: Tensor) -> None:
        """Go on with these lines only, and with each reading from the row of its parent."""
        if len(lines) < len(self.patches):
            self.patches = self.patches.of(lines)
        self.tokens = [block.index_select(0, parents.to(block.device)) for block in self.tokens]


class Decoder:
    def __init__(self, weights: Weights) -> None:
        self._tokens = weights[f"{NAME}.embed_tokens.weight"]
        self._places = weights[f"{NAME}.embed_positions.weight"]
        self._norm = weights.norm(f"{NAME}.layernorm_embedding", EPSILON)
        self._blocks = [_Block(weights, f"{NAME}.layers.{n}") for n in range(BLOCKS)]
        self._output = linear(self._tokens)

    def start(self, patches: Patches) -> Past:
        heads = self._tokens.shape[1] // HEAD
        return Past(patches, [patches.states.new_empty(len(patches), 2, heads, 0, HEAD)] * BLOCKS)

    def step(self, tokens: Tensor, past: Past) -> Tensor:
        """From the last tokens, lines x readings, to log odds, lines x readings x vocabulary."""
        states = self._norm(self._tokens[tokens] + self._places[FIRST_PLACE + past.tokens[0].shape[3]])
        for n, block in enumerate(self._blocks):
            states, past.tokens[n] = block(states, past.tokens[n], past.patches)
        return self._output(states).float()


class _Block:
    def __init__(self, weights: Weights, name: str) -> None:
        def joined(kind: str) -> Tensor:
            return torch.cat([weights[f"{name}.self_attn.{part}_proj.{kind}"] for part in "qkv"])

        self._project = linear(joined("weight"), joined("bias"))
        self._recalled = weights.linear(f"{name}.self_attn.out_proj")
        self._query = weights.linear(f"{name}.encoder_attn.q_proj")
        self._key = weights[f"{name}.encoder_attn.k_proj.weight"].unflatten(0, (-1, HEAD)) * HEAD**-0.5
        self._value = weights[f"{name}.encoder_attn.v_proj.weight"].unflatten(0, (-1, HEAD)).mT.contiguous()
        self._value_bias = weights[f"{name}.encoder_attn.v_proj.bias"]
        self._seen = weights.linear(f"{name}.encoder_attn.out_proj")
        self._widen, self._narrow = weights.linear(f"{name}.fc1"), weights.linear(f"{name}.fc2")
        self._norms = [
            weights.norm(f"{name}.{part}_layer_norm", EPSILON)
            for part in ("self_attn", "encoder_attn", "final")
        ]

    def __call__(self, states: Tensor, before: Tensor, patches: Patches) -> tuple[Tensor, Tensor]:
        parts = self._project(states).view(len(before), 3, -1, 1, HEAD)
        tokens = torch.cat([before, parts[:, 1:]], 3)
        recalled = functional.scaled_dot_product_attention(parts[:, 0], tokens[:, 0], tokens[:, 1])
        states = self._norms[0](states + self._recalled(recalled.reshape(states.shape)))
        states = self._norms[1](states + self._seen(self._look(states, patches)))
        return self._norms[2](states + self._narrow(functional.gelu(self._widen(states)))), tokens

    def _look(self, states: Tensor, patches: Patches) -> Tensor:
        """Attention to the image. The key and value layers go on the few queries, not the many patches."""
        heads, _, features = self._key.shape
        queries = (self._query(states).view(-1, heads, HEAD).transpose(0, 1) @ self._key).transpose(0, 1)
        seen = attend(
            queries.reshape(len(patches), -1, features), patches.states, patches.states, patches.sizes
        )
        values = seen.view(-1, heads, features).transpose(0, 1) @ self._value
        return torch.add(values.transpose(0, 1).reshape(states.shape), self._value_bias)
