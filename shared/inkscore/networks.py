"""Loading torch networks onto the best device there is."""

from pathlib import Path
from typing import Any

import torch
import transformers


def load_network(architecture: Any, folder: Path, *, half: bool = False) -> Any:
    """Load a transformers model for inference; `half` allows 16-bit floats where they are faster."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    cuda = torch.cuda.is_available()
    dtype = torch.float32
    if half and cuda:
        dtype = torch.float16
    elif half and torch.cpu.get_capabilities().get("avx512_bf16"):
        dtype = torch.bfloat16
    network = architecture.from_pretrained(folder, dtype=dtype, local_files_only=True)
    return network.to("cuda" if cuda else "cpu").eval()
