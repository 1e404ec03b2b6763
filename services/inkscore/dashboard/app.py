"""The dashboard as an ASGI application."""

from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from inkscore.dashboard.protection import Protection
from inkscore.dashboard.rendering import web_page
from inkscore.dashboard.sessions import Sessions
from inkscore.dashboard.views import (
    access,
    answers,
    bulk,
    home,
    images,
    items,
    overview,
    privacy,
    problems,
    quality,
    results,
    review,
    roster,
    scans,
    sheets,
)

VIEWS = (
    access,
    answers,
    bulk,
    home,
    images,
    items,
    overview,
    privacy,
    problems,
    quality,
    results,
    review,
    roster,
    scans,
    sheets,
)
FAULTS = {
    404: "There is no such page.",
    405: "That address is for a form. Go back, and use the page that has it.",
    413: "That is too large to take. Split it into smaller files.",
    500: "The dashboard failed. Its log says where.",
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "max-age=600"
        return response


def build_app(sessions: Sessions, hosts: Collection[str]) -> ASGIApp:
    app = Starlette(
        routes=[
            *(route for view in VIEWS for route in view.routes),
            Mount("/static", _Assets(directory=Path(__file__).with_name("static"))),
        ],
        exception_handlers={HTTPException: _fault, Exception: _fault},
    )
    app.state.sessions = sessions
    return Protection(app, hosts)


def _fault(request: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 500
    text = FAULTS.get(status, "That request could not be understood.")
    return web_page("refused.html", status, visit=None, notices=(), text=text)
