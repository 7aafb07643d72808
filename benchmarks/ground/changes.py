"""Whether a picture changed."""

import io
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops

from twinrun.store.blobs import Blob
from twinrun.store.records import Box

LEAST_STEP = 28  # levels of 255, in any channel, for a pixel to have changed
FEWEST_PIXELS = 24  # in a defect's boxes, for a person to see it
CARET = 200  # pixels that a blinking caret may change
CARET_WIDTH = 3  # columns of pixels


@lru_cache(maxsize=8)
def image_of(screenshot: Blob) -> Image.Image:
    return Image.open(io.BytesIO(screenshot.data)).convert("RGB")


def _changed(before: Blob, after: Blob, box: Box | None) -> np.ndarray:
    window = Box(0, 0, *before.size)
    part = window & (box or window)
    if before == after or not part.area:
        return np.zeros((0, 0), bool)
    difference = ImageChops.difference(image_of(before).crop(part), image_of(after).crop(part))
    return np.asarray(difference).max(axis=2) >= LEAST_STEP


def changed_pixels(before: Blob, after: Blob, box: Box | None = None) -> int:
    return int(_changed(before, after, box).sum())


def is_blank(screenshot: Blob) -> bool:
    return all(high - low < LEAST_STEP for low, high in image_of(screenshot).getextrema())


def shows(before: Blob, after: Blob, boxes: Sequence[Box]) -> bool:
    changes = (_changed(before, after, box) for box in boxes)
    return any(one.sum() >= FEWEST_PIXELS and one.any(axis=0).sum() > CARET_WIDTH for one in changes)
