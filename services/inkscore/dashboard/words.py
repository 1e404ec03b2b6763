"""What the pages call things, in a teacher's words."""

from inkscore.v1 import events_pb2 as events
from inkscore.v1 import marking_service_pb2 as marking
from inkscore.v1 import marks_pb2 as marks
from inkscore.v1 import privacy_service_pb2 as privacy
from inkscore.v1 import results_pb2 as results

STATUS_WORDS = {
    events.STATUS_REVIEWED: "marked by a person",
    events.STATUS_SCORED: "scored by the machine",
    events.STATUS_BLANK: "blank",
    events.STATUS_NEEDS_REVIEW: "to mark",
    events.STATUS_PENDING: "being scored",
    events.STATUS_MISSING: "missing",
    events.STATUS_ABSENT: "absent",
    events.STATUS_FAILED: "failed",
}
MARK_WORDS = {
    marks.MARK_KIND_SINGLE: "marked",
    marks.MARK_KIND_BLIND: "marked blind",
    marks.MARK_KIND_GROUP: "marked in a group",
    marks.MARK_KIND_ACCEPTED: "suggestion accepted in bulk",
    marks.MARK_KIND_SECOND: "blind second mark",
    marks.MARK_KIND_THIRD: "blind third mark",
    marks.MARK_KIND_IMPORTED: "marked on paper",
}
WHY_BLIND = {
    marks.MARK_KIND_BLIND: "This answer was drawn at random, and your mark tests the machine.",
    marks.MARK_KIND_SECOND: "This is a second mark, on a random sample of the machine's final scores.",
    marks.MARK_KIND_THIRD: "Two scores for this answer differ by more than a point. Yours is the third.",
}
LEARNING_WORDS = {
    marking.LEARNING_STATE_NOT_LEARNING: "does not learn",
    marking.LEARNING_STATE_LEARNING: "learning",
    marking.LEARNING_STATE_PROVEN: "gives final scores",
    marking.LEARNING_STATE_STOPPED: "stopped",
}
PROBLEM_WORDS = {
    results.PROBLEM_KIND_UNIDENTIFIED: "Whose page is it?",
    results.PROBLEM_KIND_CONFLICT: "Two pages claim one place",
    results.PROBLEM_KIND_MISSING: "Missing page",
    results.PROBLEM_KIND_FAILED: "Could not be read",
    results.PROBLEM_KIND_FOREIGN: "From another assessment",
    results.PROBLEM_KIND_LOOSE: "Loose page",
    results.PROBLEM_KIND_POOR_FIT: "Damaged or bent sheet",
    results.PROBLEM_KIND_DOUBLED: "Scanned twice",
    results.PROBLEM_KIND_DOUBTFUL_SPLIT: "Where does each answer start?",
}
OUTCOME_WORDS = {
    results.OUTCOME_WAITING: "waiting",
    results.OUTCOME_FINISHED: "read",
    results.OUTCOME_FAILED: "failed",
    results.OUTCOME_WITHDRAWN: "taken out",
}
AUDIT_WORDS = {
    privacy.AUDIT_ACTION_EXPORT: "Export",
    privacy.AUDIT_ACTION_DELETE_STUDENT: "Deleted a student's data",
    privacy.AUDIT_ACTION_DELETE_ASSESSMENT: "Deleted the assessment",
    privacy.AUDIT_ACTION_READMIT_STUDENT: "Let a student back",
}
SINGLE_MARKS = {marks.MARK_KIND_SINGLE, *WHY_BLIND}
AWAITED, STOPPED = results.ATTENDANCE_AWAITED, marking.LEARNING_STATE_STOPPED
PROFILE_WORDS = {
    "fast": "Fast: one reader",
    "balanced": "Balanced: a second reader on doubtful lines",
    "accurate": "Accurate: both readers on every line",
}
