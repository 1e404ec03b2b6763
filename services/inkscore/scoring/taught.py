"""Scorers that have learned from people's marks, beside the item's own scored answers.

The marked answers never become part of a version of the assessment, so they never guide a reading.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from posixpath import dirname
from uuid import uuid4

from inkscore.assessment.model import Item, PageFacts, ScoredAnswer
from inkscore.scoring.scorer import Answer, Scorer, Suggestion
from inkscore.scoring.scorers import LOADED, Scorers
from inkscore.storage.blobs import Blobs


class TaughtScorer:
    """It gives only the doubts that it has of an answer. Whether it is proven is not for it to say."""

    def __init__(self, item: Item, answer_ids: Sequence[str], scorer: Scorer) -> None:
        """The ids are those of the last of the item's scored answers."""
        self.item, self._scorer = item, scorer
        self.answer_ids = dict(enumerate(answer_ids, len(item.scored_answers) - len(answer_ids)))
        self.learned_from = frozenset(answer_ids)

    @property
    def models(self) -> list[str]:
        return self._scorer.models

    @property
    def keywords(self) -> Sequence[str]:
        return self._scorer.keywords

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        return [replace(one, doubts=one.own_doubts) for one in self._scorer.suggest(answers)]


class TaughtScorers:
    def __init__(self, blobs: Blobs, scorers: Scorers) -> None:
        self._blobs, self._scorers = blobs, scorers
        self._slot = lru_cache(LOADED)(self._new_slot)

    def train(self, folder: str, item: Item, marked: Mapping[str, ScoredAnswer]) -> str:
        """From answers by their ids. Returns the new scorer's reference."""
        ref = folder + uuid4().hex
        trained = self._scorers.fit(_with(item, list(marked.values())), as_evidence=False)
        kept = {key: [one.text, one.score, one.page and asdict(one.page)] for key, one in marked.items()}
        self._blobs.put(f"{ref}.json", json.dumps(kept).encode())
        self._blobs.put(f"{ref}.npz", trained)
        return ref

    def get(self, item: Item, ref: str) -> TaughtScorer:
        return self._slot(dirname(ref))(item, ref)

    def has(self, ref: str) -> bool:
        return self._blobs.has(f"{ref}.json") and self._blobs.has(f"{ref}.npz")

    def keep_only(self, folder: str, ref: str | None) -> None:
        for other in self._blobs.written_under(folder):
            if not (ref and other.startswith(ref)):
                self._blobs.delete(other)

    def _new_slot(self, _folder: str) -> Callable[[Item, str], TaughtScorer]:
        """An item's new scorer takes the place of its last in memory."""
        return lru_cache(1)(self._load)

    def _load(self, item: Item, ref: str) -> TaughtScorer:
        kept = json.loads(self._blobs.get(f"{ref}.json"))
        marked = [
            ScoredAnswer(text, score, machine_read=True, page=page and PageFacts(**page))
            for text, score, page in kept.values()
        ]
        taught = _with(item, marked)
        return TaughtScorer(taught, list(kept), self._scorers.built(taught, self._blobs.get(f"{ref}.npz")))


def _with(item: Item, marked: Sequence[ScoredAnswer]) -> Item:
    return replace(item, scored_answers=(*item.scored_answers, *marked))
