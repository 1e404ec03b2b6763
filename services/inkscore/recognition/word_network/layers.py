"""The network's stored tensors, as layers on the device."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

Layer: TypeAlias = Callable[[Tensor], Tensor]

HEAD = 64  # features of each attention head, in both halves of the network
TYPICAL_ROWS = 256  # oneDNN lays a matrix out for some number of rows; any other still works


class Weights:
    def __init__(self, path: Path, device: torch.device, dtype: torch.dtype) -> None:
        self._file, self.device, self.dtype = safe_open(path, "pt"), device, dtype

    def __getitem__(self, name: str) -> Tensor:
        tensor: Tensor = self._file.get_tensor(name).to(self.device, self.dtype, copy=True)
        return tensor

    def linear(self, name: str) -> Layer:
        return linear(self[f"{name}.weight"], self[f"{name}.bias"])

    def norm(self, name: str, epsilon: float) -> Layer:
        weight, bias = self[f"{name}.weight"], self[f"{name}.bias"]
        return partial(
            functional.layer_norm, normalized_shape=weight.shape, weight=weight, bias=bias, eps=epsilon
        )


def linear(weight: Tensor, bias: Tensor | None = None) -> Layer:
    if weight.dtype != torch.bfloat16:
        return partial(functional.linear, weight=weight, bias=bias)
    # Laid out once and not at every call, which is up to twice as fast.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_ROWS)
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")


def attend(queries: Tensor, keys: Tensor, values: Tensor, sizes: Tensor) -> Tensor:
    """Each key counts `sizes` times, and the queries are scaled already.

    Written out, since torch's fused kernel is half as fast on AMD.
    """
    return (queries @ keys.mT).add_(sizes.log().mT).softmax(-1) @ values
