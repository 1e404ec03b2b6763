"""Names of files, from text that people chose."""

import re

MAX_STEM = 120  # bytes: most file systems allow 255
# What some system forbids, and what could hide or turn round a name's ending.
_UNFIT = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)  # on Windows


def file_stem(*parts: str) -> str:
    """It names no folder, device or option, on any system. Letters of every script stay."""
    joined = _UNFIT.sub("_", " ".join(dict.fromkeys(filter(None, parts))))
    stem = joined.encode()[:MAX_STEM].decode(errors="ignore").strip(". ")
    return f"_{stem}" if not stem or stem.startswith("-") or _DEVICE.match(stem) else stem
