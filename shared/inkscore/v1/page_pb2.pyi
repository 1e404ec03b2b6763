from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Flag(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FLAG_UNSPECIFIED: _ClassVar[Flag]
    FLAG_FAINT_INK: _ClassVar[Flag]
    FLAG_UNREAD_INK: _ClassVar[Flag]
    FLAG_DOUBTFUL_READING: _ClassVar[Flag]
    FLAG_CONFLICT: _ClassVar[Flag]
    FLAG_PAGE_FAILED: _ClassVar[Flag]
    FLAG_POOR_IMAGE: _ClassVar[Flag]
    FLAG_CROSSED_OUT: _ClassVar[Flag]
    FLAG_PRINTED_TEXT: _ClassVar[Flag]
    FLAG_BLURRED: _ClassVar[Flag]
    FLAG_CLIPPED: _ClassVar[Flag]
    FLAG_NOT_PROSE: _ClassVar[Flag]
    FLAG_INSERTED_WORDS: _ClassVar[Flag]
FLAG_UNSPECIFIED: Flag
FLAG_FAINT_INK: Flag
FLAG_UNREAD_INK: Flag
FLAG_DOUBTFUL_READING: Flag
FLAG_CONFLICT: Flag
FLAG_PAGE_FAILED: Flag
FLAG_POOR_IMAGE: Flag
FLAG_CROSSED_OUT: Flag
FLAG_PRINTED_TEXT: Flag
FLAG_BLURRED: Flag
FLAG_CLIPPED: Flag
FLAG_NOT_PROSE: Flag
FLAG_INSERTED_WORDS: Flag

class Box(_message.Message):
    __slots__ = ("x", "y", "width", "height")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    width: int
    height: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class InkWord(_message.Message):
    __slots__ = ("start", "end", "box")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    start: float
    end: float
    box: Box
    def __init__(self, start: _Optional[float] = ..., end: _Optional[float] = ..., box: _Optional[_Union[Box, _Mapping]] = ...) -> None: ...

class SegmentedLine(_message.Message):
    __slots__ = ("box", "strip", "words", "crossed_out")
    BOX_FIELD_NUMBER: _ClassVar[int]
    STRIP_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CROSSED_OUT_FIELD_NUMBER: _ClassVar[int]
    box: Box
    strip: bytes
    words: _containers.RepeatedCompositeFieldContainer[InkWord]
    crossed_out: _containers.RepeatedCompositeFieldContainer[InkWord]
    def __init__(self, box: _Optional[_Union[Box, _Mapping]] = ..., strip: _Optional[bytes] = ..., words: _Optional[_Iterable[_Union[InkWord, _Mapping]]] = ..., crossed_out: _Optional[_Iterable[_Union[InkWord, _Mapping]]] = ...) -> None: ...

class Segmentation(_message.Message):
    __slots__ = ("width", "height", "lines", "flags", "quarter_turns", "sideways", "printed")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    QUARTER_TURNS_FIELD_NUMBER: _ClassVar[int]
    SIDEWAYS_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    lines: _containers.RepeatedCompositeFieldContainer[SegmentedLine]
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    quarter_turns: int
    sideways: Segmentation
    printed: _containers.RepeatedCompositeFieldContainer[SegmentedLine]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[SegmentedLine, _Mapping]]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., quarter_turns: _Optional[int] = ..., sideways: _Optional[_Union[Segmentation, _Mapping]] = ..., printed: _Optional[_Iterable[_Union[SegmentedLine, _Mapping]]] = ...) -> None: ...

class CharacterHead(_message.Message):
    __slots__ = ("alphabet", "weights", "bias")
    ALPHABET_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    BIAS_FIELD_NUMBER: _ClassVar[int]
    alphabet: str
    weights: bytes
    bias: bytes
    def __init__(self, alphabet: _Optional[str] = ..., weights: _Optional[bytes] = ..., bias: _Optional[bytes] = ...) -> None: ...

class CandidateWord(_message.Message):
    __slots__ = ("text", "log_probability")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LOG_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    text: str
    log_probability: float
    def __init__(self, text: _Optional[str] = ..., log_probability: _Optional[float] = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ("frames", "words")
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    frames: bytes
    words: _containers.RepeatedCompositeFieldContainer[CandidateWord]
    def __init__(self, frames: _Optional[bytes] = ..., words: _Optional[_Iterable[_Union[CandidateWord, _Mapping]]] = ...) -> None: ...

class Readings(_message.Message):
    __slots__ = ("lines", "head_ref", "readers", "turned_ref", "printed")
    LINES_FIELD_NUMBER: _ClassVar[int]
    HEAD_REF_FIELD_NUMBER: _ClassVar[int]
    READERS_FIELD_NUMBER: _ClassVar[int]
    TURNED_REF_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[Reading]
    head_ref: str
    readers: _containers.RepeatedScalarFieldContainer[str]
    turned_ref: str
    printed: _containers.RepeatedCompositeFieldContainer[Reading]
    def __init__(self, lines: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ..., head_ref: _Optional[str] = ..., readers: _Optional[_Iterable[str]] = ..., turned_ref: _Optional[str] = ..., printed: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ...) -> None: ...

class Word(_message.Message):
    __slots__ = ("text", "box", "confidence")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    text: str
    box: Box
    confidence: float
    def __init__(self, text: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., confidence: _Optional[float] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ("text", "literal", "box", "confidence", "words", "crossed_out")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LITERAL_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CROSSED_OUT_FIELD_NUMBER: _ClassVar[int]
    text: str
    literal: str
    box: Box
    confidence: float
    words: _containers.RepeatedCompositeFieldContainer[Word]
    crossed_out: _containers.RepeatedCompositeFieldContainer[Word]
    def __init__(self, text: _Optional[str] = ..., literal: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., confidence: _Optional[float] = ..., words: _Optional[_Iterable[_Union[Word, _Mapping]]] = ..., crossed_out: _Optional[_Iterable[_Union[Word, _Mapping]]] = ...) -> None: ...

class Transcript(_message.Message):
    __slots__ = ("width", "height", "lines", "flags", "readers", "quarter_turns", "printed", "segmentation_ref", "readings_ref")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    READERS_FIELD_NUMBER: _ClassVar[int]
    QUARTER_TURNS_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    SEGMENTATION_REF_FIELD_NUMBER: _ClassVar[int]
    READINGS_REF_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    lines: _containers.RepeatedCompositeFieldContainer[Line]
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    readers: _containers.RepeatedScalarFieldContainer[str]
    quarter_turns: int
    printed: _containers.RepeatedCompositeFieldContainer[Line]
    segmentation_ref: str
    readings_ref: str
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., readers: _Optional[_Iterable[str]] = ..., quarter_turns: _Optional[int] = ..., printed: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., segmentation_ref: _Optional[str] = ..., readings_ref: _Optional[str] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ("page_id", "boxes", "confidence", "in_transcript")
    PAGE_ID_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    IN_TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    page_id: str
    boxes: _containers.RepeatedCompositeFieldContainer[Box]
    confidence: float
    in_transcript: bool
    def __init__(self, page_id: _Optional[str] = ..., boxes: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., confidence: _Optional[float] = ..., in_transcript: _Optional[bool] = ...) -> None: ...

class Context(_message.Message):
    __slots__ = ("texts",)
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ...) -> None: ...
