"""The figures of `evaluation.json`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from inkscore.assessment.model import Item
from inkscore.scoring.evaluation.flags import LIMITS
from inkscore.scoring.evaluation.item import ItemEvaluation
from inkscore.scoring.evaluation.statistics import COVERAGE
from inkscore.scoring.evaluation.trials import FOLDS
from inkscore.scoring.scorers import scorer_version


def item_figures(item: Item, found: ItemEvaluation) -> dict[str, Any]:
    return asdict(found) | {"scorer_version": scorer_version(item)}


def report(assessment_id: str, items: Sequence[dict[str, Any]]) -> dict[str, Any]:
    about = {"assessment": assessment_id, "folds": FOLDS, "interval_coverage": COVERAGE, "limits": LIMITS}
    return about | {"items": items}
