"""Beside the stage: retrains items from people's marks, has them tested, and stops one that falls short."""

import logging
from dataclasses import dataclass
from threading import Event
from typing import Any

from sqlalchemy import Connection, func, select

from inkscore.assessment.model import Item
from inkscore.ids import derive_id
from inkscore.runners.strikes import Strikes
from inkscore.scoring.assessments import add_job
from inkscore.scoring.failures import do_first, failure_of, failure_or_crash_of
from inkscore.scoring.holds import skipped_answers
from inkscore.scoring.learning import (
    NO_CHECKPOINT,
    NO_SCORER,
    change_learning,
    folder_of,
    grounds_of,
    item_lock,
    learned_of,
    learning_row,
    started_learning,
)
from inkscore.scoring.marked import marked_rows, scored_answers
from inkscore.scoring.sample import Member, drawn_answers, drawn_members, unmarked_members
from inkscore.scoring.scorers import can_learn, scorer_version
from inkscore.scoring.second_marks import second_marks_agreed
from inkscore.scoring.standings import UNMARKED, count_of_standings, in_sample, of_item, wanting
from inkscore.scoring.suggestions import Suggester
from inkscore.scoring.taught import TaughtScorers
from inkscore.storage.records import AnyRow
from inkscore.storage.score_events import last_sequence
from inkscore.storage.tables import answers, assessments, scores, standings
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.events_pb2 import STATUS_REVIEWED
from inkscore.v1.marks_pb2 import MARK_KIND_ACCEPTED, MARK_KIND_BLIND

log = logging.getLogger(__name__)

LEAST_NEW = 5  # marks between two trainings
# Each training rescores every unmarked answer, so a large class waits for more marks, up to a point.
PER_UNMARKED, MOST_LEAST_NEW = 0.03, 100
# Each training waits for twice the marks, or for this share of the unmarked answers, but for no less than
# this share of the marks. So all of an item's trainings together cost a few times as much as the last.
OF_UNMARKED, OF_KNOWN = 0.25, 0.15
BEFORE_CHECKPOINT = 0.1  # of the marks: with so many new ones, it trains again before it is tested
MOST_TAUGHT = 2_000  # marks: more add little, and training time grows with the cube of their number
PICKED = 0.03  # of the unmarked: once people have picked so many, earlier draws no longer stand for the rest
FEW = 50  # unmarked answers, too few to be tested on: no mark is then kept from the scorer

# An accepted suggestion would teach the scorer only what it thought already.
_TEACHES = standings.c.kind != MARK_KIND_ACCEPTED


@dataclass(frozen=True)
class _Counts:
    unmarked: int
    marks: int
    new: int
    """Marks given or taken back since the last training, but for drawn ones."""
    picked: int
    """Marks since the sample began, on answers that the queue did not offer."""


