"""Even out light and paper colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkscore.arrays import Floats, Mask, Pixels

SHRINK = 4  # the paper's shade changes slowly, so it is estimated on a smaller copy
WIDEST_STROKE = 1 / 60  # of the page's longer side: 5 mm on A4
MIN_WIDEST_STROKE = 20  # pixels, for a small crop of large writing
DEEPEST_SHADOW = 0.5  # of the paper's brightness: darker places are not brightened further
DARK_AREA = 0.4  # of the paper's brightness
TOO_DARK = 40  # grey level, of 255, below which the brightest paper holds no readable contrast


@dataclass(frozen=True)
class Evened:
    darkness: Floats
    """Height x width: 0 on bare paper, whatever its shade, and 1 for black."""
    too_dark: bool
    has_dark_areas: bool
    """Too wide for strokes, and so evened away: a marker pen, a filled shape, a thumb."""
    is_desk: Mask
    """Height x width: where the background is too dark for paper, unless that lies in deep shadow."""


def even_out(grey: Pixels, zoom: float = 1) -> Evened:
    """`zoom` is how much the image, and so its strokes, was enlarged."""
    height, width = grey.shape
    small = cv2.resize(
        grey, (max(width // SHRINK, 1), max(height // SHRINK, 1)), interpolation=cv2.INTER_AREA
    )
    reach = int(max(WIDEST_STROKE * max(height, width), MIN_WIDEST_STROKE * zoom) / SHRINK) | 1
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    # Favour the darker side of an edge, or the rim of a shadow would pass for a stroke.
    paper = cv2.blur(cv2.erode(paper, np.ones((5, 5), np.uint8)), (3, 3)).astype(np.float32)
    brightest = float(np.percentile(paper, 95))
    middle = paper[len(paper) // 8 : -len(paper) // 8, paper.shape[1] // 8 : -paper.shape[1] // 8]
    has_dark_areas = bool((middle < DARK_AREA * brightest).any())
    paper = cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR)
    darkness = (paper - grey) / np.maximum(paper, max(DEEPEST_SHADOW * brightest, 1))
    darkness -= np.median(darkness[::SHRINK, ::SHRINK])
    return Evened(
        np.clip(darkness, 0, 1), brightest < TOO_DARK, has_dark_areas, paper < DARK_AREA * brightest
    )
