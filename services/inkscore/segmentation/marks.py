"""The connected pieces of a mask. Ink covers little of a page, so the work is done on its pixels alone."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from inkscore.arrays import Integers, Mask


@dataclass(frozen=True)
class Marks:
    labels: Integers
    """Height x width: each pixel's mark; 0 is paper."""
    boxes: Integers
    """Marks x 5: left, top, width, height and area. Row 0 is zeros."""
    xs: Integers
    ys: Integers
    numbers: Integers
    """The place and the mark of each pixel that is in one."""

    @classmethod
    def of(cls, mask: Mask) -> Self:
        count, labels = cv2.connectedComponents(mask.view(np.uint8))
        places = np.flatnonzero(mask)
        ys, xs = np.divmod(places, mask.shape[1])
        numbers = labels.ravel()[places].astype(np.intp)
        first, last = np.full((2, count), max(mask.shape)), np.zeros((2, count), int)
        for axis, along in enumerate((xs, ys)):
            np.minimum.at(first[axis], numbers, along)
            np.maximum.at(last[axis], numbers, along)
        boxes = np.column_stack([*first, *(last + 1 - first), np.bincount(numbers, minlength=count)])
        boxes[0] = 0
        return cls(labels, boxes, xs, ys, numbers)

    def count(self, pixels: Mask) -> Integers:
        """For each mark, how many of its pixels are among these."""
        return np.bincount(self.numbers[pixels], minlength=len(self.boxes))

    def painted(self, values: Integers) -> Integers:
        """An image in which each mark has its value, and paper is 0."""
        image = np.zeros(self.labels.shape, values.dtype)
        image[self.ys, self.xs] = values[self.numbers]
        return image

    def only(self, chosen: Mask) -> "Marks":
        """These marks, numbered anew."""
        renumbered, kept = np.cumsum(chosen) * chosen, chosen[self.numbers]
        boxes = np.concatenate([self.boxes[:1], self.boxes[chosen]])
        labels = self.painted(renumbered.astype(np.int32))
        return Marks(labels, boxes, self.xs[kept], self.ys[kept], renumbered[self.numbers[kept]])
