"""What a part of a screenshot looks like: its colours, where its marks are, and whether it is a photograph."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....store.blobs import Blob
from ....store.records import Box
from .colours import Colour, apart
from .images import FAINT, Pixels, decoded, pixels_in


class Appearance(NamedTuple):
    ink: Box  # tight around the marks; no area where there are none
    paper: Colour
    pen: Colour  # of the marks

    @property
    def contrast(self) -> int:
        return apart(self.paper, self.pen)


def is_plain(screenshot: Blob, box: Box) -> bool:
    return decoded(screenshot).crop(box).getcolors(1) is not None


def _median(pixels: Pixels) -> Colour:
    red, green, blue = map(int, np.median(pixels[:: len(pixels) // 2000 + 1], axis=0))
    return red, green, blue


@lru_cache(maxsize=4096)
def appearance_of(screenshot: Blob, box: Box) -> Appearance:
    box = (box & Box(0, 0, *screenshot.size)).scaled(1)
    pixels = pixels_in(screenshot, box)
    nothing = Box(*box.centre, *box.centre)
    if not pixels.size:
        return Appearance(nothing, (0, 0, 0), (0, 0, 0))
    paper = _median(pixels.reshape(-1, 3))
    away = np.maximum(pixels, np.array(paper, np.uint8)) - np.minimum(pixels, np.array(paper, np.uint8))
    away = np.maximum(np.maximum(away[..., 0], away[..., 1]), away[..., 2])
    marks = away > max(FAINT, away.max() // 3)
    # A button's outline or a row's rule runs the whole way, and is no part of what is written there.
    across, down = marks.mean(axis=1) > 0.85, marks.mean(axis=0) > 0.85
    marks[across], marks[:, down] = False, False
    if not marks.any():
        return Appearance(nothing, paper, paper)
    rows, columns = np.flatnonzero(marks.any(axis=1)).tolist(), np.flatnonzero(marks.any(axis=0)).tolist()
    ink = Box(box.left + columns[0], box.top + rows[0], box.left + columns[-1] + 1, box.top + rows[-1] + 1)
    strokes = pixels[marks][away[marks] >= np.percentile(away[marks], 80)]  # their edges are blends
    return Appearance(ink, paper, _median(strokes))


def average(screenshot: Blob, box: Box) -> Colour:
    """The one measure of colour that neither density nor compression changes."""
    red, green, blue = map(int, pixels_in(screenshot, box).reshape(-1, 3).mean(axis=0))
    return red, green, blue


def flatness(screenshot: Blob, around: Box) -> float:
    """The share of small patches near a line of text that are one colour. In a photograph, few are."""
    grey = pixels_in(screenshot, around.grown(1.5 * around.height))[..., 1]
    rows, columns = grey.shape[0] // 6, grey.shape[1] // 6
    patches = grey[: rows * 6, : columns * 6].reshape(rows, 6, columns, 6)
    return float((np.ptp(patches, axis=(1, 3)) <= 2).mean()) if patches.size else 1.0
