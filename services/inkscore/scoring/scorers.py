"""Each item's scorer: trained once for each version of what it learns from, and then kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from inkscore.assessment.model import Assessment, Item, ScoredAnswer
from inkscore.ids import derive_id, digest
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Scorer
from inkscore.storage.blobs import Blobs

METHOD = 1  # part of every scorer's version; raise it when the same material would score differently

Transcribe = Callable[[Item], list[ScoredAnswer]]
"""Gives an item's scored answers, with the text of those that are scans."""


class Scorers:
    def __init__(self, assessment: Assessment, blobs: Blobs, transcribe: Transcribe) -> None:
        self._items, self._blobs, self._transcribe = assessment.items, blobs, transcribe
        self._meaning = Meaning()
        self.versions = {name: _version(item) for name, item in self._items.items()}
        self.get = cache(self._load)

    def prepare(self, item_id: str) -> None:
        """Train the item's scorer, if it learns and this version is not stored yet."""
        item = self._items[item_id]
        if item.scored_answers and not self._blobs.has(self._ref(item_id)):
            from inkscore.scoring.learned import train

            readable = replace(item, scored_answers=tuple(self._transcribe(item)))
            self._blobs.put(self._ref(item_id), train(readable, self._meaning).to_bytes())

    def _load(self, item_id: str) -> Scorer | None:
        # Imported here, because scikit-learn takes a second that a run with nothing new need not pay.
        from inkscore.scoring.learned import LearnedScorer, Trained
        from inkscore.scoring.reference import ReferenceScorer

        item = self._items[item_id]
        if item.scored_answers:
            return LearnedScorer(item, Trained.from_bytes(self._blobs.get(self._ref(item_id))), self._meaning)
        return ReferenceScorer(item, self._meaning) if item.reference_answers else None

    def _ref(self, item_id: str) -> str:
        return f"scorers/{self.versions[item_id]}.npz"


def _version(item: Item) -> str:
    scored = [(digest(a.scan.read_bytes()) if a.scan else a.text, a.score) for a in item.scored_answers]
    scale = (item.min_score, item.max_score)
    return derive_id(METHOD, item.prompt, item.passage, item.reference_answers, scale, scored)
