import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from inkscore.v1 import events_pb2 as _events_pb2
from inkscore.v1 import marks_pb2 as _marks_pb2
from inkscore.v1 import page_pb2 as _page_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_WAITING: _ClassVar[Outcome]
    OUTCOME_FINISHED: _ClassVar[Outcome]
    OUTCOME_FAILED: _ClassVar[Outcome]
    OUTCOME_WITHDRAWN: _ClassVar[Outcome]

class Identity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    IDENTITY_UNSPECIFIED: _ClassVar[Identity]
    IDENTITY_FILE: _ClassVar[Identity]
    IDENTITY_CODE: _ClassVar[Identity]
    IDENTITY_WRITING: _ClassVar[Identity]
    IDENTITY_PERSON: _ClassVar[Identity]

class ProblemKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROBLEM_KIND_UNSPECIFIED: _ClassVar[ProblemKind]
    PROBLEM_KIND_UNIDENTIFIED: _ClassVar[ProblemKind]
    PROBLEM_KIND_CONFLICT: _ClassVar[ProblemKind]
    PROBLEM_KIND_MISSING: _ClassVar[ProblemKind]
    PROBLEM_KIND_FAILED: _ClassVar[ProblemKind]
    PROBLEM_KIND_FOREIGN: _ClassVar[ProblemKind]
    PROBLEM_KIND_LOOSE: _ClassVar[ProblemKind]
    PROBLEM_KIND_POOR_FIT: _ClassVar[ProblemKind]
    PROBLEM_KIND_DOUBLED: _ClassVar[ProblemKind]
    PROBLEM_KIND_DOUBTFUL_SPLIT: _ClassVar[ProblemKind]

class Remedy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REMEDY_UNSPECIFIED: _ClassVar[Remedy]
    REMEDY_ASSIGN: _ClassVar[Remedy]
    REMEDY_ATTACH: _ClassVar[Remedy]
    REMEDY_DISCARD: _ClassVar[Remedy]
    REMEDY_SPLIT: _ClassVar[Remedy]
    REMEDY_SCAN: _ClassVar[Remedy]
    REMEDY_EXCUSE: _ClassVar[Remedy]
    REMEDY_DECLARE_BLANK: _ClassVar[Remedy]

