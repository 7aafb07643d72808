"""The shape of an icon, whatever its colours and size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ....store.blobs import Blob
from ....store.records import Box
from .colours import apart
from .images import Pixels, pixels_in
from .ink import ink_in
from .measurements import measured

SIDE = 12  # cells
SOLID = 0.7  # of its square
FILLED = 1.3  # times the ink of its outlined form

Cells = NDArray[np.float64]  # how much of each is covered


class Glyph(NamedTuple):
    box: Box  # of its ink, in screenshot pixels
    ink: Cells
    silhouette: Cells

    @property
    def is_solid(self) -> bool:
        """Whether it is a plain disc or square, with nothing drawn in it."""
        return bool(self.ink.mean() > SOLID and (self.silhouette - self.ink).max() < 1 - SOLID)

    def unlikeness(self, other: "Glyph") -> float:
        """From 0 to 1, in the quarter of the cells that differ most."""
        return _apart(self.ink, other.ink)

    def unlikeness_if_filled(self, other: "Glyph") -> float:
        """One look outlines an icon that another fills in."""
        lighter, heavier = sorted((self.ink.sum(), other.ink.sum()))
        by_outline = _apart(self.silhouette, other.silhouette) if heavier > FILLED * lighter else 1
        return min(self.unlikeness(other), by_outline)


def glyph_in(screenshot: Blob, box: Box) -> Glyph | None:
    """None where nothing is drawn, or it lies on a picture."""
    ink = ink_in(screenshot, [box], tight=True)
    if not ink.lines or not ink.plain:
        return None
    both = _measure_glyph(screenshot, ink.box[:], ink.paper, apart(ink.pen, ink.paper))
    return Glyph(ink.box, *(np.frombuffer(bytes.fromhex(cells), np.uint8) / 255 for cells in both))


@measured
def _measure_glyph(screenshot: Blob, edges: tuple[float, ...], paper: tuple[int, ...], contrast: int) -> list[str]:
    away = np.abs(
        pixels_in(screenshot, Box(*edges).grown(1) & Box(0, 0, *screenshot.size)).astype(np.int16) - paper
    ).max(axis=2)
    ink = (255.0 * away / max(1, contrast)).clip(0, 255).astype(np.uint8)
    # A pixel is inside the shape as far as there is ink on all four sides of it.
    shadows = [np.maximum.accumulate(ink, axis) for axis in (0, 1)]
    shadows += [np.flip(np.maximum.accumulate(np.flip(ink, axis), axis), axis) for axis in (0, 1)]
    return [_shrunk(ink), _shrunk(np.minimum.reduce(shadows))]


def _shrunk(ink: Pixels) -> str:
    """Its edges are found to a fraction of a pixel, or a thin glyph would change with where it falls."""
    (left, right), (top, bottom) = (_extent(ink.max(axis) / max(1, ink.max())) for axis in (0, 1))
    half, margin = max(right - left, bottom - top) / 2, max(ink.shape)
    x, y = margin + (left + right) / 2, margin + (top + bottom) / 2
    square = (x - half, y - half, x + half, y + half)
    return Image.fromarray(np.pad(ink, margin)).resize((SIDE, SIDE), Image.Resampling.BILINEAR, square).tobytes().hex()


def _extent(profile: Cells) -> tuple[float, float]:
    """The outermost pixel at each end is covered only in part, and so may be the next."""
    return 2 - profile[:2].sum(), len(profile) - 2 + profile[-2:].sum()


def _apart(a: Cells, b: Cells) -> float:
    return float(np.sort(np.abs(a - b))[-a.size // 4 :].mean())
