"""Print the word reader's lines a second at each batch size, on the GPU if there is one.

    PYTHONPATH=examples python benchmarks/time_word_reader.py 8 16 32 64 128
    CUDA_VISIBLE_DEVICES=-1 PYTHONPATH=examples python benchmarks/time_word_reader.py 8

The lines are drawn in a handwriting font, and read with no character reader.
"""

import statistics
import sys
import time

import numpy as np
import torch
from handwriting import Style, draw_page

from inkscore.recognition.word_reader import CPU_BATCH, WordReader

TEXT = "the puddle dried because the sun turned its water into vapour"
REPEATS = 5


def main(batch_sizes: list[int]) -> None:
    reader = WordReader()
    strip = np.array(draw_page(TEXT, Style(rules=None)).convert("L"))[105:170, 140:]
    cuda = reader.device.type == "cuda"
    device = torch.cuda.get_device_name() if cuda else f"CPU, {torch.get_num_threads()} threads"
    print(f"{device}, {reader.dtype}, torch {torch.__version__}")
    for size in batch_sizes:
        reader.batch_size = size
        strips = [strip] * size
        if cuda:
            torch.cuda.reset_peak_memory_stats()
        reader.read(strips)  # the first batch of a shape pays for choosing its kernels
        rates = []
        for _ in range(REPEATS):
            start = time.perf_counter()
            reader.read(strips)
            rates.append(size / (time.perf_counter() - start))
        spread = f"{min(rates):.1f} to {max(rates):.1f}"
        memory = f", {torch.cuda.max_memory_allocated() / 2**30:.1f} GiB" if cuda else ""
        print(f"batch {size:3}: {statistics.median(rates):6.1f} lines a second ({spread}){memory}")


if __name__ == "__main__":
    main([int(argument) for argument in sys.argv[1:]] or [CPU_BATCH])
