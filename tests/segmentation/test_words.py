import numpy as np
import pytest

from inkscore.segmentation.lines import LineInk
from inkscore.segmentation.words import find_words

HEIGHT = 20


def line_of(lengths, letter_gap, word_gap):
    xs, x = [], 0
    for length in lengths:
        for _ in range(length):
            xs += range(x, x + 12)
            x += 12 + letter_gap
        x += word_gap - letter_gap
    return LineInk(np.array(xs), np.zeros(len(xs), int))


@pytest.mark.parametrize(("letter_gap", "word_gap"), [(2, 8), (3, 20), (11, 34)])
def test_words_are_parted_by_the_spacing_of_their_own_page(letter_gap, word_gap):
    lines = [line_of(lengths, letter_gap, word_gap) for lengths in ([3, 5, 2, 6], [4, 4, 7], [5])]
    assert [len(words) for words in find_words(lines, HEIGHT)] == [4, 3, 1]


def test_one_long_word_is_not_split_for_want_of_wider_gaps():
    assert len(find_words([line_of([20], 4, 4)], HEIGHT)[0]) == 1
