"""Kernel ridge on how alike answers are to the scored ones: in spelling, wording, meaning and length."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline

from inkscore.arrays import Floats
from inkscore.scoring.agreement import MIN_FOR_QUANTILES
from inkscore.scoring.features import Features
from inkscore.scoring.method import Arrays, Examples, Fitted, Method, Predictor
from inkscore.scoring.ridge import PENALTIES, fit_ridge, predict

MEANING_SHARPNESS = 2.0  # nats of likeness lost between the same meaning and an unrelated one

Kernel: TypeAlias = Callable[[Features], Floats]
View: TypeAlias = Callable[[Features], Kernel]


def _counts(scored: Features, **options: Any) -> Kernel:
    counter = HashingVectorizer(alternate_sign=False, norm=None, **options)
    view = make_pipeline(counter, TfidfTransformer(sublinear_tf=True))
    known = view.fit_transform(_plain(scored)).T.tocsr()
    return lambda answers: (view.transform(_plain(answers)) @ known).toarray()


def _plain(answers: Features) -> list[str]:
    return [f" {' '.join(words)} " for words in answers.words]


def _meaning(scored: Features) -> Kernel:
    return lambda answers: np.exp(MEANING_SHARPNESS * (answers.embeddings @ scored.embeddings.T - 1))


def _length(scored: Features) -> Kernel:
    return lambda answers: np.exp(-((answers.log_lengths[:, None] - scored.log_lengths) ** 2) / 2)


def _method(views: dict[View, float]) -> Method:
    def kernel_of(scored: Features) -> Kernel:
        kernels = [(share, view(scored)) for view, share in views.items()]
        return lambda answers: np.sum([share * kernel(answers) for share, kernel in kernels], axis=0)

    def fit(examples: Examples) -> Fitted:
        mean, few = examples.scores.mean(), len(examples.scores) < MIN_FOR_QUANTILES
        kernel = kernel_of(examples.answers)(examples.answers)
        ridge = fit_ridge(kernel, examples.scores - mean, PENALTIES[:1] if few else PENALTIES)
        return Fitted(ridge.held_out + mean, {"weights": ridge.weights})

    def load(examples: Examples, arrays: Arrays) -> Predictor:
        kernel = kernel_of(examples.answers)
        return lambda answers: predict(kernel(answers), arrays["weights"]) + examples.scores.mean()

    return Method(fit, load)


_NGRAMS: dict[View, float] = {
    partial(_counts, analyzer="char", ngram_range=(2, 5)): 1.0,
    partial(_counts, token_pattern=r"\S+", ngram_range=(1, 2)): 0.5,
}
NGRAMS, EMBEDDINGS, LENGTH = _method(_NGRAMS), _method({_meaning: 1.0}), _method({_length: 1.0})
ALL_VIEWS = _method(_NGRAMS | {_meaning: 0.5, _length: 0.3})
