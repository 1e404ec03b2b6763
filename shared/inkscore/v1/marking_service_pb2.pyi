from inkscore.v1 import assessment_pb2 as _assessment_pb2
from inkscore.v1 import events_pb2 as _events_pb2
from inkscore.v1 import marks_pb2 as _marks_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LearningState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LEARNING_STATE_UNSPECIFIED: _ClassVar[LearningState]
    LEARNING_STATE_NOT_LEARNING: _ClassVar[LearningState]
    LEARNING_STATE_LEARNING: _ClassVar[LearningState]
    LEARNING_STATE_PROVEN: _ClassVar[LearningState]
    LEARNING_STATE_STOPPED: _ClassVar[LearningState]
LEARNING_STATE_UNSPECIFIED: LearningState
LEARNING_STATE_NOT_LEARNING: LearningState
LEARNING_STATE_LEARNING: LearningState
LEARNING_STATE_PROVEN: LearningState
LEARNING_STATE_STOPPED: LearningState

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
    __slots__ = ("assessment", "profile", "keep_scored_answers", "base_version")
    ASSESSMENT_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    KEEP_SCORED_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    BASE_VERSION_FIELD_NUMBER: _ClassVar[int]
    assessment: _assessment_pb2.Assessment
    profile: _events_pb2.Profile
    keep_scored_answers: bool
    base_version: str
    def __init__(self, assessment: _Optional[_Union[_assessment_pb2.Assessment, _Mapping]] = ..., profile: _Optional[_Union[_events_pb2.Profile, str]] = ..., keep_scored_answers: _Optional[bool] = ..., base_version: _Optional[str] = ...) -> None: ...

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
    __slots__ = ("state", "assessment", "scored_answer_counts")
    class ScoredAnswerCountsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    STATE_FIELD_NUMBER: _ClassVar[int]
    ASSESSMENT_FIELD_NUMBER: _ClassVar[int]
    SCORED_ANSWER_COUNTS_FIELD_NUMBER: _ClassVar[int]
    state: AssessmentState
    assessment: _assessment_pb2.Assessment
    scored_answer_counts: _containers.ScalarMap[str, int]
    def __init__(self, state: _Optional[_Union[AssessmentState, _Mapping]] = ..., assessment: _Optional[_Union[_assessment_pb2.Assessment, _Mapping]] = ..., scored_answer_counts: _Optional[_Mapping[str, int]] = ...) -> None: ...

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
    __slots__ = ("event", "decision_id", "kind")
    EVENT_FIELD_NUMBER: _ClassVar[int]
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    event: _events_pb2.ScoreChanged
    decision_id: str
    kind: _marks_pb2.MarkKind
    def __init__(self, event: _Optional[_Union[_events_pb2.ScoreChanged, _Mapping]] = ..., decision_id: _Optional[str] = ..., kind: _Optional[_Union[_marks_pb2.MarkKind, str]] = ...) -> None: ...

class SeenAnswer(_message.Message):
    __slots__ = ("answer_id", "answer_revision", "score_revision")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWER_REVISION_FIELD_NUMBER: _ClassVar[int]
    SCORE_REVISION_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    answer_revision: int
    score_revision: int
    def __init__(self, answer_id: _Optional[str] = ..., answer_revision: _Optional[int] = ..., score_revision: _Optional[int] = ...) -> None: ...

class Mark(_message.Message):
    __slots__ = ("answer", "score", "second_score")
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SECOND_SCORE_FIELD_NUMBER: _ClassVar[int]
    answer: SeenAnswer
    score: float
    second_score: float
    def __init__(self, answer: _Optional[_Union[SeenAnswer, _Mapping]] = ..., score: _Optional[float] = ..., second_score: _Optional[float] = ...) -> None: ...

class SubmitMarksRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "kind", "marks")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    kind: _marks_pb2.MarkKind
    marks: _containers.RepeatedCompositeFieldContainer[Mark]
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., kind: _Optional[_Union[_marks_pb2.MarkKind, str]] = ..., marks: _Optional[_Iterable[_Union[Mark, _Mapping]]] = ...) -> None: ...

class SubmitMarksResponse(_message.Message):
    __slots__ = ("decision_id", "events", "overtaken_answer_ids")
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    OVERTAKEN_ANSWER_IDS_FIELD_NUMBER: _ClassVar[int]
    decision_id: str
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.ScoreChanged]
    overtaken_answer_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, decision_id: _Optional[str] = ..., events: _Optional[_Iterable[_Union[_events_pb2.ScoreChanged, _Mapping]]] = ..., overtaken_answer_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class UndoMarksRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "decision_id")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    decision_id: str
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., decision_id: _Optional[str] = ...) -> None: ...

class UndoMarksResponse(_message.Message):
    __slots__ = ("events",)
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.ScoreChanged]
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.ScoreChanged, _Mapping]]] = ...) -> None: ...

class NextAnswerRequest(_message.Message):
    __slots__ = ("assessment_id", "item")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ...) -> None: ...

class NextAnswerResponse(_message.Message):
    __slots__ = ("answer", "kind", "skipped", "left")
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    answer: SeenAnswer
    kind: _marks_pb2.MarkKind
    skipped: bool
    left: int
    def __init__(self, answer: _Optional[_Union[SeenAnswer, _Mapping]] = ..., kind: _Optional[_Union[_marks_pb2.MarkKind, str]] = ..., skipped: _Optional[bool] = ..., left: _Optional[int] = ...) -> None: ...

class SkipAnswerRequest(_message.Message):
    __slots__ = ("answer_id",)
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    def __init__(self, answer_id: _Optional[str] = ...) -> None: ...

class SkipAnswerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UnmarkedAnswer(_message.Message):
    __slots__ = ("answer", "text", "machine_score", "confidence")
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    MACHINE_SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    answer: SeenAnswer
    text: str
    machine_score: float
    confidence: float
    def __init__(self, answer: _Optional[_Union[SeenAnswer, _Mapping]] = ..., text: _Optional[str] = ..., machine_score: _Optional[float] = ..., confidence: _Optional[float] = ...) -> None: ...

class AnswerGroup(_message.Message):
    __slots__ = ("answers", "size")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[UnmarkedAnswer]
    size: int
    def __init__(self, answers: _Optional[_Iterable[_Union[UnmarkedAnswer, _Mapping]]] = ..., size: _Optional[int] = ...) -> None: ...

class ListGroupsRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "page_size", "skip")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    page_size: int
    skip: int
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., page_size: _Optional[int] = ..., skip: _Optional[int] = ...) -> None: ...

class ListGroupsResponse(_message.Message):
    __slots__ = ("groups", "total_size")
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_SIZE_FIELD_NUMBER: _ClassVar[int]
    groups: _containers.RepeatedCompositeFieldContainer[AnswerGroup]
    total_size: int
    def __init__(self, groups: _Optional[_Iterable[_Union[AnswerGroup, _Mapping]]] = ..., total_size: _Optional[int] = ...) -> None: ...

class ListSuggestionsRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "min_confidence", "machine_score", "page_size", "skip")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_SCORE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    min_confidence: float
    machine_score: float
    page_size: int
    skip: int
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., min_confidence: _Optional[float] = ..., machine_score: _Optional[float] = ..., page_size: _Optional[int] = ..., skip: _Optional[int] = ...) -> None: ...

class ListSuggestionsResponse(_message.Message):
    __slots__ = ("answers", "total_size")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_SIZE_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[UnmarkedAnswer]
    total_size: int
    def __init__(self, answers: _Optional[_Iterable[_Union[UnmarkedAnswer, _Mapping]]] = ..., total_size: _Optional[int] = ...) -> None: ...

class GetMarkingProgressRequest(_message.Message):
    __slots__ = ("assessment_id", "item")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ...) -> None: ...

class GetMarkingProgressResponse(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[ItemProgress]
    def __init__(self, items: _Optional[_Iterable[_Union[ItemProgress, _Mapping]]] = ...) -> None: ...

class Sample(_message.Message):
    __slots__ = ("marks", "agreed")
    MARKS_FIELD_NUMBER: _ClassVar[int]
    AGREED_FIELD_NUMBER: _ClassVar[int]
    marks: int
    agreed: int
    def __init__(self, marks: _Optional[int] = ..., agreed: _Optional[int] = ...) -> None: ...

class ItemProgress(_message.Message):
    __slots__ = ("item", "unmarked", "second_marks_wanted", "third_marks_wanted", "marked_by_people", "scored_by_machine", "state", "summary", "marks_learned", "evidence", "second_marks", "min_agreement")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    UNMARKED_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARKS_WANTED_FIELD_NUMBER: _ClassVar[int]
    THIRD_MARKS_WANTED_FIELD_NUMBER: _ClassVar[int]
    MARKED_BY_PEOPLE_FIELD_NUMBER: _ClassVar[int]
    SCORED_BY_MACHINE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MARKS_LEARNED_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARKS_FIELD_NUMBER: _ClassVar[int]
    MIN_AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    item: str
    unmarked: int
    second_marks_wanted: int
    third_marks_wanted: int
    marked_by_people: int
    scored_by_machine: int
    state: LearningState
    summary: str
    marks_learned: int
    evidence: Sample
    second_marks: Sample
    min_agreement: float
    def __init__(self, item: _Optional[str] = ..., unmarked: _Optional[int] = ..., second_marks_wanted: _Optional[int] = ..., third_marks_wanted: _Optional[int] = ..., marked_by_people: _Optional[int] = ..., scored_by_machine: _Optional[int] = ..., state: _Optional[_Union[LearningState, str]] = ..., summary: _Optional[str] = ..., marks_learned: _Optional[int] = ..., evidence: _Optional[_Union[Sample, _Mapping]] = ..., second_marks: _Optional[_Union[Sample, _Mapping]] = ..., min_agreement: _Optional[float] = ...) -> None: ...

class StartEvaluationRequest(_message.Message):
    __slots__ = ("assessment_id", "item", "compare")
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    COMPARE_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    item: str
    compare: bool
    def __init__(self, assessment_id: _Optional[str] = ..., item: _Optional[str] = ..., compare: _Optional[bool] = ...) -> None: ...

class StartEvaluationResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetEvaluationRequest(_message.Message):
    __slots__ = ("assessment_id",)
    ASSESSMENT_ID_FIELD_NUMBER: _ClassVar[int]
    assessment_id: str
    def __init__(self, assessment_id: _Optional[str] = ...) -> None: ...

class GetEvaluationResponse(_message.Message):
    __slots__ = ("figures_json", "running_items", "failures")
    class FailuresEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FIGURES_JSON_FIELD_NUMBER: _ClassVar[int]
    RUNNING_ITEMS_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    figures_json: str
    running_items: _containers.RepeatedScalarFieldContainer[str]
    failures: _containers.ScalarMap[str, str]
    def __init__(self, figures_json: _Optional[str] = ..., running_items: _Optional[_Iterable[str]] = ..., failures: _Optional[_Mapping[str, str]] = ...) -> None: ...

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
