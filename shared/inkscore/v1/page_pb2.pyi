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
    FLAG_OUTSIDE_BOX: _ClassVar[Flag]
    FLAG_POOR_FIT: _ClassVar[Flag]
    FLAG_PAGE_MISSING: _ClassVar[Flag]
    FLAG_DOUBTFUL_SPLIT: _ClassVar[Flag]

class RegionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REGION_KIND_UNSPECIFIED: _ClassVar[RegionKind]
    REGION_KIND_ANSWER: _ClassVar[RegionKind]
    REGION_KIND_NAME: _ClassVar[RegionKind]
    REGION_KIND_ID: _ClassVar[RegionKind]

class SheetKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SHEET_KIND_UNSPECIFIED: _ClassVar[SheetKind]
    SHEET_KIND_NAMED: _ClassVar[SheetKind]
    SHEET_KIND_COPY: _ClassVar[SheetKind]
    SHEET_KIND_EXTRA: _ClassVar[SheetKind]
    SHEET_KIND_WORKSHEET: _ClassVar[SheetKind]

class SheetProblem(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SHEET_PROBLEM_UNSPECIFIED: _ClassVar[SheetProblem]
    SHEET_PROBLEM_NO_CODE: _ClassVar[SheetProblem]
    SHEET_PROBLEM_OTHER_ASSESSMENT: _ClassVar[SheetProblem]
    SHEET_PROBLEM_NO_FIT: _ClassVar[SheetProblem]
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
FLAG_OUTSIDE_BOX: Flag
FLAG_POOR_FIT: Flag
FLAG_PAGE_MISSING: Flag
FLAG_DOUBTFUL_SPLIT: Flag
REGION_KIND_UNSPECIFIED: RegionKind
REGION_KIND_ANSWER: RegionKind
REGION_KIND_NAME: RegionKind
REGION_KIND_ID: RegionKind
SHEET_KIND_UNSPECIFIED: SheetKind
SHEET_KIND_NAMED: SheetKind
SHEET_KIND_COPY: SheetKind
SHEET_KIND_EXTRA: SheetKind
SHEET_KIND_WORKSHEET: SheetKind
SHEET_PROBLEM_UNSPECIFIED: SheetProblem
SHEET_PROBLEM_NO_CODE: SheetProblem
SHEET_PROBLEM_OTHER_ASSESSMENT: SheetProblem
SHEET_PROBLEM_NO_FIT: SheetProblem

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

class Region(_message.Message):
    __slots__ = ("kind", "item", "part", "part_count", "box", "flags")
    KIND_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    PART_COUNT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    kind: RegionKind
    item: str
    part: int
    part_count: int
    box: Box
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    def __init__(self, kind: _Optional[_Union[RegionKind, str]] = ..., item: _Optional[str] = ..., part: _Optional[int] = ..., part_count: _Optional[int] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ...) -> None: ...

class Sheet(_message.Message):
    __slots__ = ("kind", "problem", "layout", "booklet", "page", "page_count", "misfit", "regions", "strays")
    KIND_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    BOOKLET_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    PAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MISFIT_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    STRAYS_FIELD_NUMBER: _ClassVar[int]
    kind: SheetKind
    problem: SheetProblem
    layout: str
    booklet: str
    page: int
    page_count: int
    misfit: float
    regions: _containers.RepeatedCompositeFieldContainer[Region]
    strays: _containers.RepeatedCompositeFieldContainer[Box]
    def __init__(self, kind: _Optional[_Union[SheetKind, str]] = ..., problem: _Optional[_Union[SheetProblem, str]] = ..., layout: _Optional[str] = ..., booklet: _Optional[str] = ..., page: _Optional[int] = ..., page_count: _Optional[int] = ..., misfit: _Optional[float] = ..., regions: _Optional[_Iterable[_Union[Region, _Mapping]]] = ..., strays: _Optional[_Iterable[_Union[Box, _Mapping]]] = ...) -> None: ...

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
    __slots__ = ("box", "strip", "words", "crossed_out", "region")
    BOX_FIELD_NUMBER: _ClassVar[int]
    STRIP_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CROSSED_OUT_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    box: Box
    strip: bytes
    words: _containers.RepeatedCompositeFieldContainer[InkWord]
    crossed_out: _containers.RepeatedCompositeFieldContainer[InkWord]
    region: int
    def __init__(self, box: _Optional[_Union[Box, _Mapping]] = ..., strip: _Optional[bytes] = ..., words: _Optional[_Iterable[_Union[InkWord, _Mapping]]] = ..., crossed_out: _Optional[_Iterable[_Union[InkWord, _Mapping]]] = ..., region: _Optional[int] = ...) -> None: ...

class Segmentation(_message.Message):
    __slots__ = ("width", "height", "lines", "flags", "quarter_turns", "sideways", "printed", "sheet", "labels")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    QUARTER_TURNS_FIELD_NUMBER: _ClassVar[int]
    SIDEWAYS_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    lines: _containers.RepeatedCompositeFieldContainer[SegmentedLine]
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    quarter_turns: int
    sideways: Segmentation
    printed: _containers.RepeatedCompositeFieldContainer[SegmentedLine]
    sheet: Sheet
    labels: _containers.RepeatedCompositeFieldContainer[SegmentedLine]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[SegmentedLine, _Mapping]]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., quarter_turns: _Optional[int] = ..., sideways: _Optional[_Union[Segmentation, _Mapping]] = ..., printed: _Optional[_Iterable[_Union[SegmentedLine, _Mapping]]] = ..., sheet: _Optional[_Union[Sheet, _Mapping]] = ..., labels: _Optional[_Iterable[_Union[SegmentedLine, _Mapping]]] = ...) -> None: ...

