"""The holistic recogniser: a transformer that reads a whole line as words."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from transformers import RobertaTokenizer, VisionEncoderDecoderModel

from inkscore.arrays import Pixels
from inkscore.hub import WORD_READER, locate
from inkscore.networks import load_network
from inkscore.v1.page_pb2 import CandidateWord

SIDE = 384  # pixels: the network sees every line squeezed into a square
BATCH = 8  # lines: each holds 60 MB of keys and values while it is decoded
MAX_TOKENS = 64  # more than a line of handwriting holds; stops a runaway repetition


class WordReader:
    def __init__(self) -> None:
        located = locate(WORD_READER)
        self.identity = located.identity
        self._network = load_network(VisionEncoderDecoderModel, located.folder, half=True)
        self._tokenizer = RobertaTokenizer.from_pretrained(located.folder)

    def read(self, strips: Sequence[Pixels]) -> list[list[CandidateWord]]:
        """The most likely words of each grey strip."""
        batches = (strips[start : start + BATCH] for start in range(0, len(strips), BATCH))
        return [words for batch in batches for words in self._read_batch(batch)]

    @torch.inference_mode()
    def _read_batch(self, strips: Sequence[Pixels]) -> list[list[CandidateWord]]:
        # The network was trained on Pillow's bilinear resampling, and errs more on any other.
        squares = [Image.fromarray(s).resize((SIDE, SIDE), Image.Resampling.BILINEAR) for s in strips]
        pixels = torch.from_numpy(np.array(squares)).to(self._network.device) / 127.5 - 1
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
            if token in self._tokenizer.all_special_ids:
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
