"""The scorer for an item with only reference answers. With no marks to check it, it only suggests."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Suggestion
from inkscore.text import words_of

# Log odds that an answer is right, from `evidence`. Fitted by `benchmarks/fit_reference.py` on the
# training splits of SciEntsBank and Beetle (SemEval-2013 task 7, Dzikovska et al., CC BY-SA 3.0).
WEIGHTS = (-1.93, 0.12, -0.17, 1.57, 1.87)
STEM = 5  # letters that forms of one word share
NO_EVIDENCE = "The item has no scored answers to check the machine against."


class ReferenceScorer:
    def __init__(self, item: Item, meaning: Meaning) -> None:
        self._item, self._meaning = item, meaning

    @property
    def models(self) -> list[str]:
        return [self._meaning.embedder.identity, self._meaning.entailer.identity]

    def suggest(self, texts: Sequence[str]) -> list[Suggestion]:
        item = self._item
        log_odds = np.max([evidence(texts, one, self._meaning) @ WEIGHTS for one in item.reference_answers], axis=0)
        levels = np.append(np.arange(item.min_score, item.max_score), item.max_score)
        return [
            Suggestion(float(levels[min(int(right * len(levels)), len(levels) - 1)]), max(right, 1 - right), [NO_EVIDENCE])
            for right in (1 / (1 + np.exp(-log_odds))).tolist()
        ]


def evidence(texts: Sequence[str], reference: str, meaning: Meaning) -> Floats:
    """Texts x features: a constant, entailment, contradiction, likeness and the share of keywords used."""
    texts = [" ".join(text.split()) for text in texts]
    embeddings = meaning.embed([reference, *texts])
    keywords = _stems(reference, ENGLISH_STOP_WORDS) or _stems(reference, frozenset())
    return np.column_stack(
        [
            np.ones(len(texts)),
            meaning.entail([(text, reference) for text in texts]),
            embeddings[1:] @ embeddings[0],
            [len(keywords & _stems(text, frozenset())) / max(len(keywords), 1) for text in texts],
        ]
    )


def _stems(text: str, without: frozenset[str]) -> set[str]:
    return {word[:STEM] for word in words_of(text) if word not in without}
