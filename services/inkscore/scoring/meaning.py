"""The networks that judge meaning, each loaded when it is first needed."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from inkscore.arrays import Floats
from inkscore.hub import EMBEDDER, ENCODER, ENTAILMENT, Model, locate

BATCH = 16
WIDTH_STEP = 8  # tokens
AT_ONCE = 8 * BATCH  # texts whose padded outputs are held together
EMBEDDINGS_KEPT, ENCODINGS_KEPT = 2**24, 2**28  # bytes: enough for 2,000 short answers
ENTAILMENTS_KEPT = 2**25  # bytes: 5,000 pairs

Text = TypeVar("Text", str, tuple[str, str])
ENCODED_TOKENS = 512  # all that the encoder has places for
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
        """A row of `result(output, tokens)` for each text or pair. `options` are the tokenizer's.

        A text is padded alike whatever its company: in 16 bits, other padding rounds to another result.
        """
        import torch

        from inkscore.devices import device_faults

        by_width: defaultdict[int, list[int]] = defaultdict(list)
        for n, one in enumerate(inputs):
            by_width[self._tokens([one], options)["input_ids"].shape[1]].append(n)
        results: dict[int, Floats] = {}
        with torch.inference_mode(), device_faults(f"running {self.identity}"):
            for rows in by_width.values():
                for start in range(0, len(rows), BATCH):
                    some = rows[start : start + BATCH]
                    batch = self._tokens([inputs[n] for n in some], options).to(self.network.device)
                    output = self.network(**batch, output_hidden_states=True)
                    results.update(zip(some, result(output, batch).float().cpu().numpy(), strict=True))
        return [results[n] for n in range(len(inputs))]

    def _tokens(self, inputs: list[Any], options: dict[str, bool]) -> Any:
        with self.tokenizing:
            return self.tokenizer(
                inputs,
                padding=True,
                pad_to_multiple_of=WIDTH_STEP,
                truncation=True,
                max_length=self.max_tokens,
                return_tensors="pt",
                **options,
            )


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


class _Remembered(Generic[Text]):
    """A network's latest results, so that training on the same answers again does not run it again."""

    def __init__(self, most_bytes: int) -> None:
        self._room, self._lock = most_bytes, threading.Lock()
        self._results: OrderedDict[Text, Floats] = OrderedDict()

    def get(self, texts: Sequence[Text], run: Callable[[Sequence[Text]], list[Floats]]) -> list[Floats]:
        with self._lock:
            known = {text: self._results[text] for text in texts if text in self._results}
        new = sorted(
            (text for text in dict.fromkeys(texts) if text not in known), key=lambda text: len("".join(text))
        )
        for start in range(0, len(new), AT_ONCE):
            some = new[start : start + AT_ONCE]
            known.update(zip(some, run(some), strict=True))
        with self._lock:
            for text in new:
                if text not in self._results:
                    self._results[text] = known[text]
                    self._room -= known[text].nbytes
            while self._room < 0:
                self._room += self._results.popitem(last=False)[1].nbytes
        return [known[text] for text in texts]


class Meaning:
    """Threads may share one."""

    def __init__(self) -> None:
        self._embedder = _LoadedOnce(EMBEDDER, "AutoModel", EMBEDDED_TOKENS, half=True)
        self._entailer = _LoadedOnce(
            ENTAILMENT, "AutoModelForSequenceClassification", ENTAILED_TOKENS, half=True
        )
        self._encoder = _LoadedOnce(ENCODER, "AutoModel", ENCODED_TOKENS, half=True)
        self._embedded, self._encoded = _Remembered[str](EMBEDDINGS_KEPT), _Remembered[str](ENCODINGS_KEPT)
        self._entailed = _Remembered[tuple[str, str]](ENTAILMENTS_KEPT)

    @property
    def embedder(self) -> _Network:
        return self._embedder.get()

    @property
    def encoder(self) -> _Network:
        return self._encoder.get()

    @property
    def entailer(self) -> _Network:
        return self._entailer.get()

    def embed(self, texts: Sequence[str]) -> Floats:
        """Texts x 384, each row of unit length."""
        return np.array(self._embedded.get(texts, self._embed))

    def _embed(self, texts: Sequence[str]) -> list[Floats]:
        return list(_unit(np.array(self.embedder.run(texts, _sum_of_tokens))))

    def encode(self, texts: Sequence[str]) -> list[Floats]:
        """For each text: the encoder's middle and last layer x tokens x 384, in 16 bits."""
        return self._encoded.get(texts, self._encode)

    def _encode(self, texts: Sequence[str]) -> list[Floats]:
        padded = self.encoder.run(texts, _two_layers)
        # Less the marks of start and end. An empty text keeps the second, so that it has a token.
        return [one[:, 1 : max(one[0].any(axis=1).sum() - 1, 2)].astype(np.float16) for one in padded]

    def embed_words(self, texts: Sequence[Sequence[str]]) -> list[Floats]:
        """For each list of words, none empty: words x 384, of unit length. Words past the limit have none."""
        padded = self.embedder.run(texts, _sums_by_word, is_split_into_words=True)
        return [_unit(rows[: len(words)]) for words, rows in zip(texts, padded, strict=True)]

    def entail(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Pairs x 1,538: the log odds, against neither, that the first text implies and denies the second.

        Then the last layer's mean over the first text, and its maximum over the second.
        """
        return np.array(self._entailed.get(pairs, self._entail))

    def _entail(self, pairs: Sequence[tuple[str, str]]) -> list[Floats]:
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

        return list(self.entailer.run(pairs, result, return_token_type_ids=True))


def _sum_of_tokens(output: Any, tokens: Any) -> Any:
    return (output.last_hidden_state * tokens["attention_mask"][..., None]).sum(1)


def _two_layers(output: Any, tokens: Any) -> Any:
    import torch

    layers = output.hidden_states
    return torch.stack([layers[len(layers) // 2], layers[-1]], 1) * tokens["attention_mask"][:, None, :, None]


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
