"""The shape and colours of what is written in a box of a screenshot."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from ....store.blobs import Blob
from ....store.records import Box
from .colours import GREY, Colour, contrast
from .images import FAINT, Grid, Pixels, pixels_in
from .measurements import measured
from .regions import runs

STROKE = 0.4  # of the strongest mark's distance from the paper: anything fainter is a blend at an edge
RULE = 0.96  # of a line's length: letters never fill a row of pixels so far
SLIVER = 0.3  # of the tallest line: anything lower is an accent, or the tail of a neighbour
WHOLE_WAY = 9
ACCENT = 0.02  # of the strokes: one word of a long line
PLAIN = 0.4  # of a box: with this much in one colour, the text is not on a picture


@dataclass(frozen=True)
class Ink:
    lines: tuple[Box, ...]  # tight around the letters, in screenshot pixels; none where nothing is drawn
    paper: Colour
    pen: Colour
    plain: bool  # the paper is one colour, so that pen and paper can be relied on
    marks: int = 0  # separate shapes: about one for each letter
    widest_gap: float = 0  # in line heights
    strike: float = (
        0  # the longest unbroken stroke through its middle, in line heights, or WHOLE_WAY if it goes the whole way
    )
    underlined: bool = False
    digest: int = 0  # the same for the same pixels
    accents: tuple[Colour, ...] = ()  # each hue that some of its letters have

    @property
    def box(self) -> Box:
        return reduce(Box.__or__, self.lines) if self.lines else Box(0, 0, 0, 0)

    @property
    def length(self) -> float:
        return sum(line.width for line in self.lines)

    @property
    def height(self) -> float:
        return max((line.height for line in self.lines), default=0)

    @property
    def contrast(self) -> float:
        return contrast(self.pen, self.paper)


def ink_in(screenshot: Blob, boxes: Sequence[Box], *, tight: bool = False) -> Ink:
    """Of one text, which may be in several boxes. Unless they are `tight`, they may hold a button or a badge too."""
    found = []
    for box in boxes:
        lines, paper, pen, *rest = _measure(screenshot, tuple(box), tight)
        ink = Ink(tuple(Box(*line) for line in lines), tuple(paper), tuple(pen), *rest)
        found.append(replace(ink, accents=tuple(map(tuple, ink.accents))) if ink.accents else ink)
    main = max(found, key=lambda ink: ink.length)
    if len(found) == 1:
        return main
    return Ink(
        tuple(line for ink in found for line in ink.lines),
        main.paper,
        main.pen,
        all(ink.plain for ink in found),
        sum(ink.marks for ink in found),
        max(ink.widest_gap for ink in found),
        max(ink.strike for ink in found),
        main.underlined,
        hash(tuple(ink.digest for ink in found)),
        tuple(accent for ink in found for accent in ink.accents),
    )


@measured
def _measure(screenshot: Blob, edges: tuple[float, ...], tight: bool) -> list[Any]:
    """The fields of an `Ink`, in order."""
    box = (Box(*edges) & Box(0, 0, *screenshot.size)).scaled(1)
    pixels = pixels_in(screenshot, box)
    if not pixels.size:
        return [[], (0, 0, 0), (0, 0, 0), False]
    paper, away = _paper(pixels)
    plain = bool(np.count_nonzero(away <= FAINT) >= PLAIN * away.size)
    marked, slab = _without_frames(away > max(FAINT, STROKE * int(away.max())))
    if slab and not tight:  # a button or a badge inside the box, with the words on it
        inner = Box(box.left + slab.left, box.top + slab.top, box.left + slab.right, box.top + slab.bottom)
        if (within := _measure(screenshot, tuple(inner), True))[0]:
            return list(within)
    rules = _rules(marked)
    marked[rules] = False
    lines = _lines(marked, rules)
    if not lines:
        return [[], paper, paper, plain]
    if not tight and (written := _without_icons(lines)) != lines:  # a tab has its icon over its label
        around = reduce(Box.__or__, written).grown(0.25 * written[0].height)
        inner = Box(box.left + around.left, box.top + around.top, box.left + around.right, box.top + around.bottom)
        return list(_measure(screenshot, tuple((inner & box).scaled(1)), True))
    strokes, strength = pixels[marked], away[marked]
    pen = strokes[strength >= 0.9 * strength.max()].mean(axis=0).round().astype(int).tolist()
    pieces = [runs(marked[int(line.top) : int(line.bottom)].any(axis=0)) for line in lines]
    gaps = [b[0] - a[1] for line in pieces for a, b in pairwise(line)]
    first = lines[0]
    depths = [(row - first.top) / first.height for row in rules]
    whole = reduce(Box.__or__, lines)
    return [
        [(box.left + line.left, box.top + line.top, box.left + line.right, box.top + line.bottom) for line in lines],
        paper,
        pen,
        plain,
        sum(map(len, pieces)),
        round(max(gaps, default=0) / max(line.height for line in lines), 2),
        max(_strike(away, line) for line in lines),
        any(0.72 < depth < 1.4 for depth in depths),
        zlib.crc32(pixels[int(whole.top) : int(whole.bottom), int(whole.left) : int(whole.right)].tobytes()),
        _accents(strokes[strength >= 0.6 * strength.max()], paper),
    ]


def _strike(away: Pixels, line: Box) -> float:
    middle = away[round(line.top + 0.25 * line.height) : round(line.top + 0.68 * line.height) + 1]
    filled = middle[:, int(line.left) : int(line.right)] > max(FAINT, STROKE * 0.6 * int(away.max()))
    if line.height < 5 or line.width < 1.2 * line.height:
        return 0
    fullest = filled[np.count_nonzero(filled, axis=1).argmax()]
    longest = max((end - start for start, end in runs(fullest)), default=0)
    return WHOLE_WAY if longest >= RULE * line.width else round(min(longest / line.height, WHOLE_WAY), 1)


def _accents(strokes: Pixels, paper: list[int]) -> list[list[int]]:
    """On coloured paper every stroke is a blend with it, so there are none."""
    strong = strokes[strokes.max(axis=1) - strokes.min(axis=1) >= 1.5 * GREY]
    if max(paper) - min(paper) >= GREY or len(strong) < ACCENT * len(strokes):
        return []
    sextants = 3 * strong.argmax(axis=1) + strong.argmin(axis=1)
    groups = (strong[sextants == sextant] for sextant in np.unique(sextants))
    return [group.mean(axis=0).round().astype(int).tolist() for group in groups if len(group) >= ACCENT * len(strokes)]


def _paper(pixels: Pixels) -> tuple[list[int], Pixels]:
    """The commonest colour, and how far each pixel is from it."""
    sample = pixels.reshape(-1, 3)[:: pixels.size // 3000 | 1]
    shades = (sample >> 3).astype(np.int32) @ (1024, 32, 1)
    values, counts = np.unique(shades, return_counts=True)
    paper = np.median(sample[shades == values[counts.argmax()]], axis=0).astype(np.uint8)
    apart = np.maximum(pixels, paper) - np.minimum(pixels, paper)
    return paper.tolist(), np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])


def _without_frames(marked: Grid) -> tuple[Grid, Box | None]:
    """Leaves out borders and rounded corners. Also gives a solid shape that is large enough to hold the words."""
    import cv2

    height, width = marked.shape
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked.view(np.uint8))
    across, down, area = stats[:, 2], stats[:, 3], stats[:, 4]
    frames = (down >= 0.94 * height) | ((across > 0.8 * width) & (down > 0.6 * height) & (area < 0.12 * across * down))
    frames[labels[[0, 0, -1, -1], [0, -1, 0, -1]]] = True
    frames[0] = True  # the paper
    slab = None
    if len(stats) > 1:
        left, top, wide, tall, filled = stats[1 + area[1:].argmax()].tolist()
        is_solid = filled > 0.62 * wide * tall and filled > 0.8 * area[1:].sum()
        if is_solid and min(wide, tall) > 0.45 * height and wide * tall < 0.95 * width * height:
            slab = Box(left, top, left + wide, top + tall)
    return np.asarray(~frames[labels]), slab


def _rules(marked: Grid) -> list[int]:
    """The rows that a strike-through, an underline or a rule fills."""
    columns, rows = np.flatnonzero(marked.any(axis=0)), np.flatnonzero(marked.any(axis=1))
    if not columns.size or (length := columns[-1] - columns[0] + 1) < 1.5 * (rows[-1] - rows[0] + 1):
        return []
    rules = np.flatnonzero(np.count_nonzero(marked, axis=1) >= RULE * length)
    return [] if len(rules) > len(rows) / 3 else rules.tolist()  # a dash or a bar is all that there is


def _without_icons(lines: list[Box]) -> list[Box]:
    """An icon is about as wide as it is tall, and taller than the words that go with it."""
    worded = [line for line in lines if line.width > 1.6 * line.height]
    tallest = max((line.height for line in worded), default=float("inf"))
    return [line for line in lines if line in worded or line.height < 1.25 * tallest]


def _lines(marked: Grid, rules: list[int]) -> list[Box]:
    filled = np.asarray(marked.any(axis=1))
    for top, bottom in runs(np.isin(np.arange(len(filled)), rules)):  # a strike-through does not cut its line in two
        filled[top:bottom] = top > 0 and bottom < len(filled) and filled[top - 1] and filled[bottom]
    bands = runs(filled)
    tallest = max((bottom - top for top, bottom in bands), default=0)
    found = []
    for top, bottom in bands:
        if bottom - top >= SLIVER * tallest:
            columns = np.flatnonzero(marked[top:bottom].any(axis=0))
            found.append(Box(int(columns[0]), top, int(columns[-1]) + 1, bottom))
    return found