class Attendance(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ATTENDANCE_UNSPECIFIED: _ClassVar[Attendance]
    ATTENDANCE_COMPLETE: _ClassVar[Attendance]
    ATTENDANCE_INCOMPLETE: _ClassVar[Attendance]
    ATTENDANCE_ABSENT: _ClassVar[Attendance]
    ATTENDANCE_AWAITED: _ClassVar[Attendance]
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_WAITING: Outcome
OUTCOME_FINISHED: Outcome
OUTCOME_FAILED: Outcome
OUTCOME_WITHDRAWN: Outcome
IDENTITY_UNSPECIFIED: Identity
IDENTITY_FILE: Identity
IDENTITY_CODE: Identity
IDENTITY_WRITING: Identity
IDENTITY_PERSON: Identity
PROBLEM_KIND_UNSPECIFIED: ProblemKind
PROBLEM_KIND_UNIDENTIFIED: ProblemKind
PROBLEM_KIND_CONFLICT: ProblemKind
PROBLEM_KIND_MISSING: ProblemKind
PROBLEM_KIND_FAILED: ProblemKind
PROBLEM_KIND_FOREIGN: ProblemKind
PROBLEM_KIND_LOOSE: ProblemKind
PROBLEM_KIND_POOR_FIT: ProblemKind
PROBLEM_KIND_DOUBLED: ProblemKind
PROBLEM_KIND_DOUBTFUL_SPLIT: ProblemKind
REMEDY_UNSPECIFIED: Remedy
REMEDY_ASSIGN: Remedy
REMEDY_ATTACH: Remedy
REMEDY_DISCARD: Remedy
REMEDY_SPLIT: Remedy
REMEDY_SCAN: Remedy
REMEDY_EXCUSE: Remedy
REMEDY_DECLARE_BLANK: Remedy
ATTENDANCE_UNSPECIFIED: Attendance
ATTENDANCE_COMPLETE: Attendance
ATTENDANCE_INCOMPLETE: Attendance
ATTENDANCE_ABSENT: Attendance
ATTENDANCE_AWAITED: Attendance

class PageResult(_message.Message):
    __slots__ = ("page_id", "source", "position", "typed", "student", "item", "outcome", "reason", "image_ref", "transcript_ref", "batch", "assessment_id", "scan_id", "sheet_page", "identity", "name_boxes")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    TYPED_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    IMAGE_REF_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_REF_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SCAN_ID_FIELD_NUMBER: _ClassVar[int]
    SHEET_PAGE_FIELD_NUMBER: _ClassVar[int]
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    NAME_BOXES_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    source: str
    position: int
    typed: bool
    student: str
    item: str
    outcome: Outcome
    reason: str
    image_ref: str
    transcript_ref: str
    batch: str
    assessment_id: str
    scan_id: int
    sheet_page: int
    identity: Identity
    name_boxes: _containers.RepeatedCompositeFieldContainer[_page_pb2.Box]
    def __init__(self, page_id: _Optional[str] = ..., source: _Optional[str] = ..., position: _Optional[int] = ..., typed: _Optional[bool] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., reason: _Optional[str] = ..., image_ref: _Optional[str] = ..., transcript_ref: _Optional[str] = ..., batch: _Optional[str] = ..., assessment_id: _Optional[str] = ..., scan_id: _Optional[int] = ..., sheet_page: _Optional[int] = ..., identity: _Optional[_Union[Identity, str]] = ..., name_boxes: _Optional[_Iterable[_Union[_page_pb2.Box, _Mapping]]] = ...) -> None: ...

class AnswerPart(_message.Message):
    __slots__ = ("page_id", "box", "quarter_turns")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    QUARTER_TURNS_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    box: _page_pb2.Box
    quarter_turns: int
    def __init__(self, page_id: _Optional[str] = ..., box: _Optional[_Union[_page_pb2.Box, _Mapping]] = ..., quarter_turns: _Optional[int] = ...) -> None: ...

class Cut(_message.Message):
    __slots__ = ("line", "word", "item")
    LINE_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    line: int
    word: int
    item: str
    def __init__(self, line: _Optional[int] = ..., word: _Optional[int] = ..., item: _Optional[str] = ...) -> None: ...

class PageProblem(_message.Message):
    __slots__ = ("kind", "reason", "remedies", "page", "other_page", "student", "student_name", "items", "sheet_page", "name_read", "id_read", "candidates")
    KIND_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    REMEDIES_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    OTHER_PAGE_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    STUDENT_NAME_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SHEET_PAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_READ_FIELD_NUMBER: _ClassVar[int]
    ID_READ_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    kind: ProblemKind
    reason: str
    remedies: _containers.RepeatedScalarFieldContainer[Remedy]
    page: PageResult
    other_page: PageResult
    student: str
    student_name: str
    items: _containers.RepeatedScalarFieldContainer[str]
    sheet_page: int
    name_read: str
    id_read: str
    candidates: _containers.RepeatedCompositeFieldContainer[StudentResult]
    def __init__(self, kind: _Optional[_Union[ProblemKind, str]] = ..., reason: _Optional[str] = ..., remedies: _Optional[_Iterable[_Union[Remedy, str]]] = ..., page: _Optional[_Union[PageResult, _Mapping]] = ..., other_page: _Optional[_Union[PageResult, _Mapping]] = ..., student: _Optional[str] = ..., student_name: _Optional[str] = ..., items: _Optional[_Iterable[str]] = ..., sheet_page: _Optional[int] = ..., name_read: _Optional[str] = ..., id_read: _Optional[str] = ..., candidates: _Optional[_Iterable[_Union[StudentResult, _Mapping]]] = ...) -> None: ...

class StudentResult(_message.Message):
    __slots__ = ("student", "name", "attendance", "missing_items", "missing_pages", "excused", "excused_items")
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ATTENDANCE_FIELD_NUMBER: _ClassVar[int]
    MISSING_ITEMS_FIELD_NUMBER: _ClassVar[int]
    MISSING_PAGES_FIELD_NUMBER: _ClassVar[int]
    EXCUSED_FIELD_NUMBER: _ClassVar[int]
    EXCUSED_ITEMS_FIELD_NUMBER: _ClassVar[int]
    student: str
    name: str
    attendance: Attendance
    missing_items: _containers.RepeatedScalarFieldContainer[str]
    missing_pages: _containers.RepeatedScalarFieldContainer[int]
    excused: bool
    excused_items: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, student: _Optional[str] = ..., name: _Optional[str] = ..., attendance: _Optional[_Union[Attendance, str]] = ..., missing_items: _Optional[_Iterable[str]] = ..., missing_pages: _Optional[_Iterable[int]] = ..., excused: _Optional[bool] = ..., excused_items: _Optional[_Iterable[str]] = ...) -> None: ...

class ItemOverview(_message.Message):
    __slots__ = ("item", "answers", "scores", "dropped")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    item: str
    answers: _containers.RepeatedCompositeFieldContainer[StatusCount]
    scores: _containers.RepeatedCompositeFieldContainer[ScoreCount]
    dropped: bool
    def __init__(self, item: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[StatusCount, _Mapping]]] = ..., scores: _Optional[_Iterable[_Union[ScoreCount, _Mapping]]] = ..., dropped: _Optional[bool] = ...) -> None: ...

