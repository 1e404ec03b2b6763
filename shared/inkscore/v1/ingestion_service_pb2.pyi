from inkscore.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class UploadScanRequest(_message.Message):
    __slots__ = ("header", "chunk")
    HEADER_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    header: ScanHeader
    chunk: bytes
    def __init__(self, header: _Optional[_Union[ScanHeader, _Mapping]] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class ScanHeader(_message.Message):
    __slots__ = ("assessment_id", "request_id", "batch", "source", "student", "item", "per_page", "size", "sha256", "per_folder")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    STUDENT_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    PER_PAGE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    PER_FOLDER_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    request_id: str
    batch: str
    source: str
    student: str
    item: str
    per_page: bool
    size: int
    sha256: str
    per_folder: bool
    def __init__(self, assessment_id: _Optional[str] = ..., request_id: _Optional[str] = ..., batch: _Optional[str] = ..., source: _Optional[str] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., per_page: _Optional[bool] = ..., size: _Optional[int] = ..., sha256: _Optional[str] = ..., per_folder: _Optional[bool] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ("batch", "pages", "warnings")
    BATCH_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    batch: str
    pages: _containers.RepeatedCompositeFieldContainer[_results_pb2.PageResult]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, batch: _Optional[str] = ..., pages: _Optional[_Iterable[_Union[_results_pb2.PageResult, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class UploadScanResponse(_message.Message):
    __slots__ = ("receipt",)
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    receipt: Receipt
    def __init__(self, receipt: _Optional[_Union[Receipt, _Mapping]] = ...) -> None: ...

class GetReceiptRequest(_message.Message):
    __slots__ = ("assessment_id", "request_id")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    request_id: str
    def __init__(self, assessment_id: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetReceiptResponse(_message.Message):
    __slots__ = ("receipt",)
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    receipt: Receipt
    def __init__(self, receipt: _Optional[_Union[Receipt, _Mapping]] = ...) -> None: ...

class ListItemsRequest(_message.Message):
    __slots__ = ("assessment_id",)
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    def __init__(self, assessment_id: _Optional[str] = ...) -> None: ...

class ListItemsResponse(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, items: _Optional[_Iterable[str]] = ...) -> None: ...

class ReprocessPagesRequest(_message.Message):
    __slots__ = ("assessment_id", "batch", "outdated")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    OUTDATED_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    batch: str
    outdated: bool
    def __init__(self, assessment_id: _Optional[str] = ..., batch: _Optional[str] = ..., outdated: _Optional[bool] = ...) -> None: ...

class ReprocessPagesResponse(_message.Message):
    __slots__ = ("pages",)
    PAGES_FIELD_NUMBER: _ClassVar[int]
    pages: int
    def __init__(self, pages: _Optional[int] = ...) -> None: ...

class WithdrawScanRequest(_message.Message):
    __slots__ = ("assessment_id", "scan_id", "restore")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SCAN_ID_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    scan_id: int
    restore: bool
    def __init__(self, assessment_id: _Optional[str] = ..., scan_id: _Optional[int] = ..., restore: _Optional[bool] = ...) -> None: ...

class WithdrawScanResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetSheetsRequest(_message.Message):
    __slots__ = ("assessment_id", "paper", "students", "extra_sheets")
    class Student(_message.Message):
        __slots__ = ("id", "name")
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAPER_FIELD_NUMBER: _ClassVar[int]
    STUDENTS_FIELD_NUMBER: _ClassVar[int]
    EXTRA_SHEETS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    paper: str
    students: _containers.RepeatedCompositeFieldContainer[GetSheetsRequest.Student]
    extra_sheets: int
    def __init__(self, assessment_id: _Optional[str] = ..., paper: _Optional[str] = ..., students: _Optional[_Iterable[_Union[GetSheetsRequest.Student, _Mapping]]] = ..., extra_sheets: _Optional[int] = ...) -> None: ...

class GetSheetsResponse(_message.Message):
    __slots__ = ("chunk",)
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    def __init__(self, chunk: _Optional[bytes] = ...) -> None: ...

class OpenBlankRequest(_message.Message):
    __slots__ = ("assessment_id", "chunk")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    chunk: bytes
    def __init__(self, assessment_id: _Optional[str] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class OpenBlankResponse(_message.Message):
    __slots__ = ("pages",)
    PAGES_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, pages: _Optional[_Iterable[bytes]] = ...) -> None: ...
