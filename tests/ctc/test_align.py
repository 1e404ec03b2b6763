from itertools import groupby, product

import numpy as np
import pytest
from made_up_frames import frames_of

from inkscore.ctc.align import align
from inkscore.ctc.frames import Frames


@pytest.mark.parametrize("text", ["", "a", "ab", "aa", "aba", "bba"])
def test_alignment_finds_the_best_of_all_paths(text):
    frames = Frames("ab", np.random.default_rng(len(text)).dirichlet(np.ones(3), 6))
    spelling = [
        path
        for path in product(range(3), repeat=6)
        if "".join("_ab"[c] for c, _ in groupby(path) if c) == text
    ]
    best = max(spelling, key=lambda path: frames.probabilities[range(6), path].prod())
    alignment = align(frames, text)
    assert alignment.log_probability == pytest.approx(np.log(frames.probabilities[range(6), best]).sum())
    assert alignment.positions == [t for t, c in enumerate(best) if c and (t == 0 or best[t - 1] != c)]


def test_a_text_that_the_frames_cannot_hold_has_no_alignment():
    assert align(frames_of("a"), "aa") is None
    assert align(frames_of("a"), "ß") is None


def test_the_views_pool_case_and_marks():
    frames = frames_of("It's ", {"O": 0.3, "o": 0.3, "a": 0.4}, "k.")
    assert frames.best_path() == "It's ak."
    assert frames.caseless().best_path() == "it's ok."
    assert frames.letters.best_path() == "itsok"
