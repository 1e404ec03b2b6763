"""Lines of writing that keep to a form's rules. Lengths are in millimetres.

Erasing a rule takes the feet off the letters on it, and the readers know ruled paper well. So such a line
is found without its rule, but shown to them as it was written.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers
from inkscore.segmentation.forms import UNIT
from inkscore.segmentation.ink import Ink
from inkscore.segmentation.lines import DOT_REACH, LineInk, lines_of
from inkscore.segmentation.strips import Strip

SAG = 1.0  # below a rule: the centre of a letter on it, even of a g, lies no lower
TAIL = 4.0  # below a rule: a mark that hangs from it and ends by here is the tail of a letter
BODY, JOINED = (0.5, 3.5), 0.08  # above a rule: a mark with this share there has run into that line too
STRETCH = 15  # along a line: a word or two, over which its level is judged
WANDERS = 0.2  # of a line's ink lies by another rule: it runs across them
MINOR = 0.3  # of a neighbour's ink: a line with less is its loose ends, or a word put in
LETTER = 1.6  # high: a rule with no taller mark has no writing
FLOATING = 3.0  # writing that ends this far above its rule was not harmed by erasing it
# A strip reaches so far beyond its ink, and at least so far from its rule: up, and down.
SPARE, LEAST = (0.5, 0.2), (6.0, 1.6)
TRIM = 1.0  # percent of the ink left off the top and the bottom
ENDS = 1.3


@dataclass(frozen=True)
class Ruling:
    rules: Floats
    """Rules x width: the y of each at each x, from the top down."""
    darkness: Floats
    """The writing with its rules."""

    def lines(self, ink: Ink, found: Sequence[LineInk]) -> list[LineInk] | None:
        """One for each rule that is written on. None if the lines, as `found` without them, ignore them."""
        if not self._holds(found):
            return None
        left, top, width, height, area = ink.boxes.T
        middles = np.bincount(ink.numbers, ink.ys, len(area)) / np.maximum(area, 1)
        bands = self._band(left + width // 2, middles)
        hanging = (np.stack([top, top + height]) - self.rules[(bands - 1).clip(0), left + width // 2]) / UNIT
        bands -= (bands > 0) & (hanging[0] < SAG) & (hanging[1] < TAIL)
        own, here = bands[ink.numbers], self._band(ink.xs, ink.ys)
        above = (self.rules[here.clip(max=len(self.rules) - 1), ink.xs] - ink.ys) / UNIT
        is_joined = ink.count((here != own) & (above > BODY[0]) & (above < BODY[1])) > JOINED * area
        lines = lines_of(ink, 1 + np.where(is_joined[ink.numbers], here, own))
        return [written for line in lines if (written := _without_dust(line, ink))]

    def strip(self, line: LineInk) -> Strip | None:
        """None for a line that stands clear of any rule."""
        band = int(np.median(self._band(line.xs[::8], line.ys[::8])))
        if band == len(self.rules):
            return None
        rule = self.rules[band]
        top, bottom = np.percentile(line.ys - rule[line.xs], [TRIM, 100 - TRIM]) / UNIT
        if bottom < -FLOATING:
            return None
        top, bottom = min(top - SPARE[0], -LEAST[0]), max(bottom + SPARE[1], LEAST[1])
        if band:  # the rule above, and what sits on it, is another line's
            top = max(top, float((self.rules[band - 1] - rule).mean()) / UNIT + SPARE[0])
        xs = np.arange(
            max(line.xs.min() - int(ENDS * UNIT), 0), min(line.xs.max() + int(ENDS * UNIT), len(rule))
        )
        drops = np.arange(round(top * UNIT), round(bottom * UNIT) + 1)[:, None]
        rows = (rule[xs].round() + drops).astype(int).clip(0, len(self.darkness) - 1)
        return Strip(cv2.convertScaleAbs(self.darkness[rows, xs], alpha=-255, beta=255), int(xs[0]))

    def _band(self, xs: Integers, ys: Floats) -> Integers:
        """The rule that each point is on. One more than the last is for what lies below them all."""
        bend = self.rules.mean(axis=0) - self.rules.mean()
        return np.searchsorted(self.rules.mean(axis=1) + SAG * UNIT, ys - bend[xs])

    def _holds(self, lines: Sequence[LineInk]) -> bool:
        """Whether no line runs across the rules, and no two share one."""
        most = max((len(line.xs) for line in lines), default=0)
        seated = []
        for line in lines:
            stretch = line.xs // (STRETCH * UNIT)
            weights = np.bincount(stretch)
            xs, ys = (np.bincount(stretch, along) / np.maximum(weights, 1) for along in (line.xs, line.ys))
            shares = np.bincount(self._band(xs.astype(int), ys), weights) / len(line.xs)
            if shares.max() < 1 - WANDERS and len(line.xs) > MINOR * most:
                return False
            seated.append((shares.argmax(), line.xs))
        return not any(
            band == other_band
            and min(len(xs), len(others)) > MINOR * max(len(xs), len(others))
            and min(xs.max(), others.max()) - max(xs.min(), others.min())
            > min(np.ptp(xs), np.ptp(others)) / 2
            for (band, xs), (other_band, others) in combinations(seated, 2)
        )


def _without_dust(line: LineInk, ink: Ink) -> LineInk | None:
    letters = line.xs[ink.boxes[ink.labels[line.ys, line.xs], 3] >= LETTER * UNIT]
    if not len(letters):
        return None
    reach = DOT_REACH * ink.text_height
    kept = (line.xs > letters.min() - reach) & (line.xs < letters.max() + reach)
    return LineInk(line.xs[kept], line.ys[kept])
