from inkscore.v1 import events_pb2 as _events_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ExportFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EXPORT_FORMAT_UNSPECIFIED: _ClassVar[ExportFormat]
    EXPORT_FORMAT_GRADEBOOK_CSV: _ClassVar[ExportFormat]
    EXPORT_FORMAT_GRADEBOOK_XLSX: _ClassVar[ExportFormat]
    EXPORT_FORMAT_SCORES_CSV: _ClassVar[ExportFormat]
    EXPORT_FORMAT_SCORES_JSONL: _ClassVar[ExportFormat]
    EXPORT_FORMAT_FEEDBACK_PDF: _ClassVar[ExportFormat]
    EXPORT_FORMAT_FEEDBACK_ZIP: _ClassVar[ExportFormat]
EXPORT_FORMAT_UNSPECIFIED: ExportFormat
EXPORT_FORMAT_GRADEBOOK_CSV: ExportFormat
EXPORT_FORMAT_GRADEBOOK_XLSX: ExportFormat
EXPORT_FORMAT_SCORES_CSV: ExportFormat
EXPORT_FORMAT_SCORES_JSONL: ExportFormat
EXPORT_FORMAT_FEEDBACK_PDF: ExportFormat
EXPORT_FORMAT_FEEDBACK_ZIP: ExportFormat

class ExportRequest(_message.Message):
    __slots__ = ("assessment_id", "format", "student")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    format: ExportFormat
    student: str
    def __init__(self, assessment_id: _Optional[str] = ..., format: _Optional[_Union[ExportFormat, str]] = ..., student: _Optional[str] = ...) -> None: ...

class ExportResponse(_message.Message):
    __slots__ = ("file_name", "media_type", "chunk")
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    file_name: str
    media_type: str
    chunk: bytes
    def __init__(self, file_name: _Optional[str] = ..., media_type: _Optional[str] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class GetGradebookRequest(_message.Message):
    __slots__ = ("assessment_id", "page_size", "page_token")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    page_size: int
    page_token: str
    def __init__(self, assessment_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetGradebookResponse(_message.Message):
    __slots__ = ("rows", "next_page_token", "items")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[GradebookRow]
    next_page_token: str
    items: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, rows: _Optional[_Iterable[_Union[GradebookRow, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., items: _Optional[_Iterable[str]] = ...) -> None: ...

class GradebookRow(_message.Message):
    __slots__ = ("student", "name", "cells", "total", "out_of", "note")
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    OUT_OF_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    student: str
    name: str
    cells: _containers.RepeatedCompositeFieldContainer[GradebookCell]
    total: float
    out_of: float
    note: str
    def __init__(self, student: _Optional[str] = ..., name: _Optional[str] = ..., cells: _Optional[_Iterable[_Union[GradebookCell, _Mapping]]] = ..., total: _Optional[float] = ..., out_of: _Optional[float] = ..., note: _Optional[str] = ...) -> None: ...

class GradebookCell(_message.Message):
    __slots__ = ("item", "answer_id", "status", "score", "left_out")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    item: str
    answer_id: str
    status: _events_pb2.Status
    score: float
    left_out: str
    def __init__(self, item: _Optional[str] = ..., answer_id: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., score: _Optional[float] = ..., left_out: _Optional[str] = ...) -> None: ...
