from inkscore.v1 import events_pb2 as _events_pb2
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
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_WAITING: Outcome
OUTCOME_FINISHED: Outcome
OUTCOME_FAILED: Outcome
OUTCOME_WITHDRAWN: Outcome

class PageResult(_message.Message):
    __slots__ = ("page_id", "source", "position", "typed", "student", "item", "outcome", "reason", "image_ref", "transcript_ref")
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
    def __init__(self, page_id: _Optional[str] = ..., source: _Optional[str] = ..., position: _Optional[int] = ..., typed: _Optional[bool] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., reason: _Optional[str] = ..., image_ref: _Optional[str] = ..., transcript_ref: _Optional[str] = ...) -> None: ...

class AnswerResult(_message.Message):
    __slots__ = ("answer_id", "student", "item", "status", "score", "machine_score", "confidence", "text", "reasons", "models", "assessment_version", "scorer_version", "author", "pages")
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
    def __init__(self, answer_id: _Optional[str] = ..., student: _Optional[str] = ..., item: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., score: _Optional[float] = ..., machine_score: _Optional[float] = ..., confidence: _Optional[float] = ..., text: _Optional[str] = ..., reasons: _Optional[_Iterable[str]] = ..., models: _Optional[_Iterable[str]] = ..., assessment_version: _Optional[str] = ..., scorer_version: _Optional[str] = ..., author: _Optional[str] = ..., pages: _Optional[_Iterable[_Union[PageResult, _Mapping]]] = ...) -> None: ...
