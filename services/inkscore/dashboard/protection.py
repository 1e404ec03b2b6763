"""Keeps other sites away from a signed-in browser's dashboard."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inkscore.settings import PREFIX, is_loopback

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",  # students' work is not left in a shared computer's cache
}
FOREIGN_HOST = (
    f"This dashboard does not answer to that name. If it should, add the name to {PREFIX}WEB_HOSTS."
)
FOREIGN_SITE = "That request came from another site, so nothing was done. Open the dashboard, and try there."


class Protection:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        """It answers to loopback and to `hosts`. Any other name may be a stranger's that points here."""
        self._app, self._hosts = app, {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        if not self._is_ours(headers.get("host", "")):
            app = PlainTextResponse(FOREIGN_HOST, 421)
        elif scope["method"] not in ("GET", "HEAD") and not _is_from_here(headers):
            app = PlainTextResponse(FOREIGN_SITE, 403)
        await app(scope, receive, with_headers)

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name in self._hosts


def _is_from_here(headers: Headers) -> bool:
    """The port counts, as it does not for a cookie: another program on this computer is another site."""
    return headers.get("origin") in {f"{scheme}://{headers['host']}" for scheme in ("http", "https")}
