"""Kernel ridge regression on how alike answers are to the scored ones, in several views."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline

from inkscore.arrays import Arrays, Floats, Integers
from inkscore.scoring.features import Features, ScoredFeatures, content_stems
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds
from inkscore.scoring.surface import LENGTHS, surface_of

FOLDS = 10  # a solve is cheap, and the more a fold learns from, the more it is like the final model
OFFSET = 5.0  # added to the kernel, it stands in for an intercept
WIDTH = 6.0  # of a Gaussian kernel, in mean squared distances from the centre: close to linear
PAIR_REACH = 4  # content words
AGAINST = 0.3  # focus on a concept that loses marks, for one that earns them: rubrics mostly give credit
STEADYING = 0.3  # of the usual spread, added to a concept's own, so that a rare one is not blown up

Kernel: TypeAlias = Callable[[Features], Floats]
"""Answers x scored answers."""
View: TypeAlias = Callable[[Examples], Kernel]


def _counted(terms: Callable[[Features], list[Any]], **options: Any) -> View:
    def view(examples: Examples) -> Kernel:
        counter = HashingVectorizer(alternate_sign=False, norm=None, dtype=np.float32, **options)
        weighted = make_pipeline(counter, TfidfTransformer(sublinear_tf=True))
        known = weighted.fit_transform(terms(examples.answers)).T.tocsr()
        return lambda answers: (weighted.transform(terms(answers)) @ known).toarray()

    return view


def _plain(answers: Features) -> list[str]:
    """Without case and punctuation, which the readers get wrong more often than words."""
    return [f" {' '.join(words)} " for words in answers.respelt_words]


def _pairs(text: str) -> list[str]:
    """Content words that stand near each other, in either order."""
    stems = content_stems(text)
    return [
        " ".join(sorted((one, other)))
        for n, one in enumerate(stems)
        for other in stems[n + 1 : n + 1 + PAIR_REACH]
    ]


def _near(describe: Callable[[Features], Floats]) -> View:
    def view(examples: Examples) -> Kernel:
        scored = describe(examples.answers)
        return lambda answers: gaussian(describe(answers), scored)

    return view


def _surface(columns: slice) -> View:
    def view(examples: Examples) -> Kernel:
        describe = surface_of(examples.item)
        spread = describe(examples.answers).std(axis=0) + 1e-6
        return _near(lambda answers: (describe(answers) / spread)[:, columns])(examples)

    return view


def gaussian(rows: Floats, scored: Floats) -> Floats:
    centre = scored.mean(axis=0, dtype=np.float32)
    rows, scored = (one.astype(np.float32) - centre for one in (rows, scored))
    own, theirs = (np.einsum("ij,ij->i", one, one) for one in (rows, scored))
    distances = np.maximum(own[:, None] + theirs - 2 * rows @ scored.T, 0)
    kernel: Floats = np.exp(-distances / (WIDTH * theirs.mean() + 1e-9))
    return kernel


def _variance(kernel: Floats) -> float:
    return max(float(kernel.diagonal().mean() - kernel.mean()), 1e-3)


def _solve(kernel: Floats, targets: Floats) -> Floats:
    system = kernel.astype(float) + OFFSET + np.eye(len(kernel))
    weights: Floats = cho_solve(cho_factor(system, overwrite_a=True), targets - targets.mean(axis=0))
    return weights.astype(np.float32)


def _focused(scored: ScoredFeatures, seen: Integers, focus: Floats, presence: Floats) -> Floats:
    """Likeness in the concepts that matter, scaled so that its variance over the seen answers is about 1."""
    return gaussian(presence * focus, scored.presence[seen] * focus) * np.float32(1 / -np.expm1(-2 / WIDTH))


def ridge_method(views: dict[View, float], focused: float = 0) -> Method:
    """Each view has its share of variance, for 1 of noise.

    A first fit shows which concepts matter, and a second adds a view of those with the share `focused`.
    """

    def fit(examples: Examples) -> Fitted:
        scored, targets = examples.answers, np.column_stack([examples.scores, examples.steps])
        kernel, shares = np.zeros((len(targets), len(targets)), np.float32), []
        for view, share in views.items():
            likeness = view(examples)(scored)
            shares.append(share / _variance(likeness))
            kernel += shares[-1] * likeness

        def learn(seen: Integers) -> tuple[Arrays, Floats]:
            arrays = {"shares": np.array(shares)}
            likeness: Floats = kernel[:, seen]
            if focused:
                presence = scored.presence[seen].astype(np.float32)
                slopes = _solve(likeness[seen], targets[seen, 0]) @ (presence - presence.mean(axis=0))
                spreads = presence.std(axis=0)
                focus = np.maximum(slopes, -AGAINST * slopes) / (spreads + STEADYING * spreads.mean() + 1e-6)
                arrays["focus"] = focus
                likeness = likeness + focused * _focused(scored, seen, focus, scored.presence)
            arrays["weights"] = _solve(likeness[seen], targets[seen])
            return arrays, (likeness + OFFSET) @ arrays["weights"] + targets[seen].mean(axis=0)

        held_out = np.empty_like(targets)
        for seen, held in folds(examples.scores, FOLDS):
            held_out[held] = learn(seen)[1][held]
        return Fitted(held_out, learn(np.arange(len(targets)))[0])

    def load(examples: Examples, arrays: Arrays) -> Predictor:
        kernels, everyone = [view(examples) for view in views], np.arange(len(examples.scores))
        means = np.column_stack([examples.scores, examples.steps]).mean(axis=0)

        def predict(answers: Features) -> Floats:
            likeness = sum(share * one(answers) for share, one in zip(arrays["shares"], kernels, strict=True))
            if focused:
                likeness += focused * _focused(examples.answers, everyone, arrays["focus"], answers.presence)
            predictions: Floats = (likeness + OFFSET) @ arrays["weights"] + means
            return predictions

        return predict

    return Method(fit, load)


_CHARACTERS = _counted(_plain, analyzer="char", ngram_range=(2, 5))
_WORDS = _counted(_plain, token_pattern=r"\S+", ngram_range=(1, 2))
_PAIRS = _counted(_plain, analyzer=_pairs)
_CONCEPTS = _near(lambda answers: answers.presence)
_GIST = _near(lambda answers: answers.embeddings)
# The encoder's middle layer tells how an answer is written, and its last what it is about.
_STYLE = _near(lambda answers: answers.token_means[:, 0])
_SUBJECT = _near(lambda answers: answers.token_means[:, 1])
_LENGTH, _SURFACE = _surface(LENGTHS), _surface(slice(None))

NGRAMS = ridge_method({_CHARACTERS: 1.5, _WORDS: 0.3, _PAIRS: 0.3})
EMBEDDINGS = ridge_method({_STYLE: 0.5, _SUBJECT: 0.5, _GIST: 0.5})
LENGTH = ridge_method({_LENGTH: 1.0})
HANDFUL = ridge_method({_CHARACTERS: 4.0, _WORDS: 2.0, _GIST: 2.0, _LENGTH: 0.5})
"""For too few examples to draw concepts from. Each of them is taken nearly at its word."""
CONTENT = ridge_method(
    {_CHARACTERS: 0.6, _PAIRS: 0.3, _CONCEPTS: 0.4, _SUBJECT: 0.25, _STYLE: 0.1, _GIST: 0.1, _LENGTH: 0.04},
    0.9,
)
"""For marks that turn on what is said."""
IMPRESSION = ridge_method({_STYLE: 0.35, _SURFACE: 0.1, _CONCEPTS: 0.1})
"""For marks that go by how fully and how well it is said."""
