from inkscore.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RosterEntry(_message.Message):
    __slots__ = ("id", "name")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class PutRosterRequest(_message.Message):
    __slots__ = ("assessment_id", "students")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    STUDENTS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    students: _containers.RepeatedCompositeFieldContainer[RosterEntry]
    def __init__(self, assessment_id: _Optional[str] = ..., students: _Optional[_Iterable[_Union[RosterEntry, _Mapping]]] = ...) -> None: ...

class PutRosterResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class CloseBatchRequest(_message.Message):
    __slots__ = ("assessment_id", "batch", "reopen")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    REOPEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    batch: str
    reopen: bool
    def __init__(self, assessment_id: _Optional[str] = ..., batch: _Optional[str] = ..., reopen: _Optional[bool] = ...) -> None: ...

class CloseBatchResponse(_message.Message):
    __slots__ = ("open_batches",)
    OPEN_BATCHES_FIELD_NUMBER: _ClassVar[int]
    open_batches: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, open_batches: _Optional[_Iterable[str]] = ...) -> None: ...

class AssignPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_ids", "student")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_ids: _containers.RepeatedScalarFieldContainer[str]
    student: str
    def __init__(self, assessment_id: _Optional[str] = ..., page_ids: _Optional[_Iterable[str]] = ..., student: _Optional[str] = ...) -> None: ...

class AssignPagesResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class AttachPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_ids", "student", "item")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_ids: _containers.RepeatedScalarFieldContainer[str]
    student: str
    item: str
    def __init__(self, assessment_id: _Optional[str] = ..., page_ids: _Optional[_Iterable[str]] = ..., student: _Optional[str] = ..., item: _Optional[str] = ...) -> None: ...

class AttachPagesResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DiscardPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_ids")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, assessment_id: _Optional[str] = ..., page_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class DiscardPagesResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ResetPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "page_ids")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, assessment_id: _Optional[str] = ..., page_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ResetPagesResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class SplitPageRequest(_message.Message):
    __slots__ = ("assessment_id", "page_id", "cuts")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    CUTS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_id: str
    cuts: _containers.RepeatedCompositeFieldContainer[_results_pb2.Cut]
    def __init__(self, assessment_id: _Optional[str] = ..., page_id: _Optional[str] = ..., cuts: _Optional[_Iterable[_Union[_results_pb2.Cut, _Mapping]]] = ...) -> None: ...

class SplitPageResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class WordCorrection(_message.Message):
    __slots__ = ("page_id", "line", "word", "text")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    line: int
    word: int
    text: str
    def __init__(self, page_id: _Optional[str] = ..., line: _Optional[int] = ..., word: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class CorrectTranscriptRequest(_message.Message):
    __slots__ = ("answer_id", "answer_revision", "corrections")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    answer_revision: int
    corrections: _containers.RepeatedCompositeFieldContainer[WordCorrection]
    def __init__(self, answer_id: _Optional[str] = ..., answer_revision: _Optional[int] = ..., corrections: _Optional[_Iterable[_Union[WordCorrection, _Mapping]]] = ...) -> None: ...

class CorrectTranscriptResponse(_message.Message):
    __slots__ = ("answer_revision",)
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    answer_revision: int
    def __init__(self, answer_revision: _Optional[int] = ...) -> None: ...

class DeclareBlankRequest(_message.Message):
    __slots__ = ("assessment_id", "student", "item", "undo")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    student: str
    item: str
    undo: bool
    def __init__(self, assessment_id: _Optional[str] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., undo: _Optional[bool] = ...) -> None: ...

class DeclareBlankResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExcuseStudentRequest(_message.Message):
    __slots__ = ("assessment_id", "student", "item", "undo")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    student: str
    item: str
    undo: bool
    def __init__(self, assessment_id: _Optional[str] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., undo: _Optional[bool] = ...) -> None: ...

class ExcuseStudentResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DropItemRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "undo")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    undo: bool
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., undo: _Optional[bool] = ...) -> None: ...

class DropItemResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
