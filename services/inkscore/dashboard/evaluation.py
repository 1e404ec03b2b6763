"""The page of `evaluate`. It shows the figures of its JSON file, and works none out."""

from collections.abc import Iterable, Mapping
from typing import Any

from inkscore.dashboard.pages import TEMPLATES
from inkscore.dashboard.plots import Axis

MAX_CONFUSION = 25  # scores: a larger matrix does not fit a page


def evaluation_page(figures: Mapping[str, Any]) -> str:
    return TEMPLATES.get_template("evaluation.html").render(
        **figures, Axis=Axis, ends=_ends, number=number, max_confusion=MAX_CONFUSION
    )


def shown(estimate: Mapping[str, Any]) -> str:
    """`0.74 (0.70 to 0.78)`."""
    if estimate["value"] is None:
        return f"cannot be estimated ({estimate['why_not']})"
    interval = (
        "" if estimate["low"] is None else f" ({number(estimate['low'])} to {number(estimate['high'])})"
    )
    return number(estimate["value"]) + interval


def number(value: float, form: str = ".2f") -> str:
    return format(value, f"z{form}")


def _ends(estimates: Iterable[Mapping[str, Any]]) -> list[float | None]:
    return [estimate[end] for estimate in estimates for end in ("low", "value", "high")]
