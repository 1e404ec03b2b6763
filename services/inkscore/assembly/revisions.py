"""Stores answers. One that has changed gets a new revision."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, TypeGuard

from sqlalchemy import Connection, delete, insert, select, true, update

from inkscore.assembly.answers import Answer
from inkscore.assembly.pieces import Piece
from inkscore.assembly.reconcile import Work
from inkscore.assembly.roll import Roll
from inkscore.ids import derive_id, digest
from inkscore.ink.boxes import box_values
from inkscore.ink.excerpts import word_key
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answer_pages, answers, scores, standings
from inkscore.v1.events_pb2 import AnswerAssembled

Key = tuple[str, str]  # the student and the item
ID_BYTES = 12  # as long as every other id
_STORED = select(answers, standings.c.answer_revision).outerjoin(standings)


def store_answers(
    connection: Connection,
    works: Mapping[str, Work],
    awaited: Mapping[str, Collection[str | None]],
    roll: Roll,
    blobs: Blobs,
) -> list[AnswerAssembled]:
    """An answer that awaits a page stays as it is. Returns all the others that await a score."""
    theirs = (answers.c.assessment_id == roll.id, answers.c.student.in_(works))
    stored = {(row.student, row.item): row for row in connection.execute(_STORED.where(*theirs))}
    links = defaultdict(list)
    for link in connection.execute(select(answer_pages).join(answers).where(*theirs).order_by("ordinal")):
        links[link.answer_id].append(link._asdict())
    new: dict[Key, Answer | None] = dict.fromkeys(stored)
    new |= {(student, item): one for student, work in works.items() for item, one in work.answers.items()}
    new = {(student, item): one for (student, item), one in new.items() if item not in awaited[student]}
    left = _left_behind(connection, roll, stored, new)
    _follow_moves(connection, stored, links, new, left)

    events, rows, relinked, new_links = [], [], [], []
    for (student, item), answer in new.items():
        if (row := stored.get((student, item))) is None and answer is None:
            continue
        answer_id = row.id if row else secrets.token_hex(ID_BYTES)
        own = _links(
            answer_id, answer or Answer(), {link["transcript_ref"] for link in links[answer_id]}, blobs
        )
        if own != links[answer_id]:
            relinked.append(answer_id)
            new_links += own
        content, revision = _content(answer, own) | {"student": student}, row.revision if row else 1
        if row is None:
            rows.append(content | {"id": answer_id, "assessment_id": roll.id, "item": item, "revision": 1})
        # A page that is decoded again to the same text is no change: its earlier transcript still holds.
        elif any(getattr(row, name) != value for name, value in content.items() if name != "transcripts"):
            revision += 1
            connection.execute(
                update(answers).where(answers.c.id == row.id).values(revision=revision, **content)
            )
        if row is None or row.answer_revision != revision:
            events.append(AnswerAssembled(answer_id=answer_id, revision=revision))
    if rows:
        connection.execute(insert(answers), rows)
    connection.execute(delete(answer_pages).where(answer_pages.c.answer_id.in_(relinked)))
    if new_links:
        connection.execute(insert(answer_pages), new_links)
    return events


def _left_behind(
    connection: Connection, roll: Roll, stored: dict[Key, AnyRow], new: dict[Key, Answer | None]
) -> dict[tuple[str, str], str]:
    """By item and work, the ids of answers that are nobody's now. Those that were marked join the change.

    Their writing may come back as another student's: in a renamed file, or after a wait for a person.
    """
    works = {one.work for key, one in new.items() if _is_fresh_ink(one, stored.get(key))}
    if not works:
        return {}
    marked = _STORED.add_columns(scores.c.work.label("marked")).join(
        scores, scores.c.answer_id == answers.c.id
    )
    marked = marked.where(
        answers.c.assessment_id == roll.id, answers.c.withdrawn == true(), scores.c.decision_id.is_not(None)
    )
    left = {(row.item, row.work): row.id for key, row in stored.items() if key in new and new[key] is None}
    for row in connection.execute(marked.order_by(scores.c.created)):
        if row.marked in works:
            left[row.item, row.marked] = row.id
            stored.setdefault(key := (row.student, row.item), row)
            new.setdefault(key, None)
    return left


def _is_fresh_ink(answer: Answer | None, row: AnyRow | None) -> TypeGuard[Answer]:
    """Not typed: two students may type the very same."""
    if answer is None or (row is not None and not row.withdrawn):
        return False
    return bool(answer.pieces) and all(piece.page.work and not piece.page.typed for piece in answer.pieces)


def _follow_moves(
    connection: Connection,
    stored: dict[Key, AnyRow],
    links: Mapping[str, list[dict[str, Any]]],
    new: Mapping[Key, Answer | None],
    left: dict[tuple[str, str], str],
) -> None:
    """An answer whose pages are all another student's now goes with them, and so do its marks."""
    were = {
        (row.item, row.work, frozenset(link["page_id"] for link in links[row.id])): row.id
        for key, row in stored.items()
        if key in new and not row.withdrawn and links[row.id]
    }
    places = {row.id: key for key, row in stored.items()}
    for key, answer in new.items():
        if answer is None:
            continue
        pages = frozenset(piece.page.id for piece in (*answer.pieces, *answer.rivals))
        found = were.get((key[1], answer.work, pages))
        if found is None and _is_fresh_ink(answer, stored.get(key)):
            found = left.pop((key[1], answer.work), None)
        if (before := places.get(found, key)) != key:
            moving, displaced = stored.pop(before), stored.get(key)
            # Two rows change places by way of a name that nobody can have.
            steps = [(moving, ""), *([(displaced, before[0])] if displaced else []), (moving, key[0])]
            for row, student in steps:
                connection.execute(update(answers).where(answers.c.id == row.id).values(student=student))
            stored[key], places[moving.id] = moving, key
            if displaced:
                stored[before], places[displaced.id] = displaced, before


