"""What each kind of token may call."""

from enum import StrEnum

MACHINE = "machine"  # the author of every score that no person gave
OWNER = "owner"  # whoever follows the link that `serve` prints


class Role(StrEnum):
    station = "station"
    reader = "reader"
    reviewer = "reviewer"
    admin = "admin"


_EVERYONE = {"ServerReflectionInfo", "GetCaller", "ListAssessments", "GetBatch", "ListBatches", "ListPages"}
_READER = _EVERYONE | {
    "GetAssessment",
    "GetAnswer",
    "ListAnswers",
    "SearchInk",
    "GetPage",
    "ListProblems",
    "ListStudents",
    "GetOverview",
    "GetImage",
    "ListDeadLetters",
    "WatchScores",
    "GetMarkingProgress",
    "GetEvaluation",
}
_MARKING = {
    "SubmitReview",
    "SubmitMarks",
    "UndoMarks",
    "NextAnswer",
    "SkipAnswer",
    "ListGroups",
    "ListSuggestions",
}
_PAPER = {"AssignPages", "AttachPages", "DiscardPages", "ResetPages", "SplitPage", "CorrectTranscript"}
_METHODS = {
    Role.station: _EVERYONE | {"UploadScan", "GetReceipt", "ListItems"},
    # Not a reviewer: these show the scores and names that are hidden from a marker.
    Role.reader: _READER | {"Export", "GetGradebook"},
    Role.reviewer: _READER | _MARKING | _PAPER,
}


def may_call(role: Role, method: str) -> bool:
    """A method that is listed nowhere is the admin's alone."""
    return role == Role.admin or method in _METHODS[role]
