"""Puts paper behind writing that has none, as drawing apps export it."""

import cv2
import numpy as np
from PIL import Image

SEEN = 16  # of 255: the least opacity that shows
LIGHT = 150  # grey level: white, yellow and pale ink, chosen for a dark screen
LIGHT_SHARE = 0.75  # of a mark: with more dark in it, it is dark ink with a light rim, and shows as it is
THICKEST, MIN_THICKEST = 1 / 25, 15  # of the longer side, and in pixels: anything thicker is paper, not ink


def on_white(image: Image.Image) -> Image.Image:
    """In colour. Light ink on nothing is made as dark as it was light, or it would vanish."""
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    opacity, colours = image.getchannel("A"), image.convert("RGB")
    if opacity.getextrema() == (255, 255):
        return colours
    grey = np.asarray(colours.convert("L"))
    seen = (np.asarray(opacity) > SEEN).view(np.uint8)
    is_light = (grey > LIGHT) & seen.view(bool)
    if is_light.any():
        count, marks, stats, _ = cv2.connectedComponentsWithStats(seen)
        marks = marks.astype(np.int32, copy=False)
        is_ink = np.bincount(marks[is_light], minlength=count) >= LIGHT_SHARE * stats[:, cv2.CC_STAT_AREA]
        side = max(int(THICKEST * max(image.size)), MIN_THICKEST)
        inside = cv2.erode(
            seen, np.ones((side, side), np.uint8), borderType=cv2.BORDER_CONSTANT, borderValue=0
        )
        is_ink[marks[inside.view(bool)]] = False
        colours.paste(Image.fromarray(255 - grey), mask=Image.fromarray(is_ink[marks] & is_light))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(colours, mask=opacity)
    return paper
