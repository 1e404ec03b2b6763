"""Pages of a list. A token holds the last key, so rows that come meanwhile shift nothing."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Connection, Select, tuple_

from inkscore.refusals import InvalidError
from inkscore.storage.records import AnyRow

DEFAULT_SIZE, MAX_SIZE = 100, 1_000


class PageRequest(Protocol):
    page_size: int
    page_token: str


def one_page(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    keys: Sequence[ColumnElement[Any]],
    request: PageRequest,
    most: int = MAX_SIZE,
) -> tuple[Sequence[AnyRow], str]:
    """The rows and the next token. The query selects the keys, which tell any two of its rows apart."""
    size, rows = _size(request, most), connection.execute(next_rows(query, keys, request, most)).all()
    if len(rows) <= size:
        return rows, ""
    last = [getattr(rows[size - 1], key.name) for key in keys]
    return rows[:size], urlsafe_b64encode(json.dumps(last).encode()).decode()


def next_rows(
    query: Select[*tuple[Any, ...]],
    keys: Sequence[ColumnElement[Any]],
    request: PageRequest,
    most: int = MAX_SIZE,
) -> Select[*tuple[Any, ...]]:
    """One more than the page holds."""
    if request.page_token:
        query = query.where(tuple_(*keys) > _last_key(request.page_token, keys))
    return query.order_by(None).order_by(*keys).limit(_size(request, most) + 1)


def _size(request: PageRequest, most: int) -> int:
    if request.page_size < 0:
        raise InvalidError("page_size should not be negative")
    return min(request.page_size or DEFAULT_SIZE, most)


def _last_key(token: str, keys: Sequence[ColumnElement[Any]]) -> tuple[Any, ...]:
    try:
        values = tuple(json.loads(urlsafe_b64decode(token)))
    except (ValueError, TypeError):
        values = ()
    if [type(value) for value in values] != [key.type.python_type for key in keys]:
        raise InvalidError("page_token is not from this list")
    return values
