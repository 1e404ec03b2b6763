"""A table's cells before its header is known, whatever kind of file held them."""

from dataclasses import dataclass, field

from inkscore.errors import UnreadableError

MAX_ROW_NUMBER = 2**20  # with empty rows: as many as a spreadsheet has
MAX_CELLS = 10_000_000  # with empty cells


@dataclass(frozen=True)
class Record:
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    spoilt: dict[int, str] = field(default_factory=dict)
    """By column from 0: why a cell no longer holds what was typed, and the cure."""


def check_extent(rows: int, cells: int) -> None:
    if rows > MAX_ROW_NUMBER or cells > MAX_CELLS:
        raise UnreadableError(
            f"it has more than {MAX_ROW_NUMBER:,} rows or {MAX_CELLS:,} cells, counting empty ones; "
            "copy the filled ones into a new file, or into several"
        )
