from inkscore.v1 import assessment_pb2 as _assessment_pb2
from inkscore.v1 import events_pb2 as _events_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AssessmentState(_message.Message):
    __slots__ = ("version", "scoring_version", "failure", "profile")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SCORING_VERSION_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    version: str
    scoring_version: str
    failure: str
    profile: _events_pb2.Profile
    def __init__(self, version: _Optional[str] = ..., scoring_version: _Optional[str] = ..., failure: _Optional[str] = ..., profile: _Optional[_Union[_events_pb2.Profile, str]] = ...) -> None: ...

class PutAssessmentRequest(_message.Message):
    __slots__ = ("assessment", "profile")
    ASSESSMENT_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    assessment: _assessment_pb2.Assessment
    profile: _events_pb2.Profile
    def __init__(self, assessment: _Optional[_Union[_assessment_pb2.Assessment, _Mapping]] = ..., profile: _Optional[_Union[_events_pb2.Profile, str]] = ...) -> None: ...

class PutAssessmentResponse(_message.Message):
    __slots__ = ("state",)
    STATE_FIELD_NUMBER: _ClassVar[int]
    state: AssessmentState
    def __init__(self, state: _Optional[_Union[AssessmentState, _Mapping]] = ...) -> None: ...

class GetAssessmentRequest(_message.Message):
    __slots__ = ("assessment_id",)
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    def __init__(self, assessment_id: _Optional[str] = ...) -> None: ...

class GetAssessmentResponse(_message.Message):
    __slots__ = ("state", "assessment")
    STATE_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_FIELD_NUMBER: _ClassVar[int]
    state: AssessmentState
    assessment: _assessment_pb2.Assessment
    def __init__(self, state: _Optional[_Union[AssessmentState, _Mapping]] = ..., assessment: _Optional[_Union[_assessment_pb2.Assessment, _Mapping]] = ...) -> None: ...

class SubmitReviewRequest(_message.Message):
    __slots__ = ("answer_id", "score", "answer_revision", "score_revision")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    SCORE_REVISION_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    score: float
    answer_revision: int
    score_revision: int
    def __init__(self, answer_id: _Optional[str] = ..., score: _Optional[float] = ..., answer_revision: _Optional[int] = ..., score_revision: _Optional[int] = ...) -> None: ...

class SubmitReviewResponse(_message.Message):
    __slots__ = ("event",)
    EVENT_FIELD_NUMBER: _ClassVar[int]
    event: _events_pb2.ScoreChanged
    def __init__(self, event: _Optional[_Union[_events_pb2.ScoreChanged, _Mapping]] = ...) -> None: ...

class RescoreRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "replace_final")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FINAL_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    replace_final: bool
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., replace_final: _Optional[bool] = ...) -> None: ...

class RescoreResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
