"""The scorer for an item with scored answers."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import median_low
from typing import Self

import numpy as np

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.agreement import MIN_FOR_QUANTILES, Agreement
from inkscore.scoring.guards import Guards
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.ridge import PENALTIES, fit_ridge, predict
from inkscore.scoring.scorer import Suggestion
from inkscore.scoring.similarity import Similarity


@dataclass(frozen=True)
class Trained:
    """Plain arrays, with a row for each distinct scored answer."""

    texts: list[str]
    scores: Floats
    embeddings: Floats
    weights: Floats
    held_out: Floats

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        arrays = dict(np.load(io.BytesIO(stored), allow_pickle=False))
        return cls(**arrays | {"texts": arrays["texts"].tolist()})

    def to_bytes(self) -> bytes:
        np.savez_compressed(stored := io.BytesIO(), allow_pickle=False, **asdict(self))
        return stored.getvalue()


def train(item: Item, meaning: Meaning) -> Trained:
    # Copies count once. Otherwise each would vouch for the other when it is held out.
    marks: defaultdict[str, list[float]] = defaultdict(list)
    for answer in item.scored_answers:
        marks[_tidy(answer.text)].append(answer.score)
    for reference in item.reference_answers:
        marks.setdefault(_tidy(reference), [item.max_score])
    # A handful of good answers alone would teach that every answer is good.
    marks.setdefault("", [item.min_score])
    texts, scores = list(marks), np.array([median_low(given) for given in marks.values()], float)
    embeddings = meaning.embed(texts)
    kernel = Similarity(texts, embeddings).kernel(texts, embeddings)
    # Among very few answers, held-out error always favours predicting their mean.
    ridge = fit_ridge(
        kernel, scores - scores.mean(), PENALTIES if len(texts) >= MIN_FOR_QUANTILES else PENALTIES[:1]
    )
    return Trained(texts, scores, embeddings, ridge.weights, ridge.held_out + scores.mean())


class LearnedScorer:
    def __init__(self, item: Item, trained: Trained, meaning: Meaning) -> None:
        self._trained, self._meaning = trained, meaning
        self._similarity = Similarity(trained.texts, trained.embeddings)
        self._agreement = Agreement(trained.held_out, trained.scores)
        self._guards = Guards(item, trained.texts, trained.scores, trained.embeddings)
        self._marked = dict(zip(trained.texts, trained.scores.tolist(), strict=True))
        # Marks that never differ show nothing about telling answers apart.
        varied = len({answer.score for answer in item.scored_answers}) > 1
        self._final_from = self._agreement.final_from if varied else np.inf

    @property
    def models(self) -> list[str]:
        return [self._meaning.embedder.identity]

    def suggest(self, texts: Sequence[str]) -> list[Suggestion]:
        texts = [_tidy(text) for text in texts]
        embeddings = self._meaning.embed(texts)
        kernel = self._similarity.kernel(texts, embeddings)
        predictions = predict(kernel, self._trained.weights) + self._trained.scores.mean()
        scores, confidences = self._agreement.score(predictions), self._agreement.confidence(predictions)
        answers = zip(texts, embeddings, scores.tolist(), confidences.tolist(), strict=True)
        return [self._suggestion(*answer) for answer in answers]

    def _suggestion(self, text: str, embedding: Floats, score: float, confidence: float) -> Suggestion:
        if (marked := self._marked.get(text, score)) != score:
            doubt = "A person gave these very words this score, but similar answers got another."
            return Suggestion(marked, 1 - confidence, [doubt])
        doubts = list(self._guards.doubts(text, embedding, score))
        if self._final_from == np.inf:
            doubts.append(
                "The scored answers do not yet show that machine scores on this item agree with people's."
            )
        elif confidence < self._final_from:
            doubts.append("Scores like this one do not agree with people's often enough.")
        return Suggestion(score, confidence, doubts)


def _tidy(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split()).rstrip(".")
