"""Looks for words in stored bytes."""

import io
import zipfile


def holds(content, word):
    """In any of the forms that text is stored in, and inside archives too."""
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if any(holds(archive.read(name), word) for name in archive.namelist()):
                return True
    return any(word.lower().encode(form) in content.lower() for form in ("utf-8", "utf-32-le"))


def traces_in(folder, *words):
    """Each file with one of the words in its bytes or its name, with the word."""
    found = set()
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        content = path.read_bytes()
        found |= {(path.name, word) for word in words if holds(content, word) or word in path.name}
    return found
