"""Text files, as editors save them."""

import io
import unicodedata
from pathlib import Path
from typing import BinaryIO

from inkscore.errors import UnreadableError
from inkscore.files import opened

MAX_BYTES = 100_000_000
NOT_TEXT = "it is not UTF-8 text; save it as UTF-8 (in Excel, 'CSV UTF-8')"


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    return decode_text(read_bytes(path, most))


def read_bytes(source: Path | BinaryIO | bytes, most: int = MAX_BYTES) -> bytes:
    """A file, or the content of one that was sent."""
    with opened(io.BytesIO(source) if isinstance(source, bytes) else source, most) as file:
        return file.read(most)


def decode_text(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableError(NOT_TEXT) from None
    if "\0" in text:
        raise UnreadableError(NOT_TEXT)
    return tidy_text(text)


def tidy_text(text: str) -> str:
    """With one spelling of each accent, space and end of line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
