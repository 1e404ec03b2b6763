"""What people's marks have changed in how an item is scored: its row of `learning`."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from inkscore.assessment.model import Item
from inkscore.ids import derive_id
from inkscore.scoring.assessments import add_job
from inkscore.scoring.scorers import scorer_version
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import evaluations, learning
from inkscore.storage.versions import learned_folder
from inkscore.storage.workspace import Workspace

NO_CHECKPOINT: dict[str, Any] = {
    "confidence_limit": None,
    "sample_size": 0,
    "last_draw": None,
    "proven": False,
}
NO_SCORER = {"scorer_ref": None, "taught_to": None, "released": [], **NO_CHECKPOINT}


@dataclass(frozen=True)
class Learned:
    scorer: str = ""
    """Where the scorer lies that marks have taught, if there is one."""
    final_from: float = inf
    """The confidence from which its scores are final."""
    stopped: bool = False
    """The item's own scorer has broken the promise, and gives no final score."""

    @property
    def proven(self) -> bool:
        return self.final_from < inf

    def version(self, item: Item) -> str:
        own = scorer_version(item)
        return own if self == Learned() else derive_id(own, self.scorer, self.final_from, self.stopped)


def learned_of(row: AnyRow | None, item: Item | None) -> Learned:
    """The row is of `learning` or of STANDINGS. What was taught to another version of the item is void."""
    if row is None or item is None:
        return Learned()
    stopped = bool(row.stopped_on) and row.stopped_on == grounds_of(item)
    if not row.scorer_ref or row.taught_to != scorer_version(item):
        return Learned(stopped=stopped)
    return Learned(row.scorer_ref, row.confidence_limit if row.proven else inf, stopped)


@lru_cache(128)
def grounds_of(item: Item) -> str:
    """Names what its own final scores rest on. A stop outlasts any other edit, such as of the rubric."""
    marks = [(one.text, one.score) for one in item.scored_answers]
    numbers = [(one.value, one.tolerance) for one in item.accepted_numbers]
    return derive_id(marks, item.accepted_words, numbers, item.min_agreement, item.allowed_difference)


def item_lock(assessment_id: str, item: str) -> object:
    """For its row of `learning`, and its holds."""
    return "item", assessment_id, item


def learning_row(connection: Connection, assessment_id: str, item: str) -> AnyRow | None:
    return connection.execute(select(learning).where(_this(assessment_id, item))).first()


def started_learning(connection: Connection, assessment_id: str, item: str) -> AnyRow:
    """Its row, made if need be. The caller holds its lock."""
    if (row := learning_row(connection, assessment_id, item)) is not None:
        return row
    new = insert(learning).values(assessment_id=assessment_id, item=item)
    return connection.execute(new.returning(*learning.c)).one()


def change_learning(connection: Connection, seen: AnyRow, **values: Any) -> bool:
    """Returns false, and changes nothing, if the item has been made to forget since the row was read."""
    this = _this(seen.assessment_id, seen.item) & (learning.c.forgotten == seen.forgotten)
    return bool(connection.execute(update(learning).where(this).values(values)).rowcount)


def folder_of(assessment_id: str, item: str) -> str:
    """Of the blobs that hold copies of its marked answers."""
    return f"{learned_folder(assessment_id)}/{derive_id(item)}/"


def forget(workspace: Workspace, assessment_id: str, items: Collection[str]) -> None:
    """Drop all that was made from these items' marked answers. They learn anew from the marks that remain.

    Final scores stand, and so does a stop.
    """
    for item in items:
        with workspace.records.write(item_lock(assessment_id, item)) as connection:
            this = (evaluations.c.assessment_id == assessment_id, evaluations.c.item == item)
            connection.execute(delete(evaluations).where(*this))
            if row := learning_row(connection, assessment_id, item):
                change_learning(connection, row, **NO_SCORER, forgotten=row.forgotten + 1)
                add_job(connection, assessment_id, item)
        workspace.blobs.delete_under(folder_of(assessment_id, item))


def _this(assessment_id: str, item: str) -> ColumnElement[bool]:
    return (learning.c.assessment_id == assessment_id) & (learning.c.item == item)
