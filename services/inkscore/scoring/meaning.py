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

    def run(self, inputs: Sequence[Any], result: Callable[[Any, Any], Any], **options: bool) -> list[Floats]:
        """A row of `result(output, tokens)` for each text or pair. Batched by length, to save padding.

        `options` are the tokenizer's.
        """
        import torch

        from inkscore.devices import device_faults

        order = sorted(range(len(inputs)), key=lambda n: len("".join(inputs[n])))
        results: list[Floats] = []
        with torch.inference_mode(), device_faults(f"running {self.identity}"):
            for start in range(0, len(order), BATCH):
                batch = self._tokens([inputs[n] for n in order[start : start + BATCH]], options)
                output = self.network(**batch, output_hidden_states=True)
                results += list(result(output, batch).float().cpu().numpy())
        return [results[n] for n in np.argsort(order)]

    def _tokens(self, inputs: list[Any], options: dict[str, bool]) -> Any:
        with self.tokenizing:
            batch = self.tokenizer(
                inputs,
                padding=True,
                truncation=True,
                max_length=self.max_tokens,
                return_tensors="pt",
                **options,
            )
        return batch.to(self.network.device)


class _LoadedOnce:
    """Stands in for `cached_property`, which has no lock from Python 3.12 on."""

    def __init__(self, model: Model, architecture: str, max_tokens: int, *, half: bool = False) -> None:
        self._arguments = (model, architecture, max_tokens, half)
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
        self._entailer = _LoadedOnce(
            ENTAILMENT, "AutoModelForSequenceClassification", ENTAILED_TOKENS, half=True
        )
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
        return _unit(np.array(self.embedder.run(texts, _sum_of_tokens)))

    def embed_words(self, texts: Sequence[Sequence[str]]) -> list[Floats]:
        """For each list of words, none empty: words x 384, of unit length. Words past the limit have none."""
        padded = self.embedder.run(texts, _sums_by_word, is_split_into_words=True)
        return [_unit(rows[: len(words)]) for words, rows in zip(texts, padded, strict=True)]

    def entail(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Pairs x 1,538: the log odds, against neither, that the first text implies and denies the second.

        Then the last layer's mean over the first text, and its maximum over the second.
        """
        import torch

        classes = {label: index for index, label in self.entailer.network.config.id2label.items()}

        def result(output: Any, tokens: Any) -> Any:
            logits, states = output.logits.float(), output.hidden_states[-1].float()
            second = tokens["token_type_ids"].bool()[..., None]
            first = tokens["attention_mask"].bool()[..., None] & ~second
            first[:, 0] = False  # the token that the classifier reads
            odds = (
                logits[:, [classes["entailment"], classes["contradiction"]]] - logits[:, [classes["neutral"]]]
            )
            mean = (states * first).sum(1) / first.sum(1)
            return torch.cat([odds, mean, states.where(second, states.min()).amax(1)], dim=1)

        return np.array(self.entailer.run(pairs, result, return_token_type_ids=True))


def _sum_of_tokens(output: Any, tokens: Any) -> Any:
    return (output.last_hidden_state * tokens["attention_mask"][..., None]).sum(1)


def _sums_by_word(output: Any, tokens: Any) -> Any:
    states = output.last_hidden_state
    words = np.array([[-1 if n is None else n for n in one.word_ids] for one in tokens.encodings])
    return states.new_tensor(words[:, None] == np.arange(words.max() + 1)[:, None]) @ states


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return unit


def _load(model: Model, architecture: str, max_tokens: int, half: bool) -> _Network:
    located = locate(model)

    # With torch, seconds of start-up that a run with nothing new never pays.
    from inkscore.networks import load_network, load_tokenizer

    network = load_network(architecture, located.folder, half=half)
    return _Network(located.identity, load_tokenizer("AutoTokenizer", located.folder), network, max_tokens)
