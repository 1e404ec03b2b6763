"""Where each student stands, as SQL over `students` and `gaps`."""

from sqlalchemy import ColumnElement, case, exists

from inkscore.storage.tables import closings, gaps, placements, problems, students, waivers
from inkscore.v1 import results_pb2 as pb
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_MISSING


def is_waived(
    assessment_id: ColumnElement[str], student: ColumnElement[str], item: ColumnElement[str]
) -> ColumnElement[bool]:
    """The item is dropped, or the student is excused from it."""
    return (
        exists()
        .where(
            waivers.c.assessment_id == assessment_id,
            (waivers.c.student == "") | (waivers.c.student == student),
            (waivers.c.item == "") | (waivers.c.item == item),
        )
        .correlate_except(waivers)
    )


_closed = (
    exists()
    .where(closings.c.assessment_id == students.c.assessment_id, closings.c.batch == "")
    .correlate_except(closings)
)
# A page that waits for a person, and seems to be theirs, shows that they may have been there.
_seen = students.c.has_work | exists().where(
    placements.c.assessment_id == students.c.assessment_id, placements.c.suspect == students.c.student
).correlate_except(placements)
_of_student = (gaps.c.assessment_id == students.c.assessment_id) & (gaps.c.student == students.c.student)
_lacks_an_answer = exists().where(_of_student, ~is_waived(*gaps.c)).correlate_except(gaps)
_lacks_a_page = (
    exists()
    .where(
        problems.c.assessment_id == students.c.assessment_id,
        problems.c.student == students.c.student,
        problems.c.kind == pb.PROBLEM_KIND_MISSING,
        ~problems.c.settled,
    )
    .correlate_except(problems)
)

gaps_of_students = gaps.join(students, _of_student)
# The status of an item for which the student has no answer.
lacking_status = case((_seen | ~_closed, STATUS_MISSING), else_=STATUS_ABSENT)
attendance = case(
    (~_seen, case((_closed, pb.ATTENDANCE_ABSENT), else_=pb.ATTENDANCE_AWAITED)),
    (_lacks_an_answer | _lacks_a_page, pb.ATTENDANCE_INCOMPLETE),
    else_=pb.ATTENDANCE_COMPLETE,
)
