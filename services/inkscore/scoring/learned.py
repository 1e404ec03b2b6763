"""The scorer for an item with scored answers."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median_low

import numpy as np

from inkscore.arrays import Arrays, Floats, Integers, part_of, under
from inkscore.assessment.model import Item
from inkscore.scoring.agreement import MIN_SURE, agrees, decide, fit_agreement
from inkscore.scoring.counts import spotted_phrases
from inkscore.scoring.features import ScoredFeatures
from inkscore.scoring.guards import Guards
from inkscore.scoring.keywords import found_keywords, keywords_of
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.method import CONSTANT, Examples, Method
from inkscore.scoring.methods import METHODS
from inkscore.scoring.same_answer import answer_key
from inkscore.scoring.scorer import Answer, Evidence, SimilarAnswer, Suggestion, Unproven
from inkscore.text import words_of
from inkscore.wording import count_of

SIMILAR = 3  # scored answers shown as evidence
SMALL_CLASS = 4 * MIN_SURE  # scored answers: with fewer, it is their number that stands in the way


@dataclass
class _Example:
    answer: Answer
    score: float
    rows: list[int] = field(default_factory=list)
    """Its copies among the item's scored answers."""


def _distinct(item: Item) -> list[_Example]:
    """Copies count once. Otherwise each would vouch for the other when it is held out."""
    found: dict[tuple[str, ...] | int, _Example] = {}
    for row, scored in enumerate(item.scored_answers):
        if scored.text.strip() or not scored.page:
            key: tuple[str, ...] | int = answer_key(scored.text)
        elif item.method == "image_features":
            key = row
        else:
            continue  # writing that could not be read is not the empty answer
        found.setdefault(key, _Example(Answer(scored.text, page=scored.page), 0)).rows.append(row)
    for example in found.values():
        example.score = median_low(item.scored_answers[row].score for row in example.rows)
    # A handful of good answers alone would teach that every answer is good.
    ends = [*((reference, item.max_score) for reference in item.reference_answers), ("", item.min_score)]
    for text, score in ends:
        found.setdefault(answer_key(text), _Example(Answer(text), score))
    return list(found.values())


def _examples(item: Item, distinct: list[_Example], meaning: Meaning, stored: Arrays) -> Examples:
    answers = ScoredFeatures(item, [one.answer for one in distinct], meaning, stored)
    return Examples(item, answers, np.array([one.score for one in distinct], float))


def _marks(item: Item, example: _Example) -> list[float]:
    return [item.scored_answers[row].score for row in example.rows]


def train(item: Item, meaning: Meaning, *, as_evidence: bool = True) -> bytes:
    """Plain arrays, which with the item make its scorer. Marks that a scorer chose are no evidence for it."""
    distinct = _distinct(item)
    examples = _examples(item, distinct, meaning, {})
    fitted = _method(item, distinct).fit(examples)
    # Anyone can tell a blank from an answer, so its mark is no evidence.
    marks = [_marks(item, one) if as_evidence and words_of(one.answer.text) else [] for one in distinct]
    agreement = fit_agreement(item, fitted.held_out, examples.scores, marks, partial(_let_through, examples))
    arrays = under("features", examples.answers.stored()) | under("method", fitted.arrays)
    np.savez(stored := io.BytesIO(), allow_pickle=False, **arrays, **under("agreement", agreement))
    return stored.getvalue()


def _let_through(examples: Examples, seen: Integers, held: Integers, given: Floats) -> list[bool]:
    texts, embeddings = examples.answers.texts, examples.answers.embeddings
    guards = Guards(examples.item, [texts[n] for n in seen], examples.scores[seen], embeddings[seen])
    return [not any(guards.doubts(texts[n], embeddings[n], one)) for n, one in zip(held, given, strict=True)]


def _method(item: Item, distinct: list[_Example]) -> Method:
    return METHODS[item.method] if len(distinct) > 1 else CONSTANT


class LearnedScorer:
    def __init__(self, item: Item, trained: bytes, meaning: Meaning) -> None:
        arrays, self._distinct = dict(np.load(io.BytesIO(trained), allow_pickle=False)), _distinct(item)
        examples = _examples(item, self._distinct, meaning, part_of(arrays, "features"))
        self._item, self._meaning, self._scored = item, meaning, examples.answers
        self._predict = _method(item, self._distinct).load(examples, part_of(arrays, "method"))
        self._entails = "general" in arrays.get("method/members", ())
        self._agreement = part_of(arrays, "agreement")
        self._guards = Guards(item, self._scored.texts, examples.scores, self._scored.embeddings)
        self._by_key = {key: one for one in self._distinct if (key := answer_key(one.answer.text))}
        self._students = np.flatnonzero([bool(one.rows and one.answer.text) for one in self._distinct])
        self._spotted = spotted_phrases(item) if item.method == "image_features" else []
        self._spotted += map(str, arrays.get("method/keywords", ()))  # the keyword network's, expanded

    @property
    def models(self) -> list[str]:
        networks = [self._meaning.embedder]
        networks += [self._meaning.encoder] if self._scored.encoded else []
        networks += [self._meaning.entailer] if self._entails else []
        return [network.identity for network in networks]

    @property
    def keywords(self) -> Sequence[str]:
        return list(dict.fromkeys([*keywords_of(self._item), *self._spotted]))

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        if not answers:
            return []
        features = self._scored.describe(answers)
        scores, confidences = decide(self._item, self._predict(features), self._agreement)
        cut_short = features.cut_short if self._scored.encoded else [False] * len(answers)
        found = zip(
            answers, features.embeddings, scores.tolist(), confidences.tolist(), cut_short, strict=True
        )
        return [self._suggestion(*answer) for answer in found]

    def _suggestion(
        self, answer: Answer, embedding: Floats, score: float, confidence: float, cut_short: bool
    ) -> Suggestion:
        text, item = answer.text, self._item
        evidence = Evidence(found_keywords(keywords_of(item), answer), similar=self._similar(embedding))
        if same := self._by_key.get(answer_key(text)):
            if not agrees(item, score, [same.score]).all():
                doubt = "A person gave these very words this score, but similar answers got another."
                return Suggestion(same.score, 1 - confidence, [doubt], evidence)
            score = same.score
        doubts = list(self._guards.doubts(text, embedding, score))
        if same and agrees(item, score, _marks(item, same) or [score]).mean() < item.min_agreement:
            doubts.append("People gave these very words different scores.")
        if cut_short:
            doubts.append("It is longer than the model reads.")
        return Suggestion(score, confidence, [*doubts, *map(Unproven, self._unproven(confidence))], evidence)

    def _unproven(self, confidence: float) -> Iterator[str]:
        final_from, count = self._agreement["final_from"], len(self._students)
        if final_from == np.inf and count < SMALL_CLASS:
            yield (
                f"With {count_of(count, 'different scored answer')}, the item has too few to show that the "
                "machine agrees with people. All its scores are suggestions."
            )
        elif final_from == np.inf:
            yield "The scored answers do not yet show that machine scores on this item agree with people's."
        elif confidence < final_from:
            yield "Scores like this one do not agree with people's often enough."

    def _similar(self, embedding: Floats) -> tuple[SimilarAnswer, ...]:
        likeness = (self._scored.embeddings @ embedding).clip(0, 1)
        nearest = self._students[np.argsort(-likeness[self._students], kind="stable")[:SIMILAR]]
        return tuple(SimilarAnswer(self._distinct[n].rows[0], float(likeness[n])) for n in nearest)
