"""The holistic recogniser: a transformer that reads a whole line as words."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image

from inkscore.arrays import Pixels
from inkscore.hub import WORD_READER, locate
from inkscore.networks import DeviceFullError, device_faults, load_network, load_tokenizer
from inkscore.v1.page_pb2 import CandidateWord

SIDE = 384  # pixels: the network sees every line squeezed into a square
CPU_BATCH = 8  # lines: each holds 60 MB of keys and values while it is decoded
CUDA_BATCH = 64  # lines: 3 GiB, and five times as fast as 8 on an H100; twice as many need 5 GiB
MAX_TOKENS = 64  # more than a line of handwriting holds; stops a runaway repetition


class WordReader:
    def __init__(self) -> None:
        located = locate(WORD_READER)
        self.identity = located.identity
        self._network = load_network("VisionEncoderDecoderModel", located.folder, half=True)
        self._tokenizer = load_tokenizer("RobertaTokenizer", located.folder)
        self._special_tokens = frozenset(self._tokenizer.all_special_ids)
        self.device: torch.device = self._network.device
        self.batch_size = CUDA_BATCH if self.device.type == "cuda" else CPU_BATCH

    def read(self, strips: Sequence[Pixels]) -> list[list[CandidateWord]]:
        """The most likely words of each grey strip."""
        lines: list[list[CandidateWord]] = []
        size = self.batch_size  # afresh for each call, so a passing shortage does not slow every later one
        while len(lines) < len(strips):
            batch = strips[len(lines) : len(lines) + size]
            try:
                with device_faults("reading a line of handwriting"):
                    lines += self._read_batch(batch)
            except DeviceFullError:
                if len(batch) == 1:
                    raise
                size = len(batch) // 2
        return lines

    @torch.inference_mode()
    def _read_batch(self, strips: Sequence[Pixels]) -> list[list[CandidateWord]]:
        # The network was trained on Pillow's bilinear resampling, and errs more on any other.
        squares = [Image.fromarray(s).resize((SIDE, SIDE), Image.Resampling.BILINEAR) for s in strips]
        pixels = torch.from_numpy(np.array(squares)).to(self.device) / 127.5 - 1
        output = self._network.generate(
            pixels[:, None].expand(-1, 3, -1, -1).to(self._network.dtype),
            max_new_tokens=MAX_TOKENS,
            use_cache=True,
            output_logits=True,
            return_dict_in_generate=True,
        )
        tokens = output.sequences[:, 1:]
        steps = torch.stack(output.logits, dim=1).float().log_softmax(dim=-1)
        chosen = steps.gather(2, tokens[..., None])[..., 0]
        return [self._words(*line) for line in zip(tokens.tolist(), chosen.tolist(), strict=True)]

    def _words(self, tokens: list[int], log_probabilities: list[float]) -> list[CandidateWord]:
        groups: list[list[tuple[int, float]]] = []
        for token, log_probability in zip(tokens, log_probabilities, strict=True):
            if token in self._special_tokens:
                continue
            if not groups or str(self._tokenizer.decode([token])).startswith(" "):
                groups.append([])
            groups[-1].append((token, log_probability))
        words = (
            CandidateWord(
                text=str(self._tokenizer.decode([token for token, _ in group])).strip(),
                log_probability=sum(log_probability for _, log_probability in group),
            )
            for group in groups
        )
        return [word for word in words if word.text]
