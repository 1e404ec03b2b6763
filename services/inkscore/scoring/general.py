"""The general model: how much of the credit an answer earns, judged against a reference answer alone.

`general_model.npz` is made by `benchmarks/fit_reference.py`; `general_model.md` gives its credit and terms.
"""

from functools import cache
from pathlib import Path

import numpy as np

from inkscore.arrays import Floats

FILE = Path(__file__).with_name("general_model.npz")


def credit(compared: Floats) -> Floats:
    """From 0 to 1, for each row from `compare`. With no part credit, it is the chance of being right."""
    model = _model()
    shares: Floats = 1 / (1 + np.exp(-(compared @ model["weights"] + model["bias"])))
    return shares


@cache
def _model() -> dict[str, Floats]:
    with np.load(FILE, allow_pickle=False) as stored:
        return dict(stored)
