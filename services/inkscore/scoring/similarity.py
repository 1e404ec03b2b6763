"""How alike answers are to an item's scored answers: in spelling, wording, meaning and length."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline

from inkscore.arrays import Floats
from inkscore.text import words_of

# Each view's share in the kernel. Character n-grams lead, since they survive misspelling and misreading.
CHARACTERS, WORDS, MEANING, LENGTH = 1.0, 0.5, 0.5, 0.3
MEANING_SHARPNESS = 2.0  # nats of likeness lost between the same meaning and an unrelated one


class Similarity:
    def __init__(self, texts: Sequence[str], embeddings: Floats) -> None:
        self._views = [
            (CHARACTERS, _tfidf(analyzer="char", ngram_range=(2, 5))),
            (WORDS, _tfidf(token_pattern=r"\S+", ngram_range=(1, 2))),
        ]
        self._counts = [view.fit_transform(_plain(texts)).T.tocsr() for _, view in self._views]
        self._embeddings, self._lengths = embeddings, _log_lengths(texts)

    def kernel(self, texts: Sequence[str], embeddings: Floats) -> Floats:
        """Texts x scored answers."""
        meaning = np.exp(MEANING_SHARPNESS * (embeddings @ self._embeddings.T - 1))
        kernel: Floats = MEANING * meaning + LENGTH * np.exp(
            -((_log_lengths(texts)[:, None] - self._lengths) ** 2) / 2
        )
        for (weight, view), counts in zip(self._views, self._counts, strict=True):
            kernel += weight * (view.transform(_plain(texts)) @ counts).toarray()
        return kernel


def _tfidf(**options: Any) -> Any:
    counter = HashingVectorizer(alternate_sign=False, norm=None, **options)
    return make_pipeline(counter, TfidfTransformer(sublinear_tf=True))


def _plain(texts: Sequence[str]) -> list[str]:
    """Without case and punctuation, which the readers get wrong more often than words."""
    return [f" {' '.join(words_of(text))} " for text in texts]


def _log_lengths(texts: Sequence[str]) -> Floats:
    return np.log1p([len(words_of(text)) for text in texts])
