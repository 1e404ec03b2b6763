"""A small convolutional network on the encoder's tokens, which learns detectors for words and phrases.

With many scored answers it does about as well as the kernel methods, and makes other mistakes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from inkscore.arrays import Arrays, Floats, Integers, part_of, under
from inkscore.scoring.features import Features
from inkscore.scoring.method import FOLDS, Examples, Fitted, Method, Predictor, folds

DETECTORS = 64  # for words, and as many for phrases
PHRASE = 5  # tokens
EPOCHS, BATCH, RATE, DECAY = 10, 32, 3e-3, 0.1
DROPPED_TOKENS, DROPPED_INPUTS, DROPPED_DETECTORS = 0.05, 0.2, 0.3
USUAL_LOG_LENGTH = 4.0  # of tokens


@dataclass(frozen=True)
class _Batch:
    rows: Integers
    tokens: Tensor
    """Answers x tokens x inputs, padded."""
    lengths: Tensor


def _batches(
    tokens: Sequence[Floats], rows: Integers, scaling: Arrays, dtype: torch.dtype
) -> Iterator[_Batch]:
    rows = rows[np.argsort([tokens[row].shape[1] for row in rows], kind="stable")]
    centre, spread = torch.from_numpy(scaling["centre"]), torch.from_numpy(scaling["spread"])
    for start in range(0, len(rows), BATCH):
        some = [torch.from_numpy(np.hstack(tokens[row])) for row in rows[start : start + BATCH]]
        padded = (torch.nn.utils.rnn.pad_sequence(some, batch_first=True) - centre) / spread
        yield _Batch(
            rows[start : start + BATCH], padded.to(dtype), torch.tensor([[len(one)] for one in some])
        )


def _log_odds(weights: dict[str, Tensor], batch: _Batch, random: torch.Generator | None = None) -> Tensor:
    """Answers x steps, of passing each. With `random`, parts are dropped, as in training."""

    def kept(shape: Sequence[int], dropped: float) -> Tensor:
        draws = torch.rand(*shape, generator=random) > dropped if random else torch.tensor(1 - dropped)
        return (draws / (1 - dropped)).to(batch.tokens.dtype)

    def layer(name: str, inputs: Tensor) -> Tensor:
        return inputs @ weights[name][:-1].to(inputs.dtype) + weights[name][-1].to(inputs.dtype)

    count, length, width = batch.tokens.shape
    real = (torch.arange(length) < batch.lengths)[..., None] & (kept((count, length, 1), DROPPED_TOKENS) > 0)
    words = layer("words", batch.tokens * kept((count, 1, width), DROPPED_INPUTS)) * real
    around = pad(words, (0, 0, PHRASE // 2, PHRASE // 2))
    phrases = layer("phrases", torch.cat([around[:, n : n + length] for n in range(PHRASE)], 2)).relu() * real
    found = [words.relu().max(1)[0], phrases.max(1)[0], phrases.sum(1) / (3 * batch.lengths.sqrt())]
    summary = torch.cat([*(one.float() for one in found), batch.lengths.log() - USUAL_LOG_LENGTH], 1)
    return layer("score", summary * kept(summary.shape, DROPPED_DETECTORS)) - weights["steps"]


def _learn(batches: list[_Batch], steps: Tensor, seed: int) -> dict[str, Tensor]:
    random, count = torch.Generator().manual_seed(seed), steps.shape[1]
    shapes = {
        "words": (batches[0].tokens.shape[2], DETECTORS),
        "phrases": (PHRASE * DETECTORS, DETECTORS),
        "score": (3 * DETECTORS + 1, 1),
    }
    weights = {
        name: (2 * torch.rand(inputs + 1, outputs, generator=random) - 1) / inputs**0.5
        for name, (inputs, outputs) in shapes.items()
    } | {"steps": (torch.arange(count) - (count - 1) / 2) * 1.5}
    optimiser = torch.optim.AdamW(
        [one.requires_grad_() for one in weights.values()], weight_decay=DECAY, fused=True
    )
    order = torch.cat([torch.randperm(len(batches), generator=random) for _ in range(EPOCHS)]).tolist()
    for done, n in zip(np.linspace(0, 1, len(order) + 2)[1:-1], order, strict=True):
        optimiser.param_groups[0]["lr"] = RATE * min(10 * done, (1 - done) / 0.9)  # up for a tenth, then down
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(
            _log_odds(weights, batches[n], random), steps[batches[n].rows]
        ).backward()
        optimiser.step()
    return {name: one.detach() for name, one in weights.items()}


def _outputs(examples: Examples, passing: Floats) -> Floats:
    levels = np.unique(examples.scores)
    return np.column_stack([levels[0] + passing @ np.diff(levels), passing])


def _fit(examples: Examples) -> Fitted:
    """The folds' networks are kept, and vote."""
    tokens, steps = examples.answers.tokens, torch.from_numpy(examples.steps)
    sample = np.vstack([np.hstack(list(one)) for one in tokens[:: len(tokens) // 200 + 1]], dtype=np.float32)
    arrays = {"centre": sample.mean(axis=0), "spread": sample.std(axis=0) + 0.02}
    # It trains on the CPU: in 16 bits where the encoder found them to be faster there.
    narrow = examples.answers.meaning.encoder.network.dtype == torch.bfloat16
    passing = np.empty(steps.shape)
    for fold, (seen, held) in enumerate(folds(examples.scores)):
        weights = _learn(
            list(_batches(tokens, seen, arrays, torch.bfloat16 if narrow else torch.float32)), steps, fold
        )
        for batch in _batches(tokens, held, arrays, torch.float32):
            passing[batch.rows] = _log_odds(weights, batch).sigmoid().numpy()
        arrays |= under(str(fold), {name: one.numpy() for name, one in weights.items()})
    return Fitted(_outputs(examples, passing), arrays)


def _load(examples: Examples, arrays: Arrays) -> Predictor:
    networks = [
        {name: torch.from_numpy(one) for name, one in part_of(arrays, str(fold)).items()}
        for fold in range(FOLDS)
    ]

    def predict(answers: Features) -> Floats:
        passing = np.empty((len(answers), examples.steps.shape[1]))
        for batch in _batches(answers.tokens, np.arange(len(answers)), arrays, torch.float32):
            passing[batch.rows] = np.mean(
                [_log_odds(one, batch).sigmoid().numpy() for one in networks], axis=0
            )
        return _outputs(examples, passing)

    return predict


NETWORK = Method(_fit, _load)
"""Only for examples that have steps."""
