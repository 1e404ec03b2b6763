"""An item as the fields of a form, and back. A field that the form lacks stays as it is."""

import re
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from inkscore.assessment.fields import ItemFields, mistakes
from inkscore.assessment.model import Item
from inkscore.assessment.record import item_record
from inkscore.dashboard.rendering import points
from inkscore.dashboard.visit import Visit
from inkscore.refusals import InvalidError
from inkscore.v1 import assessment_pb2

Values = dict[str, Any]

LABELS = {
    "id": "Item name",
    "prompt": "Question",
    "passage": "Passage",
    "rubric": "Rubric",
    "notes": "Your notes on the topic",
    "min_score": "Lowest score",
    "max_score": "Highest score",
    "score_step": "Step",
    "answer_lines": "Lines to print",
    "reference_answers": "Reference answers",
    "key_ideas": "Key ideas",
    "accepted_words": "Accepted words",
    "accepted_numbers": "Accepted numbers",
    "keywords": "Keywords",
    "asks_for_list": "A bare list of terms is a proper answer",
    "by_hand": "People mark every answer, with no suggestion",
    "min_agreement": "Promised agreement",
    "allowed_difference": "Allowed difference",
    "second_mark_share": "Share checked blind",
    "method": "Method",
}
NUMBERS = (
    "min_score",
    "max_score",
    "score_step",
    "answer_lines",
    "min_agreement",
    "allowed_difference",
    "second_mark_share",
)
ONE_A_LINE = ("accepted_words", "keywords")
TICKS = ("asks_for_list", "by_hand")
PAIRS = {"key_ideas": ("idea", "points"), "accepted_numbers": ("value", "tolerance")}


def values_of(item: Item) -> Values:
    values = {name: getattr(item, name) for name in LABELS}
    values |= {name: "" if values[name] is None else points(values[name]) for name in NUMBERS}
    values |= {name: "\n".join(values[name]) for name in ONE_A_LINE}
    values["key_ideas"] = [(one.idea, points(one.points)) for one in item.key_ideas]
    values["accepted_numbers"] = [(points(one.value), points(one.tolerance)) for one in item.accepted_numbers]
    return values


def values_sent(visit: Visit) -> Values:
    values: Values = {name: visit.text(name) for name in LABELS}
    values["reference_answers"] = list(filter(str.strip, visit.texts("reference_answers")))
    for name, parts in PAIRS.items():
        rows = zip_longest(*(visit.texts(f"{name}.{part}") for part in parts), fillvalue="")
        values[name] = [row for row in rows if row[0].strip()]
    return values


def write_into(record: assessment_pb2.Item, values: Values) -> None:
    given = values | {name: values[name].strip() for name in NUMBERS}
    given |= {name: list(filter(str.strip, values[name].split("\n"))) for name in ONE_A_LINE}
    given |= {name: bool(values[name]) for name in TICKS}
    for name, parts in PAIRS.items():
        given[name] = [_filled(dict(zip(parts, row, strict=True))) for row in values[name]]
    try:
        edited = item_record(ItemFields.model_validate(_filled(given)).unmarked_item())
    except ValidationError as error:
        raise InvalidError("; ".join(map(_labelled, mistakes(error)))) from None
    for name in edited.DESCRIPTOR.fields_by_name:
        (record if name in LABELS else edited).ClearField(name)
    record.MergeFrom(edited)


def _filled(fields: Values) -> Values:
    return {name: value for name, value in fields.items() if value != ""}


def _labelled(mistake: str) -> str:
    """In the form's words, where the file's would be."""
    mistake = re.sub(
        r"\[(\d+)\](\.\w+)?", lambda at: f", entry {int(at[1]) + 1}", mistake.removeprefix("the file: ")
    )
    return re.sub(
        r"^\w+(?=[:,])|\w+_\w+",
        lambda name: f"“{LABELS[name[0]]}”" if name[0] in LABELS else name[0],
        mistake,
    )
