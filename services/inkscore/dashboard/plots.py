"""Where values fall in a plot. The templates draw it, as SVG."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, log
from typing import Self

STEPS = (0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10, 100)  # between ticks
MAX_TICKS = 7


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    """Rising. The first and the last are its ends."""
    start: float
    end: float
    """Where those lie in the drawing."""
    logarithmic: bool = False

    @classmethod
    def around(cls, values: Iterable[float | None], start: float, end: float) -> Self:
        """With round ticks that take in all the values, of which at least two differ."""
        known = [value for value in values if value is not None]
        for step in STEPS:
            ticks = range(floor(round(min(known) / step, 6)), ceil(round(max(known) / step, 6)) + 1)
            if len(ticks) <= MAX_TICKS:
                break
        return cls([n * step for n in ticks], start, end)

    def __call__(self, value: float) -> float:
        first, at, last = (log(x) if self.logarithmic else x for x in (self.ticks[0], value, self.ticks[-1]))
        share = (at - first) / (last - first) if last > first else 0.5
        return round(self.start + share * (self.end - self.start), 1)