class ScoreCount(_message.Message):
    __slots__ = ("score", "count")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    score: float
    count: int
    def __init__(self, score: _Optional[float] = ..., count: _Optional[int] = ...) -> None: ...

class ProblemCount(_message.Message):
    __slots__ = ("kind", "count")
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    kind: ProblemKind
    count: int
    def __init__(self, kind: _Optional[_Union[ProblemKind, str]] = ..., count: _Optional[int] = ...) -> None: ...

class AttendanceCount(_message.Message):
    __slots__ = ("attendance", "count")
    ATTENDANCE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    attendance: Attendance
    count: int
    def __init__(self, attendance: _Optional[_Union[Attendance, str]] = ..., count: _Optional[int] = ...) -> None: ...

class AnswerResult(_message.Message):
    __slots__ = ("answer_id", "student", "item", "status", "score", "machine_score", "confidence", "text", "reasons", "models", "assessment_version", "scorer_version", "author", "pages", "assessment_id", "answer_revision", "score_revision", "evidence", "second_mark", "parts", "student_name")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    MODELS_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_VERSION_FIELD_NUMBER: _ClassVar[int]
    SCORER_VERSION_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    SCORE_REVISION_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARK_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    STUDENT_NAME_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    student: str
    item: str
    status: _events_pb2.Status
    score: float
    machine_score: float
    confidence: float
    text: str
    reasons: _containers.RepeatedScalarFieldContainer[str]
    models: _containers.RepeatedScalarFieldContainer[str]
    assessment_version: str
    scorer_version: str
    author: str
    pages: _containers.RepeatedCompositeFieldContainer[PageResult]
    assessment_id: str
    answer_revision: int
    score_revision: int
    evidence: Evidence
    second_mark: bool
    parts: _containers.RepeatedCompositeFieldContainer[AnswerPart]
    student_name: str
    def __init__(self, answer_id: _Optional[str] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., score: _Optional[float] = ..., machine_score: _Optional[float] = ..., confidence: _Optional[float] = ..., text: _Optional[str] = ..., reasons: _Optional[_Iterable[str]] = ..., models: _Optional[_Iterable[str]] = ..., assessment_version: _Optional[str] = ..., scorer_version: _Optional[str] = ..., author: _Optional[str] = ..., pages: _Optional[_Iterable[_Union[PageResult, _Mapping]]] = ..., assessment_id: _Optional[str] = ..., answer_revision: _Optional[int] = ..., score_revision: _Optional[int] = ..., evidence: _Optional[_Union[Evidence, _Mapping]] = ..., second_mark: _Optional[bool] = ..., parts: _Optional[_Iterable[_Union[AnswerPart, _Mapping]]] = ..., student_name: _Optional[str] = ...) -> None: ...

class Evidence(_message.Message):
    __slots__ = ("keywords", "key_ideas", "similar", "assessment_version")
    KEYWORDS_FIELD_NUMBER: _ClassVar[int]
    KEY_IDEAS_FIELD_NUMBER: _ClassVar[int]
    SIMILAR_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_VERSION_FIELD_NUMBER: _ClassVar[int]
    keywords: _containers.RepeatedCompositeFieldContainer[KeywordEvidence]
    key_ideas: _containers.RepeatedCompositeFieldContainer[KeyIdeaEvidence]
    similar: _containers.RepeatedCompositeFieldContainer[SimilarAnswer]
    assessment_version: str
    def __init__(self, keywords: _Optional[_Iterable[_Union[KeywordEvidence, _Mapping]]] = ..., key_ideas: _Optional[_Iterable[_Union[KeyIdeaEvidence, _Mapping]]] = ..., similar: _Optional[_Iterable[_Union[SimilarAnswer, _Mapping]]] = ..., assessment_version: _Optional[str] = ...) -> None: ...

class Quote(_message.Message):
    __slots__ = ("start", "end", "words")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    words: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., words: _Optional[str] = ...) -> None: ...

class KeywordEvidence(_message.Message):
    __slots__ = ("keyword", "quotes", "places")
    KEYWORD_FIELD_NUMBER: _ClassVar[int]
    QUOTES_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    keyword: str
    quotes: _containers.RepeatedCompositeFieldContainer[Quote]
    places: _containers.RepeatedCompositeFieldContainer[_page_pb2.Place]
    def __init__(self, keyword: _Optional[str] = ..., quotes: _Optional[_Iterable[_Union[Quote, _Mapping]]] = ..., places: _Optional[_Iterable[_Union[_page_pb2.Place, _Mapping]]] = ...) -> None: ...

