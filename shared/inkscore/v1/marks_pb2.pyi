from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class MarkKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MARK_KIND_UNSPECIFIED: _ClassVar[MarkKind]
    MARK_KIND_SINGLE: _ClassVar[MarkKind]
    MARK_KIND_BLIND: _ClassVar[MarkKind]
    MARK_KIND_GROUP: _ClassVar[MarkKind]
    MARK_KIND_ACCEPTED: _ClassVar[MarkKind]
    MARK_KIND_SECOND: _ClassVar[MarkKind]
    MARK_KIND_THIRD: _ClassVar[MarkKind]
    MARK_KIND_IMPORTED: _ClassVar[MarkKind]
MARK_KIND_UNSPECIFIED: MarkKind
MARK_KIND_SINGLE: MarkKind
MARK_KIND_BLIND: MarkKind
MARK_KIND_GROUP: MarkKind
MARK_KIND_ACCEPTED: MarkKind
MARK_KIND_SECOND: MarkKind
MARK_KIND_THIRD: MarkKind
MARK_KIND_IMPORTED: MarkKind
