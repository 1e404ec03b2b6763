"""Lay a worksheet's blank over a page, by its print."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels
from inkscore.segmentation.forms import UNIT, scaling, set_square
from inkscore.segmentation.light import Evened, even_out
from inkscore.segmentation.register import mapped
from inkscore.sheets.geometry import Rect

FEATURE_SIDE, FEATURES = 1_300, 5_000  # pixels on the longer side; handwriting takes most of the features
DISTINCT = 0.85  # of the second nearest feature's distance: print repeats its letters
MIN_INLIERS = 15
MIN_SHARE = 0.1  # of the image is the page
# In pixels of the form:
PATCH, SPACING = 4 * UNIT, 10 * UNIT  # half a patch's side, and between patches
ROUGH_REACH, REACH = 8 * UNIT, 3 * UNIT
SMOOTHING = 18 * UNIT  # over which the bends of paper are averaged
ALIKE = 0.6  # correlation, of a patch that is found
REPEATED = 0.9  # correlation, of a patch with its double nearby
MIN_PATCHES = 8


@dataclass(frozen=True)
class Features:
    places: Floats
    descriptions: Pixels

    @classmethod
    def of(cls, grey: Pixels) -> "Features":
        scale = FEATURE_SIDE / max(grey.shape)
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        points, descriptions = cv2.ORB.create(FEATURES, nlevels=6).detectAndCompute(small, None)
        return cls(np.array([point.pt for point in points]).reshape(-1, 2) / scale, descriptions)


@dataclass(frozen=True)
class Alignment:
    to_image: Floats
    page: Evened
    """Set square."""
    misfit: float
    """Millimetres."""
    bends: Floats
    """Height x width x 2: for each pixel of `page`, its place on the blank."""


def rough_fit(blank: Features, page: Features, size: tuple[int, int], area: int) -> tuple[int, Floats] | None:
    """How many features agree, and the homography from a blank of this size to an image of this area."""
    if min(len(blank.places), len(page.places)) < MIN_INLIERS:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(blank.descriptions, page.descriptions, 2)
    distinct = {
        one.trainIdx: one.queryIdx for one, other in pairs if one.distance < DISTINCT * other.distance
    }
    if len(distinct) < MIN_INLIERS:
        return None
    ours, theirs = blank.places[list(distinct.values())], page.places[list(distinct)]
    to_image, inliers = cv2.findHomography(ours, theirs, cv2.USAC_MAGSAC, area**0.5 / 300, maxIters=20_000)
    if to_image is None or inliers.sum() < MIN_INLIERS:
        return None
    if not _is_a_view(to_image, size, area):  # print in one corner tells nothing of the perspective
        chosen = inliers.ravel() > 0
        to_image = np.vstack(
            [cv2.estimateAffinePartial2D(ours[chosen], theirs[chosen], method=cv2.LMEDS)[0], [0, 0, 1]]
        )
    return (int(inliers.sum()), to_image) if _is_a_view(to_image, size, area) else None


def landmarks(blank: Floats, off_paper: Mask) -> Floats:
    """Corners in its print, spread over the page. The dots of a dotted line are too like each other."""
    usable = np.zeros(blank.shape, np.uint8)
    usable[PATCH:-PATCH, PATCH:-PATCH] = ~off_paper[PATCH:-PATCH, PATCH:-PATCH]
    corners = cv2.goodFeaturesToTrack(blank, 0, 0.01, SPACING, mask=usable, blockSize=UNIT)
    places = [] if corners is None else corners.reshape(-1, 2).astype(int).tolist()
    padded = _padded(blank, ROUGH_REACH)

    def is_unique(x: int, y: int) -> bool:
        likeness = _likeness(blank, padded, x, y, PATCH, ROUGH_REACH)
        likeness[ROUGH_REACH - 4 : ROUGH_REACH + 5, ROUGH_REACH - 4 : ROUGH_REACH + 5] = 0
        return bool(likeness.max() < REPEATED)

    return np.array([place for place in places if is_unique(*place)], int).reshape(-1, 2)


def align(blank: Floats, marks: Floats, grey: Pixels, to_image: Floats) -> Alignment | None:
    """Mends a rough fit, patch by patch."""
    size = blank.shape[1], blank.shape[0]
    for reach, step in ((ROUGH_REACH, 2), (ROUGH_REACH, 2), (REACH, 1)):
        shrunk = (size[0] // step, size[1] // step)
        page = 255 - set_square(grey, to_image @ scaling(step), shrunk).astype(np.float32)
        small = cv2.resize(
            blank[: shrunk[1] * step, : shrunk[0] * step], shrunk, interpolation=cv2.INTER_AREA
        )
        wanted, found = (
            step * one for one in _patches(small, page, marks // step, PATCH // step, reach // step)
        )
        if len(wanted) < MIN_PATCHES:
            return None
        mend = cv2.findHomography(wanted, found, cv2.RANSAC, REACH)[0]
        if mend is None or not _is_a_view(to_image := to_image @ mend, size, grey.size):
            return None
    errors = mapped(np.linalg.inv(mend), found) - wanted
    # A patch of ruling may be found on the next rule, so each follows its neighbours.
    nearest = np.argsort(np.linalg.norm(wanted[:, None] - wanted, axis=2), axis=1)[:, :5]
    errors = np.median(errors[nearest], axis=1)
    misfit = float(np.percentile(np.hypot(*errors.T), 95)) / UNIT
    return Alignment(
        to_image, even_out(set_square(grey, to_image, size)), misfit, _bends(wanted, errors, size)
    )


def _is_a_view(to_image: Floats, size: tuple[int, int], area: int) -> bool:
    """Whether a camera could see the page so."""
    corners = mapped(to_image, Rect(0, 0, *size).corners).astype(np.float32)
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1) / (size * 2)
    seen = cv2.contourArea(corners, oriented=True)
    return bool(
        cv2.isContourConvex(corners) and MIN_SHARE < seen / area < 2 and sides.max() < 1.6 * sides.min()
    )


def _patches(blank: Floats, page: Floats, marks: Floats, half: int, reach: int) -> tuple[Floats, Floats]:
    """The landmarks that are found, and where."""
    padded = _padded(page, reach)
    pairs = []
    for x, y in marks.tolist():
        _, best, _, (dx, dy) = cv2.minMaxLoc(_likeness(blank, padded, x, y, half, reach))
        if best > ALIKE:
            pairs.append((x, y, x + dx - reach, y + dy - reach))
    table = np.array(pairs, float).reshape(-1, 4)
    return table[:, :2], table[:, 2:]


def _padded(image: Floats, reach: int) -> Floats:
    return cv2.copyMakeBorder(image, reach, reach, reach, reach, cv2.BORDER_REPLICATE)


def _likeness(blank: Floats, padded: Floats, x: int, y: int, half: int, reach: int) -> Floats:
    """For each shift of the blank's patch, its correlation with the other image."""
    around = padded[y - half : y + half + 2 * reach, x - half : x + half + 2 * reach]
    return cv2.matchTemplate(around, blank[y - half : y + half, x - half : x + half], cv2.TM_CCOEFF_NORMED)


def _bends(places: Floats, errors: Floats, size: tuple[int, int]) -> Floats:
    columns, rows = (round(side / PATCH) for side in size)
    knots = (np.stack(np.meshgrid(range(columns), range(rows)), axis=2) + 0.5) * np.divide(
        size, (columns, rows)
    )
    weights = 1 / (np.square((knots[:, :, None] - places) / SMOOTHING).sum(axis=3) + 0.2) ** 3
    shifts = cv2.resize((weights @ errors / weights.sum(axis=2, keepdims=True)).astype(np.float32), size)
    bends: Floats = (
        np.stack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size)), axis=2) - shifts
    )
    return bends
