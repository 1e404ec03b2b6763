"""One request by someone who is signed in: what they sent, what they may do, and the ways to answer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import urlencode, urlsplit

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from inkscore.assessment.model import Item
from inkscore.assessment.record import from_record
from inkscore.dashboard.rendering import web_page
from inkscore.dashboard.sessions import Notice, Session
from inkscore.errors import UnreadableError
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.roles import Role, may_call
from inkscore.v1.assessment_pb2 import Assessment
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest, GetAssessmentResponse

ROWS = 50  # on a page of a list
MAX_WHOLE = 2**31 - 1  # that a call's field holds


class Visit:
    def __init__(self, request: Request, form: FormData, session: Session) -> None:
        self.request, self.form, self.session, self.client = request, form, session, session.client
        self.assessment_id = request.query_params.get("assessment", "")

    def may(self, method: str) -> bool:
        """For what to show. The server decides what is done."""
        return may_call(Role(self.session.caller.role), method)

    def text(self, name: str) -> str:
        """From the form, or else from the address."""
        return next(iter(self.texts(name)), "")

    def texts(self, name: str) -> list[str]:
        given = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [value.replace("\r\n", "\n") for value in given if isinstance(value, str)]

    def whole(self, name: str) -> int:
        return whole_number(self.text(name) or "0")

    def score(self) -> float:
        """That of the button that was pressed, or else the one typed."""
        return decimal_number(self.text("score") or self.text("typed"))

    def files(self, name: str) -> list[UploadFile]:
        return [one for one in self.form.getlist(name) if isinstance(one, UploadFile) and one.filename]

    @contextmanager
    def content(self, name: str) -> Iterator[bytes]:
        """Of the file in this field. A complaint about it is given its name."""
        if not (given := self.files(name)):
            raise InvalidError("choose a file first")
        try:
            yield given[0].file.read()
        except UnreadableError as error:
            raise InvalidError(f"“{given[0].filename}”: {error}") from None

    @property
    def paging(self) -> dict[str, Any]:
        """The fields of a list's request."""
        return {"page_size": ROWS, "page_token": self.text("from")}

    @cached_property
    def stored(self) -> GetAssessmentResponse:
        return self.client.marking.GetAssessment(GetAssessmentRequest(assessment_id=self.assessment_id))

    @cached_property
    def items(self) -> dict[str, Item]:
        return from_record(Assessment(id=self.assessment_id, items=self.stored.assessment.items)).items

    def item(self, name: str) -> Item:
        if name not in self.items:
            raise NotFoundError(f"the assessment has no item {name!r}")
        return self.items[name]

    def url(self, path: str, **fields: object) -> str:
        """Ids go in the query, where a slash or a dot in one means nothing. Empty fields are left out."""
        fields = {"assessment": self.assessment_id, **fields}
        query = urlencode({name: value for name, value in fields.items() if value not in ("", None)}, True)
        return f"{path}?{query}" if query else path

    def here(self, **changes: object) -> str:
        fields = self.request.query_params
        return self.url(self.request.url.path, **{name: fields.getlist(name) for name in fields} | changes)

    def tell(self, text: str, *, problem: bool = False) -> None:
        self.session.notices.append(Notice(text, problem))

    def page(self, template: str, status: int = 200, **context: object) -> Response:
        notices: list[Notice] = []
        if not self.is_refresh:
            notices, self.session.notices = self.session.notices, []
        return web_page(template, status, visit=self, url=self.url, notices=notices, **context)

    @property
    def is_refresh(self) -> bool:
        """An open page asks by itself, and no person does."""
        return "x-refresh" in self.request.headers

    def go(self, path: str, **fields: object) -> Response:
        return RedirectResponse(self.url(path, **fields), 303)

    def back(self) -> Response:
        """To the page that the form was on."""
        return RedirectResponse(self.came_from, 303)

    @property
    def came_from(self) -> str:
        before = urlsplit(self.request.headers.get("referer", "/"))
        return own_address(f"{before.path}?{before.query}")


def own_address(address: str) -> str:
    """The address if it is a path on this site, and else the first page."""
    is_path = address.startswith("/") and not address.startswith(("//", "/\\")) and address.isprintable()
    return address.rstrip("?") if is_path else "/"


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) <= MAX_WHOLE):
        raise InvalidError(f"{text[:20]!r} should be a whole number")
    return int(text)


def decimal_number(text: str) -> float:
    if not re.fullmatch(r"[-+]?(\d+|\d*[.,]\d+)(e[-+]?\d\d?)?", text.strip(), re.ASCII):
        raise InvalidError(f"{text[:20]!r} should be a number, such as 2 or 1.5")
    return float(text.replace(",", "."))
