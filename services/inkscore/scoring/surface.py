"""What shows at a glance: how much is written, how well, and how much of it comes from where."""

from collections.abc import Callable

import numpy as np
from wordfreq import zipf_frequency

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.features import Features, content_stems

LENGTHS = slice(3)  # the columns that measure only how much is written
COMMON = 6.0  # Zipf frequency of a word that tells nothing
FEW_WORDS = 5  # added to the count, so that one slip in a short answer is not a high rate


def surface_of(item: Item) -> Callable[[Features], Floats]:
    prompt, passage, rubric, reference = (
        set(content_stems(text))
        for text in (item.prompt, item.passage, item.rubric, " ".join(item.reference_answers))
    )

    def row(written: list[str], words: list[str], sentences: int) -> list[float]:
        stems, letters = set(content_stems(" ".join(words))), sum(map(len, words))
        own, meant = stems - prompt, set(words)
        rarity = sum(max(COMMON - zipf_frequency(word, "en"), 0) for word in meant)
        sources = (
            own,
            stems & prompt,
            own & passage,
            own - passage,
            own & reference,
            own & (reference | rubric),
        )
        counts = [len(stems), rarity, sentences, *map(len, sources), len(own & reference - passage)]
        slips = sum(word not in meant for word in written) / (len(written) + FEW_WORDS)
        return [np.log1p(letters), *np.sqrt(counts), slips, letters / (len(words) + 1)]

    return lambda answers: np.array(
        list(map(row, answers.words, answers.respelt_words, map(len, answers.sentences))), np.float32
    )
