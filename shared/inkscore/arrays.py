"""Names for the arrays that algorithms pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations do not carry element types through, so these say what is meant and no more.
Pixels: TypeAlias = NDArray[Any]  # uint8: height x width for grey, x 3 for BGR colour
Mask: TypeAlias = NDArray[Any]  # bool
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Arrays: TypeAlias = dict[str, NDArray[Any]]  # of numbers or strings, never objects: stored without pickle


def under(name: str, arrays: Arrays) -> Arrays:
    """So that they can be stored among others, and had back by `part_of`."""
    return {f"{name}/{key}": array for key, array in arrays.items()}


def part_of(arrays: Arrays, name: str) -> Arrays:
    return {key.removeprefix(f"{name}/"): one for key, one in arrays.items() if key.startswith(f"{name}/")}


def runs(mask: Mask) -> list[tuple[int, int]]:
    """The start and the end, exclusive, of each stretch of True in a vector."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
