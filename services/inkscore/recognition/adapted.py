"""The file that holds an adapted last layer: plain arrays, and the reader that they belong to."""

from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from inkscore.ctc.head import Head
from inkscore.errors import InkscoreError

FORMAT = 1


def save_adapted(path: Path, reader: str, head: Head) -> None:
    with path.open("xb") as file:
        layer: dict[str, Any] = {"alphabet": head.alphabet, "weights": head.weights, "bias": head.bias}
        np.savez(file, format=FORMAT, reader=reader, fitted_to=head.fitted_to, **layer)


def load_adapted(path: Path, reader: str) -> Head:
    try:
        with np.load(path, allow_pickle=False) as stored:
            if stored["format"] > FORMAT:
                raise InkscoreError(f"{path} was written by a newer inkscore; upgrade to use it")
            if stored["reader"] != reader:
                raise InkscoreError(
                    f"{path} was fitted to {stored['reader']}, not {reader}; run `adapt` again"
                )
            return Head(
                str(stored["alphabet"]),
                stored["weights"],
                stored["bias"],
                tuple(map(str, stored["fitted_to"])),
            )
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
        raise InkscoreError(f"{path} is not a file that `inkscore adapt` wrote") from None
