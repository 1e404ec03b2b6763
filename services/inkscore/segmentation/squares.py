"""Find the solid squares that are printed round a sheet."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels
from inkscore.sheets.geometry import HEIGHT, MARK, TICKS

# Of the image's longer side:
SURROUNDINGS = 1 / 16  # three corner marks across, so that the paper around one outweighs it
THINNEST = 1 / 400  # wider than a stroke, and narrower than a tick on a page that fills half the image
BLACK = 0.62  # of the brightness around it; what shows through from the back is paler
SOLID, OBLONG = 0.7, 1.6  # of its outline is filled, and one side is at most this many times the other
SIZE_RANGE = 1.45  # how much larger or smaller than expected perspective and toner make one
CROWDED = 1.3  # of a square's own area is black, within half its side of it
LARGEST = 12  # squares, among which the corner marks are sought


@dataclass(frozen=True)
class Squares:
    centres: Floats
    """Squares x 2, in pixels."""
    sides: Floats
    alone: Mask
    """With clear paper around it, which a blot where thick strokes meet never has."""

    def nearest(self, place: Floats, side: float, reach: float) -> Floats | None:
        """The centre of the nearest that is about this size."""
        distances = np.where(_alike(self.sides, side), np.hypot(*(self.centres - place).T), np.inf)
        return self.centres[distances.argmin()] if (distances < reach).any() else None

    def show_a_sheet(self) -> bool:
        """Whether two are the corner marks of one long side, with most of its ticks between them."""
        down = np.unique([tick.centre[1] for tick in TICKS])
        for first, second in combinations(np.argsort(-self.sides * self.alone)[:LARGEST], 2):
            along = self.centres[second] - self.centres[first]
            unit = float(np.hypot(*along)) / (HEIGHT - MARK)
            if (self.alone & _alike(self.sides, MARK * unit))[[first, second]].all():
                (x, y), (dx, dy) = (
                    (self.centres - self.centres[first]).T,
                    along / (along @ along) * (HEIGHT - MARK),
                )
                between = (np.abs(x * dy - y * dx) < MARK) & (
                    np.abs(x * dx + y * dy - HEIGHT / 2) < HEIGHT / 2
                )
                between &= self.alone
                if (between & _alike(self.sides, (TICKS[0].right - TICKS[0].left) * unit)).sum() > len(
                    down
                ) / 2:
                    return True
        return False


def find_squares(grey: Pixels) -> Squares:
    side = max(grey.shape)
    around = cv2.blur(grey, (int(SURROUNDINGS * side) | 1,) * 2)
    black = cv2.compare(grey, cv2.convertScaleAbs(around, alpha=BLACK), cv2.CMP_LT)
    solid = cv2.morphologyEx(black, cv2.MORPH_OPEN, np.ones((int(THINNEST * side) | 1,) * 2, np.uint8))
    found = []
    for outline in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, (width, height), _ = cv2.minAreaRect(outline)
        if (
            max(width, height) < OBLONG * min(width, height)
            and cv2.contourArea(outline) > SOLID * width * height
        ):
            size = (width * height) ** 0.5 + 1
            near = cv2.getRectSubPix(black, (int(2 * size),) * 2, centre)
            found.append((*centre, size, near.sum() / 255 < CROWDED * size**2))
    table = np.array(found).reshape(-1, 4)
    return Squares(table[:, :2], table[:, 2], table[:, 3] > 0)


def _alike(sides: Floats, expected: float) -> Floats:
    return (sides > expected / SIZE_RANGE) & (sides < expected * SIZE_RANGE)
