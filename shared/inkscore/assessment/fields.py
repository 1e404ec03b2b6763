"""What an assessment's fields may hold, in a file or in a call."""

from collections import Counter
from typing import Annotated, Any, Self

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

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.refusals import name_problem

MAX_SCORE_RANGE = 1_000


def _checked_id(name: str) -> str:
    if problem := name_problem(name):
        raise ValueError(problem)
    return name


Words = Annotated[str, Field(min_length=1)]
Id = Annotated[str, AfterValidator(_checked_id)]
PLAIN_WORDS = {
    "missing": "is required",
    "extra_forbidden": "is not a known field; check its spelling",
    "model_type": "should be a set of `field: value` lines",
    "string_type": "should be text; put it in quotes if it holds a colon or brackets",
    "string_too_short": "should not be empty",
}


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class ItemFields(_Fields):
    id: Id
    prompt: Words
    passage: str = ""
    rubric: str = ""
    reference_answers: Annotated[
        list[Words], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
    ] = []
    min_score: FiniteFloat = 0
    max_score: FiniteFloat
    scored_answers: str = ""

    @model_validator(mode="after")
    def _has_a_scale(self) -> Self:
        if not 0 < self.max_score - self.min_score <= MAX_SCORE_RANGE:
            raise ValueError(f"max_score should be above min_score, by at most {MAX_SCORE_RANGE:,}")
        return self

    def with_scored_answers(self, scored: tuple[ScoredAnswer, ...]) -> Item:
        plain = self.model_dump(exclude={"reference_answers", "scored_answers"})
        return Item(**plain, reference_answers=tuple(self.reference_answers), scored_answers=scored)


class AssessmentFields(_Fields):
    id: Id
    items: Annotated[list[ItemFields], Field(min_length=1)]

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
    problem = PLAIN_WORDS.get(error["type"], error["msg"].removeprefix("Value error, "))
    return f"{field.lstrip('.') or 'the file'}: {problem}"
