"""Signing in and out."""

import grpc
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from inkscore.dashboard.rendering import web_page
from inkscore.dashboard.routing import Routes, cookie_name, explained, sessions_of
from inkscore.dashboard.sessions import Notice
from inkscore.dashboard.visit import Visit, own_address

MAX_SIGN_IN = 8_192  # bytes
SPENT = (
    "That link has been used, or is over an hour old. Start the server again for a new one, or use a token."
)
NO_TOKEN = "That is no token. A token is one line that starts with ink_."


async def sign_in(request: Request) -> Response:
    if request.method != "POST":
        return _form(200)
    sessions, form = sessions_of(request), await request.form(max_files=0)
    token, code = str(form.get("token", "")).strip(), str(form.get("code", ""))
    if code and not (token := sessions.token_for(code)):
        if sessions.find(request.cookies.get(cookie_name(request), "")):
            return RedirectResponse("/", 303)
        return _form(401, SPENT)
    if not (token and token.isascii() and token.isprintable()):
        return _form(401, NO_TOKEN)
    try:
        session = await run_in_threadpool(sessions.open, token)
    except grpc.RpcError as error:
        return _form(*explained(error))
    if before := sessions.find(request.cookies.get(cookie_name(request), "")):
        sessions.close(before)
    response = RedirectResponse(own_address(request.query_params.get("then", "/")), 303)
    secure = request.headers["origin"].startswith("https:")  # also behind a proxy that ends the TLS
    response.set_cookie(cookie_name(request), session.id, httponly=True, samesite="strict", secure=secure)
    return response


def _form(status: int, *problems: str) -> Response:
    return web_page("sign_in.html", status, visit=None, notices=[Notice(text, True) for text in problems])


routes = Routes([Route("/sign-in", sign_in, methods=["GET", "POST"], max_body_size=MAX_SIGN_IN)])


@routes.post("/sign-out", needs="GetCaller")
def sign_out(visit: Visit) -> Response:
    sessions_of(visit.request).close(visit.session)
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(cookie_name(visit.request))
    return response


@routes.post("/names", needs="GetAnswer")
def show_or_hide_names(visit: Visit) -> Response:
    visit.session.shows_names = visit.text("show") == "yes"
    return visit.back()
