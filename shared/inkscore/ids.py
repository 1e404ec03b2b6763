"""Opaque ids that are the same whenever their parts are."""

import hashlib
import json
from pathlib import Path


def derive_id(*parts: object) -> str:
    """Name the given JSON values."""
    return digest(json.dumps(parts, sort_keys=True).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def chance(*parts: object) -> float:
    """From 0 to 1, as if at random, and the same on any machine."""
    drawn = derive_id(*parts)
    return float(int(drawn, 16) / 16 ** len(drawn))
