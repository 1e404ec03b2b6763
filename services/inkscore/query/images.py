"""Parts of stored images."""

import io

from PIL import Image

from inkscore.refusals import InvalidError
from inkscore.v1.page_pb2 import Box

QUALITY = 85


def cropped(stored: bytes, box: Box) -> bytes:
    with Image.open(io.BytesIO(stored)) as image:
        left, top = max(box.x, 0), max(box.y, 0)
        right, bottom = min(box.x + box.width, image.width), min(box.y + box.height, image.height)
        if left >= right or top >= bottom:
            raise InvalidError(
                f"box should overlap the image, which is {image.width} by {image.height} pixels"
            )
        image.crop((left, top, right, bottom)).save(part := io.BytesIO(), "JPEG", quality=QUALITY)
    return part.getvalue()
