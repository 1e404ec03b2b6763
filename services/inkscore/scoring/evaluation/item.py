"""An item's evaluation. Its fields are those of `evaluation.json`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from inkscore.arrays import Floats
from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.evaluation import statistics
from inkscore.scoring.evaluation.figures import (
    MIN_ANSWERS,
    Agreement,
    Estimate,
    agreement,
    chance_agreement,
    estimate,
    kappa,
)
from inkscore.scoring.evaluation.final_scores import FinalScores, final_scores
from inkscore.scoring.evaluation.flags import Flag, flags_of
from inkscore.scoring.evaluation.groups import Grouping, groupings
from inkscore.scoring.evaluation.trials import FOLDS, Fold, Trials, folds_of, is_blank
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.methods import METHODS
from inkscore.scoring.scorer import Suggestion

EVERY_METHOD = (*METHODS, "reference")
COMPARED = 300  # held-out answers that are enough to compare methods and sizes: QWK to about 0.06
SIZES = (10, 30, 75, 150, 300, 600, 1_200, 2_400)  # scored answers, along the learning curve
NEARLY_ALL = 0.8  # of the answers to learn from: a size above this adds a training and no news


@dataclass(frozen=True)
class Confusion:
    scores: list[float]
    counts: list[list[int]]
    """A row for each of the person's scores, and a column for each of the machine's."""


@dataclass(frozen=True)
class Humans:
    """On the answers that have a second score. Both are set against the first person's."""

    second_person: Agreement
    machine: Agreement
    qwk_difference: Estimate
    """The machine's less the second person's."""


@dataclass(frozen=True)
class Compared:
    method: str
    agreement: Agreement | None
    why_not: str = ""


@dataclass(frozen=True)
class Learned:
    scored_answers: int
    qwk: Estimate
    share_final: float


@dataclass(frozen=True)
class ItemEvaluation:
    id: str
    prompt: str
    method: str
    min_agreement: float
    allowed_difference: float
    step: float
    scored_answers: int
    blank_answers: int
    why_not: str = ""
    """If the item cannot be evaluated at all. Then what follows is empty."""
    flags: list[Flag] = field(default_factory=list)
    agreement: Agreement | None = None
    confusion: Confusion | None = None
    humans: Humans | None = None
    final_scores: FinalScores | None = None
    groupings: list[Grouping] = field(default_factory=list)
    methods: list[Compared] = field(default_factory=list)
    learning_curve: list[Learned] = field(default_factory=list)


class Evaluation:
    def __init__(self, item: Item, *, compare: bool) -> None:
        """With `compare`, the other methods and the learning curve too."""
        self._item, self._step = item, item.score_step or 1
        self._folds = folds_of(item)
        enough = len(self._folds) == FOLDS and len(_held_out(self._folds)) >= MIN_ANSWERS
        self._folds = self._folds if enough else []
        held = np.cumsum([len(fold.held_out) for fold in self._folds])
        self._few = self._folds[: int(np.searchsorted(held, COMPARED)) + 1] if compare else []
        self._most = round(np.mean([len(fold.training) for fold in self._few] or [0]))
        self._sizes = [size for size in SIZES if size < NEARLY_ALL * self._most]
        self.trainings = len(self._folds) + len(self._few) * (len(EVERY_METHOD) - 1 + len(self._sizes))

    def run(self, meaning: Meaning, done: Callable[[], None] = lambda: None) -> ItemEvaluation:
        """`done` is called after each of its `trainings`."""
        item, trials = self._item, Trials(self._item, meaning, done)
        about = ItemEvaluation(
            item.id,
            item.prompt,
            item.method,
            item.min_agreement,
            item.allowed_difference,
            self._step,
            len(item.scored_answers),
            sum(map(is_blank, item.scored_answers)),
        )
        if not self._folds:
            return replace(about, why_not=f"it needs {MIN_ANSWERS} scored answers, {FOLDS} of them different")
        if not (own := trials.run(self._folds, item.method)):
            return replace(about, why_not=f"it lacks what the method {item.method} needs")
        answers = _held_out(self._folds)
        human, machine = _scores(answers), _scores(own)
        overall, humans = agreement(human, machine, self._step), self._humans(answers, human, machine)
        final = final_scores(own, statistics.agrees(human, machine, item.allowed_difference))
        groups = groupings(item, answers, human, machine)
        levels, counts = statistics.confusion_matrix(human, machine)
        lost = humans.qwk_difference if humans else Estimate()
        few = len(_held_out(self._few))
        return replace(
            about,
            flags=flags_of(overall, lost, groups, final.agreement, item.min_agreement),
            agreement=overall,
            confusion=Confusion(levels.tolist(), counts.tolist()),
            humans=humans,
            final_scores=final,
            groupings=groups,
            methods=self._methods(trials, human[:few], own[:few]) if few else [],
            learning_curve=self._learning_curve(trials, human[:few], own[:few]) if few else [],
        )

    def _humans(self, answers: Sequence[ScoredAnswer], human: Floats, machine: Floats) -> Humans | None:
        second = np.array([answer.second_score for answer in answers], float)
        if not (twice := ~np.isnan(second)).any():
            return None
        first, second, machine = human[twice], second[twice], machine[twice]
        qwk = statistics.quadratic_weighted_kappa
        difference = estimate(lambda a, b, m: qwk(a, m) - qwk(a, b), first, second, machine)
        return Humans(agreement(first, second, self._step), agreement(first, machine, self._step), difference)

    def _methods(self, trials: Trials, human: Floats, own: list[Suggestion]) -> list[Compared]:
        compared = []
        for method in EVERY_METHOD:
            if found := own if method == self._item.method else trials.run(self._few, method):
                compared.append(Compared(method, agreement(human, _scores(found), self._step)))
            else:
                compared.append(Compared(method, None, "the item has no reference answer or key ideas"))
        return [*compared, Compared("chance", chance_agreement(human, self._step))]

    def _learning_curve(self, trials: Trials, human: Floats, own: list[Suggestion]) -> list[Learned]:
        found = {size: trials.run(self._few, self._item.method, size) for size in self._sizes}
        return [
            Learned(size, kappa(human, _scores(some)), sum(not one.doubts for one in some) / len(some))
            for size, some in (found | {self._most: own}).items()
        ]


def _held_out(folds: Sequence[Fold]) -> list[ScoredAnswer]:
    return [answer for fold in folds for answer in fold.held_out]


def _scores(scored: Sequence[ScoredAnswer | Suggestion]) -> Floats:
    return np.array([one.score for one in scored], float)
