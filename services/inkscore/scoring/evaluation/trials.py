"""Trains on some scored answers and scores the others, just as `grade` would.

Each training makes all its own choices, such as where scores part and which may be final, so nothing that a
held-out answer's mark says can reach its score.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.same_answer import answer_key
from inkscore.scoring.scorer import Answer, Suggestion
from inkscore.scoring.scorers import Scorers, is_factual
from inkscore.storage.blobs import Blobs

FOLDS = 5
BATCH = 256  # answers scored at once


@dataclass(frozen=True)
class Fold:
    training: tuple[ScoredAnswer, ...]
    """In a random order, so that its start is a fair sample."""
    held_out: tuple[ScoredAnswer, ...]


def is_blank(answer: ScoredAnswer) -> bool:
    """It would get no score, so it is no test of a scorer."""
    return not answer.text.strip() and not (answer.page and answer.page.words)


def folds_of(item: Item) -> list[Fold]:
    """Each score is spread evenly over them. Copies stay together, or each would give the other away.

    A factual item's are spread: its key learns nothing from them, and most of its answers are copies.
    """
    answers, grouped = item.scored_answers, not is_factual(item)
    shuffled = [answers[n] for n in np.random.default_rng(0).permutation(len(answers))]
    copies: defaultdict[object, list[int]] = defaultdict(list)
    for n, answer in enumerate(shuffled):
        if not is_blank(answer):
            copies[answer_key(answer.text) if grouped and answer.text.strip() else n].append(n)
    held: list[set[int]] = [set() for _ in range(FOLDS)]
    for same in sorted(copies.values(), key=lambda same: shuffled[same[0]].score):
        min(held, key=len).update(same)
    return [
        Fold(
            tuple(answer for n, answer in enumerate(shuffled) if n not in rows),
            tuple(answer for n, answer in enumerate(shuffled) if n in rows),
        )
        for rows in held
        if rows
    ]


class Trials:
    def __init__(self, item: Item, meaning: Meaning, done: Callable[[], None]) -> None:
        """`done` is called after each training."""
        self._item, self._meaning, self._done = replace(item, by_hand=False), meaning, done

    def run(self, folds: Sequence[Fold], method: str, size: int | None = None) -> list[Suggestion]:
        """For each held-out answer in turn, having learned from at most `size` of the others.

        Empty if the item lacks what the method needs.
        """
        suggestions = []
        # Key ideas have a say in any trained scorer, and would lend a baseline what it does not know.
        ideas = self._item.key_ideas if method in (self._item.method, "reference") else ()
        for fold in folds:
            item = replace(self._item, method=method, key_ideas=ideas, scored_answers=fold.training[:size])
            if scorer := Scorers(Blobs.in_memory(), self._meaning).get(item):
                answers = [Answer(answer.text, page=answer.page) for answer in fold.held_out]
                for start in range(0, len(answers), BATCH):
                    suggestions += scorer.suggest(answers[start : start + BATCH])
            self._done()
        return suggestions
