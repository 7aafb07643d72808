"""The pictures, charts and icons of a screenshot: whatever is drawn besides text, rules and frames."""

from collections.abc import Sequence

import numpy as np

from ....store.blobs import Blob
from ....store.records import Box
from .images import decoded
from .regions import islands, point, window

EDGE = 20  # of 255
CORNER = 16  # points: how far a rounded frame reaches into its box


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
