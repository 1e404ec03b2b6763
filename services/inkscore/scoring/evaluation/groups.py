"""Whether the machine treats some group of answers differently from how people do."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkscore.arrays import Floats
from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.evaluation import statistics
from inkscore.scoring.evaluation.figures import MIN_ANSWERS, Estimate, estimate, kappa, share
from inkscore.text import natural_order

LEGIBILITY = {"clear": 0.95, "fair": 0.85, "hard to read": 0.0}  # the least share of words read right
NO_GROUP = "(not given)"


@dataclass(frozen=True)
class Group:
    name: str
    answers: int
    difference: Estimate
    qwk: Estimate
    exact: Estimate


@dataclass(frozen=True)
class Grouping:
    name: str
    groups: list[Group]
    in_small_groups: int = 0
    """Answers whose groups are too small to report on, or to name."""
    why_not: str = ""


def groupings(item: Item, answers: Sequence[ScoredAnswer], human: Floats, machine: Floats) -> list[Grouping]:
    found = [
        _grouping(column, _spelt_alike([answer.groups[n] for answer in answers]), human, machine)
        for n, column in enumerate(item.group_columns)
    ]
    if not any(answer.page for answer in answers):
        return [*found, Grouping("legibility", [], why_not="none of the scored answers is a scan")]
    return [*found, _grouping("legibility", [_legibility(answer) for answer in answers], human, machine)]


def _grouping(name: str, labels: list[str], human: Floats, machine: Floats) -> Grouping:
    if len(set(labels)) == 1:
        return Grouping(name, [], why_not="all the answers are in one group")
    groups, cells = [], np.array(labels, object)
    for label in sorted(set(labels), key=natural_order):
        if (member := cells == label).sum() >= MIN_ANSWERS:
            theirs = human[member], machine[member]
            difference = estimate(statistics.group_difference, human, machine, member)
            groups.append(
                Group(label, len(theirs[0]), difference, kappa(*theirs), share(statistics.agrees(*theirs)))
            )
    why_not = "" if groups else f"no group has {MIN_ANSWERS} answers"
    return Grouping(name, groups, len(labels) - sum(group.answers for group in groups), why_not)


def _spelt_alike(cells: list[str]) -> list[str]:
    """`Girl` and `girl.` are one group, under the commonest spelling."""
    keys = [unicodedata.normalize("NFKC", cell).casefold().rstrip(".") for cell in cells]
    rarest_first = Counter(zip(keys, cells, strict=True)).most_common()[::-1]
    spellings = dict(pair for pair, _ in rarest_first)
    return [spellings[key] or NO_GROUP for key in keys]


def _legibility(answer: ScoredAnswer) -> str:
    if answer.page is None:
        return "typed"
    return next(name for name, least in LEGIBILITY.items() if answer.page.legibility >= least)
