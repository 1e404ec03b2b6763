"""Opaque ids that are the same whenever their parts are."""

import hashlib
import json


def derive_id(*parts: object) -> str:
    """Name the given JSON values."""
    return digest(json.dumps(parts, sort_keys=True).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
