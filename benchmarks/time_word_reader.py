"""Print the word reader's lines a second at each batch size, on the GPU if there is one.

    python benchmarks/time_word_reader.py 8 16 32 64 128
    CUDA_VISIBLE_DEVICES=-1 python benchmarks/time_word_reader.py 8

Every line is made to yield the same number of tokens, so neither its ink nor the weights matter.
"""

import statistics
import sys
import time

import numpy as np
import torch

from inkscore.recognition import word_reader

TOKENS = 14  # about what a line of handwriting yields
STRIP = (64, 900)  # pixels
REPEATS = 5


def main(batch_sizes: list[int]) -> None:
    reader = word_reader.WordReader()
    word_reader.MAX_TOKENS = reader._network.generation_config.min_new_tokens = TOKENS
    cuda = reader.device.type == "cuda"
    device = torch.cuda.get_device_name() if cuda else f"CPU, {torch.get_num_threads()} threads"
    print(f"{device}, {reader._network.dtype}, torch {torch.__version__}")
    for size in batch_sizes:
        reader.batch_size = size
        strips = list(np.random.default_rng(0).integers(0, 256, (size, *STRIP), np.uint8))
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
    main([int(argument) for argument in sys.argv[1:]] or [word_reader.CPU_BATCH])
