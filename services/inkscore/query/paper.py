"""The problems with an assessment's paper, and where each student stands."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.records import AnyRow
from inkscore.storage.students import attendance, is_waived
from inkscore.storage.tables import gaps, pages, problems, students, waivers
from inkscore.v1 import results_pb2 as pb

PROBLEMS = select(problems).where(~problems.c.settled)
PROBLEM_ORDER = (problems.c.kind, problems.c.place, problems.c.id)
STUDENTS = select(students, attendance.label("attendance"))
REMEDIES: dict[int, list[pb.Remedy]] = {
    pb.PROBLEM_KIND_UNIDENTIFIED: [pb.REMEDY_ASSIGN, pb.REMEDY_ATTACH, pb.REMEDY_DISCARD],
    pb.PROBLEM_KIND_CONFLICT: [pb.REMEDY_ASSIGN, pb.REMEDY_ATTACH, pb.REMEDY_DISCARD],
    pb.PROBLEM_KIND_MISSING: [pb.REMEDY_SCAN, pb.REMEDY_DECLARE_BLANK, pb.REMEDY_EXCUSE],
    pb.PROBLEM_KIND_FAILED: [pb.REMEDY_SCAN, pb.REMEDY_DISCARD],
    pb.PROBLEM_KIND_FOREIGN: [pb.REMEDY_DISCARD, pb.REMEDY_ATTACH],
    pb.PROBLEM_KIND_LOOSE: [pb.REMEDY_ATTACH, pb.REMEDY_ASSIGN, pb.REMEDY_DISCARD],
    pb.PROBLEM_KIND_POOR_FIT: [pb.REMEDY_SCAN, pb.REMEDY_DISCARD, pb.REMEDY_ATTACH, pb.REMEDY_ASSIGN],
    pb.PROBLEM_KIND_DOUBLED: [pb.REMEDY_DISCARD, pb.REMEDY_ASSIGN],
    pb.PROBLEM_KIND_DOUBTFUL_SPLIT: [pb.REMEDY_SPLIT, pb.REMEDY_ATTACH, pb.REMEDY_DISCARD],
}


def page_problems(connection: Connection, rows: Sequence[AnyRow]) -> list[pb.PageProblem]:
    """From rows of PROBLEMS that are of one assessment."""
    if not rows:
        return []
    page_ids = {page_id for row in rows for page_id in (row.page_id, row.other_page_id) if page_id}
    found = {
        row.id: page_result(row) for row in connection.execute(PAGE_RESULTS.where(pages.c.id.in_(page_ids)))
    }
    whose = [
        row.student or (found[row.page_id].identity and found[row.page_id].student) or "" for row in rows
    ]
    names = names_of(
        connection, rows[0].assessment_id, {*whose, *(one for row in rows for one in row.candidates)}
    )
    return [
        pb.PageProblem(
            **{name: getattr(row, name) for name in ("kind", "reason", "sheet_page", "name_read", "id_read")},
            items=row._mapping["items"],
            remedies=REMEDIES[row.kind],
            page=found.get(row.page_id),
            other_page=found.get(row.other_page_id),
            student=student,
            student_name=names.get(student),
            candidates=[
                pb.StudentResult(student=one, name=names[one]) for one in row.candidates if one in names
            ],
        )
        for row, student in zip(rows, whose, strict=True)
    ]


def names_of(connection: Connection, assessment_id: str, ids: Collection[str]) -> dict[str, str]:
    named = (students.c.assessment_id == assessment_id, students.c.student.in_(ids))
    return dict(connection.execute(select(students.c.student, students.c.name).where(*named)).all())


def student_results(
    connection: Connection, rows: Sequence[AnyRow], items: Sequence[str]
) -> list[pb.StudentResult]:
    """From rows of STUDENTS that are of one assessment, whose items these are."""
    if not rows:
        return []
    assessment_id, ids = rows[0].assessment_id, [row.student for row in rows]
    lacking = select(gaps.c.student, gaps.c.item).where(
        gaps.c.assessment_id == assessment_id, gaps.c.student.in_(ids), ~is_waived(*gaps.c)
    )
    unanswered, waived = (
        set(map(tuple, connection.execute(lacking))),
        waived_items(connection, assessment_id, ids),
    )
    missing = PROBLEMS.where(problems.c.assessment_id == assessment_id, problems.c.student.in_(ids))
    missing_pages: defaultdict[str, list[int]] = defaultdict(list)
    for problem in connection.execute(missing.where(problems.c.kind == pb.PROBLEM_KIND_MISSING)):
        missing_pages[problem.student] += [problem.sheet_page] if problem.sheet_page else []
    return [
        pb.StudentResult(
            student=row.student,
            name=row.name,
            attendance=row.attendance,
            missing_items=[item for item in items if (row.student, item) in unanswered],
            missing_pages=sorted(missing_pages[row.student]),
            excused="" in waived[row.student],
            excused_items=[item for item in items if item in waived[row.student]],
        )
        for row in rows
    ]


def waived_items(
    connection: Connection, assessment_id: str, ids: Collection[str]
) -> defaultdict[str, set[str]]:
    """By student, with the dropped items under "". An empty item is all."""
    theirs = (waivers.c.assessment_id == assessment_id, waivers.c.student.in_([*ids, ""]))
    waived = defaultdict(set)
    for row in connection.execute(select(waivers).where(*theirs)):
        waived[row.student].add(row.item)
    return waived
