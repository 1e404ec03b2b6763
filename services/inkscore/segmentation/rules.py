"""Remove rule and margin lines, and keep the strokes that cross them.

The page is cut into narrow upright slabs, and each rule is followed from slab to slab, so that
a curved or slanted rule is found as well as a straight one.
"""

import cv2
import numpy as np

from inkscore.arrays import Floats, Integers, Mask
from inkscore.segmentation.ink import FAINT
from inkscore.segmentation.traces import CLEAR_GAIN, COVERED_GAIN, CROWDED_GAIN, GAP_GAIN, Rule, trace

SLAB = 12  # pixels
DOT_GAP = 7  # pixels: a dotted rule with gaps narrower than this counts as unbroken
MIN_LENGTH = 0.15  # of the page's longer side; shorter lines may be strokes, bars or cross-outs
MIN_LENGTH_PIXELS = 200  # in a small crop, that share of the page is the size of a letter
THICKEST = 1 / 200  # of the page's longer side: 1.5 mm on A4
MIN_THICKEST = 7  # pixels
PALEST = 255 * FAINT * 0.6  # grey levels
ROUGHEST = 1.5  # pixels of wobble between slabs: beyond it, the line is small joined-up writing
ASTRAY, MOST = 1.0, 0.7  # pixels from the curve that this share of a rule keeps to
EVEN = 0.6  # a thick rule's thinnest column has this share of its thickest one's ink; small print has less
DARKER = 1.35  # a stroke that lies along a rule is at least this much darker than the rule
STRETCH = 9  # clear slabs over which a rule's own shade is judged


def remove_rules(darkness: Floats) -> Floats:
    reach = int(max(THICKEST * max(darkness.shape), MIN_THICKEST)) // 2 + 2
    turned = cv2.transpose(_without_level_rules(darkness, reach))
    # Margins are often double. No writing runs down the page, so a wider look takes the pair as one rule.
    return cv2.transpose(_without_level_rules(_without_level_rules(turned, 2 * reach), reach))


def _without_level_rules(darkness: Floats, reach: int) -> Floats:
    """`reach` is how many pixels from a rule's middle the paper is clear again."""
    min_length = max(MIN_LENGTH * max(darkness.shape), MIN_LENGTH_PIXELS)
    if darkness.shape[1] < min_length:
        return darkness
    cleaned = darkness.copy()
    for rule in trace(_gains(darkness, reach), reach, min_length / SLAB):
        _erase(cleaned, rule, reach)
    return cleaned


