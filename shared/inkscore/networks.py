"""Loading transformers' networks onto the best device there is.

Only this module imports transformers. That package swaps itself for a lazy module while it is
imported, so a second thread that imports it meanwhile can be left with one that has no classes.
"""

import threading
import warnings
from pathlib import Path
from typing import Any

import torch
import transformers

from inkscore.devices import best_device, device_faults, fastest_dtype
from inkscore.hub import loading

warnings.filterwarnings("ignore", r"`torch\.jit\.script` is deprecated")  # inside the entailment model

_one_at_a_time = threading.Lock()  # from_pretrained patches torch and transformers for the whole process


def load_network(architecture: str, folder: Path, *, half: bool = False) -> Any:
    """Load a transformers model for inference; `half` allows 16-bit floats where they are faster."""
    with _one_at_a_time, loading(folder), device_faults(f"loading the network in {folder}"):
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # Narrowed afterwards: from_pretrained makes its dtype the whole process's default for a
        # while, which would change the results of a network running on another thread.
        return (
            getattr(transformers, architecture)
            .from_pretrained(folder, dtype=torch.float32, local_files_only=True)
            .to(best_device(), fastest_dtype() if half else torch.float32)
            .eval()
        )


def load_tokenizer(kind: str, folder: Path) -> Any:
    """Load a transformers tokenizer. Only one thread at a time may encode with it."""
    with _one_at_a_time, loading(folder):
        return getattr(transformers, kind).from_pretrained(folder)
