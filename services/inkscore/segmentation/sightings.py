"""Read a sheet's codes off an image."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from inkscore.arrays import Floats, Pixels
from inkscore.sheets.codes import Code

CONTRAST = 0.3  # of its paper's brightness: a paler code shows through from the back, or from the next sheet
RETRY_SIDES = (3_500, 2_600, 1_900)  # pixels: each scale blurs different modules together


@dataclass(frozen=True)
class Sighting:
    code: Code
    corners: Floats
    """4 x 2, in pixels: clockwise from the code's own top left."""


def read_codes(grey: Pixels) -> list[Sighting]:
    sightings = []
    formats = zxingcpp.BarcodeFormats(zxingcpp.QRCodeModel2)
    for found in zxingcpp.read_barcodes(grey, formats, try_downscale=False, try_invert=False):
        at = found.position
        corners = np.array(
            [(one.x, one.y) for one in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        )
        left, top, width, height = cv2.boundingRect(corners.clip(0).astype(np.int32))
        if (code := Code.from_bytes(found.bytes)) and (
            patch := grey[top : top + height, left : left + width]
        ).size:
            dark, light = np.percentile(patch, [10, 90])
            if dark < (1 - CONTRAST) * light:
                sightings.append(Sighting(code, corners.astype(float)))
    return sightings


def read_codes_patiently(grey: Pixels) -> list[Sighting]:
    """For a page that is known to be a sheet."""
    for scale, image in _versions(grey):
        if sightings := read_codes(image):
            return [Sighting(one.code, one.corners / scale) for one in sightings]
    return []


def _versions(grey: Pixels) -> Iterator[tuple[float, Pixels]]:
    for side in RETRY_SIDES:
        scale = side / max(grey.shape)
        resampling = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
        yield scale, (image := cv2.resize(grey, None, fx=scale, fy=scale, interpolation=resampling))
        yield (
            scale,
            cv2.addWeighted(image, 2, cv2.GaussianBlur(image, (0, 0), side / 800), -1, 0),
        )  # sharpened
        yield scale, cv2.dilate(image, np.ones((2, 2), np.uint8))  # a copier's black spreads
