"""An assessment as the message that is sent and stored."""

from dataclasses import asdict, replace
from typing import Any

from google.protobuf.message import Message
from pydantic import ValidationError

from inkscore.assessment.fields import REGION_KINDS, AssessmentFields, mistakes
from inkscore.assessment.model import Assessment, Item, PageFacts, ScoredAnswer, length_problem
from inkscore.assessment.scored_answers import MAX_SCORED_ANSWERS
from inkscore.refusals import InvalidError
from inkscore.sheets.blanks import worksheet_problem
from inkscore.sheets.booklets import keys_problem
from inkscore.v1 import assessment_pb2


def to_record(assessment: Assessment) -> assessment_pb2.Assessment:
    """A worksheet's blank must have been read by now."""
    return assessment_pb2.Assessment(
        id=assessment.id,
        items=map(item_record, assessment.items.values()),
        worksheet=assessment.worksheet if assessment.worksheet.ListFields() else None,
        sheet_keys=assessment.sheet_keys,
        choices=map(asdict, assessment.choices),
    )


def item_record(item: Item) -> assessment_pb2.Item:
    """Scored answers that are scans must have been read by now."""
    fields = asdict(item)
    del fields["group_columns"]
    for answer in fields["scored_answers"]:
        del answer["scan"], answer["groups"]
    return assessment_pb2.Item(**fields)


def from_record(record: assessment_pb2.Assessment) -> Assessment:
    kinds = {kind: name for name, kind in REGION_KINDS.items()}
    regions = [_given(one) | {"kind": kinds.get(one.kind, "")} for one in record.worksheet.regions]
    worksheet = {"blank": "pages", "regions": regions}
    try:
        fields = AssessmentFields.model_validate(
            {"id": record.id, "items": list(map(_given, record.items)), "worksheet": worksheet}
            | {"choices": list(map(_given, record.choices))}
        )
    except ValidationError as error:
        raise InvalidError("; ".join(mistakes(error))) from None
    items = (
        _with_scored(item.unmarked_item(), record.items[n], f"items[{n}].scored_answers")
        for n, item in enumerate(fields.items)
    )
    if problem := worksheet_problem(record.worksheet) or keys_problem(record.sheet_keys):
        raise InvalidError(problem)
    return Assessment(
        fields.id,
        {item.id: item for item in items},
        worksheet=record.worksheet,
        sheet_keys=tuple(record.sheet_keys),
        choices=tuple(one.choice() for one in fields.choices),
    )


def page_facts(record: assessment_pb2.PageFacts) -> PageFacts:
    return PageFacts(record.lines, record.words, record.letters, record.legibility)


def _given(message: Message) -> dict[str, Any]:
    """Its fields as a file would give them, but for scored answers. Unset ones take their defaults."""
    fields = {}
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if field.name != "scored_answers" and (not field.has_presence or message.HasField(field.name)):
            fields[field.name] = list(map(_given, value)) if field.message_type else value
    return fields


def _with_scored(item: Item, record: assessment_pb2.Item, place: str) -> Item:
    if len(record.scored_answers) > MAX_SCORED_ANSWERS:
        raise InvalidError(f"{place}: the most is {MAX_SCORED_ANSWERS:,}")
    answers = (_scored(one, item, f"{place}[{n}]") for n, one in enumerate(record.scored_answers))
    return replace(item, scored_answers=tuple(answers))


def _scored(one: assessment_pb2.ScoredAnswer, item: Item, place: str) -> ScoredAnswer:
    if not one.HasField("score"):
        raise InvalidError(f"{place}: needs a score from {item.min_score:g} to {item.max_score:g}")
    second = one.second_score if one.HasField("second_score") else None
    for name, score in (("score", one.score), ("second_score", second)):
        if score is not None and (problem := item.score_problem(score)):
            raise InvalidError(f"{place}: {name} {score:g} {problem}")
    if not (one.text.strip() or one.machine_read) and one.score > item.min_score:
        raise InvalidError(f"{place}: has a score above the lowest, but no text")
    if problem := length_problem(one.text):
        raise InvalidError(f"{place}: {problem}")
    page = page_facts(one.page) if one.HasField("page") else None
    if page and not (min(page.lines, page.words, page.letters) >= 0 and 0 <= page.legibility <= 1):
        raise InvalidError(f"{place}.page: needs counts of at least 0, and a legibility from 0 to 1")
    return ScoredAnswer(one.text, one.score, second, machine_read=one.machine_read, page=page)
