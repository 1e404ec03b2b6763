"""Reads an assessment file. Every mistake is reported with the field that holds it."""

from collections import Counter
from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    field_validator,
    model_validator,
)

from inkscore.assessment.model import Assessment, Item, ScoredAnswer
from inkscore.assessment.scored_answers import read_scored_answers
from inkscore.assessment.text_files import read_text
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ids import derive_id

MAX_SCORE_RANGE = 1_000

Words = Annotated[str, Field(min_length=1)]
PLAIN_WORDS = {
    "missing": "is required",
    "extra_forbidden": "is not a known field; check its spelling",
    "model_type": "should be a set of `field: value` lines",
    "string_type": "should be text; put it in quotes if it holds a colon or brackets",
    "string_too_short": "should not be empty",
}


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class _ItemFields(_Fields):
    id: Words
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


class _AssessmentFields(_Fields):
    id: Words
    items: Annotated[list[_ItemFields], Field(min_length=1)]

    @field_validator("items")
    @classmethod
    def _have_their_own_ids(cls, items: list[_ItemFields]) -> list[_ItemFields]:
        name, count = Counter(item.id.casefold() for item in items).most_common(1)[0]
        if count > 1:
            raise ValueError(f"{count} items have the id {name!r}")
        return items


class _Loader(yaml.BaseLoader):
    """Keeps every value as it was typed: the id `01` is not 1, and the answer `no` is not false."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        fields = super().construct_mapping(node, deep)
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
            if isinstance(value, yaml.ScalarNode) and not value.style and value.value in ("", "~", "null"):
                del fields[key.value]
        return fields

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        # JSON, which is also YAML, escapes a rare character as two halves that the parser leaves apart.
        return (
            str(super().construct_scalar(node)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )


def load_assessment(path: Path) -> Assessment:
    try:
        fields = _AssessmentFields.model_validate(yaml.load(read_text(path), _Loader))
    except UnreadableError as error:
        raise InkscoreError(f"{path}: {error}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InkscoreError(
            f"{path}{line}: {error.problem}. Indent with spaces, and quote text that holds a colon."
        ) from None
    except yaml.YAMLError as error:
        raise InkscoreError(f"{path}: {str(error).splitlines()[0]}") from None
    except ValidationError as error:
        raise InkscoreError("\n".join(f"{path}: {_described(found)}" for found in error.errors())) from None

    items = {item.id: _item(item, f"items[{n}]", path) for n, item in enumerate(fields.items)}
    scored = [answer for item in items.values() for answer in item.scored_answers]
    files = [path, *(path.parent / item.scored_answers for item in fields.items if item.scored_answers)]
    files += [answer.scan for answer in scored if answer.scan]
    version = derive_id(fields.model_dump(), [(answer.text, answer.score) for answer in scored])
    return Assessment(fields.id, version, items, frozenset(file.resolve() for file in files))


def _described(error: Any) -> str:
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    problem = PLAIN_WORDS.get(error["type"], error["msg"].removeprefix("Value error, "))
    return f"{field.lstrip('.') or 'the file'}: {problem}"


def _item(fields: _ItemFields, place: str, path: Path) -> Item:
    scored: tuple[ScoredAnswer, ...] = ()
    if fields.scored_answers:
        table = path.parent / fields.scored_answers
        try:
            scored = read_scored_answers(table, fields.min_score, fields.max_score)
        except UnreadableError as error:
            raise InkscoreError(f"{path}: {place}.scored_answers: {table}: {error}") from None
    return Item(
        id=fields.id,
        prompt=fields.prompt,
        min_score=fields.min_score,
        max_score=fields.max_score,
        passage=fields.passage,
        rubric=fields.rubric,
        reference_answers=tuple(fields.reference_answers),
        scored_answers=scored,
    )
