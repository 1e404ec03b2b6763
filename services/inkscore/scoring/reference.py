"""Scoring by an item's reference answers or key ideas. With no marks to check it, it only suggests."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.agreement import agrees
from inkscore.scoring.comparison import compare, with_closest
from inkscore.scoring.general import credit
from inkscore.scoring.guards import plain_gaming
from inkscore.scoring.key_ideas import find_ideas
from inkscore.scoring.keywords import found_keywords, keywords_of
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Answer, Evidence, Scorer, Suggestion, Unproven

IDEAS_WORTH = 20  # scored answers: with this many, they and the key ideas have an equal say
NO_EVIDENCE = Unproven("No scored answers check the machine's judgement on this item.")
UNEXPLAINED = "The key ideas found and the scored answers point to different scores."


def expected_scores(item: Item, texts: Sequence[str], meaning: Meaning) -> Floats:
    """By the general model and the reference answers: on the item's scale, but not yet one of its scores."""
    shares = credit(compare(item.prompt, with_closest(texts, item.reference_answers, meaning), meaning))
    return item.min_score + shares * (item.max_score - item.min_score)


class ReferenceScorer:
    def __init__(self, item: Item, meaning: Meaning) -> None:
        self._item, self._meaning = item, meaning

    @property
    def models(self) -> list[str]:
        return [self._meaning.embedder.identity, self._meaning.entailer.identity]

    @property
    def keywords(self) -> Sequence[str]:
        return keywords_of(self._item)

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        item, texts = self._item, [answer.text for answer in answers]
        if not texts:
            return []
        guesses = self._by_key_ideas(texts) if item.key_ideas else self._by_references(texts)
        return [
            replace(
                guess,
                doubts=[
                    *(plain_gaming(item, answer.text) if guess.score > item.min_score else ()),
                    NO_EVIDENCE,
                ],
                evidence=replace(guess.evidence, keywords=found_keywords(self.keywords, answer)),
            )
            for answer, guess in zip(answers, guesses, strict=True)
        ]

    def _by_references(self, texts: list[str]) -> list[Suggestion]:
        item, levels = self._item, self._item.levels()
        expected = expected_scores(item, texts, self._meaning)
        shares = (expected - item.min_score) / (item.max_score - item.min_score)
        # The model shrinks towards the middle, so each score gets an equal slice of its range.
        scores = np.take(levels, (shares * len(levels)).astype(int), mode="clip")
        sureness = np.maximum(shares, 1 - shares)
        return [
            Suggestion(score, sure, [])
            for score, sure in zip(scores.tolist(), sureness.tolist(), strict=True)
        ]

    def _by_key_ideas(self, texts: list[str]) -> list[Suggestion]:
        item = self._item
        return [
            Suggestion(
                min(round(item.min_score + one.points, 9), item.max_score),
                one.sureness,
                [],
                Evidence(key_ideas=one.ideas),
            )
            for one in find_ideas(item, texts, self._meaning)
        ]


class WithKeyIdeas:
    """A trained scorer, for an item with key ideas. Its score can be final only if they add up to it."""

    def __init__(self, item: Item, trained: Scorer, meaning: Meaning) -> None:
        self._item, self._trained, self._ideas = item, trained, ReferenceScorer(item, meaning)

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys([*self._trained.models, *self._ideas.models]))

    @property
    def keywords(self) -> Sequence[str]:
        return self._trained.keywords

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        return list(map(self._joined, self._trained.suggest(answers), self._ideas.suggest(answers)))

    def _joined(self, learned: Suggestion, ideas: Suggestion) -> Suggestion:
        item = self._item
        joined = replace(learned, evidence=replace(learned.evidence, key_ideas=ideas.evidence.key_ideas))
        if agrees(item, learned.score, [ideas.score]).all():
            return joined
        between = np.average([learned.score, ideas.score], weights=[len(item.scored_answers), IDEAS_WORTH])
        score = min(item.levels(), key=lambda level: abs(level - between))
        confidence = (
            learned.confidence if score == learned.score else min(learned.confidence, 1 - learned.confidence)
        )
        return replace(joined, score=score, confidence=confidence, doubts=[UNEXPLAINED, *learned.doubts])
