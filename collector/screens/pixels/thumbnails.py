"""Pictures, compared small: size, corners, sharpness and compression then make no difference."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ....store.blobs import Blob
from ....store.records import Box
from .images import decoded
from .measurements import measured

SIDE = 8  # cells
FLAT = 5  # of 255: a picture whose cells lie this close together shows nothing
TINT = 16  # of 255: what a look's own background, or a colour profile, does to all of a picture

Thumbnail = NDArray[np.int16]  # rows, columns and channels


def thumbnail(screenshot: Blob, box: Box) -> Thumbnail:
    cells = bytes.fromhex(_shrink(screenshot, (box & Box(0, 0, *screenshot.size)).scaled(1)[:]))
    return np.frombuffer(cells, np.uint8).reshape(SIDE, SIDE, 3).astype(np.int16)


@measured
def _shrink(screenshot: Blob, edges: tuple[float, float, float, float]) -> str:
    if not Box(*edges).area:
        return "00" * SIDE * SIDE * 3
    return decoded(screenshot).resize((SIDE, SIDE), Image.Resampling.HAMMING, edges).tobytes().hex()


def is_flat(small: Thumbnail) -> bool:
    return int(np.ptp(small, axis=(0, 1)).max()) <= FLAT


def distance(a: Thumbnail, b: Thumbnail, hidden: NDArray[np.bool_] | None = None) -> float:
    """Of 255, in the quarter of the cells that differ most: two products on white differ only in the middle."""
    tint = np.median(a - b, axis=(0, 1)).clip(-TINT, TINT)
    cells = np.abs(a - b - tint).max(axis=2)
    apart = np.sort(cells if hidden is None else cells[~hidden], axis=None)
    return float(apart[-max(1, apart.size // 4) :].mean()) if apart.size else 0


def edges_apart(screenshot: Blob, a: Box, b: Box) -> float:
    """Of 255: how unlike the top and bottom of two controls are, where an indicator or a pill would be."""
    ours, theirs = (thumbnail(screenshot, box)[[0, 1, -1], 2:-2].mean(axis=1) for box in (a, b))
    return float(np.abs(ours - theirs).max())


def on_the_backdrop_of(picture: Thumbnail, other: Thumbnail) -> Thumbnail:
    """As it would look if it is partly transparent, and lay on what the other's corners show."""
    own, theirs = (np.median(each[:: SIDE - 1, :: SIDE - 1].reshape(-1, 3), axis=0) for each in (picture, other))
    change = theirs - own
    clearest = 1 - np.abs(picture - own).max(axis=2) / 255  # a cell that is unlike its backdrop hides some of it
    clear = np.clip((other - picture) @ change / max(1, change @ change), 0, clearest)
    return np.asarray(picture + clear[..., None] * change, np.int16)
