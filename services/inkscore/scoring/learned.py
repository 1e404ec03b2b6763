"""The scorer for an item with scored answers."""

import io
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Self

import numpy as np

from inkscore.arrays import Floats, Mask
from inkscore.assessment.model import Item
from inkscore.scoring.agreement import Agreement
from inkscore.scoring.features import Features
from inkscore.scoring.guards import Guards
from inkscore.scoring.keywords import keywords_of
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.method import Examples, Fitted
from inkscore.scoring.methods import METHODS
from inkscore.scoring.scorer import Answer, Suggestion


@dataclass(frozen=True)
class Trained:
    """Plain arrays, with a row for each distinct scored answer."""

    method: str
    texts: list[str]
    scores: Floats
    fitted: Fitted

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        arrays = dict(np.load(io.BytesIO(stored), allow_pickle=False))
        method, texts = json.loads(arrays.pop("about").tobytes())
        return cls(method, texts, arrays.pop("scores"), Fitted(arrays.pop("held_out"), arrays))

    def to_bytes(self) -> bytes:
        about = np.frombuffer(json.dumps([self.method, self.texts]).encode(), np.uint8)
        arrays = self.fitted.arrays | {
            "about": about,
            "scores": self.scores,
            "held_out": self.fitted.held_out,
        }
        np.savez_compressed(stored := io.BytesIO(), allow_pickle=False, **arrays)
        return stored.getvalue()


@dataclass(frozen=True)
class HeldOut:
    """What the scorer makes of each of the item's scored answers, in order, without having seen its mark."""

    scores: Floats
    confidences: Floats
    final: Mask
    """Whether it is sure enough to be final. The guards may still send it to a person."""


def train(item: Item, meaning: Meaning, method: str = "default") -> Trained:
    # Copies count once. Otherwise each would vouch for the other when it is held out.
    marks: defaultdict[str, list[float]] = defaultdict(list)
    written: dict[str, str] = {}
    for answer in item.scored_answers:
        marks[_tidy(answer.text)].append(answer.score)
        written.setdefault(_tidy(answer.text), answer.text)
    for reference in item.reference_answers:
        marks.setdefault(_tidy(reference), [item.max_score])
        written.setdefault(_tidy(reference), reference)
    # A handful of good answers alone would teach that every answer is good.
    marks.setdefault("", [item.min_score])
    texts = [written.get(text, "") for text in marks]
    scores = np.array([median_low(given) for given in marks.values()], float)
    return Trained(
        method, texts, scores, METHODS[method].fit(Examples(item, Features(texts, meaning), scores))
    )


class LearnedScorer:
    def __init__(self, item: Item, trained: Trained, meaning: Meaning) -> None:
        self._item, self._trained, self._meaning = item, trained, meaning
        scored, tidy = Features(trained.texts, meaning), [_tidy(text) for text in trained.texts]
        self._predict = METHODS[trained.method].load(
            Examples(item, scored, trained.scores), trained.fitted.arrays
        )
        self._agreement = Agreement(trained.fitted.held_out, trained.scores)
        self._guards = Guards(item, tidy, trained.scores, scored.embeddings)
        self._marked = dict(zip(tidy, trained.scores.tolist(), strict=True))
        # Marks that never differ show nothing about telling answers apart.
        varied = len({answer.score for answer in item.scored_answers}) > 1
        self._final_from = self._agreement.final_from if varied else np.inf

    @property
    def models(self) -> list[str]:
        return [self._meaning.embedder.identity]

    def held_out(self) -> HeldOut:
        row_of = {text: row for row, text in enumerate(self._marked)}
        rows = [row_of[_tidy(answer.text)] for answer in self._item.scored_answers]
        scores = self._agreement.score(self._trained.fitted.held_out)[rows]
        confidences = self._agreement.held_out_confidence[rows]
        return HeldOut(scores, confidences, confidences >= self._final_from)

    @property
    def keywords(self) -> Sequence[str]:
        learned = self._trained.fitted.arrays.get("keywords")
        return keywords_of(self._item) if learned is None else learned.tolist()

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        texts = [answer.text for answer in answers]
        features = Features(texts, self._meaning)
        predictions = self._predict(features)
        scores, confidences = self._agreement.score(predictions), self._agreement.confidence(predictions)
        found = zip(
            map(_tidy, texts), features.embeddings, scores.tolist(), confidences.tolist(), strict=True
        )
        return [self._suggestion(*answer) for answer in found]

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
