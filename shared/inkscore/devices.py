"""The device that torch networks run on, and what its faults mean."""

import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch
from threadpoolctl import ThreadpoolController

from inkscore.errors import DeviceLostError, InkscoreError

MAX_SHARES = 8  # each holds its own working memory, and reads all of a network's weights

# CUDA's libraries report through plain RuntimeErrors, which only their text tells apart.
_GPU_FULL = re.compile(r"CUDA (driver )?error: out of memory|CU(BLAS|DNN)_STATUS_\w*ALLOC\w*_FAILED")
_GPU_FAILED = re.compile(r"CUDA (driver )?error|cuDNN (\w+ )?error|CU(BLAS|DNN)_STATUS_")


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


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_dtype() -> torch.dtype:
    """16-bit floats where the best device is faster with them."""
    if torch.cuda.is_available():
        return torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def share_out(work: Callable[[Sequence[int]], None], jobs: Sequence[int], device: torch.device) -> None:
    """Deal the jobs among the CPU's cores, which is a third faster than all cores on each job."""
    cores = torch.get_num_threads()
    shares = min(cores, len(jobs), MAX_SHARES) if device.type == "cpu" else 1
    if shares <= 1:
        work(jobs)
        return
    openmp = ThreadpoolController().select(user_api="openmp")

    def on_own_cores(first: int) -> None:
        torch.get_num_threads()  # torch sets a thread's count at its first use, and must not do so later
        openmp.limit(limits=cores // shares)  # for this thread alone, unlike torch.set_num_threads
        work(jobs[first::shares])

    with ThreadPoolExecutor(shares) as pool:
        list(pool.map(on_own_cores, range(shares)))
