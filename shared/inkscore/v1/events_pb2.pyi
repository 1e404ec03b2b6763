import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Profile(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROFILE_UNSPECIFIED: _ClassVar[Profile]
    PROFILE_FAST: _ClassVar[Profile]
    PROFILE_BALANCED: _ClassVar[Profile]
    PROFILE_ACCURATE: _ClassVar[Profile]

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    STATUS_SCORED: _ClassVar[Status]
    STATUS_REVIEWED: _ClassVar[Status]
    STATUS_NEEDS_REVIEW: _ClassVar[Status]
    STATUS_BLANK: _ClassVar[Status]
    STATUS_MISSING: _ClassVar[Status]
    STATUS_ABSENT: _ClassVar[Status]
    STATUS_FAILED: _ClassVar[Status]
    STATUS_PENDING: _ClassVar[Status]
PROFILE_UNSPECIFIED: Profile
PROFILE_FAST: Profile
PROFILE_BALANCED: Profile
PROFILE_ACCURATE: Profile
STATUS_UNSPECIFIED: Status
STATUS_SCORED: Status
STATUS_REVIEWED: Status
STATUS_NEEDS_REVIEW: Status
STATUS_BLANK: Status
STATUS_MISSING: Status
STATUS_ABSENT: Status
STATUS_FAILED: Status
STATUS_PENDING: Status

class Instructions(_message.Message):
    __slots__ = ("profile", "context_ref", "single_line", "layout_ref")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_REF_FIELD_NUMBER: _ClassVar[int]
    SINGLE_LINE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_REF_FIELD_NUMBER: _ClassVar[int]
    profile: Profile
    context_ref: str
    single_line: bool
    layout_ref: str
    def __init__(self, profile: _Optional[_Union[Profile, str]] = ..., context_ref: _Optional[str] = ..., single_line: _Optional[bool] = ..., layout_ref: _Optional[str] = ...) -> None: ...

class Ticket(_message.Message):
    __slots__ = ("page_id", "attempt", "instructions")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    INSTRUCTIONS_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    attempt: int
    instructions: Instructions
    def __init__(self, page_id: _Optional[str] = ..., attempt: _Optional[int] = ..., instructions: _Optional[_Union[Instructions, _Mapping]] = ...) -> None: ...

class PageScanned(_message.Message):
    __slots__ = ("ticket", "image_ref")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    IMAGE_REF_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    image_ref: str
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ..., image_ref: _Optional[str] = ...) -> None: ...

class PageSegmented(_message.Message):
    __slots__ = ("ticket", "segmentation_ref")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    SEGMENTATION_REF_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    segmentation_ref: str
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ..., segmentation_ref: _Optional[str] = ...) -> None: ...

class PageRecognized(_message.Message):
    __slots__ = ("ticket", "segmentation_ref", "readings_ref")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    SEGMENTATION_REF_FIELD_NUMBER: _ClassVar[int]
    READINGS_REF_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    segmentation_ref: str
    readings_ref: str
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ..., segmentation_ref: _Optional[str] = ..., readings_ref: _Optional[str] = ...) -> None: ...

class PageDecoded(_message.Message):
    __slots__ = ("ticket", "transcript_ref")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_REF_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    transcript_ref: str
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ..., transcript_ref: _Optional[str] = ...) -> None: ...

class PageFailed(_message.Message):
    __slots__ = ("ticket", "reason")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    reason: str
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ..., reason: _Optional[str] = ...) -> None: ...

class PageWithdrawn(_message.Message):
    __slots__ = ("ticket",)
    TICKET_FIELD_NUMBER: _ClassVar[int]
    ticket: Ticket
    def __init__(self, ticket: _Optional[_Union[Ticket, _Mapping]] = ...) -> None: ...

class AnswerAssembled(_message.Message):
    __slots__ = ("answer_id", "revision")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    revision: int
    def __init__(self, answer_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class ScoreRequested(_message.Message):
    __slots__ = ("answer_id", "job_id", "replace_final")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    JOB_ID_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FINAL_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    job_id: str
    replace_final: bool
    def __init__(self, answer_id: _Optional[str] = ..., job_id: _Optional[str] = ..., replace_final: _Optional[bool] = ...) -> None: ...

class DeadLetter(_message.Message):
    __slots__ = ("id", "stage", "reason", "ticket", "answer_id", "origin")
    ID_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    id: str
    stage: str
    reason: str
    ticket: Ticket
    answer_id: str
    origin: str
    def __init__(self, id: _Optional[str] = ..., stage: _Optional[str] = ..., reason: _Optional[str] = ..., ticket: _Optional[_Union[Ticket, _Mapping]] = ..., answer_id: _Optional[str] = ..., origin: _Optional[str] = ...) -> None: ...

class ScoreChanged(_message.Message):
    __slots__ = ("answer_id", "revision", "status", "score", "machine_score", "confidence", "assessment_id", "item", "sequence", "create_time", "second_mark")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARK_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    revision: int
    status: Status
    score: float
    machine_score: float
    confidence: float
    assessment_id: str
    item: str
    sequence: int
    create_time: _timestamp_pb2.Timestamp
    second_mark: bool
    def __init__(self, answer_id: _Optional[str] = ..., revision: _Optional[int] = ..., status: _Optional[_Union[Status, str]] = ..., score: _Optional[float] = ..., machine_score: _Optional[float] = ..., confidence: _Optional[float] = ..., assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., sequence: _Optional[int] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., second_mark: _Optional[bool] = ...) -> None: ...
