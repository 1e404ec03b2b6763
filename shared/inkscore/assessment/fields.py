"""What an assessment's fields may hold, in a file or in a call."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    field_validator,
    model_validator,
)

from inkscore.assessment.model import (
    ANSWER_LINES,
    EXPANSION_SOURCES,
    METHODS,
    MIN_AGREEMENT,
    QUERY_EXPANSIONS,
    SECOND_MARK_SHARE,
    AcceptedNumber,
    Choice,
    Item,
    KeyIdea,
    is_multiple,
)
from inkscore.assessment.scored_answers import COLUMNS
from inkscore.assessment.tables import column_name
from inkscore.refusals import name_problem
from inkscore.text import words_of
from inkscore.v1.layout_pb2 import Worksheet, WorksheetRegion
from inkscore.v1.page_pb2 import REGION_KIND_ANSWER, REGION_KIND_ID, REGION_KIND_NAME

MAX_ITEMS = 500
MAX_SCORE_RANGE = 1_000
MAX_STEPS = 2_000  # from the lowest score to the highest
MAX_TERMS = 200  # keywords, or accepted words or numbers: each is sought in every answer
MAX_TERM_LENGTH = 100  # characters
MAX_KEY_IDEAS = 30  # each costs a pass of the entailment model over every answer
MAX_GROUP_COLUMNS = 20
MAX_ANSWER_LINES = 200  # about nine pages
MAX_REGIONS = 500
MAX_OVERLAP = 0.2  # of a region: those drawn by hand may touch, but ink in both would go to one of them
REGION_KINDS = {"answer": REGION_KIND_ANSWER, "name": REGION_KIND_NAME, "id": REGION_KIND_ID}

Entry = TypeVar("Entry")


def _checked_id(name: str) -> str:
    if problem := name_problem(name):
        raise ValueError(problem)
    return name


def _has_a_word(text: str) -> str:
    if not words_of(text):
        raise ValueError("should have a letter or a digit")
    return text


def _one_of(names: Sequence[str]) -> AfterValidator:
    def checked(name: str) -> str:
        if name.lower() not in names:
            raise ValueError(f"should be one of {', '.join(names)}")
        return name.lower()

    return AfterValidator(checked)


def _share(least: float, most: float) -> AfterValidator:
    def checked(share: float) -> float:
        if not least <= share <= most:
            raise ValueError(f"should be a share from {least:g} to {most:g}; 85% is written 0.85")
        return share

    return AfterValidator(checked)


def _or_only(field: str) -> BeforeValidator:
    """An entry may be given as the value of this field alone."""
    return BeforeValidator(lambda value: {field: value} if isinstance(value, str) else value)


Words = Annotated[str, Field(min_length=1)]
Term = Annotated[str, Field(max_length=MAX_TERM_LENGTH), AfterValidator(_has_a_word)]
# One entry needs no list around it.
Several = Annotated[
    tuple[Entry, ...], BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)
]
Id = Annotated[str, AfterValidator(_checked_id)]
PLAIN_WORDS = {
    "missing": "is required",
    "extra_forbidden": "is not a known field; check its spelling",
    "model_type": "should be a set of `field: value` lines",
    "string_type": "should be text; put it in quotes if it holds a colon or brackets",
    "string_too_short": "should not be empty",
    "string_too_long": "should have at most {max_length} characters",
    "too_long": "should have at most {max_length} entries",
    "bool_parsing": "should be true or false",
    "float_parsing": "should be a number, such as 2 or 0.85",
    "int_parsing": "should be a whole number",
    "less_than_equal": "should be at most {le:g}",
    "greater_than": "should be above {gt:g}",
    "greater_than_equal": "should be at least {ge:g}",
}


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class KeyIdeaFields(_Fields):
    idea: Annotated[str, AfterValidator(_has_a_word)]
    points: Annotated[FiniteFloat, Field(gt=0)] = 1


class NumberFields(_Fields):
    value: FiniteFloat
    tolerance: Annotated[FiniteFloat, Field(ge=0)] = 0


class ItemFields(_Fields):
    id: Id
    prompt: Words
    passage: str = ""
    rubric: str = ""
    notes: str = ""
    reference_answers: Several[Words] = ()
    min_score: FiniteFloat = 0
    max_score: FiniteFloat
    score_step: Annotated[FiniteFloat, Field(gt=0)] | None = None
    scored_answers: str = ""
    group_columns: Annotated[Several[Term], Field(max_length=MAX_GROUP_COLUMNS)] = ()
    method: Annotated[str, _one_of(METHODS)] = METHODS[0]
    min_agreement: Annotated[float, _share(0.5, 0.999)] = MIN_AGREEMENT
    allowed_difference: Annotated[FiniteFloat, Field(ge=0)] = 0
    second_mark_share: Annotated[float, _share(0, 1)] = SECOND_MARK_SHARE
    keywords: Annotated[Several[Term], Field(max_length=MAX_TERMS)] = ()
    query_expansion: Annotated[str, _one_of(QUERY_EXPANSIONS)] = QUERY_EXPANSIONS[0]
    expand_from: Annotated[str, _one_of(EXPANSION_SOURCES)] = EXPANSION_SOURCES[0]
    key_ideas: Annotated[
        Several[Annotated[KeyIdeaFields, _or_only("idea")]], Field(max_length=MAX_KEY_IDEAS)
    ] = ()
    accepted_words: Annotated[Several[Term], Field(max_length=MAX_TERMS)] = ()
    accepted_numbers: Annotated[
        Several[Annotated[NumberFields, _or_only("value")]], Field(max_length=MAX_TERMS)
    ] = ()
    asks_for_list: bool = False
    by_hand: bool = False
    answer_lines: Annotated[int, Field(ge=1, le=MAX_ANSWER_LINES)] = ANSWER_LINES

    @field_validator("group_columns")
    @classmethod
    def _name_other_columns(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if taken := [name for name in names if column_name(name) in COLUMNS]:
            raise ValueError(f"{taken[0]!r} holds the answers or their marks, not their groups")
        return tuple(dict.fromkeys(map(column_name, names)))

    @model_validator(mode="after")
    def _has_a_scale(self) -> Self:
        width, step = self.max_score - self.min_score, self.score_step
        if not 0 < width <= MAX_SCORE_RANGE:
            raise ValueError(f"max_score should be above min_score, by at most {MAX_SCORE_RANGE:,}")
        if step and not (1 <= width / step + 1e-9 < MAX_STEPS + 1 and is_multiple(width, step)):
            raise ValueError(
                f"score_step should lead from min_score to max_score in at most {MAX_STEPS:,} whole steps"
            )
        if self.allowed_difference >= width:
            raise ValueError(f"allowed_difference should be under {width:g}, or any two scores would agree")
        return self

    @model_validator(mode="after")
    def _can_earn_its_points(self) -> Self:
        width, worth = self.max_score - self.min_score, sum(idea.points for idea in self.key_ideas)
        if self.key_ideas and worth < width - 1e-9:
            raise ValueError(f"the points of key_ideas add up to {worth:g}, but max_score takes {width:g}")
        if self.score_step and not all(is_multiple(idea.points, self.score_step) for idea in self.key_ideas):
            raise ValueError("the points of key_ideas should be multiples of score_step")
        if self.key_ideas and (self.accepted_words or self.accepted_numbers):
            raise ValueError("give key_ideas or accepted words and numbers, not both")
        if self.method == "reference" and not (self.reference_answers or self.key_ideas):
            raise ValueError("the method reference needs reference_answers or key_ideas")
        return self

    def unmarked_item(self) -> Item:
        """The item, but for its scored answers."""
        return Item(
            **self.model_dump(exclude={"scored_answers", "key_ideas", "accepted_numbers"}),
            key_ideas=tuple(KeyIdea(one.idea, one.points) for one in self.key_ideas),
            accepted_numbers=tuple(AcceptedNumber(one.value, one.tolerance) for one in self.accepted_numbers),
        )


class RegionFields(_Fields):
    kind: Annotated[str, _one_of(list(REGION_KINDS))] = "answer"
    item: str = ""
    page: Annotated[int, Field(ge=1)] = 1
    x: Annotated[float, _share(0, 1)]
    y: Annotated[float, _share(0, 1)]
    width: Annotated[float, _share(0.01, 1)]
    height: Annotated[float, _share(0.01, 1)]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.kind == "answer") != bool(self.item):
            raise ValueError("should have either an item, or the kind name or id")
        if max(self.x + self.width, self.y + self.height) > 1.001:
            raise ValueError("runs off the page: x + width and y + height should be at most 1")
        return self

    def overlap(self, other: "RegionFields") -> float:
        """As a share of the smaller one."""
        width = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        height = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        shared = max(width, 0) * max(height, 0) * (self.page == other.page)
        return shared / min(self.width * self.height, other.width * other.height)


class WorksheetFields(_Fields):
    blank: Words
    regions: Annotated[Several[RegionFields], Field(max_length=MAX_REGIONS)]

    def record(self) -> Worksheet:
        """With no pages yet."""
        return Worksheet(
            regions=[
                WorksheetRegion(kind=REGION_KINDS[one.kind], **one.model_dump(exclude={"kind"}))
                for one in self.regions
            ]
        )


class ChoiceFields(_Fields):
    answer: Annotated[int, Field(ge=1)]
    of: Several[Id]

    def choice(self) -> Choice:
        return Choice(self.answer, self.of)


class AssessmentFields(_Fields):
    id: Id
    items: Annotated[list[ItemFields], Field(min_length=1, max_length=MAX_ITEMS)]
    worksheet: WorksheetFields | None = None
    choices: Several[ChoiceFields] = ()
    roster: str = ""

    @model_validator(mode="after")
    def _offers_fair_choices(self) -> Self:
        free = {item.id: (item.min_score, item.max_score) for item in self.items}
        for n, choice in enumerate(self.choices):
            scales = set()
            for name in choice.of:
                if name not in free:
                    raise ValueError(
                        f"choices[{n}].of has {name!r}, which is no item's id, or is given twice"
                    )
                scales.add(free.pop(name))
            if choice.answer >= len(choice.of):
                raise ValueError(f"choices[{n}].answer should be less than the number of items in `of`")
            if len(scales) > 1:
                raise ValueError(f"the items of choices[{n}] should have the same min_score and max_score")
        return self

    @model_validator(mode="after")
    def _has_regions_for_its_items(self) -> Self:
        regions, ids = self.worksheet.regions if self.worksheet else (), {item.id for item in self.items}
        for n, region in enumerate(regions):
            if region.item and region.item not in ids:
                raise ValueError(f"worksheet.regions[{n}] is for {region.item!r}, which is no item's id")
            for earlier, other in enumerate(regions[:n]):
                if region.overlap(other) > MAX_OVERLAP:
                    raise ValueError(f"worksheet.regions[{n}] overlaps regions[{earlier}]; move them apart")
        return self

    @field_validator("items")
    @classmethod
    def _have_their_own_ids(cls, items: list[ItemFields]) -> list[ItemFields]:
        name, count = Counter(item.id.casefold() for item in items).most_common(1)[0]
        if count > 1:
            raise ValueError(f"{count} items have the id {name!r}")
        return items


def mistakes(error: ValidationError) -> list[str]:
    return [_described(found) for found in error.errors()]


def _described(error: Any) -> str:
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    plain = PLAIN_WORDS.get(error["type"], "").format_map(error.get("ctx", {}))
    problem = plain or error["msg"].removeprefix("Value error, ")
    return f"{field.lstrip('.') or 'the file'}: {problem}"
