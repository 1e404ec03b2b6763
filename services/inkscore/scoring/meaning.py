"""The networks that judge meaning, each loaded when it is first needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from inkscore.arrays import Floats
from inkscore.hub import EMBEDDER, ENTAILMENT, Model, locate

BATCH = 16
EMBEDDED_TOKENS = 256  # what the embedder was trained to read
ENTAILED_TOKENS = 512  # of a pair


@dataclass(frozen=True)
class _Network:
    identity: str
    tokenizer: Any
    network: Any
    max_tokens: int

    def run(self, inputs: Sequence[Any], result: Callable[[Any, Any], Any]) -> Floats:
        """`result(output, attention mask)` for each text or pair. Batched by length, to save padding."""
        import torch

        order = sorted(range(len(inputs)), key=lambda n: len("".join(inputs[n])))
        results = []
        with torch.inference_mode():
            for start in range(0, len(order), BATCH):
                batch = self.tokenizer(
                    [inputs[n] for n in order[start : start + BATCH]],
                    padding=True,
                    truncation=True,
                    max_length=self.max_tokens,
                    return_tensors="pt",
                ).to(self.network.device)
                results.append(result(self.network(**batch), batch["attention_mask"]).cpu().numpy())
        return np.concatenate(results)[np.argsort(order)]


class Meaning:
    @cached_property
    def embedder(self) -> _Network:
        return _load(EMBEDDER, "AutoModel", EMBEDDED_TOKENS)

    @cached_property
    def entailer(self) -> _Network:
        return _load(ENTAILMENT, "AutoModelForSequenceClassification", ENTAILED_TOKENS)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Texts x 384, each row of unit length."""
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

    import transformers  # with torch, seconds of start-up that a run with nothing new never pays

    from inkscore.networks import load_network

    network = load_network(getattr(transformers, architecture), located.folder)
    return _Network(
        located.identity, transformers.AutoTokenizer.from_pretrained(located.folder), network, max_tokens
    )
