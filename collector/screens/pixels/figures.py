"""The pictures, charts and icons of a screenshot: whatever is drawn besides text, rules and frames."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....store.blobs import Blob
from ....store.records import Box
from .colours import GREY
from .glyphs import SIDE, Cells, Glyph, glyph_in
from .images import decoded, pixels_in
from .ink import ink_in
from .regions import islands, point, runs, window

EDGE = 20  # of 255
CORNER = 16  # points: how far a rounded frame reaches into its box
CARET = 3  # points: a coloured line no wider, and as tall as the text, comes and goes
ONE_SHAPE, OTHER_SHAPE = 0.08, 0.25  # of their ink: one drawing at two densities differs by 0.06, and ↑ from ↓ by 0.3
HUES = 12  # steps round the colour wheel
SMALLEST_MARK = 12  # square points of one hue: a dot 4 points across


def figures(screenshot: Blob, texts: Sequence[Box], hidden: Sequence[Box]) -> list[Box]:
    step = max(1, int(point(screenshot.size)))
    unit = point(screenshot.size) / step
    pixels = np.asarray(decoded(screenshot).reduce(step)).astype(np.int16)
    marked = np.zeros(pixels.shape[:2], np.bool_)
    marked[1:-1] = (np.abs(pixels[2:] - pixels[:-2]) > EDGE).any(axis=2)
    marked[:, 1:-1] |= (np.abs(pixels[:, 2:] - pixels[:, :-2]) > EDGE).any(axis=2)
    for box in (*texts, *hidden):
        marked[window(box.scaled(1 / step).grown(3 * unit))] = False
    small = [text.scaled(1 / step) for text in texts]
    found: list[Box] = []
    waiting = [(box, 0) for box in islands(marked, 3 * unit, 3 * unit)]
    while waiting:
        box, depth = waiting.pop()
        if min(box.width, box.height) < 7 * unit:
            continue
        inner = box.grown(-5 * unit)
        if not any(box.holds(*text.centre) for text in small):
            found.append(box.scaled(step))
        elif inner.area and depth < 3:  # a button or a card: look inside its frame
            left, top = max(0, round(inner.left)), max(0, round(inner.top))
            for piece in islands(marked[window(inner)], 3 * unit, 3 * unit):
                placed = Box(piece.left + left, piece.top + top, piece.right + left, piece.bottom + top)
                is_a_corner = placed & inner.grown(-1) != placed and min(piece.width, piece.height) < CORNER * unit
                waiting += [] if is_a_corner else [(placed, depth + 1)]
    return _joined(found, point(screenshot.size))


def glyphs_along(screenshot: Blob, box: Box) -> list[Glyph]:
    """The separate marks of a figure from left to right, such as a rating's stars. One on a picture has none."""
    unit = point(screenshot.size)
    around = (box.grown(2 * unit) & Box(0, 0, *screenshot.size)).scaled(1)
    paper = ink_in(screenshot, [around.grown(box.height / 2)], tight=True).paper
    away = np.abs(pixels_in(screenshot, around).astype(np.int16) - paper).max(axis=2)
    columns = runs((away > max(EDGE, away.max(initial=0) / 2)).any(axis=0))
    # A solid mark must not be taken for the paper, so more than it is looked at.
    tall = around._replace(top=around.top - box.height / 4, bottom=around.bottom + box.height / 4)
    places = (tall._replace(left=around.left + start - 1, right=around.left + end + 1) for start, end in columns)
    return [glyph for place in places if (glyph := glyph_in(screenshot, place))]


def is_another_shape(a: Glyph, b: Glyph) -> bool:
    """By the share of their ink that lies apart, so that a thin glyph counts as much as a solid one."""

    def unshared(cells: Cells) -> float:
        return float(np.abs(a.ink - cells).sum() / max(1, (a.ink + cells).sum()))

    # A thick arrow covers much of the opposite one, but fits it far better when turned.
    turned = min(unshared(np.rot90(b.ink.reshape(SIDE, SIDE), quarters).ravel()) for quarters in (1, 2, 3))
    return unshared(b.ink) > min(OTHER_SHAPE, turned + ONE_SHAPE)


def has_another_hue(screenshots: Sequence[Blob], boxes: Sequence[Box]) -> bool:
    """Whether either box has a mark in a hue that the other has next to none of, nor of its neighbours."""
    a, b = map(_hues, screenshots, boxes)
    for (own, _), (_, other) in ((a, b), (b, a)):
        near = other + np.roll(other, 1) + np.roll(other, -1)
        if ((own >= SMALLEST_MARK) & (near < own / 8)).any():
            return True
    return False


def _hues(screenshot: Blob, box: Box) -> list[NDArray[np.float64]]:
    """The square points of each hue: in clear marks, then in any trace, since a thin line pales at a lower density.

    Pixels are averaged first, which takes the coloured fringes off letters.
    """
    unit = point(screenshot.size)
    step = max(2, round(unit))
    part = decoded(screenshot).crop((box & Box(0, 0, *screenshot.size)).scaled(1)[:]).reduce(step)
    chroma = np.ptp(np.asarray(part), axis=2)
    clear, traces = chroma >= 1.5 * GREY, chroma >= GREY
    for start, end in runs(traces.all(axis=0)):
        if (end - start) * step <= CARET * unit:
            clear[:, start:end] = False
    hues = np.asarray(part.convert("HSV"))[..., 0].astype(int) * HUES // 256
    return [np.asarray(np.bincount(hues[at], minlength=HUES) * (step / unit) ** 2) for at in (clear, traces)]


def _joined(boxes: Sequence[Box], unit: float) -> list[Box]:
    """The bars of a chart stand apart, and are one figure."""
    joined: list[Box] = []
    for box in sorted(boxes):
        for other in joined[-40:]:
            near = box.left - other.right < 14 * unit and (box & other).height > 0
            if near and max(box.height, other.height) > 48 * unit:
                joined.remove(other)
                box |= other
        joined.append(box)
    return sorted(joined, key=lambda box: (box.top, box.left))
