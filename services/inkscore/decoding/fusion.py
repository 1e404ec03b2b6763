"""Where the two readers differ, choose between them, a few words at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Levenshtein

from inkscore.ctc.frames import Frames
from inkscore.decoding.language import Language
from inkscore.decoding.words import Guess, fit, placed
from inkscore.text import words_of

# Log odds that the word reader is right, from `Dispute.features`. Fitted by `benchmarks/fit_reading.py`.
WEIGHTS = (-0.21, 0.81, 0.83, 0.16, 0.44, 0.54, -0.5, 1.1, 1.13, -0.63)
# The word reader repairs spelling and invents fluent words. It cannot overrule ink that is this plain:
CLEAR_FIT = -0.25  # nats: the character reader's letters have a chance of 78% or more,
CLEAR_LEAD = 6.0  # nats: and are 400 times as likely as the word reader's.
# On a harder line the character reader is often sure and wrong, so it holds only if `_could_gain`.
CLEAR_LINE = 0.06  # nats of hesitation for each letter
CERTAIN = 0.01  # nats: less doubt than this says no more


@dataclass(frozen=True)
class Dispute:
    """A stretch of the line, in the character reader's words and in the word reader's."""

    ours: Sequence[Guess]
    theirs: Sequence[Guess]
    features: tuple[float, ...] | None = None
    """None if there is nothing to decide."""


def fuse(ours: Sequence[Guess], theirs: Sequence[Guess], frames: Frames, language: Language) -> list[Guess]:
    words: list[Guess] = []
    for dispute in disputes(ours, theirs, frames, language):
        if _words(dispute.ours) == _words(dispute.theirs):
            chance = min(word.word_reader or 0 for word in dispute.theirs)
            words += [replace(word, word_reader=chance) for word in dispute.ours]
            continue
        odds = float(np.dot(WEIGHTS, dispute.features)) if dispute.features else -CLEAR_LEAD
        winner = _in_our_punctuation(dispute) if odds > 0 else dispute.ours
        words += [replace(word, margin=abs(odds)) for word in winner]
    return placed(words, frames)


def disputes(
    ours: Sequence[Guess], theirs: Sequence[Guess], frames: Frames, language: Language
) -> Iterator[Dispute]:
    """The whole line, cut wherever both readers see a gap between words."""
    letters = frames.letters
    is_plain = frames.hesitation() < CLEAR_LINE
    fluency = fmean(word.word_reader or 0 for word in theirs)
    for (a, b), (c, d) in pairwise(_shared_gaps(ours, theirs)):
        mine, other = ours[a:c], theirs[b:d]
        if _words(mine) == _words(other):
            yield Dispute(mine, other)
            continue
        # With the neighbours, since a word that only one reader saw has no frames of its own.
        before, after = ours[max(a - 1, 0) : a], ours[c : c + 1]
        versions = [[*before, *middle, *after] for middle in (mine, other)]
        near = letters.between(versions[0][0].start, versions[0][-1].end)
        our_fit, their_fit = (fit(near, "".join(word.letters for word in words)) for words in versions)
        own_fit = sum(fit(letters.between(word.start, word.end), word.letters) for word in mine)
        is_clear = own_fit > CLEAR_FIT and our_fit - their_fit > CLEAR_LEAD
        if is_clear and (is_plain or _could_gain(_words(mine), _words(other), language)):
            yield Dispute(mine, other)
            continue
        ours_likely, theirs_likely = (language.log_words(_words(words)) for words in versions)
        features = (
            1.0,
            -np.log1p(max(our_fit - their_fit, 0)),
            np.log1p(-min(own_fit, 0)),
            np.clip(theirs_likely - ours_likely, -15, 15),
            -np.log(CERTAIN - min([word.word_reader or 0 for word in other], default=0)),
            -np.log1p(-fluency),
            np.clip(len(other) - len(mine), -2, 2),
            fmean([not language.knows(word) for word in _words(other)] or [0]),
            Levenshtein.normalized_distance("".join(_words(mine)), "".join(_words(other))),
            float(not before or not after),  # the word reader invents most at a line's ends
        )
        yield Dispute(mine, other, features)


def _could_gain(ours: Sequence[str], theirs: Sequence[str], language: Language) -> bool:
    """Whether the change would drop or add a word, or bring in a number or a word that the item expects."""
    return len(ours) != len(theirs) or any(word.isdigit() or language.expects(word) for word in theirs)


def _words(words: Sequence[Guess]) -> list[str]:
    return words_of(" ".join(word.text for word in words))


def _shared_gaps(ours: Sequence[Guess], theirs: Sequence[Guess]) -> list[tuple[int, int]]:
    """Pairs of word indices at which both readings start a word on the same ink."""
    texts = ["".join(f" {word.letters}" for word in words) + " " for words in (ours, theirs)]
    ours_at, theirs_at = (
        {at: n for n, at in enumerate([0, *accumulate(len(word.letters) + 1 for word in words)])}
        for words in (ours, theirs)
    )
    gaps = {(0, 0), (len(ours), len(theirs))}
    for block in Levenshtein.opcodes(*texts).as_matching_blocks():
        matched = ((block.a + step, block.b + step) for step in range(block.size))
        gaps |= {(ours_at[a], theirs_at[b]) for a, b in matched if a in ours_at}
    return sorted(gaps)


def _in_our_punctuation(dispute: Dispute) -> list[Guess]:
    """The word reader's words. It adds full stops and quotes of its own, and drops minus signs."""
    words = list(dispute.theirs)
    if words and dispute.ours:
        leading = re.split(r"[^\W_]", dispute.ours[0].text)[0]
        trailing = re.split(r"[^\W_]", dispute.ours[-1].text)[-1]
        words[0] = replace(words[0], text=leading + re.sub(r"^[\W_]+", "", words[0].text))
        words[-1] = replace(words[-1], text=re.sub(r"[\W_]+$", "", words[-1].text) + trailing)
    return words
