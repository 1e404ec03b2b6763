"""Text files, as editors save them."""

import unicodedata
from pathlib import Path

from inkscore.errors import UnreadableError

MAX_BYTES = 100_000_000
NOT_TEXT = "it is not UTF-8 text; save it as UTF-8 (in Excel, 'CSV UTF-8')"


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    return decode_text(read_bytes(path, most))


def read_bytes(source: Path | bytes, most: int = MAX_BYTES) -> bytes:
    """A file, or the content of one that was sent."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(most + 1)
        except OSError as error:
            raise UnreadableError(f"it cannot be opened ({error.strerror})") from None
    if len(source) > most:
        raise UnreadableError(f"it is larger than {most // 10**6} MB; split it, or shorten it")
    return source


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