def _links(answer_id: str, answer: Answer, saved: Collection[str], blobs: Blobs) -> list[dict[str, Any]]:
    pieces = [(piece, True) for piece in answer.pieces] + [(piece, False) for piece in answer.rivals]
    return [
        {
            "answer_id": answer_id,
            "page_id": piece.page.id,
            "ordinal": ordinal,
            "transcript_ref": _saved(piece, saved, blobs),
            "counts": counts,
            "boxes": list(map(box_values, piece.boxes)),
            "quarter_turns": piece.page.transcript.quarter_turns if piece.page.transcript else 0,
        }
        for ordinal, (piece, counts) in enumerate(pieces)
    ]


def _saved(piece: Piece, saved: Collection[str], blobs: Blobs) -> str | None:
    """Under its page, so that it goes when the page is deleted."""
    if piece.transcript is piece.page.transcript or piece.transcript is None:
        return piece.page.transcript_ref
    content = piece.transcript.SerializeToString(deterministic=True)
    ref = page_ref(piece.page.id, f"excerpt-{digest(content)}.pb")
    return ref if ref in saved else blobs.put(ref, content)


def _content(answer: Answer | None, links: list[dict[str, Any]]) -> dict[str, Any]:
    withdrawn, answer = answer is None, answer or Answer()
    read = {
        piece.page.id: piece.transcript
        for piece in answer.pieces
        if piece.transcript and not piece.page.typed
    }
    words = (word for one in read.values() for line in one.lines for word in line.words)
    corrected = [word_key(word) for word in words if word.corrected]
    return {
        "work": answer.work,
        "text": answer.text,
        "flags": list(answer.flags),
        "failure": answer.failure,
        "image_refs": [piece.page.image_ref for piece in answer.pieces if piece.page.image_ref],
        "readers": sorted({reader for transcript in read.values() for reader in transcript.readers}),
        "transcripts": [
            [link["page_id"], link["transcript_ref"]] for link in links if link["page_id"] in read
        ],
        "edits": derive_id(corrected) if corrected else "",
        "withdrawn": withdrawn,
    }
