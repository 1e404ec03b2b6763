"""Find the solid squares that are printed round a sheet."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from inkscore.arrays import Floats, Pixels
from inkscore.sheets.geometry import HEIGHT, MARK, TICKS

# Of the image's longer side:
SURROUNDINGS = 1 / 16  # three corner marks across, so that the paper around one outweighs it
THINNEST = 1 / 400  # wider than a stroke, and narrower than a tick on a page that fills half the image
BLACK = 0.62  # of the brightness around it; what shows through from the back is paler
SOLID, OBLONG = 0.7, 1.6  # of its outline is filled, and one side is at most this many times the other
SIZE_RANGE = 1.45  # how much larger or smaller than expected perspective and toner make one
LARGEST = 12  # squares, among which the corner marks are sought


@dataclass(frozen=True)
class Squares:
    centres: Floats
    """Squares x 2, in pixels."""
    sides: Floats

    def nearest(self, place: Floats, side: float, reach: float) -> Floats | None:
        """The centre of the nearest that is about this size."""
        distances = np.where(_alike(self.sides, side), np.hypot(*(self.centres - place).T), np.inf)
        return self.centres[distances.argmin()] if (distances < reach).any() else None

    def show_a_sheet(self) -> bool:
        """Whether two are the corner marks of one long side, with most of its ticks between them."""
        down = np.unique([tick.centre[1] for tick in TICKS])
        for first, second in combinations(np.argsort(-self.sides)[:LARGEST], 2):
            along = self.centres[second] - self.centres[first]
            unit = float(np.hypot(*along)) / (HEIGHT - MARK)
            if _alike(self.sides[[first, second]], MARK * unit).all():
                (x, y), (dx, dy) = (
                    (self.centres - self.centres[first]).T,
                    along / (along @ along) * (HEIGHT - MARK),
                )
                between = (np.abs(x * dy - y * dx) < MARK) & (
                    np.abs(x * dx + y * dy - HEIGHT / 2) < HEIGHT / 2
                )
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
            found.append((*centre, (width * height) ** 0.5 + 1))
    table = np.array(found).reshape(-1, 3)
    return Squares(table[:, :2], table[:, 2])


def _alike(sides: Floats, expected: float) -> Floats:
    return (sides > expected / SIZE_RANGE) & (sides < expected * SIZE_RANGE)
