from inkscore.v1 import page_pb2 as _page_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class WorksheetRegion(_message.Message):
    __slots__ = ("kind", "item", "page", "x", "y", "width", "height")
    KIND_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    kind: _page_pb2.RegionKind
    item: str
    page: int
    x: float
    y: float
    width: float
    height: float
    def __init__(self, kind: _Optional[_Union[_page_pb2.RegionKind, str]] = ..., item: _Optional[str] = ..., page: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Worksheet(_message.Message):
    __slots__ = ("pages", "regions")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedScalarFieldContainer[bytes]
    regions: _containers.RepeatedCompositeFieldContainer[WorksheetRegion]
    def __init__(self, pages: _Optional[_Iterable[bytes]] = ..., regions: _Optional[_Iterable[_Union[WorksheetRegion, _Mapping]]] = ...) -> None: ...

class Layout(_message.Message):
    __slots__ = ("assessment_id", "items", "worksheet")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    WORKSHEET_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    items: _containers.RepeatedScalarFieldContainer[str]
    worksheet: Worksheet
    def __init__(self, assessment_id: _Optional[str] = ..., items: _Optional[_Iterable[str]] = ..., worksheet: _Optional[_Union[Worksheet, _Mapping]] = ...) -> None: ...
