"""Beam search over the word reader's tokens, steered by what the character reader saw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from inkscore.arrays import Floats, Integers
from inkscore.ctc.frames import Frames
from inkscore.ctc.prefixes import Prefixes
from inkscore.recognition.word_network.decoder import Decoder
from inkscore.recognition.word_network.merging import Patches

END = 2  # the token that starts and ends every reading
MAX_TOKENS = 64  # more than a line of handwriting holds; stops a runaway repetition
WIDTH = 3  # readings of each line that are followed
TRIED = 8  # next tokens of each reading
IMPOSSIBLE = -1e3  # nats, for more letters than the frames can hold: finite, so that the search goes on
INK_WEIGHT = 0.3  # the character reader's say, where the word reader's is 1


@dataclass(frozen=True, order=True)
class Path:
    score: float = 0
    tokens: tuple[int, ...] = ()
    log_probabilities: tuple[float, ...] = ()
    """Of each token, by the word reader alone."""

    def then(self, token: int, log_probability: float, gain: float) -> "Path":
        score = self.score + log_probability + INK_WEIGHT * gain
        return Path(score, (*self.tokens, token), (*self.log_probabilities, log_probability))

    @property
    def is_whole(self) -> bool:
        return self.tokens[-1] == END or len(self.tokens) == MAX_TOKENS


def search(
    decoder: Decoder, views: Sequence[Patches], frames: Sequence[Frames], spellings: Sequence[str]
) -> list[Path]:
    """Each line's best reading.

    Each view holds all the lines, and the views vote on every token. `frames` may be empty, and
    `spellings` has every token's text.
    """
    count, device = len(views[0]), views[0].states.device
    pasts, finished = [decoder.start(view) for view in views], [list[Path]() for _ in range(count)]
    ink = Prefixes.empty([line.letters for line in frames]) if frames else None
    lines, paths = list(range(count)), [Path()] * count  # as many paths for each open line
    while True:
        last = torch.tensor([(END, *path.tokens)[-1] for path in paths], device=device)
        votes = torch.stack([decoder.step(last.view(len(lines), -1), past) for past in pasts])
        best = votes.mean(0).log_softmax(-1).topk(TRIED)
        tokens, chances = best.indices.ravel().tolist(), best.values.ravel().tolist()
        parents, gains = np.arange(len(tokens)) // TRIED, np.zeros(len(tokens))
        if ink:
            ink, gains = _checked(ink, parents, tokens, spellings)
        steps = zip(parents, tokens, chances, gains.tolist(), strict=True)
        grown = [paths[n].then(token, chance, gain) for n, token, chance, gain in steps]
        by_line = np.arange(len(grown)).reshape(len(lines), -1).tolist()
        ways = [_followed(grown, own, finished[line]) for line, own in zip(lines, by_line, strict=True)]
        if not (kept := [way for own in ways for way in own]):
            return [max(whole) for whole in finished]
        going = [place for place, own in enumerate(ways) if own]
        for past in pasts:
            past.follow(torch.tensor(going), torch.from_numpy(parents[kept]))
        lines, paths, ink = (
            [lines[n] for n in going],
            [grown[n] for n in kept],
            ink and ink.take(np.array(kept)),
        )


def _followed(grown: Sequence[Path], own: Sequence[int], finished: list[Path]) -> list[int]:
    """Which of one line's paths go on: WIDTH of them, or none. Those that are whole join `finished`."""
    ranked = sorted(own, key=lambda way: -grown[way].score)
    finished += [grown[way] for way in ranked[:WIDTH] if grown[way].is_whole]
    open_ways = [way for way in ranked if not grown[way].is_whole][:WIDTH]
    hopeless = open_ways and finished and grown[open_ways[0]].score < max(finished).score
    return [] if hopeless else open_ways


def _checked(
    ink: Prefixes, parents: Integers, tokens: Sequence[int], spellings: Sequence[str]
) -> tuple[Prefixes, Floats]:
    """The prefixes with their tokens added, and the log of how much each token changes their chance."""
    grown = ink.extended(parents, [spellings[token].lower() for token in tokens])
    after = np.where(np.equal(tokens, END), grown.whole, grown.begins)
    return grown, np.maximum(after, IMPOSSIBLE) - np.maximum(ink.begins[parents], IMPOSSIBLE)
