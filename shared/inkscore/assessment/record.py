"""An assessment as the message that is sent and stored."""

from pydantic import ValidationError

from inkscore.assessment.fields import AssessmentFields, mistakes
from inkscore.assessment.model import Assessment, ScoredAnswer
from inkscore.assessment.scored_answers import MAX_SCORED_ANSWERS
from inkscore.refusals import InvalidError
from inkscore.v1 import assessment_pb2

_PLAIN = [name for name in assessment_pb2.Item.DESCRIPTOR.fields_by_name if name != "scored_answers"]


def to_record(assessment: Assessment) -> assessment_pb2.Assessment:
    """Scored answers that are scans must have been read by now."""
    record = assessment_pb2.Assessment(id=assessment.id)
    for item in assessment.items.values():
        scored = record.items.add(**{name: getattr(item, name) for name in _PLAIN}).scored_answers
        for one in item.scored_answers:
            scored.add(
                text=one.text, score=one.score, second_score=one.second_score, machine_read=one.machine_read
            )
    return record


def from_record(record: assessment_pb2.Assessment) -> Assessment:
    plain = [{name: getattr(item, name) for name in _PLAIN} for item in record.items]
    try:
        fields = AssessmentFields.model_validate({"id": record.id, "items": plain})
    except ValidationError as error:
        raise InvalidError("; ".join(mistakes(error))) from None
    items = (
        item.with_scored_answers(_scored(record.items[n], f"items[{n}].scored_answers"))
        for n, item in enumerate(fields.items)
    )
    return Assessment(fields.id, {item.id: item for item in items})


def _scored(item: assessment_pb2.Item, place: str) -> tuple[ScoredAnswer, ...]:
    if len(item.scored_answers) > MAX_SCORED_ANSWERS:
        raise InvalidError(f"{place}: the most is {MAX_SCORED_ANSWERS:,}")
    answers = []
    for n, one in enumerate(item.scored_answers):
        second = one.second_score if one.HasField("second_score") else None
        given = [one.score] if second is None else [one.score, second]
        if not (one.HasField("score") and all(item.min_score <= score <= item.max_score for score in given)):
            raise InvalidError(f"{place}[{n}]: needs a score from {item.min_score:g} to {item.max_score:g}")
        if not (one.text.strip() or one.machine_read) and one.score > item.min_score:
            raise InvalidError(f"{place}[{n}]: has a score above the lowest, but no text")
        answers.append(ScoredAnswer(one.text, one.score, second, machine_read=one.machine_read))
    return tuple(answers)
