"""How far an item's marking has come, and what its samples show."""

from sqlalchemy import Connection, func, select

from inkscore.assessment.model import Item
from inkscore.scoring.learning import learned_of, learning_row
from inkscore.scoring.scorers import can_learn
from inkscore.scoring.second_marks import second_marks_agreed
from inkscore.scoring.standings import UNMARKED, count_of_standings, of_item, wanting
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import standings
from inkscore.v1 import marking_service_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_REVIEWED, STATUS_SCORED
from inkscore.v1.marks_pb2 import MARK_KIND_SECOND, MARK_KIND_THIRD
from inkscore.wording import count_of


def item_progress(connection: Connection, assessment_id: str, item: Item) -> pb.ItemProgress:
    by_status = select(standings.c.status, func.count()).where(of_item(assessment_id, item.id))
    final = by_status.where(standings.c.status.in_([STATUS_REVIEWED, STATUS_SCORED]))
    counts = dict(connection.execute(final.group_by(standings.c.status)).all())
    unmarked, second, third = (
        count_of_standings(connection, wanting(assessment_id, item.id, kind))
        for kind in (UNMARKED, MARK_KIND_SECOND, MARK_KIND_THIRD)
    )
    row = learning_row(connection, assessment_id, item.id)
    state, summary = _state(row, item)
    progress = pb.ItemProgress(
        item=item.id,
        unmarked=unmarked,
        second_marks_wanted=second,
        third_marks_wanted=third,
        marked_by_people=counts.get(STATUS_REVIEWED),
        scored_by_machine=counts.get(STATUS_SCORED),
        state=state,
        summary=summary,
        min_agreement=item.min_agreement,
    )
    if row is None:
        return progress
    if learned_of(row, item).scorer:
        progress.marks_learned = row.marks_learned
        progress.evidence.CopyFrom(pb.Sample(marks=row.sample_marks, agreed=row.sample_agreed))
    if state == pb.LEARNING_STATE_STOPPED:
        progress.second_marks.CopyFrom(pb.Sample(marks=row.stop_marks, agreed=row.stop_agreed))
    else:
        agreed = second_marks_agreed(connection, row, item)
        progress.second_marks.CopyFrom(pb.Sample(marks=len(agreed), agreed=sum(agreed)))
    return progress


def _state(row: AnyRow | None, item: Item) -> tuple[pb.LearningState, str]:
    learned, promise = learned_of(row, item), f"{100 * item.min_agreement:g}%"
    if row and learned.proven:
        return pb.LEARNING_STATE_PROVEN, (
            f"The machine agreed with {row.sample_agreed} of {row.sample_marks} blind marks on random "
            "answers, so its confident scores are final."
        )
    if row and learned.stopped:
        until = (
            "new blind marks show that it agrees" if can_learn(item) else "its scored answers or key change"
        )
        return pb.LEARNING_STATE_STOPPED, (
            f"Only {row.stop_agreed} of {row.stop_marks} second marks agreed with the machine, under the "
            f"promised {promise}. Its scores have been reopened, and none is final until {until}."
        )
    if not can_learn(item):
        how = "by hand" if item.by_hand else "by its key or reference answers, and does not learn from marks"
        return pb.LEARNING_STATE_NOT_LEARNING, f"The item is marked {how}."
    if row and row.failure:
        return pb.LEARNING_STATE_LEARNING, f"The last {row.failure}. It is tried again after more marks."
    if not (row and learned.scorer):
        return pb.LEARNING_STATE_LEARNING, "The machine will learn from the marks that people give."
    if row.sample_size:
        next_step = f"It is being tested on {row.sample_size} random answers, which are marked blind."
    elif row.sample_marks:
        next_step = (
            f"It agreed with {row.sample_agreed} of {row.sample_marks} blind marks, which is not enough to "
            f"be sure of {promise}."
        )
    else:
        next_step = f"Its scores are suggestions until blind marks show {promise} agreement."
    return (
        pb.LEARNING_STATE_LEARNING,
        f"The machine has learned from {count_of(row.marks_learned, 'mark')}. {next_step}",
    )
