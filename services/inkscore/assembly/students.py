"""Reconciles students' pages, and writes down their answers, gaps and problems."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    delete,
    exists,
    insert,
    literal,
    select,
    true,
    update,
)

from inkscore.assembly.pages import Page, PageReader
from inkscore.assembly.placing import Placement, Role
from inkscore.assembly.problems import replace_problems
from inkscore.assembly.reconcile import Placed, Work, reconcile
from inkscore.assembly.revisions import store_answers
from inkscore.assembly.roll import Roll
from inkscore.assembly.unsettled import held_up
from inkscore.ink.boxes import box_values
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import (
    answers,
    blanks,
    gaps,
    outcomes,
    pages,
    placements,
    problems,
    scans,
    students,
    waivers,
)
from inkscore.v1.events_pb2 import AnswerAssembled
from inkscore.v1.page_pb2 import FLAG_PAGE_MISSING

# Never read, or withdrawn and now restored.
_UNREAD = outcomes.c.transcript_ref.is_(None) & outcomes.c.failure.is_(None)


def reassemble(
    connection: Connection, ids: Collection[str], claims: Collection[str], roll: Roll, reader: PageReader
) -> list[AnswerAssembled]:
    """Returns those of their answers that await a score. `claims` are names that their files may bear."""
    theirs = (placements.c.assessment_id == roll.id, placements.c.student.in_(ids))
    found = reader.pages(connection, *theirs, ~scans.c.withdrawn, ~_UNREAD)
    placed: defaultdict[str, list[Placed]] = defaultdict(list)
    for page, row in found:
        placed[row.student].append((page, Placement(row.student, row.identity, Role(row.role), row.item)))
    awaited = _awaited(connection, {*ids, *claims, *(page.claim for page, _ in found if page.claim)}, roll)
    blank, waived = _items_in(connection, blanks, roll, ids), _items_in(connection, waivers, roll, [*ids, ""])
    works = {}
    for student in (student for student in ids if None not in awaited[student]):
        left_out = roll.assessment.items if "" in waived[student] else waived[student] | waived[""]
        known = roll.named(student) == student
        works[student] = reconcile(placed[student], blank[student] if known else (), left_out, roll, reader)
    held = held_up(connection, ids, placed, roll)
    for student, work in works.items():
        for item, answer in work.answers.items():
            if answer.pieces and held & {(student, item), (student, None)}:
                work.answers[item] = replace(answer, flags=sorted({*answer.flags, FLAG_PAGE_MISSING}))

    events = store_answers(connection, works, awaited, roll, reader.blobs)
    _store_cuts(connection, works, found)
    old = (problems.c.assessment_id == roll.id) & problems.c.student.in_(works)
    replace_problems(
        connection, roll.id, old, [(s, one) for s, work in works.items() for one in work.problems]
    )
    _store_students(connection, works, roll)
    find_gaps(connection, roll, list(works))
    return events


def find_gaps(connection: Connection, roll: Roll, ids: Sequence[str] | None = None) -> None:
    """Of these students, or else of all."""

    def chosen(table: Table) -> list[ColumnElement[bool]]:
        return [table.c.assessment_id == roll.id, true() if ids is None else table.c.student.in_(ids)]

    connection.execute(delete(gaps).where(*chosen(gaps)))
    for item in roll.assessment.items:
        answered = exists().where(
            answers.c.assessment_id == roll.id,
            answers.c.student == students.c.student,
            answers.c.item == item,
            ~answers.c.withdrawn,
        )
        rows = select(students.c.assessment_id, students.c.student, literal(item))
        connection.execute(insert(gaps).from_select(gaps.c.keys(), rows.where(*chosen(students), ~answered)))


def _awaited(
    connection: Connection, claims: Collection[str], roll: Roll
) -> defaultdict[str, set[str | None]]:
    """By student: the items of which a file under their name is still being read. None stands for any."""
    query = select(pages.c.student, pages.c.item).select_from(pages.join(scans).outerjoin(outcomes))
    query = query.where(pages.c.assessment_id == roll.id, pages.c.student.in_(claims), _UNREAD)
    awaited: defaultdict[str, set[str | None]] = defaultdict(set)
    for claim, item in connection.execute(query.where(~scans.c.withdrawn).distinct()):
        awaited[roll.named(claim) or ""].add(item)
    return awaited


def _items_in(
    connection: Connection, table: Table, roll: Roll, ids: Collection[str]
) -> defaultdict[str, set[str]]:
    items = defaultdict(set)
    for row in connection.execute(
        select(table).where(table.c.assessment_id == roll.id, table.c.student.in_(ids))
    ):
        items[row.student].add(row.item)
    return items


def _store_cuts(
    connection: Connection, works: Mapping[str, Work], found: Sequence[tuple[Page, AnyRow]]
) -> None:
    for page, row in found:
        if not page.typed and (work := works.get(row.student)):
            cuts = list(map(list, work.cuts.get(page.id, ())))
            boxes = row.name_boxes if page.sheet else list(map(box_values, work.headings.get(page.id, ())))
            if (cuts, boxes) != (row.cuts, row.name_boxes):
                this = update(placements).where(placements.c.page_id == page.id)
                connection.execute(this.values(cuts=cuts, name_boxes=boxes))


def _store_students(connection: Connection, works: Mapping[str, Work], roll: Roll) -> None:
    theirs = (students.c.assessment_id == roll.id, students.c.student.in_(works))
    present = [student for student, work in works.items() if work.exists]
    connection.execute(update(students).where(*theirs).values(has_work=students.c.student.in_(present)))
    connection.execute(delete(students).where(*theirs, ~students.c.on_roster, ~students.c.has_work))
    known = set(connection.scalars(select(students.c.student).where(*theirs)))
    fields = {"assessment_id": roll.id, "name": "", "on_roster": False, "has_work": True}
    if new := [fields | {"student": student} for student in present if student not in known]:
        connection.execute(insert(students), new)
