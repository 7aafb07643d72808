"""Where two screenshots of one size differ, as boxes. No percentage tells a wrong digit from a clock; places do."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageChops, ImageFilter

from ....store.blobs import Blob
from ....store.records import Box
from .drawing import ALERT
from .images import Grid, Pixels, decoded, encoded, halved
from .measurements import measured

VISIBLE = 10  # of 255, in any channel
TINT = 5  # the eye sees less over an area than in a stroke: white against #F9F9F9 is the least that counts
# Lossy files ring around every edge but keep the average of a patch, so they are compared by averages.
LOSSY_DETAIL = 30  # brightness over 3 × 3 pixels
LOSSY_COLOUR = 16  # any channel over a block
BLOCK = 16
MOST_REGIONS = 200


def point(size: tuple[int, int]) -> float:
    """About how many pixels a phone's point is."""
    return max(1.0, min(size) / 400)


def runs(marked: ArrayLike, bridge: float = 0) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values. Gaps no longer than `bridge` do not end one."""
    at = np.flatnonzero(marked)
    if not at.size:
        return []
    breaks = np.flatnonzero(np.diff(at) > bridge + 1)
    return list(zip([int(at[0]), *at[breaks + 1].tolist()], [*(at[breaks] + 1).tolist(), int(at[-1]) + 1], strict=True))


def islands(marked: Grid, across: float, down: float) -> list[Box]:
    """Tight boxes around the marks, cut apart wherever a blank lane is wider than `across` or taller than `down`."""
    found: list[Box] = []
    waiting = [(0, 0, marked.shape[1], marked.shape[0])]
    while waiting:
        left, top, right, bottom = waiting.pop()
        part = marked[top:bottom, left:right]
        pieces = [
            (left + x0, top + y0, left + x1, top + y1)
            for y0, y1 in runs(part.any(axis=1), down)
            for x0, x1 in runs(part[y0:y1].any(axis=0), across)
        ]
        if pieces == [(left, top, right, bottom)] or len(found) + len(waiting) > 20 * MOST_REGIONS:
            found += [Box(*piece) for piece in pieces]
        else:
            waiting += pieces
    return sorted(found, key=lambda box: (box.top, box.left))


def window(box: Box) -> tuple[slice, slice]:
    """The box as an index into an array of rows."""
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return slice(top, bottom), slice(left, right)


def changed_pixels(left: Blob, right: Blob) -> Grid:
    """True where a person could see a difference."""
    images = decoded(left), decoded(right)
    width, height = left.size
    a, b = (np.asarray(image).reshape(height, -1) for image in images)
    rows = np.flatnonzero((a != b).any(axis=1))
    a, b = a[rows], b[rows]
    apart = np.maximum(a, b) - np.minimum(a, b)
    if _is_noise(apart[::4]):
        return _changed_on_average(*images)
    most = np.maximum(np.maximum(apart[:, 0::3], apart[:, 1::3]), apart[:, 2::3])
    changed = np.zeros((height, width), np.bool_)
    changed[rows] = (most > VISIBLE) | _in_patches(most > TINT)
    return changed


def _in_patches(marked: Grid) -> Grid:
    """The marks that fill a whole block, as a new background does and the edge of a letter does not."""
    rows, columns = (length // BLOCK for length in marked.shape)
    within = np.s_[: rows * BLOCK, : columns * BLOCK]
    full = marked[within].reshape(rows, BLOCK, columns * BLOCK).all(axis=1).reshape(rows, columns, BLOCK).all(axis=2)
    patches = np.zeros_like(marked)
    if full.any():
        patches[within] = full.repeat(BLOCK, 0).repeat(BLOCK, 1)
    return patches


def _is_noise(apart: Pixels) -> bool:
    """Compression leaves speckle: mostly faint, and unlike a changed colour, different from one pixel to the next."""
    faint = (apart > 0) & (apart <= VISIBLE)
    speckle = np.count_nonzero(faint[:, 3:] & (apart[:, 3:] != apart[:, :-3]))
    return bool(speckle > 1000 and speckle > np.count_nonzero(apart > VISIBLE))


def _changed_on_average(left: Image.Image, right: Image.Image) -> Grid:
    soft = [image.convert("L").filter(ImageFilter.BoxBlur(1)) for image in (left, right)]
    detail = np.asarray(ImageChops.difference(*soft)) > LOSSY_DETAIL
    blocks = np.asarray(ImageChops.difference(left.reduce(BLOCK), right.reduce(BLOCK))).max(axis=2) > LOSSY_COLOUR
    changed: Grid = detail | blocks.repeat(BLOCK, 0).repeat(BLOCK, 1)[: left.height, : left.width]
    return changed


def changed_regions(changed: Grid, ignore: Iterable[Box] = ()) -> list[Box]:
    """Letters of a word and words of a line come as one region. `changed` loses what is ignored."""
    for box in ignore:
        changed[window(box)] = False
    unit = point((changed.shape[1], changed.shape[0]))
    regions = [box for box in islands(changed, 16 * unit, 3 * unit) if box.area > 1]
    return regions if len(regions) <= MOST_REGIONS else [reduce(Box.__or__, regions)]


def regions_between(left: Blob, right: Blob, ignore: Iterable[Box]) -> list[Box]:
    return [Box(*edges) for edges in _regions_between(right, left, sorted({tuple(box) for box in ignore}))]


@measured
def _regions_between(right: Blob, left: Blob, ignore: list[tuple[float, ...]]) -> list[Box]:
    return changed_regions(changed_pixels(left, right), (Box(*edges) for edges in ignore))


class Shift(NamedTuple):
    start: int
    by: int  # how much lower the rows from `start` on are on the right
    rows: Grid  # those whose change it accounts for


def shift_between(left: Blob, right: Blob, changed: Grid) -> Shift | None:
    """Whether most of what changed is the same rows of pixels, higher or lower."""
    a, b = (np.array([zlib.crc32(row) for row in np.asarray(decoded(shot))]) for shot in (left, right))
    differing = np.asarray(changed.any(axis=1))
    counts = Counter(a.tolist()) + Counter(b.tolist())
    places = {row: at for at, row in enumerate(b.tolist()) if counts[row] == 2}
    telling = [(at, row) for at, row in enumerate(a.tolist()) if differing[at] and counts[row] <= 2]
    moves = [(at, places[row] - at) for at, row in telling if row in places]
    [(by, votes)] = Counter(by for _, by in moves).most_common(1) or [(0, 0)]
    if not by or votes < max(8, len(telling) / 3):
        return None
    same = a == np.roll(b, -by)
    start = min(at for at, moved in moves if moved == by)
    first = int(differing.argmax())
    while start > first - min(by, 0) and same[start - 1]:  # back over the blank rows before it
        start -= 1
    start += min(by, 0)
    if sum(moved * by < 0 for _, moved in moves) > 4:  # things have changed places
        return None
    end = max(at for at, moved in moves if moved == by)
    rows = same | (np.arange(len(a)) > end)
    rows[: max(0, start)], rows[max(0, start) : start + abs(by)] = False, True
    return Shift(max(0, start), by, rows)


def overlay(screenshot: Blob, changed: Grid, ignored: Sequence[Box]) -> Blob:
    """The screenshot faded, with the changed pixels in red and what was left out in blue."""
    grey = halved(decoded(screenshot).convert("L"))
    shades = np.asarray(grey) >> 5  # eight of them, so that the picture is quick to make and small
    ratio = grey.width / screenshot.size[0]
    for box in ignored:
        shades[window(box.scaled(ratio))] |= 8
    marks = Image.fromarray(changed.view(np.uint8) * np.uint8(255))
    shades[np.asarray(halved(marks)) > 0] = 16
    image = Image.fromarray(shades)
    fades = [164 + 13 * shade for shade in range(8)]
    image.putpalette([*(v for f in fades for v in (f, f, f)), *(v for f in fades for v in (f - 45, f - 25, f)), *ALERT])
    return encoded(image, lossless=True)
