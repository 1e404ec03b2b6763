"""The holistic recogniser: a transformer that reads a whole line as words."""

import json
from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from tokenizers.decoders import ByteLevel

from inkscore.arrays import Pixels
from inkscore.ctc.frames import Frames
from inkscore.devices import DeviceFullError, best_device, device_faults, fastest_dtype, share_out
from inkscore.hub import WORD_READER, loading, locate
from inkscore.recognition.word_network.decoder import Decoder
from inkscore.recognition.word_network.encoder import SIDE, Encoder
from inkscore.recognition.word_network.layers import Weights
from inkscore.recognition.word_network.merging import Patches
from inkscore.recognition.word_search import Path, search
from inkscore.v1.page_pb2 import CandidateWord

CPU_BATCH, CUDA_BATCH = 16, 64  # lines that are decoded together
INK, PAPER = 1, 60  # percent of a strip's pixels that are darker
FAINTEST = 40  # grey levels: less contrast is the grain of the paper
MARGINS = (0.2, 0.3)  # of a strip's height: above and below, and at its ends
SPECIAL_TOKENS = 4  # the first in the vocabulary: start, padding, end and unknown


class WordReader:
    def __init__(self) -> None:
        located = locate(WORD_READER)
        self.identity, self.device, self.dtype = located.identity, best_device(), fastest_dtype()
        self.batch_size = CUDA_BATCH if self.device.type == "cuda" else CPU_BATCH
        with loading(located.folder), device_faults(f"loading the network in {located.folder}"):
            weights = Weights(located.folder / WORD_READER.weights, self.device, self.dtype)
            self._encoder, self._decoder = Encoder(weights), Decoder(weights)
            numbers = json.loads((located.folder / "vocab.json").read_bytes())
        self._pieces = [""] * SPECIAL_TOKENS + sorted(numbers, key=numbers.get)[SPECIAL_TOKENS:]
        self._decode = ByteLevel().decode
        self._spellings = [self._decode([piece]) for piece in self._pieces]

    def read(
        self, strips: Sequence[Pixels], frames: Sequence[Frames] = (), *, twice: bool = False
    ) -> list[list[CandidateWord]]:
        """Each grey strip's likeliest words. The character reader's frames steer the search for them.

        With `twice`, or with no frames, two views of each line vote: half as fast, with fewer errors.
        """
        # Lines of like width have about as many words, and so are finished together.
        order = sorted(range(len(strips)), key=lambda n: strips[n].shape[1] / len(strips[n]))
        lines: dict[int, list[CandidateWord]] = {}

        def read_share(share: Sequence[int]) -> None:
            size = self.batch_size  # afresh each time, so a passing shortage does not slow every later call
            while batch := share[:size]:
                try:
                    with device_faults("reading a line of handwriting"):
                        read = self._read_batch(
                            [strips[n] for n in batch],
                            [frames[n] for n in batch if frames],
                            twice or not frames,
                        )
                except DeviceFullError:
                    if len(batch) == 1:
                        raise
                    size = len(batch) // 2
                else:
                    lines.update(zip(batch, read, strict=True))
                    share = share[size:]

        share_out(read_share, order, self.device)
        return [lines[n] for n in range(len(strips))]

    @torch.inference_mode()
    def _read_batch(
        self, strips: Sequence[Pixels], frames: Sequence[Frames], twice: bool
    ) -> list[list[CandidateWord]]:
        views = [strips, [_framed(strip) for strip in strips]] if twice else [strips]
        paths = search(self._decoder, [self._encode(view) for view in views], frames, self._spellings)
        return [self._words(path) for path in paths]

    def _encode(self, strips: Sequence[Pixels]) -> Patches:
        # The network was trained on Pillow's bilinear resampling, and errs more on any other.
        squares = [Image.fromarray(s).resize((SIDE, SIDE), Image.Resampling.BILINEAR) for s in strips]
        images = (torch.from_numpy(np.array(squares)).to(self.device) / 127.5 - 1).to(self.dtype)
        at_once = len(images) if self.device.type == "cuda" else 1  # one line's work stays in the cache
        return Patches.joined([self._encoder(some) for some in images.split(at_once)])

    def _words(self, path: Path) -> list[CandidateWord]:
        groups: list[list[tuple[int, float]]] = []
        for token, log_probability in zip(path.tokens, path.log_probabilities, strict=True):
            if token < SPECIAL_TOKENS:
                continue
            if not groups or self._spellings[token].startswith(" "):
                groups.append([])
            groups[-1].append((token, log_probability))
        words = (
            CandidateWord(
                text=self._decode([self._pieces[token] for token, _ in group]).strip(),
                log_probability=sum(log_probability for _, log_probability in group),
            )
            for group in groups
        )
        return [word for word in words if word.text]


def _framed(strip: Pixels) -> Pixels:
    """In full contrast, with white margins."""
    ink, paper = np.percentile(strip, [INK, PAPER])
    stretched = (255 - (paper - strip) * 255 / max(paper - ink, FAINTEST)).clip(0, 255).astype(np.uint8)
    return np.pad(stretched, [(int(margin * len(strip)),) * 2 for margin in MARGINS], constant_values=255)
