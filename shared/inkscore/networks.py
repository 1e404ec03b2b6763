"""Loading torch networks onto the best device there is, and what that device's faults mean.

Only this module imports transformers. That package swaps itself for a lazy module while it is
imported, so a second thread that imports it meanwhile can be left with one that has no classes.
"""

import re
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from inkscore.errors import DeviceLostError, InkscoreError
from inkscore.hub import loading

# CUDA's libraries report through plain RuntimeErrors, which only their text tells apart.
_GPU_FULL = re.compile(r"CUDA (driver )?error: out of memory|CU(BLAS|DNN)_STATUS_\w*ALLOC\w*_FAILED")
_GPU_FAILED = re.compile(r"CUDA (driver )?error|cuDNN (\w+ )?error|CU(BLAS|DNN)_STATUS_")

warnings.filterwarnings("ignore", r"`torch\.jit\.script` is deprecated")  # inside the entailment model

_one_at_a_time = threading.Lock()  # from_pretrained patches torch and transformers for the whole process


class DeviceFullError(InkscoreError):
    """The GPU has too little free memory. Less work, or the same work later, may fit."""


@contextmanager
def device_faults(doing: str) -> Iterator[None]:
    """Raise the device's faults as the machine's, so that no page is failed for them."""
    try:
        yield
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        if "DefaultCPUAllocator" in cause:  # how torch says that main memory has run out
            raise MemoryError(cause) from error
        if isinstance(error, torch.OutOfMemoryError) or _GPU_FULL.search(cause):
            # The traceback holds the attempt's tensors, whose memory the next attempt needs.
            traceback.clear_frames(error.__traceback__)
            raise DeviceFullError(
                f"The GPU ran out of memory while {doing}; stop other programs that use it, "
                "or set CUDA_VISIBLE_DEVICES to a larger GPU, or to -1 to use the CPU"
            ) from error
        if isinstance(error, torch.AcceleratorError) or _GPU_FAILED.search(cause):
            raise DeviceLostError(
                f"The GPU failed while {doing} ({cause}); start inkscore again, and if it recurs, "
                "check the GPU and its driver, or set CUDA_VISIBLE_DEVICES to -1 to use the CPU"
            ) from error
        raise


def load_network(architecture: str, folder: Path, *, half: bool = False) -> Any:
    """Load a transformers model for inference; `half` allows 16-bit floats where they are faster."""
    cuda = torch.cuda.is_available()
    dtype = torch.float32
    if half and cuda:
        dtype = torch.float16
    elif half and torch.cpu.get_capabilities().get("avx512_bf16"):
        dtype = torch.bfloat16
    with _one_at_a_time, loading(folder), device_faults(f"loading the network in {folder}"):
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # Narrowed afterwards: from_pretrained makes its dtype the whole process's default for a
        # while, which would change the results of a network running on another thread.
        return (
            getattr(transformers, architecture)
            .from_pretrained(folder, dtype=torch.float32, local_files_only=True)
            .to("cuda" if cuda else "cpu", dtype)
            .eval()
        )


def load_tokenizer(kind: str, folder: Path) -> Any:
    """Load a transformers tokenizer. Only one thread at a time may encode with it."""
    with _one_at_a_time, loading(folder):
        return getattr(transformers, kind).from_pretrained(folder)
