from inkscore.v1 import events_pb2 as _events_pb2
from inkscore.v1 import page_pb2 as _page_pb2
from inkscore.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetAnswerRequest(_message.Message):
    __slots__ = ("answer_id",)
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    def __init__(self, answer_id: _Optional[str] = ...) -> None: ...

class GetAnswerResponse(_message.Message):
    __slots__ = ("answer", "transcripts", "history")
    class TranscriptsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _page_pb2.Transcript
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_page_pb2.Transcript, _Mapping]] = ...) -> None: ...
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPTS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    answer: _results_pb2.AnswerResult
    transcripts: _containers.MessageMap[str, _page_pb2.Transcript]
    history: _containers.RepeatedCompositeFieldContainer[_results_pb2.ScoreRecord]
    def __init__(self, answer: _Optional[_Union[_results_pb2.AnswerResult, _Mapping]] = ..., transcripts: _Optional[_Mapping[str, _page_pb2.Transcript]] = ..., history: _Optional[_Iterable[_Union[_results_pb2.ScoreRecord, _Mapping]]] = ...) -> None: ...

class ListAnswersRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "student", "status", "page_size", "page_token", "second_mark")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARK_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    student: str
    status: _events_pb2.Status
    page_size: int
    page_token: str
    second_mark: bool
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., student: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., second_mark: _Optional[bool] = ...) -> None: ...

