"""A page of known print, set square: what a printed sheet and a teacher's worksheet both come to."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels
from inkscore.segmentation.register import mapped
from inkscore.sheets.geometry import Rect
from inkscore.v1.page_pb2 import Flag, Region, Sheet

UNIT = 6  # pixels to a millimetre: a ruled line is still taller than the readers want it
MAX_MISFIT = 1.5  # millimetres: beyond it, a rule may be too far from its place to be found and erased


@dataclass(frozen=True)
class Field:
    """A region, and its place in pixels of the form."""

    region: Region
    frame: Rect
    is_read: bool = True
    """Not so a name that is printed."""
    if_blank: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Form:
    sheet: Sheet
    """With no regions yet."""
    fields: Sequence[Field]
    darkness: Floats
    """Without its rules and frames."""
    ruled: Floats
    """With the level ones."""
    rules: Sequence[Floats]
    """For each of those, its xs and ys."""
    is_desk: Mask
    to_image: Floats
    """3 x 3: to the stored image."""
    print_rooms: Sequence[Rect] = ()
    """A mark that keeps within one of these is print."""


def halved(grey: Pixels) -> Pixels:
    height, width = grey.shape
    return cv2.resize(
        grey[: height & ~1, : width & ~1], (width // 2, height // 2), interpolation=cv2.INTER_AREA
    )


def scaling(factor: float) -> Floats:
    """3 x 3: from an image's pixels to those of one so many times as large."""
    return np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])


def set_square(grey: Pixels, to_image: Floats, size: tuple[int, int]) -> Pixels:
    """What lies beyond the image is black, like a desk."""
    area = cv2.contourArea(mapped(to_image, Rect(0, 0, *size).corners).astype(np.float32))
    if area > 4 * size[0] * size[1] and min(grey.shape) > 1:  # or thin strokes would fall between the samples
        return set_square(halved(grey), scaling(0.5) @ to_image, size)
    return cv2.warpPerspective(grey, to_image, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def window(rect: Rect) -> tuple[slice, slice]:
    """The pixels of an image that lie in it."""
    left, top, right, bottom = (max(round(side), 0) for side in rect)
    return slice(top, bottom), slice(left, right)
