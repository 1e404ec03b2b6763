"""Lines of writing that keep to a form's rules. Lengths are in millimetres.

Erasing a rule takes the feet off the letters on it, and the readers know ruled paper well. So such a line
is found without its rule, but shown to them as it was written.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers, Mask
from inkscore.segmentation.forms import UNIT
from inkscore.segmentation.ink import Ink
from inkscore.segmentation.lines import DOT_REACH, LineInk, lines_of
from inkscore.segmentation.strips import Strip

SAG = 1.0  # below a rule: the centre of a letter on it, even of a g, lies no lower
TAIL = 4.0  # below a rule: a mark that hangs from it and ends by here is the tail of a letter
BODY, JOINED = (0.5, 3.5), 0.08  # above a rule: a mark with this share there has run into that line too
LETTER, TALLEST = 1.6, 8.5  # high: a smaller mark is a dot, and a taller one cannot sit between two rules
SPREAD, LONGEST = 0.42, 30  # from its middle, and wide: a flatter or a longer mark is mostly an underline
# Letters whose centres lie so far below a rule, for so much of a stretch, run across it.
ASTRIDE, CROSSING, STRETCH = 0.0, 11, 25
DRIFT, MIN_LETTERS = 5.0, 6  # and so do this many that rise or fall steadily by this much
STOREY, STACKED = 4.0, 15  # above a rule: letters that end there, over others for so long, are a second line
FLOATING = 3.0  # writing that ends this far above its rule was not harmed by erasing it
# A strip reaches so far beyond its ink, and at least so far from its rule: up, and down.
SPARE, LEAST = (0.5, 0.2), (6.0, 1.6)
TRIM = 1.0  # percent of the ink left off the top and the bottom
ENDS = 1.3  # of bare paper before and after the line


@dataclass(frozen=True)
class Ruling:
    rules: Floats
    """Rules x width: the y of each at each x, from the top down."""
    darkness: Floats
    """The writing with its rules."""

    def lines(self, ink: Ink) -> list[LineInk]:
        """One for each rule that is written on. None at all if the writing ignores the rules."""
        left, top, width, height, area = ink.boxes.T
        xs, middles = left + width // 2, np.bincount(ink.numbers, ink.ys, len(area)) / np.maximum(area, 1)
        bands = self._band(xs, middles)
        hanging = (np.stack([top, top + height]) - self.rules[(bands - 1).clip(0), xs]) / UNIT
        is_tail = (bands > 0) & (hanging[0] < SAG) & (hanging[1] < TAIL)
        bands -= is_tail
        spread = np.bincount(ink.numbers, np.abs(ink.ys - middles[ink.numbers]), len(area)) / np.maximum(
            area, 1
        )
        is_letter = (spread > SPREAD * UNIT) & (height < TALLEST * UNIT) & (width < LONGEST * UNIT)
        if ink.text_height > TALLEST * UNIT or any(
            _ignores(ink.boxes[is_letter], middles[is_letter], rule[xs[is_letter]], (bands == n)[is_letter])
            for n, rule in enumerate(self.rules)
        ):
            return []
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
        rows = (rule[xs].round().astype(int) + drops).clip(0, len(self.darkness) - 1)
        return Strip(
            cv2.convertScaleAbs(self.darkness.take(rows * len(rule) + xs), alpha=-255, beta=255), int(xs[0])
        )

    def _band(self, xs: Integers, ys: Floats) -> Integers:
        """The rule that each point is on. One more than the last is for what lies below them all."""
        floors, bend = self._floors
        return np.searchsorted(floors, ys - bend[xs])

    @cached_property
    def _floors(self) -> tuple[Floats, Floats]:
        """Where each rule's writing ends, and how they all bend along x."""
        return self.rules.mean(axis=1) + SAG * UNIT, self.rules.mean(axis=0) - self.rules.mean()


def _ignores(letters: Integers, middles: Floats, rule: Floats, is_its: Mask) -> bool:
    """Whether writing runs across a rule, or stands on it in two storeys. `rule` is its y at each letter."""
    top, middle, bottom = (np.stack([letters[:, 1], middles, letters[:, 1] + letters[:, 3]]) - rule) / UNIT

    def columns_of(chosen: Mask) -> Mask:
        covered = np.zeros((letters[:, 0] + letters[:, 2]).max(initial=1), bool)
        for left, _, width, *_ in letters[chosen].tolist():
            covered[left : left + width] = True
        return covered

    xs, levels = letters[is_its, 0], middle[is_its]
    if len(xs) >= MIN_LETTERS and np.ptp(xs):
        slope, start = np.polyfit(xs, levels, 1)
        if abs(slope) * np.ptp(xs) > DRIFT and np.std(levels - slope * xs - start) < DRIFT / 5:
            return True
    astride = columns_of((top < 0) & (middle > ASTRIDE) & (bottom > SAG))
    upper, lower = columns_of(is_its & (bottom < -STOREY)), columns_of(is_its & (top > -STOREY - SAG))
    is_crossed = np.convolve(astride, np.ones(STRETCH * UNIT)).max() > CROSSING * UNIT
    return bool(
        is_crossed or (upper & lower).sum() > max(min(STACKED * UNIT, lower.sum() / 2), LETTER * UNIT)
    )


def _without_dust(line: LineInk, ink: Ink) -> LineInk | None:
    letters = line.xs[ink.boxes[ink.labels[line.ys, line.xs], 3] >= LETTER * UNIT]
    if not len(letters):
        return None
    reach = DOT_REACH * ink.text_height
    kept = (line.xs > letters.min() - reach) & (line.xs < letters.max() + reach)
    return LineInk(line.xs[kept], line.ys[kept])