class ListAnswersResponse(_message.Message):
    __slots__ = ("answers", "next_page_token", "cursor")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[_results_pb2.AnswerResult]
    next_page_token: str
    cursor: int
    def __init__(self, answers: _Optional[_Iterable[_Union[_results_pb2.AnswerResult, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., cursor: _Optional[int] = ...) -> None: ...

class SearchInkRequest(_message.Message):
    __slots__ = ("assessment_id", "text", "item", "student", "min_confidence", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    text: str
    item: str
    student: str
    min_confidence: float
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., text: _Optional[str] = ..., item: _Optional[str] = ..., student: _Optional[str] = ..., min_confidence: _Optional[float] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class SearchInkResponse(_message.Message):
    __slots__ = ("hits", "next_page_token", "unsearched_page_ids")
    HITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    UNSEARCHED_PAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    hits: _containers.RepeatedCompositeFieldContainer[_results_pb2.SearchHit]
    next_page_token: str
    unsearched_page_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, hits: _Optional[_Iterable[_Union[_results_pb2.SearchHit, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., unsearched_page_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class GetImageRequest(_message.Message):
    __slots__ = ("page_id", "box")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    box: _page_pb2.Box
    def __init__(self, page_id: _Optional[str] = ..., box: _Optional[_Union[_page_pb2.Box, _Mapping]] = ...) -> None: ...

class GetImageResponse(_message.Message):
    __slots__ = ("chunk",)
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    def __init__(self, chunk: _Optional[bytes] = ...) -> None: ...

class ListPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "batch", "outcome", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    batch: str
    outcome: _results_pb2.Outcome
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., batch: _Optional[str] = ..., outcome: _Optional[_Union[_results_pb2.Outcome, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPagesResponse(_message.Message):
    __slots__ = ("pages", "next_page_token")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedCompositeFieldContainer[_results_pb2.PageResult]
    next_page_token: str
    def __init__(self, pages: _Optional[_Iterable[_Union[_results_pb2.PageResult, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetPageRequest(_message.Message):
    __slots__ = ("page_id",)
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    def __init__(self, page_id: _Optional[str] = ...) -> None: ...

class GetPageResponse(_message.Message):
    __slots__ = ("page", "transcript", "cuts")
    PAGE_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    CUTS_FIELD_NUMBER: _ClassVar[int]
    page: _results_pb2.PageResult
    transcript: _page_pb2.Transcript
    cuts: _containers.RepeatedCompositeFieldContainer[_results_pb2.Cut]
    def __init__(self, page: _Optional[_Union[_results_pb2.PageResult, _Mapping]] = ..., transcript: _Optional[_Union[_page_pb2.Transcript, _Mapping]] = ..., cuts: _Optional[_Iterable[_Union[_results_pb2.Cut, _Mapping]]] = ...) -> None: ...

class ListProblemsRequest(_message.Message):
    __slots__ = ("assessment_id", "kind", "student", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    kind: _results_pb2.ProblemKind
    student: str
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., kind: _Optional[_Union[_results_pb2.ProblemKind, str]] = ..., student: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListProblemsResponse(_message.Message):
    __slots__ = ("problems", "next_page_token")
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    problems: _containers.RepeatedCompositeFieldContainer[_results_pb2.PageProblem]
    next_page_token: str
    def __init__(self, problems: _Optional[_Iterable[_Union[_results_pb2.PageProblem, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListStudentsRequest(_message.Message):
    __slots__ = ("assessment_id", "attendance", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ATTENDANCE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    attendance: _results_pb2.Attendance
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., attendance: _Optional[_Union[_results_pb2.Attendance, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListStudentsResponse(_message.Message):
    __slots__ = ("students", "next_page_token")
    STUDENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    students: _containers.RepeatedCompositeFieldContainer[_results_pb2.StudentResult]
    next_page_token: str
    def __init__(self, students: _Optional[_Iterable[_Union[_results_pb2.StudentResult, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListCorrectedLinesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class CorrectedLine(_message.Message):
    __slots__ = ("student", "text", "image", "page_digest")
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    PAGE_DIGEST_FIELD_NUMBER: _ClassVar[int]
    student: str
    text: str
    image: bytes
    page_digest: str
    def __init__(self, student: _Optional[str] = ..., text: _Optional[str] = ..., image: _Optional[bytes] = ..., page_digest: _Optional[str] = ...) -> None: ...

class ListCorrectedLinesResponse(_message.Message):
    __slots__ = ("lines", "next_page_token")
    LINES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[CorrectedLine]
    next_page_token: str
    def __init__(self, lines: _Optional[_Iterable[_Union[CorrectedLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetOverviewRequest(_message.Message):
    __slots__ = ("assessment_id",)
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    def __init__(self, assessment_id: _Optional[str] = ...) -> None: ...

class GetOverviewResponse(_message.Message):
    __slots__ = ("pages_queued", "pages_being_read", "pages_finished", "pages_failed", "pages_withdrawn", "problems", "students", "items", "has_roster", "closed", "cursor")
    PAGES_QUEUED_FIELD_NUMBER: _ClassVar[int]
    PAGES_BEING_READ_FIELD_NUMBER: _ClassVar[int]
    PAGES_FINISHED_FIELD_NUMBER: _ClassVar[int]
    PAGES_FAILED_FIELD_NUMBER: _ClassVar[int]
    PAGES_WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    STUDENTS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    HAS_ROSTER_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    pages_queued: int
    pages_being_read: int
    pages_finished: int
    pages_failed: int
    pages_withdrawn: int
    problems: _containers.RepeatedCompositeFieldContainer[_results_pb2.ProblemCount]
    students: _containers.RepeatedCompositeFieldContainer[_results_pb2.AttendanceCount]
    items: _containers.RepeatedCompositeFieldContainer[_results_pb2.ItemOverview]
    has_roster: bool
    closed: bool
    cursor: int
    def __init__(self, pages_queued: _Optional[int] = ..., pages_being_read: _Optional[int] = ..., pages_finished: _Optional[int] = ..., pages_failed: _Optional[int] = ..., pages_withdrawn: _Optional[int] = ..., problems: _Optional[_Iterable[_Union[_results_pb2.ProblemCount, _Mapping]]] = ..., students: _Optional[_Iterable[_Union[_results_pb2.AttendanceCount, _Mapping]]] = ..., items: _Optional[_Iterable[_Union[_results_pb2.ItemOverview, _Mapping]]] = ..., has_roster: _Optional[bool] = ..., closed: _Optional[bool] = ..., cursor: _Optional[int] = ...) -> None: ...

class GetBatchRequest(_message.Message):
    __slots__ = ("assessment_id", "batch")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    batch: str
    def __init__(self, assessment_id: _Optional[str] = ..., batch: _Optional[str] = ...) -> None: ...

class GetBatchResponse(_message.Message):
    __slots__ = ("progress",)
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    progress: _results_pb2.BatchProgress
    def __init__(self, progress: _Optional[_Union[_results_pb2.BatchProgress, _Mapping]] = ...) -> None: ...

class ListBatchesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_size", "page_token", "pages_only")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGES_ONLY_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_size: int
    page_token: str
    pages_only: bool
    def __init__(self, assessment_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., pages_only: _Optional[bool] = ...) -> None: ...

class ListBatchesResponse(_message.Message):
    __slots__ = ("batches", "next_page_token")
    BATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    batches: _containers.RepeatedCompositeFieldContainer[_results_pb2.BatchProgress]
    next_page_token: str
    def __init__(self, batches: _Optional[_Iterable[_Union[_results_pb2.BatchProgress, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListDeadLettersRequest(_message.Message):
    __slots__ = ("assessment_id", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDeadLettersResponse(_message.Message):
    __slots__ = ("dead_letters", "next_page_token")
    DEAD_LETTERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dead_letters: _containers.RepeatedCompositeFieldContainer[_events_pb2.DeadLetter]
    next_page_token: str
    def __init__(self, dead_letters: _Optional[_Iterable[_Union[_events_pb2.DeadLetter, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchScoresRequest(_message.Message):
    __slots__ = ("assessment_id", "cursor")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    cursor: int
    def __init__(self, assessment_id: _Optional[str] = ..., cursor: _Optional[int] = ...) -> None: ...

class WatchScoresResponse(_message.Message):
    __slots__ = ("event",)
    EVENT_FIELD_NUMBER: _ClassVar[int]
    event: _events_pb2.ScoreChanged
    def __init__(self, event: _Optional[_Union[_events_pb2.ScoreChanged, _Mapping]] = ...) -> None: ...
