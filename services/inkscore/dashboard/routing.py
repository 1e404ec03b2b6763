"""Turns a view into a route: it gets a visit, and what it is refused is put to the person."""

import time
from collections.abc import Callable
from urllib.parse import urlencode

import grpc
from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from inkscore.client import is_temporary
from inkscore.dashboard.rendering import sentence
from inkscore.dashboard.sessions import Session, Sessions
from inkscore.dashboard.visit import Visit
from inkscore.refusals import ForbiddenError, RefusalError

View = Callable[[Visit], Response]

REFUSALS = (grpc.RpcError, RefusalError)
MAX_FORM = 4 * 2**20  # bytes, of a form with no file
MAX_FIELDS = 5_000  # a group's members, or a script's lines
HTTP_STATUS = {
    "INVALID_ARGUMENT": 400,
    "OUT_OF_RANGE": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "ABORTED": 409,
    "FAILED_PRECONDITION": 409,
}
_WAITING = CapacityLimiter(64)  # threads of their own for pages that wait for news, so that no marker waits


class Routes(list[Route]):
    """`needs` is the call without which the page or the form is of no use."""

    def get(self, path: str, needs: str) -> Callable[[View], View]:
        return self._adding("GET", path, needs, 0)

    def post(self, path: str, needs: str, most_bytes: int = MAX_FORM) -> Callable[[View], View]:
        return self._adding("POST", path, needs, most_bytes)

    def _adding(self, method: str, path: str, needs: str, most_bytes: int) -> Callable[[View], View]:
        def add(view: View) -> View:
            async def endpoint(request: Request) -> Response:
                if (
                    session := sessions_of(request).find(request.cookies.get(cookie_name(request), ""))
                ) is None:
                    return _to_sign_in(request)
                async with request.form(max_fields=MAX_FIELDS) as form:
                    visit = Visit(request, form, session)
                    threads = _WAITING if visit.is_refresh else None
                    return await run_sync(_answer, view, needs, visit, limiter=threads)

            self.append(Route(path, endpoint, methods=[method], max_body_size=most_bytes))
            return view

        return add


def sessions_of(request: Request) -> Sessions:
    sessions: Sessions = request.app.state.sessions
    return sessions


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and two servers on one computer must not share a name."""
    return f"inkscore-{request.url.port or 0}"


def explained(error: BaseException) -> tuple[int, str]:
    """The HTTP status of one of REFUSALS, and a sentence."""
    if is_temporary(error):
        return 503, "The server is busy or out of reach. Try again in a moment."
    if isinstance(error, grpc.RpcError):
        status, text = error.code().name, error.details() or error.code().name
    else:
        status, text = getattr(error, "status", ""), str(error)
    return HTTP_STATUS.get(status, 502), sentence(text)


def _answer(view: View, needs: str, visit: Visit) -> Response:
    if not visit.is_refresh:
        visit.session.used = time.time()
    try:
        if not visit.may(needs):
            raise ForbiddenError(f"your role, {visit.session.caller.role}, does not allow this")
        return view(visit)
    except REFUSALS as error:
        status, text = explained(error)
    except ValueError:
        if sessions_of(visit.request).find(visit.session.id):
            raise
        return _to_sign_in(visit.request)  # signing out in another tab has closed its client
    if status == 401:
        return _signed_out(visit.request, visit.session)
    if "text/html" not in visit.request.headers.get("accept", ""):  # a script asked
        return Response(text, status, media_type="text/plain")
    if visit.request.method != "POST" or status == 403:
        return visit.page("refused.html", status, text=text)
    visit.tell(text, problem=True)
    return visit.back()


def _signed_out(request: Request, session: Session) -> Response:
    sessions_of(request).close(session)
    return _to_sign_in(request)


def _to_sign_in(request: Request) -> Response:
    wanted = (
        f"{request.url.path}?{request.url.query}" if request.method == "GET" and request.url.query else ""
    )
    return RedirectResponse(f"/sign-in?{urlencode({'then': wanted})}" if wanted else "/sign-in", 303)