def _gains(darkness: Floats, reach: int) -> Floats:
    """Slabs x rows: how much each place looks like a piece of a rule."""
    shade = cv2.convertScaleAbs(darkness, alpha=255)
    thin = cv2.morphologyEx(shade, cv2.MORPH_TOPHAT, _ones(2 * reach - 1, 1))
    unbroken = cv2.erode(cv2.dilate(thin, _ones(3, DOT_GAP)), _ones(1, SLAB))[:, SLAB // 2 :: SLAB]
    around = np.pad(cv2.dilate(shade, _ones(1, SLAB))[:, SLAB // 2 :: SLAB], ((reach, reach), (0, 0)))
    clear = np.maximum(around[: -2 * reach], around[2 * reach :]) < 0.7 * unbroken
    # On squared paper a rule runs through the letters, and is no thin line where they cover it.
    covered = cv2.erode(shade, _ones(1, SLAB))[:, SLAB // 2 :: SLAB] > PALEST
    seen = np.where(clear, CLEAR_GAIN, CROWDED_GAIN)
    gains = np.where(unbroken > PALEST, seen, np.where(covered, COVERED_GAIN, GAP_GAIN))
    return np.ascontiguousarray(gains.T, np.float32)


def _erase(darkness: Floats, rule: Rule, reach: int) -> None:
    """Erase one rule in place. Its place, shade and thickness are measured where it is clear."""
    height, width = darkness.shape
    offsets = np.arange(-reach, reach + 1)[:, None]
    slabs, rows = rule.slabs[rule.clear], rule.rows[rule.clear]
    columns = (slabs[:, None] * SLAB + np.arange(SLAB)).clip(0, width - 1)
    samples = darkness[(rows + offsets).clip(0, height - 1)[..., None], columns]  # rows x slabs x columns
    shades = samples.max(axis=(0, 2))
    profiles = np.where(samples.max(axis=2) > 0.4 * shades, samples.max(axis=2), 0)
    centres = rows + (offsets * profiles).sum(axis=0) / (profiles.sum(axis=0) + 1e-6)
    if np.median(np.abs(np.diff(centres, 2))) > ROUGHEST:
        return
    own = _on_course(slabs, centres)
    columns, samples, shades, centres = columns[own], samples[:, own], shades[own], centres[own]
    inked_rows = np.where(np.percentile(samples, 75, axis=2) > 0.4 * shades, offsets, np.nan)
    spans = np.fmax.reduce(inked_rows) - np.fmin.reduce(inked_rows) + 1
    thickness = int(np.median(np.nan_to_num(spans, nan=2)))

    weights = samples.sum(axis=0)
    if thickness >= MIN_THICKEST and np.median(weights.min(axis=1) / (weights.max(axis=1) + 1e-6)) < EVEN:
        return

    # A slab more at each end takes the rule's ragged tips too.
    xs = np.arange(max((rule.slabs[0] - 1) * SLAB, 0), min((rule.slabs[-1] + 2) * SLAB, width))
    centre = np.interp(xs, columns.mean(axis=1), running_median(centres, 5))
    shade = np.interp(xs, columns.mean(axis=1), running_median(shades, STRETCH))
    erase_along(darkness, xs, centre, shade, thickness, reach)


def erase_along(
    darkness: Floats, xs: Integers, centre: Floats, shade: Floats | float, thickness: int, reach: int
) -> None:
    """In place, a rule that has this centre and shade at each x."""
    height = len(darkness)
    ys = centre.round().astype(int) + np.arange(-2 * reach, 2 * reach + 1)[:, None]
    inside = (ys >= 0) & (ys < height)
    band = np.where(inside, darkness[ys.clip(0, height - 1), xs], 0)

    # What is taller than the rule is a stroke that crosses it or sits on it.
    inked = (band > np.maximum(0.4 * shade, FAINT)).view(np.uint8)
    tall = cv2.morphologyEx(inked, cv2.MORPH_OPEN, _ones((thickness + 2) | 1, 1)) > 0
    stroke = cv2.dilate((band > DARKER * shade + FAINT / 2).view(np.uint8), _ones(3, 3)) > 0
    # A crossing keeps the stroke's own shade, so that a black rule leaves no bead on a pale margin.
    off_centre = np.abs(ys - centre) - thickness / 2
    own_shade = np.where((off_centre > 0.5) & (off_centre <= 2.5), band, 0).max(axis=0)
    on_rule = inside & (off_centre <= 2.5) & ~stroke
    kept = np.where(tall, np.minimum(band, own_shade), 0)
    darkness[ys[on_rule], np.broadcast_to(xs, ys.shape)[on_rule]] = kept[on_rule]


def _on_course(slabs: Integers, centres: Floats) -> Mask:
    """The slabs on the rule itself. Its trace may stray along a stroke that runs beside it."""
    powers = np.vander(np.linspace(-1, 1, slabs[-1] - slabs[0] + 1)[slabs - slabs[0]], 3)
    own = np.ones(len(slabs), bool)
    for _ in range(3):
        off = np.abs(centres - powers @ np.linalg.lstsq(powers[own], centres[own])[0])
        own = off <= max(np.percentile(off, 100 * MOST), ASTRAY)
    # A rule that no gentle curve fits is wavy, and is followed as it was traced.
    return own if off[own].max() <= ASTRAY else np.ones_like(own)


def running_median(values: Floats, size: int) -> Floats:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, size // 2, mode="edge"), size)
    return np.sort(windows, axis=1)[:, size // 2]


def _ones(rows: int, columns: int) -> Integers:
    return np.ones((rows, columns), np.uint8)
