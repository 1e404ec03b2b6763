"""Stored images as arrays."""

import cv2
import numpy as np

from inkscore.arrays import Pixels


def decode_grey(stored: bytes) -> Pixels:
    grey = cv2.imdecode(np.frombuffer(stored, np.uint8), cv2.IMREAD_GRAYSCALE)
    if grey is None:
        raise ValueError("the stored image is damaged")
    return grey
