"""A taught scorer's way through a checkpoint: when to begin, which answers to draw, and the result."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from inkscore.assessment.model import Item
from inkscore.scoring.agreement import MIN_UNUSUAL, agrees
from inkscore.scoring.checkpoints import confidence_limit, passes, sample_size
from inkscore.scoring.holds import skipped_answers
from inkscore.scoring.learning import NO_CHECKPOINT
from inkscore.scoring.sample import Member
from inkscore.scoring.standings import UNMARKED, count_of_standings, wanting
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import standings

RESCORED = 0.98  # of the unmarked answers: then the new scorer has been through them, but for strays
OUTSIDE = 0.1  # answers left under the limit, for each one over it: until then they teach for nothing


def ripe_limit(
    connection: Connection, state: AnyRow, item: Item, version: str, *, saturated: bool
) -> float | None:
    """The limit to test, once the answers that people must mark anyway have taught what they can."""
    unmarked = wanting(state.assessment_id, state.item, UNMARKED)
    current = standings.c.scorer_version == version
    everyone = count_of_standings(connection, unmarked)
    if count_of_standings(connection, unmarked, current) < RESCORED * everyone:
        return None
    query = select(standings.c.confidence).where(unmarked, current, standings.c.undoubted)
    confidences = np.array(connection.scalars(query).all(), float)
    if (limit := confidence_limit(confidences, item.min_agreement, state.failed_checkpoints)) is None:
        return None
    inside = int((confidences >= limit).sum())
    skipped = standings.c.answer_id.in_(skipped_answers(state.assessment_id, state.item))
    outside = everyone - inside - count_of_standings(connection, unmarked, skipped)
    return limit if saturated or outside <= OUTSIDE * inside else None


def begun(members: Sequence[Member], limit: float, item: Item) -> dict[str, Any]:
    """The changes to `learning` that begin a checkpoint; none if it is not worth its marks.

    The item is the taught scorer's. No drawn answer's mark is looked at.
    """
    pool = _pool(members, limit)
    marked = sum(one.agreed is not None for one in pool)
    expected = float(np.mean([one.confidence or 0 for one in pool] or [0]))
    size = sample_size(expected, item.min_agreement, left=len(pool) - marked, marked=marked)
    if not size or _unusual_marks(item, _usual(pool)) < MIN_UNUSUAL:
        return {}
    return {"confidence_limit": limit, "sample_size": size, "last_draw": pool[size - 1].draw}


def concluded(members: Sequence[Member], state: AnyRow, item: Item, picked: int) -> dict[str, Any]:
    """The changes to `learning` that end a checkpoint, or draw in place of answers that have left it."""
    pool = _pool(members, state.confidence_limit)
    sample, rest = pool[: state.sample_size], pool[state.sample_size :]
    if not rest:
        return NO_CHECKPOINT
    if any(one.agreed is None and not one.skipped for one in sample):
        return {"last_draw": sample[-1].draw}
    agreed = sum(bool(one.agreed) for one in sample)  # people skip the hard ones, so those count against it
    left = [one for one in rest if one.agreed is None]
    result = {"sample_marks": len(sample), "sample_agreed": agreed}
    kept = passes(agreed, len(sample), item.min_agreement, left=len(left), picked=picked)
    if kept and _tells_apart(item, sample, left):
        return result | {"proven": True, "sample_size": 0, "last_draw": None}
    return result | NO_CHECKPOINT | {"failed_checkpoints": state.failed_checkpoints + 1}


def _pool(members: Sequence[Member], limit: float) -> list[Member]:
    return sorted((one for one in members if one.is_in(limit)), key=lambda one: one.draw)


def _usual(members: Sequence[Member]) -> float:
    return Counter(one.machine_score for one in members).most_common(1)[0][0] or 0


def _unusual_marks(item: Item, usual: float) -> int:
    return int((agrees(item, usual, [one.score for one in item.scored_answers]) == 0).sum())


def _tells_apart(item: Item, sample: Sequence[Member], left: Sequence[Member]) -> bool:
    """Where nearly all marks are alike, the usual score for everyone would pass too.

    So most of the answers that deserve another score must get it, from a person or from the machine.
    """
    usual = _usual([*sample, *left])
    missed = sum(one.machine_score == usual and not one.agreed for one in sample) / len(sample) * len(left)
    return missed <= _unusual_marks(item, usual) + sum(one.machine_score != usual for one in left)
