"""Stores answers. One that has changed gets a new revision."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from inkscore.assembly.answers import Answer
from inkscore.assembly.pieces import Piece
from inkscore.assembly.reconcile import Work
from inkscore.assembly.roll import Roll
from inkscore.ids import derive_id, digest
from inkscore.ink.boxes import box_values
from inkscore.ink.excerpts import word_key
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import answer_pages, answers, standings
from inkscore.v1.events_pb2 import AnswerAssembled

Key = tuple[str, str]  # the student and the item
ID_BYTES = 12  # as long as every other id


def store_answers(
    connection: Connection,
    works: Mapping[str, Work],
    awaited: Mapping[str, Collection[str | None]],
    roll: Roll,
    blobs: Blobs,
) -> list[AnswerAssembled]:
    """An answer that awaits a page stays as it is. Returns all the others that await a score."""
    theirs = (answers.c.assessment_id == roll.id, answers.c.student.in_(works))
    query = select(answers, standings.c.answer_revision).outerjoin(standings).where(*theirs)
    stored = {(row.student, row.item): row for row in connection.execute(query)}
    links = defaultdict(list)
    for link in connection.execute(select(answer_pages).join(answers).where(*theirs).order_by("ordinal")):
        links[link.answer_id].append(link._asdict())
    new: dict[Key, Answer | None] = dict.fromkeys(stored)
    new |= {(student, item): one for student, work in works.items() for item, one in work.answers.items()}
    new = {(student, item): one for (student, item), one in new.items() if item not in awaited[student]}
    _follow_moves(connection, stored, links, new)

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


def _follow_moves(
    connection: Connection,
    stored: dict[Key, AnyRow],
    links: Mapping[str, list[dict[str, Any]]],
    new: Mapping[Key, Answer | None],
) -> None:
    """An answer whose pages are all another student's now goes with them, and so do its marks."""
    left = {
        (row.item, row.work, frozenset(link["page_id"] for link in links[row.id])): key
        for key, row in stored.items()
        if key in new and new[key] is None and not row.withdrawn and links[row.id]
    }
    for key, answer in new.items() if left else ():
        if answer is None or (key in stored and not stored[key].withdrawn):
            continue
        pages = frozenset(piece.page.id for piece in (*answer.pieces, *answer.rivals))
        if before := left.pop((key[1], answer.work, pages), None):
            moving, displaced = stored.pop(before), stored.get(key)
            # Two rows change places by way of a name that nobody can have.
            steps = [(moving, ""), *([(displaced, before[0])] if displaced else []), (moving, key[0])]
            for row, student in steps:
                connection.execute(update(answers).where(answers.c.id == row.id).values(student=student))
            stored[key] = moving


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
