"""Unmarked answers that can be marked at once: those that say the same thing, and sure suggestions."""

import re

from sqlalchemy import ColumnElement, Connection, func, select

from inkscore.ids import derive_id
from inkscore.refusals import InvalidError
from inkscore.scoring.holds import kept_from_bulk
from inkscore.scoring.numerals import cased_signs, numbers_in, plain_signs
from inkscore.scoring.same_answer import answer_key
from inkscore.scoring.standings import CURRENT, UNMARKED, count_of_standings, seen_answer, wanting
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answers, standings
from inkscore.v1 import marking_service_pb2 as pb

GROUPS, MOST_GROUPS = 20, 100  # in a reply
SUGGESTIONS, MOST_SUGGESTIONS = 50, 1_000  # likewise
MOST_MEMBERS = 200  # of a group in a reply: as many as a person will look through
MOST_TEXT = 2**19  # characters in a reply, which keeps it under gRPC's limit of 4 MB
_OPENING = re.compile(r"^(?:(?:i think(?: that)?|(?:the |my )?answer is|because|it is|its) )+(?=.)")
_ARTICLE = re.compile(r"\bthe\b|\ban\b(?= [a-z])|^a(?= [a-z]{3,}$)")  # elsewhere "a" may name an option
# Inflections alone: a stemmer would make one word of "organ" and "organism". "Reducing" is not "reduced".
_ENDING = re.compile(r"(?:(?<=[a-z]{6})es?|(?<=[a-z]{4})ed|(?<=[a-z]{2}[a-rt-z])s)$")
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being|its|gets?|got)(?: \w+){0,2} \w+ed\b")
# Their case is their meaning: Tt, CO, mW, AaBb.
_SYMBOL = re.compile(
    r"(?<![^\W\d_])(?!(?i:a[mnst]?|b[ey]|[dgnst]o|[hmw]e|i[fnst]?|my|o[fnr]|u[ps])\b)"
    r"(?:[^\W\d_]{1,2}|(?i:([a-z])\1){2,}|[A-Z]*[a-z]+[A-Z][A-Za-z]*)(?![^\W\d_])"
)
# With the words on either side: (2+3)*4, b/a, Cl-, [0, 1), 5!, f'.
_NOTATION = re.compile(r"(?<!\w)(\w*) ?([][(){}/*\\-]|(?<=\d)!|(?<![a-z]):|'(?![a-z])) ?(?=(\w*))")
_REPLY = re.compile(r"\b(?:no|not|never)\s*[,.;:!?-]+\s*(?=\w)")  # "No, light" is not "No light"


def group_key(text: str) -> str | None:
    """The same for texts that differ only in case, punctuation, endings, articles and a stock opening.

    Words keep their order, numbers, signs and symbols are as written, and each denial stays in its place.
    """
    # With scikit-learn, a second that a run with nothing new need not pay.
    from inkscore.scoring.negation import NEGATORS, uncontracted

    whole, lower = uncontracted(" ".join(answer_key(text))), plain_signs(text)
    words = _ARTICLE.sub("", _OPENING.sub("", whole)).split()
    # Alone, a word's form may be what was asked for. And what is hunted does not hunt.
    as_written = len(words) == 1 or _PASSIVE.search(whole)
    terms = [(word if as_written else _ENDING.sub("", word), word in NEGATORS) for word in words]
    values = [number.values for number in numbers_in(lower)]
    symbols = [found[0] for found in _SYMBOL.finditer(cased_signs(text).replace("'", ""))]
    signs = _NOTATION.findall(lower), len(_REPLY.findall(lower))
    return derive_id(terms, values, symbols, signs) if terms else None


def list_groups(connection: Connection, request: pb.ListGroupsRequest, marker: str) -> pb.ListGroupsResponse:
    free, size = _free(request.assessment_id, request.item, marker), func.count()
    query = select(standings.c.group_key, size).where(free, standings.c.group_key.is_not(None))
    groups = query.group_by(standings.c.group_key).having(size > 1).subquery()
    key, count = groups.c
    page = select(key, count, func.count().over()).order_by(count.desc(), key)
    page = page.offset(request.skip).limit(_page_size(request, GROUPS, MOST_GROUPS))
    reply, room = pb.ListGroupsResponse(), MOST_TEXT
    for group, members, reply.total_size in connection.execute(page).all():
        rows = connection.execute(_UNMARKED.where(free, standings.c.group_key == group).limit(MOST_MEMBERS))
        listed = reply.groups.add(size=members)
        for row in rows:
            if room > 0 or len(listed.answers) < 2:
                listed.answers.append(_unmarked(row))
                room -= len(row.text)
    return reply


def list_suggestions(
    connection: Connection, request: pb.ListSuggestionsRequest, marker: str
) -> pb.ListSuggestionsResponse:
    wanted = _free(request.assessment_id, request.item, marker) & standings.c.undoubted
    wanted &= standings.c.confidence >= request.min_confidence
    if request.HasField("machine_score"):
        wanted &= standings.c.machine_score == request.machine_score
    query = _UNMARKED.where(wanted).order_by(standings.c.confidence.desc(), standings.c.answer_id.desc())
    query = query.offset(request.skip).limit(_page_size(request, SUGGESTIONS, MOST_SUGGESTIONS))
    reply, room = pb.ListSuggestionsResponse(total_size=count_of_standings(connection, wanted)), MOST_TEXT
    for row in connection.execute(query):
        if room > 0:
            reply.answers.append(_unmarked(row))
            room -= len(row.text)
    return reply


_UNMARKED = CURRENT.add_columns(answers.c.text)


def _free(assessment_id: str, item: str, marker: str) -> ColumnElement[bool]:
    kept = kept_from_bulk(assessment_id, item, marker)
    return wanting(assessment_id, item, UNMARKED) & standings.c.answer_id.not_in(kept)


def _unmarked(row: AnyRow) -> pb.UnmarkedAnswer:
    return pb.UnmarkedAnswer(
        answer=seen_answer(row), text=row.text, machine_score=row.machine_score, confidence=row.confidence
    )


def _page_size(request: pb.ListGroupsRequest | pb.ListSuggestionsRequest, usual: int, most: int) -> int:
    if request.page_size < 0 or request.skip < 0:
        raise InvalidError("page_size and skip should not be negative")
    return min(request.page_size or usual, most)