class CharacterHead(_message.Message):
    __slots__ = ("alphabet", "weights", "bias", "fitted_to", "published")
    ALPHABET_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    BIAS_FIELD_NUMBER: _ClassVar[int]
    FITTED_TO_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    alphabet: str
    weights: bytes
    bias: bytes
    fitted_to: _containers.RepeatedScalarFieldContainer[str]
    published: CharacterHead
    def __init__(self, alphabet: _Optional[str] = ..., weights: _Optional[bytes] = ..., bias: _Optional[bytes] = ..., fitted_to: _Optional[_Iterable[str]] = ..., published: _Optional[_Union[CharacterHead, _Mapping]] = ...) -> None: ...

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
    __slots__ = ("lines", "head_ref", "readers", "turned_ref", "printed", "labels")
    LINES_FIELD_NUMBER: _ClassVar[int]
    HEAD_REF_FIELD_NUMBER: _ClassVar[int]
    READERS_FIELD_NUMBER: _ClassVar[int]
    TURNED_REF_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[Reading]
    head_ref: str
    readers: _containers.RepeatedScalarFieldContainer[str]
    turned_ref: str
    printed: _containers.RepeatedCompositeFieldContainer[Reading]
    labels: _containers.RepeatedCompositeFieldContainer[Reading]
    def __init__(self, lines: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ..., head_ref: _Optional[str] = ..., readers: _Optional[_Iterable[str]] = ..., turned_ref: _Optional[str] = ..., printed: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ..., labels: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ...) -> None: ...

class Word(_message.Message):
    __slots__ = ("text", "box", "confidence", "corrected")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FIELD_NUMBER: _ClassVar[int]
    text: str
    box: Box
    confidence: float
    corrected: bool
    def __init__(self, text: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., confidence: _Optional[float] = ..., corrected: _Optional[bool] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ("text", "literal", "box", "confidence", "words", "crossed_out", "region")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LITERAL_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CROSSED_OUT_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    text: str
    literal: str
    box: Box
    confidence: float
    words: _containers.RepeatedCompositeFieldContainer[Word]
    crossed_out: _containers.RepeatedCompositeFieldContainer[Word]
    region: int
    def __init__(self, text: _Optional[str] = ..., literal: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., confidence: _Optional[float] = ..., words: _Optional[_Iterable[_Union[Word, _Mapping]]] = ..., crossed_out: _Optional[_Iterable[_Union[Word, _Mapping]]] = ..., region: _Optional[int] = ...) -> None: ...

class Transcript(_message.Message):
    __slots__ = ("width", "height", "lines", "flags", "readers", "quarter_turns", "printed", "segmentation_ref", "readings_ref", "sheet", "labels", "excerpt")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    READERS_FIELD_NUMBER: _ClassVar[int]
    QUARTER_TURNS_FIELD_NUMBER: _ClassVar[int]
    PRINTED_FIELD_NUMBER: _ClassVar[int]
    SEGMENTATION_REF_FIELD_NUMBER: _ClassVar[int]
    READINGS_REF_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    EXCERPT_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    lines: _containers.RepeatedCompositeFieldContainer[Line]
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    readers: _containers.RepeatedScalarFieldContainer[str]
    quarter_turns: int
    printed: _containers.RepeatedCompositeFieldContainer[Line]
    segmentation_ref: str
    readings_ref: str
    sheet: Sheet
    labels: _containers.RepeatedCompositeFieldContainer[Line]
    excerpt: Excerpt
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., readers: _Optional[_Iterable[str]] = ..., quarter_turns: _Optional[int] = ..., printed: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., segmentation_ref: _Optional[str] = ..., readings_ref: _Optional[str] = ..., sheet: _Optional[_Union[Sheet, _Mapping]] = ..., labels: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., excerpt: _Optional[_Union[Excerpt, _Mapping]] = ...) -> None: ...

class Excerpt(_message.Message):
    __slots__ = ("regions", "left_out")
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    regions: _containers.RepeatedScalarFieldContainer[int]
    left_out: _containers.RepeatedCompositeFieldContainer[Box]
    def __init__(self, regions: _Optional[_Iterable[int]] = ..., left_out: _Optional[_Iterable[_Union[Box, _Mapping]]] = ...) -> None: ...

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
    __slots__ = ("texts", "item_refs")
    class ItemRefsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ITEM_REFS_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    item_refs: _containers.ScalarMap[str, str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., item_refs: _Optional[_Mapping[str, str]] = ...) -> None: ...
