"""Whether two screens have one look. The allowances are for a defect or two, which do not make a second look."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...screens.frames import Frame
from ...screens.legibility import Writing
from ...screens.pixels.colours import apart
from ...screens.pixels.ink import Ink
from ...screens.pixels.regions import regions_between

SAME_PEN, SAME_PAPER = 24, 2  # of 255: thin strokes are blends, and a background is not
OTHER_FONTS, OTHER_COLOURS, OTHER_PLACES = 0.15, 0.4, 0.4  # the shares of the texts that may have them
DEFECTS = 2  # texts that may be unlike, however few there are
MOST_SHIFTS = 3  # distances by which texts have moved up or down, since a defect pushes those after it
FEW = 5  # texts: fewer prove little, so the pixels are asked too
NEARLY_NONE = 0.04  # of a screenshot


class Likeness(NamedTuple):
    style: bool  # one font, palette and spacing
    layout: bool  # and one size, with everything in the same place


def likeness_of(left: Frame, right: Frame, texts: Sequence[tuple[Writing, Writing]]) -> Likeness:
    assert left.screenshot and right.screenshot
    inks, count = sorted(((a.ink, b.ink) for a, b in texts), key=lambda both: both[0].box.top), len(texts)
    one_size = left.screenshot.size == right.screenshot.size
    resized = sum(not (same_size(a.ink, b.ink) or _laid_out_alike(a, b)) for a, b in texts)
    recoloured = sum(not same_colours(*both) for both in inks)
    respaced = sum(abs((a.box.top - x.box.top) - (b.box.top - y.box.top)) > 1 for (x, y), (a, b) in pairwise(inks))
    style = resized <= max(DEFECTS, OTHER_FONTS * count) and recoloured <= max(DEFECTS + 1, OTHER_COLOURS * count)
    style = style and respaced <= max(DEFECTS, count / 2)
    untouched = sum(same_size(*both) and same_colours(*both) for both in inks)
    if style and count < FEW and 2 * untouched <= count:
        regions = regions_between(left.screenshot, right.screenshot, [left.status_bar]) if one_size else None
        style = (
            regions is not None
            and sum(box.area for box in regions) < NEARLY_NONE * left.screenshot.size[0] * left.screenshot.size[1]
        )
    level = [round((b.box.top - a.box.top) / 3) for a, b in inks if abs(a.box.left - b.box.left) <= 1]
    in_place = count - len(level) <= max(DEFECTS, OTHER_PLACES * count) and len(set(level) - {0}) <= MOST_SHIFTS
    return Likeness(style, style and one_size and in_place)


def same_size(a: Ink, b: Ink) -> bool:
    return abs(a.length - b.length) <= 1 + len(a.lines) and abs(a.height - b.height) <= 1


def _laid_out_alike(a: Writing, b: Writing) -> bool:
    """A browser says how much room the letters take, which is steadier than their ink."""
    ours, theirs = ([(round(box.width), round(box.height)) for e in w.elements for box in e.lines] for w in (a, b))
    return bool(ours) and ours == theirs


def same_colours(a: Ink, b: Ink) -> bool:
    return apart(a.pen, b.pen) <= SAME_PEN and apart(a.paper, b.paper) <= SAME_PAPER
