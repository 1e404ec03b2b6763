"""Each item's scorer: trained once for each version of what it learns from, and then kept."""

from dataclasses import replace
from functools import lru_cache

from inkscore.assessment.model import Item
from inkscore.assessment.record import item_record
from inkscore.ids import derive_id, digest
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Scorer
from inkscore.storage.blobs import Blobs

METHOD = 1  # part of every scorer's version; raise it when the same material would score differently
LOADED = 32  # scorers kept in memory


@lru_cache(4 * LOADED)
def scorer_version(item: Item) -> str:
    """Every stored field counts, but for those that cannot change a score."""
    record = item_record(replace(item, id="", second_mark_share=0, answer_lines=0))
    return derive_id(METHOD, digest(record.SerializeToString(deterministic=True)))


class Scorers:
    def __init__(self, blobs: Blobs, meaning: Meaning | None = None) -> None:
        self._blobs, self._meaning = blobs, meaning or Meaning()
        self.get = lru_cache(LOADED)(self._load)

    def train(self, item: Item) -> None:
        """If it learns, and this version is not stored yet."""
        if _learns(item) and not self._blobs.has(scorer_ref(item)):
            self._blobs.put(scorer_ref(item), self.fit(item))

    def fit(self, item: Item, *, as_evidence: bool = True) -> bytes:
        # Imported here, because scikit-learn takes a second that a run with nothing new need not pay.
        from inkscore.scoring.learned import train

        return train(item, self._meaning, as_evidence=as_evidence)

    def built(self, item: Item, trained: bytes) -> Scorer:
        from inkscore.scoring.learned import LearnedScorer
        from inkscore.scoring.reference import WithKeyIdeas

        learned = LearnedScorer(item, trained, self._meaning)
        return WithKeyIdeas(item, learned, self._meaning) if item.key_ideas else learned

    def _load(self, item: Item) -> Scorer | None:
        from inkscore.scoring.factual import FactualScorer
        from inkscore.scoring.reference import ReferenceScorer

        if is_factual(item):
            return FactualScorer(item)
        if _learns(item):
            self.train(item)
            return self.built(item, self._blobs.get(scorer_ref(item)))
        return ReferenceScorer(item, self._meaning) if item.reference_answers or item.key_ideas else None


def is_factual(item: Item) -> bool:
    return bool(item.accepted_words or item.accepted_numbers) and item.method == "default"


def can_learn(item: Item) -> bool:
    return item.method != "reference" and not (item.by_hand or is_factual(item))


def _learns(item: Item) -> bool:
    return bool(item.scored_answers) and can_learn(item)


def scorer_ref(item: Item) -> str:
    return f"scorers/{scorer_version(item)}.npz"
