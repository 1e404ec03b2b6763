from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Assessment(_message.Message):
    __slots__ = ("id", "items")
    ID_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    id: str
    items: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, id: _Optional[str] = ..., items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("id", "prompt", "passage", "rubric", "reference_answers", "min_score", "max_score", "scored_answers")
    ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    RUBRIC_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    MAX_SCORE_FIELD_NUMBER: _ClassVar[int]
    SCORED_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    id: str
    prompt: str
    passage: str
    rubric: str
    reference_answers: _containers.RepeatedScalarFieldContainer[str]
    min_score: float
    max_score: float
    scored_answers: _containers.RepeatedCompositeFieldContainer[ScoredAnswer]
    def __init__(self, id: _Optional[str] = ..., prompt: _Optional[str] = ..., passage: _Optional[str] = ..., rubric: _Optional[str] = ..., reference_answers: _Optional[_Iterable[str]] = ..., min_score: _Optional[float] = ..., max_score: _Optional[float] = ..., scored_answers: _Optional[_Iterable[_Union[ScoredAnswer, _Mapping]]] = ...) -> None: ...

class ScoredAnswer(_message.Message):
    __slots__ = ("text", "score", "second_score", "machine_read")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SECOND_SCORE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_READ_FIELD_NUMBER: _ClassVar[int]
    text: str
    score: float
    second_score: float
    machine_read: bool
    def __init__(self, text: _Optional[str] = ..., score: _Optional[float] = ..., second_score: _Optional[float] = ..., machine_read: _Optional[bool] = ...) -> None: ...
