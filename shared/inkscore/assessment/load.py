"""Reads an assessment file. Every mistake is reported with the field that holds it."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from inkscore.assessment.fields import AssessmentFields, ItemFields, mistakes
from inkscore.assessment.model import Assessment, Item
from inkscore.assessment.roster_files import Student, read_roster
from inkscore.assessment.scored_answers import read_scored_answers
from inkscore.assessment.text_files import read_text
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.sheets.booklets import key_file, read_keys
from inkscore.v1.layout_pb2 import Worksheet

MAX_FILE = 2_000_000  # bytes: a hundred items, each with a passage of 3,000 words
MAX_VALUES, MAX_CHARACTERS, MAX_DEPTH = 50_000, 10_000_000, 20


class _Loader(yaml.BaseLoader):
    """Keeps every value as it was typed: the id `01` is not 1, and the answer `no` is not false."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = self._values = self._characters = 0
        self._sizes: dict[str, tuple[int, int]] = {}

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """Counts an alias as all that it stands for, since a few of them can stand for billions of values."""
        event, before = self.peek_event(), (self._values, self._characters)  # type: ignore[no-untyped-call]
        is_alias = isinstance(event, yaml.AliasEvent)
        if is_alias and event.anchor in self.anchors and event.anchor not in self._sizes:
            raise yaml.MarkedYAMLError(problem=f"*{event.anchor} holds itself", problem_mark=event.start_mark)
        values, characters = (
            self._sizes.get(event.anchor, (1, 0)) if is_alias else (1, len(getattr(event, "value", "")))
        )
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS or self._depth > MAX_DEPTH:
            raise UnreadableError(
                f"by line {event.start_mark.line + 1} it has more than {MAX_VALUES:,} values, "
                f"{MAX_CHARACTERS:,} characters or {MAX_DEPTH} levels, with its aliases written out; "
                "make it several assessments"
            )
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor and not is_alias:
            self._sizes[event.anchor] = (self._values - before[0], self._characters - before[1])
        return node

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
        fields = AssessmentFields.model_validate(yaml.load(read_text(path, MAX_FILE), _Loader))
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
        raise InkscoreError("\n".join(f"{path}: {mistake}" for mistake in mistakes(error))) from None

    items = {item.id: _item(item, f"items[{n}]", path) for n, item in enumerate(fields.items)}
    scored = [answer for item in items.values() for answer in item.scored_answers]
    files = [path, *(path.parent / item.scored_answers for item in fields.items if item.scored_answers)]
    files += [answer.scan for answer in scored if answer.scan]
    blank = path.parent / fields.worksheet.blank if fields.worksheet else None
    files += [path.parent / fields.roster] if fields.roster else []
    files += [key_file(path), *([blank] if blank else [])]
    return Assessment(
        fields.id,
        items,
        frozenset(file.resolve() for file in files),
        fields.worksheet.record() if fields.worksheet else Worksheet(),
        blank,
        read_keys(key_file(path)),
        choices=tuple(one.choice() for one in fields.choices),
        roster=_roster(path, fields.roster),
    )


def _roster(path: Path, table: str) -> tuple[Student, ...]:
    try:
        return read_roster(path.parent / table) if table else ()
    except UnreadableError as error:
        raise InkscoreError(f"{path}: roster: {path.parent / table}: {error}") from None


def _item(fields: ItemFields, place: str, path: Path) -> Item:
    item, table = fields.unmarked_item(), path.parent / fields.scored_answers
    try:
        return (
            replace(item, scored_answers=read_scored_answers(table, item)) if fields.scored_answers else item
        )
    except UnreadableError as error:
        raise InkscoreError(f"{path}: {place}.scored_answers: {table}: {error}") from None
