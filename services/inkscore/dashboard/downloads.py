"""Hands a file from the server to the browser as it comes."""

from collections.abc import Iterable
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse


def download(name: str, media_type: str, chunks: Iterable[bytes]) -> Response:
    """The caller has taken the first chunk already, so that a refusal is a page and not half a file."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return StreamingResponse(chunks, media_type=media_type, headers={"Content-Disposition": disposition})