class Learner:
    def __init__(
        self, workspace: Workspace, versions: Versions, taught: TaughtScorers, strikes: Strikes, asked: Event
    ) -> None:
        """`asked` is set whenever there is a new job."""
        self._records, self._versions, self._taught = workspace.records, versions, taught
        self._suggester, self._strikes, self._asked = Suggester(workspace.blobs), strikes, asked
        self._seen: int | None = None
        self._changed: dict[tuple[str, str], None] = {}

    def step(self) -> bool:
        """Look at the items that have new scores. Returns whether any of them has moved on."""
        with self._records.read() as connection:
            last = last_sequence(connection)
            query = select(*standings.c["assessment_id", "item"])
            if self._seen is not None:
                query = select(*answers.c["assessment_id", "item"]).join_from(scores, answers)
                query = query.where(scores.c.sequence > self._seen)
            self._changed |= dict.fromkeys(map(tuple, connection.execute(query.distinct())))
            self._seen = last
        return do_first(list(self._changed), self._take_turn)

    def _take_turn(self, key: tuple[str, str]) -> bool:
        moved: list[bool] = []
        with self._records.turn(("learning", *key)) as ours:
            if not ours:
                return False
            failure_of(lambda: moved.append(self.advance(*key)), "learning", derive_id(*key))
        del self._changed[key]
        if any(moved):
            self._changed[key] = None  # after the others
        return any(moved)

    def advance(self, assessment_id: str, name: str, *, more_to_come: bool = True) -> bool:
        """Do the one thing that is due for the item, if there is any.

        While there are more marks to come, it waits for enough of them to be worth a training.
        """
        with self._records.read() as connection:
            this = assessments.c.id == assessment_id
            version = connection.scalar(select(assessments.c.scoring_version).where(this))
            marked = select(standings.c.answer_id).where(
                of_item(assessment_id, name), standings.c.status == STATUS_REVIEWED
            )
            if not version or connection.scalar(marked.limit(1)) is None:
                return False
            state = learning_row(connection, assessment_id, name)
        if (item := self._versions.load(version).items.get(name)) is None:
            return False
        if state is None:
            with self._records.write(item_lock(assessment_id, name)) as connection:
                state = started_learning(connection, assessment_id, name)
        return self._stop_if_short(state, item) or (
            can_learn(item) and self._learn(state, item, more_to_come)
        )

    def _stop_if_short(self, state: AnyRow, item: Item) -> bool:
        with self._records.read() as connection:
            agreed, last = second_marks_agreed(connection, state, item), last_sequence(connection)
        learned = learned_of(state, item)
        if not agreed or (learned.stopped and not learned.proven):
            return False
        from inkscore.scoring.checkpoints import falls_short  # with scikit-learn, a second

        if not (short := falls_short(agreed, item.min_agreement)):
            return False
        log.warning("second marks fell short; the item is stopped", extra={"job_id": _name_of(state)})
        stop = {"stopped_on": grounds_of(item), "stop_agreed": short[0], "stop_marks": short[1]}
        return self._change(state, stop | NO_SCORER | {"second_marks_from": last}, rescore=True)

    def _learn(self, state: AnyRow, item: Item, more_to_come: bool) -> bool:
        learned = learned_of(state, item)
        if learned.scorer and not self._taught.has(learned.scorer):
            return self._change(state, NO_SCORER, rescore=True)
        if learned.proven:
            return False
        with self._records.read() as connection:
            counts = _counts(connection, state)
        if not counts.unmarked or counts.marks < LEAST_NEW:
            return False
        known = len(item.scored_answers) + state.marks
        least = max(LEAST_NEW, min(PER_UNMARKED * counts.unmarked, MOST_LEAST_NEW))
        enough = max(least, min(known, max(OF_UNMARKED * counts.unmarked, OF_KNOWN * known)))
        if state.taught_to != scorer_version(item) or counts.new >= (enough if more_to_come else 1):
            return self._train(state, item, counts)
        if not learned.scorer or state.failure:
            return False
        if state.sample_size:
            return self._conclude(state, item, counts)
        return self._begin(state, item, counts, outgrown=counts.new >= BEFORE_CHECKPOINT * known)

    def _begin(self, state: AnyRow, item: Item, counts: _Counts, *, outgrown: bool) -> bool:
        from inkscore.scoring.trial import begun, ripe_limit

        version, saturated = learned_of(state, item).version(item), state.marks >= MOST_TAUGHT
        with self._records.read() as connection:
            if (limit := ripe_limit(connection, state, item, version, saturated=saturated)) is None:
                return False
        scorer = self._taught.get(item, state.scorer_ref)
        if not (changes := begun(self._members(state, item), limit, scorer.item)):
            return False
        if (outgrown and not saturated) or counts.picked > PICKED * counts.unmarked:
            return self._train(state, item, counts)
        return self._change(state, changes)

    def _conclude(self, state: AnyRow, item: Item, counts: _Counts) -> bool:
        from inkscore.scoring.trial import concluded

        unskipped = standings.c.answer_id.not_in(skipped_answers(state.assessment_id, state.item))
        with self._records.read() as connection:
            if count_of_standings(
                connection, in_sample(state, learned_of(state, item).version(item)), unskipped
            ):
                return False
            last = last_sequence(connection)
        scorer = self._taught.get(item, state.scorer_ref)
        changes = concluded(self._members(state, item), state, scorer.item, counts.picked)
        if changes.get("proven"):
            return self._change(state, changes | {"second_marks_from": last}, rescore=True)
        moved = changes != {"last_draw": state.last_draw}
        return moved and self._change(state, changes | {"marks_at_checkpoint": counts.marks})

    def _members(self, state: AnyRow, item: Item) -> list[Member]:
        with self._records.read() as connection:
            unmarked = unmarked_members(connection, state, learned_of(state, item).version(item))
            drawn = drawn_answers(connection, state, item)
        scorer = self._taught.get(item, state.scorer_ref)
        return unmarked + drawn_members(drawn, state, scorer, self._suggester)

    def _train(self, state: AnyRow, item: Item, counts: _Counts) -> bool:
        with self._records.read() as connection:
            last = last_sequence(connection)
        changes = NO_CHECKPOINT | {"taught_to": scorer_version(item), "trained_through": last}
        changes |= {"marks": counts.marks, "scorer_ref": learned_of(state, item).scorer or None}

        def train() -> None:
            sample, kept_back = self._sample_after(state, item, counts, last)
            until_now = standings.c.sequence <= last
            with self._records.read() as connection:
                most = MOST_TAUGHT + len(kept_back)
                rows = marked_rows(connection, state.assessment_id, item, _TEACHES, until_now, most=most)
            if marked := scored_answers(rows, item, self._suggester, but=kept_back):
                ref = self._taught.train(folder_of(state.assessment_id, state.item), item, marked)
                changes.update(scorer_ref=ref, marks_learned=len(marked))
            changes.update(sample)

        failure = failure_or_crash_of(train, "training", _name_of(state), self._strikes)
        return self._change(state, changes | {"failure": failure or None}, rescore=True)

    def _sample_after(
        self, state: AnyRow, item: Item, counts: _Counts, last: int
    ) -> tuple[dict[str, Any], set[str]]:
        """How the sample stands after a training, and which drawn answers are still kept from it."""
        from inkscore.scoring.checkpoints import AIMS

        spent = state.failed_checkpoints >= len(AIMS)
        anew = {"sample_from": last, "released": []}
        if not learned_of(state, item).scorer or (spent and counts.marks >= 2 * state.marks_at_checkpoint):
            return anew | {"failed_checkpoints": 0, "sample_marks": 0, "sample_agreed": 0}, set()
        if spent or counts.unmarked <= FEW or counts.picked > PICKED * counts.unmarked:
            return anew, set()
        members = self._members(state, item)
        reached = min((one.priority for one in members if one.agreed is None and not one.skipped), default=0)
        drawn = [one for one in members if one.agreed is not None]
        released = [one.answer_id for one in drawn if one.priority < reached]
        return {"released": state.released + released}, {one.answer_id for one in drawn} - set(released)

    def _change(self, state: AnyRow, changes: dict[str, Any], *, rescore: bool = False) -> bool:
        with self._records.write(item_lock(state.assessment_id, state.item)) as connection:
            changed = change_learning(connection, state, **changes)
            if changed and rescore:
                add_job(connection, state.assessment_id, state.item)
        if "scorer_ref" in changes:
            folder = folder_of(state.assessment_id, state.item)
            self._taught.keep_only(folder, changes["scorer_ref"] if changed else None)
        self._asked.set()
        return True


def _counts(connection: Connection, state: AnyRow) -> _Counts:
    sequence = standings.c.sequence
    query = select(
        func.count().filter(_TEACHES),
        func.count().filter(_TEACHES, sequence > state.trained_through, standings.c.kind != MARK_KIND_BLIND),
        func.count().filter(sequence > state.sample_from, ~standings.c.queued),
    ).where(of_item(state.assessment_id, state.item), standings.c.status == STATUS_REVIEWED)
    marks, new, picked = connection.execute(query).one()
    unmarked = count_of_standings(connection, wanting(state.assessment_id, state.item, UNMARKED))
    return _Counts(unmarked, marks, max(new, state.marks - marks), picked)


def _name_of(state: AnyRow) -> str:
    return derive_id(state.assessment_id, state.item, state.trained_through)
