"""Fits the character reader's last layer to transcribed lines."""

from collections.abc import Sequence

import torch

from inkscore.ctc.head import Head

STIFFNESS = (
    1_000.0  # nats for each squared step from the original weights: a few hundred lines move it little
)
STEPS = 30
CHUNK = 128  # lines in memory at once


def fit_head(head: Head, lines: Sequence[tuple[bytes, str]]) -> Head:
    """From each line's stored frames and its text, by the CTC loss. Unknown characters are left out."""
    ordered = sorted(lines, key=lambda line: len(line[0]))
    chunks = [_tensors(head, ordered[start : start + CHUNK]) for start in range(0, len(ordered), CHUNK)]
    letters = sum(len(labels) for _, labels, *_ in chunks)
    original = torch.vstack([torch.tensor(head.weights), torch.tensor(head.bias)])
    change = torch.zeros(original.shape, requires_grad=True)
    optimizer = torch.optim.LBFGS([change], max_iter=STEPS, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        (total := STIFFNESS * change.square().sum() / letters).backward()
        for features, labels, frames, lengths in chunks:
            layer = original + change
            logs = (features @ layer[:-1] + layer[-1]).log_softmax(-1)
            part = (
                torch.nn.functional.ctc_loss(
                    logs, labels, frames, lengths, reduction="sum", zero_infinity=True
                )
                / letters
            )
            part.backward()
            total = total + part
        return total.item()

    optimizer.step(loss)
    fitted = (original + change).detach().numpy()
    return Head(head.alphabet, fitted[:-1], fitted[-1])


def _tensors(
    head: Head, lines: Sequence[tuple[bytes, str]]
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    """Features, as frames x lines x features; every line's labels in a row; and both lengths."""
    features = [torch.from_numpy(head.features(frames)) for frames, _ in lines]
    labels = [[head.alphabet.index(c) + 1 for c in text if c in head.alphabet] for _, text in lines]
    return (
        torch.nn.utils.rnn.pad_sequence(features),
        torch.tensor([label for line in labels for label in line]),
        torch.tensor([len(line) for line in features]),
        torch.tensor([len(line) for line in labels]),
    )
