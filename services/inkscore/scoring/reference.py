"""The scorer for an item with only reference answers. With no marks to check it, it only suggests."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Answer, Suggestion
from inkscore.text import words_of

# Log odds that an answer is right, from `evidence`. Fitted by `benchmarks/fit_reference.py` on the
# training splits of SciEntsBank and Beetle (SemEval-2013 task 7, Dzikovska et al., CC BY-SA 3.0).
WEIGHTS = (-1.87, 0.13, -0.16, 2.19, -0.53, 0.47, 1.35)
STEM = 5  # letters that forms of one word share
NO_EVIDENCE = "The item has no scored answers to check the machine against."


class ReferenceScorer:
    def __init__(self, item: Item, meaning: Meaning) -> None:
        self._item, self._meaning = item, meaning

    @property
    def models(self) -> list[str]:
        return [self._meaning.embedder.identity, self._meaning.entailer.identity]

    @property
    def keywords(self) -> Sequence[str]:
        return self._item.keywords

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        item, texts = self._item, [answer.text for answer in answers]
        log_odds = np.max(
            [evidence(texts, item.prompt, one, self._meaning) @ WEIGHTS for one in item.reference_answers],
            axis=0,
        )
        levels = np.append(np.arange(item.min_score, item.max_score), item.max_score)
        return [
            Suggestion(
                float(levels[min(int(right * len(levels)), len(levels) - 1)]),
                max(right, 1 - right),
                [NO_EVIDENCE],
            )
            for right in (1 / (1 + np.exp(-log_odds))).tolist()
        ]


def evidence(texts: Sequence[str], prompt: str, reference: str, meaning: Meaning) -> Floats:
    """Texts x features.

    They are: a constant; entailment and contradiction; likeness to the reference and to the prompt;
    and the share used of the reference's keywords, and of those that the prompt does not give away.
    """
    texts = [" ".join(text.split()) for text in texts]
    embeddings = meaning.embed([reference, prompt, *texts])
    keywords = _stems(reference, ENGLISH_STOP_WORDS) or _stems(reference)
    groups = [keywords, keywords - _stems(prompt) or keywords]
    return np.column_stack(
        [
            np.ones(len(texts)),
            meaning.entail([(text, reference) for text in texts]),
            embeddings[2:] @ embeddings[:2].T,
            [[len(group & _stems(text)) / max(len(group), 1) for group in groups] for text in texts],
        ]
    )


def _stems(text: str, without: frozenset[str] = frozenset()) -> set[str]:
    return {word[:STEM] for word in words_of(text) if word not in without}