class KeyIdeaEvidence(_message.Message):
    __slots__ = ("idea", "points", "found", "quote")
    IDEA_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    QUOTE_FIELD_NUMBER: _ClassVar[int]
    idea: str
    points: float
    found: bool
    quote: Quote
    def __init__(self, idea: _Optional[str] = ..., points: _Optional[float] = ..., found: _Optional[bool] = ..., quote: _Optional[_Union[Quote, _Mapping]] = ...) -> None: ...

class SimilarAnswer(_message.Message):
    __slots__ = ("index", "similarity", "score", "text", "answer_id")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    index: int
    similarity: float
    score: float
    text: str
    answer_id: str
    def __init__(self, index: _Optional[int] = ..., similarity: _Optional[float] = ..., score: _Optional[float] = ..., text: _Optional[str] = ..., answer_id: _Optional[str] = ...) -> None: ...

class SearchHit(_message.Message):
    __slots__ = ("page", "answer_id", "place")
    PAGE_FIELD_NUMBER: _ClassVar[int]
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    page: PageResult
    answer_id: str
    place: _page_pb2.Place
    def __init__(self, page: _Optional[_Union[PageResult, _Mapping]] = ..., answer_id: _Optional[str] = ..., place: _Optional[_Union[_page_pb2.Place, _Mapping]] = ...) -> None: ...

class ScoreRecord(_message.Message):
    __slots__ = ("revision", "answer_revision", "status", "score", "machine_score", "confidence", "min_score", "max_score", "reasons", "author", "assessment_version", "scorer_version", "models", "image_refs", "create_time", "kind", "decision_id", "undone_decision_id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    MAX_SCORE_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_VERSION_FIELD_NUMBER: _ClassVar[int]
    SCORER_VERSION_FIELD_NUMBER: _ClassVar[int]
    MODELS_FIELD_NUMBER: _ClassVar[int]
    IMAGE_REFS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    UNDONE_DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    answer_revision: int
    status: _events_pb2.Status
    score: float
    machine_score: float
    confidence: float
    min_score: float
    max_score: float
    reasons: _containers.RepeatedScalarFieldContainer[str]
    author: str
    assessment_version: str
    scorer_version: str
    models: _containers.RepeatedScalarFieldContainer[str]
    image_refs: _containers.RepeatedScalarFieldContainer[str]
    create_time: _timestamp_pb2.Timestamp
    kind: _marks_pb2.MarkKind
    decision_id: str
    undone_decision_id: str
    def __init__(self, revision: _Optional[int] = ..., answer_revision: _Optional[int] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., score: _Optional[float] = ..., machine_score: _Optional[float] = ..., confidence: _Optional[float] = ..., min_score: _Optional[float] = ..., max_score: _Optional[float] = ..., reasons: _Optional[_Iterable[str]] = ..., author: _Optional[str] = ..., assessment_version: _Optional[str] = ..., scorer_version: _Optional[str] = ..., models: _Optional[_Iterable[str]] = ..., image_refs: _Optional[_Iterable[str]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., kind: _Optional[_Union[_marks_pb2.MarkKind, str]] = ..., decision_id: _Optional[str] = ..., undone_decision_id: _Optional[str] = ...) -> None: ...

class BatchProgress(_message.Message):
    __slots__ = ("assessment_id", "batch", "pages_waiting", "pages_finished", "pages_failed", "pages_withdrawn", "answers", "done", "closed")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    PAGES_WAITING_FIELD_NUMBER: _ClassVar[int]
    PAGES_FINISHED_FIELD_NUMBER: _ClassVar[int]
    PAGES_FAILED_FIELD_NUMBER: _ClassVar[int]
    PAGES_WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    batch: str
    pages_waiting: int
    pages_finished: int
    pages_failed: int
    pages_withdrawn: int
    answers: _containers.RepeatedCompositeFieldContainer[StatusCount]
    done: bool
    closed: bool
    def __init__(self, assessment_id: _Optional[str] = ..., batch: _Optional[str] = ..., pages_waiting: _Optional[int] = ..., pages_finished: _Optional[int] = ..., pages_failed: _Optional[int] = ..., pages_withdrawn: _Optional[int] = ..., answers: _Optional[_Iterable[_Union[StatusCount, _Mapping]]] = ..., done: _Optional[bool] = ..., closed: _Optional[bool] = ...) -> None: ...

class StatusCount(_message.Message):
    __slots__ = ("status", "count")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    status: _events_pb2.Status
    count: int
    def __init__(self, status: _Optional[_Union[_events_pb2.Status, str]] = ..., count: _Optional[int] = ...) -> None: ...
