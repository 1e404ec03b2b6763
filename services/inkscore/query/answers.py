"""Answers with their current scores, and the evidence for them."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from inkscore.ink.boxes import box_from
from inkscore.query.paper import names_of
from inkscore.storage.blobs import Blobs
from inkscore.storage.joins import answer_status, answers_with_scores
from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.records import AnyRow
from inkscore.storage.score_events import timestamp
from inkscore.storage.tables import answer_pages, answers, pages, scores
from inkscore.storage.versions import Versions
from inkscore.v1.events_pb2 import STATUS_PENDING
from inkscore.v1.page_pb2 import Transcript
from inkscore.v1.query_service_pb2 import GetAnswerResponse
from inkscore.v1.results_pb2 import AnswerResult, Evidence, ScoreRecord

_OF_SCORE = (
    "score",
    "machine_score",
    "confidence",
    "reasons",
    "models",
    "assessment_version",
    "scorer_version",
    "author",
    "evidence",
    "second_mark",
)
ANSWERS = select(
    answers.c.id.label("answer_id"),
    answers.c.revision.label("answer_revision"),
    *answers.c["assessment_id", "student", "item", "text"],
    answer_status.label("status"),
    scores.c.revision.label("score_revision"),
    *scores.c[_OF_SCORE],
).select_from(answers_with_scores)
_SHARES = (
    PAGE_RESULTS.add_columns(*answer_pages.c["answer_id", "counts", "boxes", "quarter_turns"])
    .add_columns(answer_pages.c.transcript_ref.label("share_ref"))
    .join(answer_pages, answer_pages.c.page_id == pages.c.id)
    .order_by(None)
    .order_by(answer_pages.c.ordinal)
)


def _result(row: AnyRow, name: str) -> AnswerResult:
    fields = row._asdict() | (dict.fromkeys(_OF_SCORE) if row.status == STATUS_PENDING else {})
    stored = fields.pop("evidence")
    answer = AnswerResult(**fields, student_name=name, evidence=stored and Evidence.FromString(stored))
    quotes = [quote for keyword in answer.evidence.keywords for quote in keyword.quotes]
    for quote in quotes + [idea.quote for idea in answer.evidence.key_ideas if idea.HasField("quote")]:
        quote.words = answer.text[quote.start : quote.end]
    return answer


def add_similar_texts(connection: Connection, answer: AnswerResult, versions: Versions) -> None:
    """One that has been deleted since is left without."""
    for similar in answer.evidence.similar:
        if similar.answer_id:
            similar.text = (
                connection.scalar(select(answers.c.text).where(answers.c.id == similar.answer_id)) or ""
            )
        elif versions.is_kept(answer.evidence.assessment_version):
            item = versions.load(answer.evidence.assessment_version).items[answer.item]
            similar.text = item.scored_answers[similar.index].text


def answer_results(connection: Connection, rows: Sequence[AnyRow]) -> list[AnswerResult]:
    """From rows of ANSWERS that are of one assessment."""
    if not rows:
        return []
    names = names_of(connection, rows[0].assessment_id, {row.student for row in rows})
    found = {row.answer_id: _result(row, names.get(row.student, "")) for row in rows}
    for row in connection.execute(_SHARES.where(answer_pages.c.answer_id.in_(found))):
        answer = found[row.answer_id]
        answer.pages.append(page_result(row))
        answer.pages[-1].transcript_ref = row.share_ref or ""
        for box in (row.boxes or [None]) if row.counts else ():
            answer.parts.add(page_id=row.id, box=box and box_from(box), quarter_turns=row.quarter_turns)
    return list(found.values())


def in_full(connection: Connection, row: AnyRow, blobs: Blobs, versions: Versions) -> GetAnswerResponse:
    (answer,) = answer_results(connection, [row])
    add_similar_texts(connection, answer, versions)
    history = select(scores).where(scores.c.answer_id == answer.answer_id).order_by(scores.c.revision)
    fields = [name for name in ScoreRecord.DESCRIPTOR.fields_by_name if name != "create_time"]
    return GetAnswerResponse(
        answer=answer,
        transcripts={
            p.page_id: blobs.load(p.transcript_ref, Transcript) for p in answer.pages if p.transcript_ref
        },
        history=[
            ScoreRecord(
                **{name: getattr(score, name) for name in fields}, create_time=timestamp(score.created)
            )
            for score in connection.execute(history)
        ],
    )
