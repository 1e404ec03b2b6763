"""The networks that judge meaning, each loaded when it is first needed."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from inkscore.arrays import Floats
from inkscore.hub import EMBEDDER, ENTAILMENT, Model, locate

BATCH = 16
REMEMBERED = 10_000  # embeddings: an item's scored answers are embedded once, however often it is trained
EMBEDDED_TOKENS = 256  # what the embedder was trained to read
ENTAILED_TOKENS = 512  # of a pair


@dataclass(frozen=True)
class _Network:
    identity: str
    tokenizer: Any
    network: Any
    max_tokens: int
    # A fast tokenizer sets its padding and truncation in place, and fails if it is in use meanwhile.
    tokenizing: threading.Lock = field(default_factory=threading.Lock)

    def run(self, inputs: Sequence[Any], result: Callable[[Any, Any], Any]) -> Floats:
        """`result(output, attention mask)` for each text or pair. Batched by length, to save padding."""
        import torch

        from inkscore.networks import device_faults

        order = sorted(range(len(inputs)), key=lambda n: len("".join(inputs[n])))
        results = []
        with torch.inference_mode(), device_faults(f"running {self.identity}"):
            for start in range(0, len(order), BATCH):
                results.append(self._run_batch([inputs[n] for n in order[start : start + BATCH]], result))
        return np.concatenate(results)[np.argsort(order)]

    def _run_batch(self, inputs: list[Any], result: Callable[[Any, Any], Any]) -> Floats:
        with self.tokenizing:
            batch = self.tokenizer(
                inputs, padding=True, truncation=True, max_length=self.max_tokens, return_tensors="pt"
            )
        batch = batch.to(self.network.device)
        rows: Floats = result(self.network(**batch), batch["attention_mask"]).cpu().numpy()
        return rows


class _LoadedOnce:
    """Stands in for `cached_property`, which has no lock from Python 3.12 on."""

    def __init__(self, model: Model, architecture: str, max_tokens: int) -> None:
        self._arguments = (model, architecture, max_tokens)
        self._lock = threading.Lock()
        self._network: _Network | None = None

    def get(self) -> _Network:
        with self._lock:
            if self._network is None:
                self._network = _load(*self._arguments)
            return self._network


class Meaning:
    """Threads may share one."""

    def __init__(self) -> None:
        self._embedder = _LoadedOnce(EMBEDDER, "AutoModel", EMBEDDED_TOKENS)
        self._entailer = _LoadedOnce(ENTAILMENT, "AutoModelForSequenceClassification", ENTAILED_TOKENS)
        self._embedded: OrderedDict[str, Floats] = OrderedDict()
        self._remembering = threading.Lock()

    @property
    def embedder(self) -> _Network:
        return self._embedder.get()

    @property
    def entailer(self) -> _Network:
        return self._entailer.get()

    def embed(self, texts: Sequence[str]) -> Floats:
        """Texts x 384, each row of unit length."""
        with self._remembering:
            known = {text: self._embedded[text] for text in texts if text in self._embedded}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self._embed(new), strict=True))
            with self._remembering:
                self._embedded.update(known)
                while len(self._embedded) > REMEMBERED:
                    self._embedded.popitem(last=False)
        return np.array([known[text] for text in texts])

    def _embed(self, texts: Sequence[str]) -> Floats:
        sums = self.embedder.run(
            texts, lambda output, mask: (output.last_hidden_state * mask[..., None]).sum(1)
        )
        vectors: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors

    def entail(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Pairs x 2: the log odds, against neither, that the first text implies and denies the second."""
        classes = {label: index for index, label in self.entailer.network.config.id2label.items()}
        logits = self.entailer.run(pairs, lambda output, _: output.logits)
        odds: Floats = logits[:, [classes["entailment"], classes["contradiction"]]]
        return odds - logits[:, [classes["neutral"]]]


def _load(model: Model, architecture: str, max_tokens: int) -> _Network:
    located = locate(model)

    # With torch, seconds of start-up that a run with nothing new never pays.
    from inkscore.networks import load_network, load_tokenizer

    network = load_network(architecture, located.folder)
    return _Network(located.identity, load_tokenizer("AutoTokenizer", located.folder), network, max_tokens)
