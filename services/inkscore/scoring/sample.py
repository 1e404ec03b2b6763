"""The answers that a taught scorer is tested on, of which some have been drawn and marked blind.

A drawn answer is kept from the scorer, and counts as if it were still unmarked, until the queue would have
offered it anyway. So the scorer, and the set of answers that remain, owe nothing to which of them were
drawn or how those were marked: the lowest draws among them are a random sample of the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from inkscore.assessment.model import Item
from inkscore.scoring.holds import skipped_answers
from inkscore.scoring.marked import earlier_guesses, marked_rows
from inkscore.scoring.standings import UNMARKED, draw_of, of_item, priority_of, wanting
from inkscore.scoring.suggestions import Suggester, can_suggest
from inkscore.scoring.taught import TaughtScorer
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import scores, standings
from inkscore.v1.marks_pb2 import MARK_KIND_BLIND


@dataclass(frozen=True, slots=True)
class Member:
    answer_id: str
    draw: float
    priority: float
    confidence: float | None
    """None if there is a doubt on it, so that it could never be final."""
    machine_score: float | None
    skipped: bool = False
    agreed: bool | None = None
    """None until it is marked."""

    def is_in(self, limit: float) -> bool:
        return self.confidence is not None and self.confidence >= limit


@dataclass(frozen=True)
class Drawn:
    answer: AnyRow
    first_mark: float
    earlier_guesses: list[float]
    """The machine's, before a person corrected its words."""


def unmarked_members(connection: Connection, state: AnyRow, version: str) -> list[Member]:
    """Those that this version of the scorer has scored."""
    skipped = set(connection.scalars(skipped_answers(state.assessment_id, state.item)))
    query = select(*standings.c["answer_id", "draw", "priority", "confidence", "machine_score", "undoubted"])
    query = query.where(
        wanting(state.assessment_id, state.item, UNMARKED), standings.c.scorer_version == version
    )
    return [
        Member(key, draw, priority, confidence if undoubted else None, score, key in skipped)
        for key, draw, priority, confidence, score, undoubted in connection.execute(query)
    ]


def drawn_answers(connection: Connection, state: AnyRow, item: Item) -> list[Drawn]:
    """Those that are marked, and still kept from the scorer."""
    blind = select(*scores.c["answer_id", "work", "score"]).where(
        scores.c.kind == MARK_KIND_BLIND,
        scores.c.sequence > state.sample_from,
        scores.c.answer_id.in_(select(standings.c.answer_id).where(of_item(state.assessment_id, item.id))),
    )
    first = {(key, work): mark for key, work, mark in connection.execute(blind.order_by(-scores.c.sequence))}
    kept = {key for key, _ in first} - set(state.released)
    rows = marked_rows(connection, state.assessment_id, item, standings.c.answer_id.in_(kept), most=None)
    return [
        Drawn(row, first[row.id, row.work], earlier_guesses(connection, row))
        for row in rows
        if (row.id, row.work) in first
    ]


def drawn_members(
    drawn: Sequence[Drawn], state: AnyRow, scorer: TaughtScorer, suggester: Suggester
) -> list[Member]:
    """A mark that was changed later agrees only if both do: by then its marker may have seen the guess."""
    from inkscore.scoring.agreement import agrees  # with scikit-learn, a second

    item, members = scorer.item, []
    suggested = suggester.suggest([one.answer for one in drawn if can_suggest(one.answer, item)], scorer)
    for one in drawn:
        key, draw = one.answer.id, draw_of(one.answer.id, state.sample_from)
        if key not in suggested:
            members.append(
                Member(key, draw, priority_of(key, None, undoubted=False), None, None, agreed=False)
            )
            continue
        guess = suggested[key].suggestion
        undoubted = not (one.answer.flags or guess.doubts or key in scorer.learned_from)
        priority = priority_of(key, guess.confidence, undoubted=undoubted)
        marks = [one.first_mark, one.answer.score]
        agreed = all(agrees(item, score, marks).all() for score in (guess.score, *one.earlier_guesses))
        confidence = guess.confidence if undoubted else None
        members.append(Member(key, draw, priority, confidence, guess.score, agreed=agreed))
    return members
