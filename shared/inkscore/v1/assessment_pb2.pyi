from inkscore.v1 import layout_pb2 as _layout_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Assessment(_message.Message):
    __slots__ = ("id", "items", "worksheet", "sheet_keys", "choices")
    ID_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    WORKSHEET_FIELD_NUMBER: _ClassVar[int]
    SHEET_KEYS_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    id: str
    items: _containers.RepeatedCompositeFieldContainer[Item]
    worksheet: _layout_pb2.Worksheet
    sheet_keys: _containers.RepeatedScalarFieldContainer[str]
    choices: _containers.RepeatedCompositeFieldContainer[Choice]
    def __init__(self, id: _Optional[str] = ..., items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ..., worksheet: _Optional[_Union[_layout_pb2.Worksheet, _Mapping]] = ..., sheet_keys: _Optional[_Iterable[str]] = ..., choices: _Optional[_Iterable[_Union[Choice, _Mapping]]] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("answer", "of")
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    OF_FIELD_NUMBER: _ClassVar[int]
    answer: int
    of: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, answer: _Optional[int] = ..., of: _Optional[_Iterable[str]] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("id", "prompt", "passage", "rubric", "reference_answers", "min_score", "max_score", "scored_answers", "score_step", "method", "min_agreement", "allowed_difference", "keywords", "query_expansion", "expand_from", "notes", "key_ideas", "accepted_words", "accepted_numbers", "asks_for_list", "by_hand", "second_mark_share", "answer_lines")
    ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    RUBRIC_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    MAX_SCORE_FIELD_NUMBER: _ClassVar[int]
    SCORED_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    SCORE_STEP_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MIN_AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    KEYWORDS_FIELD_NUMBER: _ClassVar[int]
    QUERY_EXPANSION_FIELD_NUMBER: _ClassVar[int]
    EXPAND_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    KEY_IDEAS_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_WORDS_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_NUMBERS_FIELD_NUMBER: _ClassVar[int]
    ASKS_FOR_LIST_FIELD_NUMBER: _ClassVar[int]
    BY_HAND_FIELD_NUMBER: _ClassVar[int]
    SECOND_MARK_SHARE_FIELD_NUMBER: _ClassVar[int]
    ANSWER_LINES_FIELD_NUMBER: _ClassVar[int]
    id: str
    prompt: str
    passage: str
    rubric: str
    reference_answers: _containers.RepeatedScalarFieldContainer[str]
    min_score: float
    max_score: float
    scored_answers: _containers.RepeatedCompositeFieldContainer[ScoredAnswer]
    score_step: float
    method: str
    min_agreement: float
    allowed_difference: float
    keywords: _containers.RepeatedScalarFieldContainer[str]
    query_expansion: str
    expand_from: str
    notes: str
    key_ideas: _containers.RepeatedCompositeFieldContainer[KeyIdea]
    accepted_words: _containers.RepeatedScalarFieldContainer[str]
    accepted_numbers: _containers.RepeatedCompositeFieldContainer[AcceptedNumber]
    asks_for_list: bool
    by_hand: bool
    second_mark_share: float
    answer_lines: int
    def __init__(self, id: _Optional[str] = ..., prompt: _Optional[str] = ..., passage: _Optional[str] = ..., rubric: _Optional[str] = ..., reference_answers: _Optional[_Iterable[str]] = ..., min_score: _Optional[float] = ..., max_score: _Optional[float] = ..., scored_answers: _Optional[_Iterable[_Union[ScoredAnswer, _Mapping]]] = ..., score_step: _Optional[float] = ..., method: _Optional[str] = ..., min_agreement: _Optional[float] = ..., allowed_difference: _Optional[float] = ..., keywords: _Optional[_Iterable[str]] = ..., query_expansion: _Optional[str] = ..., expand_from: _Optional[str] = ..., notes: _Optional[str] = ..., key_ideas: _Optional[_Iterable[_Union[KeyIdea, _Mapping]]] = ..., accepted_words: _Optional[_Iterable[str]] = ..., accepted_numbers: _Optional[_Iterable[_Union[AcceptedNumber, _Mapping]]] = ..., asks_for_list: _Optional[bool] = ..., by_hand: _Optional[bool] = ..., second_mark_share: _Optional[float] = ..., answer_lines: _Optional[int] = ...) -> None: ...

class KeyIdea(_message.Message):
    __slots__ = ("idea", "points")
    IDEA_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    idea: str
    points: float
    def __init__(self, idea: _Optional[str] = ..., points: _Optional[float] = ...) -> None: ...

class AcceptedNumber(_message.Message):
    __slots__ = ("value", "tolerance")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    value: float
    tolerance: float
    def __init__(self, value: _Optional[float] = ..., tolerance: _Optional[float] = ...) -> None: ...

class PageFacts(_message.Message):
    __slots__ = ("lines", "words", "letters", "legibility")
    LINES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    LEGIBILITY_FIELD_NUMBER: _ClassVar[int]
    lines: int
    words: int
    letters: int
    legibility: float
    def __init__(self, lines: _Optional[int] = ..., words: _Optional[int] = ..., letters: _Optional[int] = ..., legibility: _Optional[float] = ...) -> None: ...

class ScoredAnswer(_message.Message):
    __slots__ = ("text", "score", "second_score", "machine_read", "page")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SECOND_SCORE_FIELD_NUMBER: _ClassVar[int]
    MACHINE_READ_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    text: str
    score: float
    second_score: float
    machine_read: bool
    page: PageFacts
    def __init__(self, text: _Optional[str] = ..., score: _Optional[float] = ..., second_score: _Optional[float] = ..., machine_read: _Optional[bool] = ..., page: _Optional[_Union[PageFacts, _Mapping]] = ...) -> None: ...
