from collections import Counter
from itertools import groupby, product

import numpy as np
import pytest

from inkscore.ctc.frames import Frames
from inkscore.ctc.prefixes import Prefixes


def every_text(frames):
    chances = Counter()
    for path in product(range(3), repeat=len(frames)):
        text = "".join(" ab"[label] for label, _ in groupby(path) if label)
        chances[text] += frames.probabilities[range(len(frames)), path].prod()
    return chances


@pytest.mark.parametrize("parts", [("a", "b"), ("a", "a"), ("ab", ", a"), ("", "bb"), ("b", ".")])
def test_the_chances_are_the_sums_over_every_path(parts):
    lines = [Frames("ab", np.random.default_rng(length).dirichlet([3, 3, 3], length)) for length in (4, 7)]
    prefixes, text = Prefixes.empty(lines), "".join(filter(str.isalpha, "".join(parts)))
    for part in parts:
        prefixes = prefixes.extended(np.arange(2), [part, part])
    for row, line in enumerate(lines):
        chances = every_text(line)
        begins = sum(chance for whole, chance in chances.items() if whole.startswith(text))
        assert np.exp([prefixes.whole[row], prefixes.begins[row]]) == pytest.approx(
            [chances[text], begins], rel=0.01
        )
