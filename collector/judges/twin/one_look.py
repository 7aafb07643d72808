"""Two screens of one look. Every changed region counts: it belongs to a difference, is set aside, or is a new one."""

from functools import reduce

from ....store.records import Box
from ...screens.frames import Frame, with_a_caret
from ...screens.legibility import Writing
from ...screens.parts import Part
from ...screens.pixels.colours import apart
from ...screens.pixels.regions import regions_between
from ...screens.pixels.thumbnails import distance, thumbnail
from ..system_areas import left_out
from .comparison import SAME_COLOUR, Comparison, Disagreement, Outcome
from .pairing import Pair
from .pictures import OTHER

MOST_PLACES = 8  # with more that nothing explains, the screen has been restyled and a person looks
NUDGE, SHIFT = 3, 10  # points: nobody sees the first without a ruler, and everybody sees the second
OTHER_ICON = 1.6  # in size
OTHER_FONT = 1.25  # in height
CARET = 3  # points wide
INDICATOR = 9  # points from the right edge, where a scroll indicator shows for a moment

# These leave everything else where it was.
IN_PLACE = ("colour", "faint", "struck", "drawn", "covered")


def compare_regions(comparison: Comparison) -> None:
    left, right = (view.frame for view in comparison.views)
    if comparison.identical or not comparison.one_look or not left.screenshot or not right.screenshot:
        return
    ignored = [box for view in comparison.views for box in left_out(view.frame, view.pack) + _restless(view.frame)]
    regions = [
        box for box in regions_between(left.screenshot, right.screenshot, ignored) if not _is_fleeting(box, left, right)
    ]
    moved = [pair for pair in comparison.pairing.pairs if _has_moved(comparison, pair)]
    _note_other_fonts(comparison)
    _note_resized_icons(comparison)
    causes = [found for found in comparison.found if found.outcome != "unseen"]
    for found in causes:
        boxes = _reach(comparison, found)
        regions = [region for region in regions if not _is_within(region, boxes, found.outcome)]
    pushing = [box for found in causes if found.sort not in IN_PLACE for box in _boxes(comparison, found)]
    lacking = [box for found in causes if found.sort == "one_sided" for box in _boxes(comparison, found)]
    pushed = [box for pair in moved for side in pair for box in [side[0].pixels] if box.area]
    pushed_from = min((box.top for box in (*pushed, *lacking)), default=float("inf"))
    if pushing and pushed:
        pushed_from = min(pushed_from, *(box.top for box in pushing))
    shifted = [region for region in regions if region.bottom > pushed_from]
    if shifted and not pushing:
        _note_moved(comparison, moved, shifted)
    regions = [region for region in regions if region not in shifted]
    for region in regions:
        outcome: Outcome = "difference" if len(regions) <= MOST_PLACES else "review"
        parts = _parts_at(comparison, region)
        comparison.note(outcome, "pixels", parts, "looks different on {0} and {1}").regions = [region]


def _restless(frame: Frame) -> list[Box]:
    """What is animated, and where a secret is painted out."""
    shown = (e for e in frame.screen.elements if e.place == "shown")
    return [
        frame.pixels(e.box.grown(NUDGE * frame.point))
        for e in shown
        if (e.moving and e.box.area < frame.screen.window.area / 2) or e.role == "progress" or "{" in e.text
    ]


def _is_fleeting(region: Box, left: Frame, right: Frame) -> bool:
    """A caret, or a scroll indicator."""
    point = left.point * left.scale
    if region.height < 3 * region.width:
        return False
    at_the_edge = region.left > (left.screen.window.right * left.scale) - INDICATOR * point
    in_a_field = any(f.pixels(field.box).holds(*region.centre) for f in (left, right) for field in with_a_caret(f))
    return at_the_edge or (in_a_field and region.width <= CARET * point)


def _has_moved(comparison: Comparison, pair: Pair) -> bool:
    a, b = pair.left[0], pair.right[0]
    in_the_frames = a.frame is comparison.views[0].frame and b.frame is comparison.views[1].frame
    return in_the_frames and (a.place == "shown" or b.place == "shown") and _displacement(pair) > 0.3


def _displacement(pair: Pair) -> float:
    """In points. A thing that has only grown has not moved."""
    a, b = pair.left[0].box, pair.right[0].box
    across = min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre[0] - b.centre[0]))
    return max(across, min(abs(a.top - b.top), abs(a.centre[1] - b.centre[1]))) / pair.left[0].frame.point


def _note_other_fonts(comparison: Comparison) -> None:
    for pair, (a, b) in comparison.writings.items():
        if a.ink.digest != b.ink.digest and comparison.is_open(pair) and _is_another_font(a, b):
            comparison.note("aside", "font", pair, "it is the same legible words in another font")


def _note_resized_icons(comparison: Comparison) -> None:
    for pair in comparison.pairing.pairs:
        a, b = pair.left[0], pair.right[0]
        if a.kind == b.kind == "icon" and a.pixels.area and b.pixels.area and a.frame.screenshot and b.frame.screenshot:
            smaller, larger = sorted((a.pixels.height, b.pixels.height))
            if smaller < larger < OTHER_ICON * smaller:
                if distance(thumbnail(a.frame.screenshot, a.pixels), thumbnail(b.frame.screenshot, b.pixels)) < OTHER:
                    comparison.note("aside", "size", pair, "it is the same icon, a little larger or smaller")


def _is_another_font(a: Writing, b: Writing) -> bool:
    ours, theirs = a.ink, b.ink
    if (
        not ours.lines
        or not theirs.lines
        or ours.underlined != theirs.underlined
        or abs(ours.strike - theirs.strike) > 0.3
    ):
        return False
    recoloured = max(apart(ours.pen, theirs.pen) / 2, apart(ours.paper, theirs.paper) * 4) > SAME_COLOUR
    reshaped = abs(ours.length - theirs.length) > 1.5 or a.text != b.text or len(a.elements) != len(b.elements)
    reshaped |= _same_blend(a, b)  # its letters only fall otherwise between the pixels
    resized = max(ours.height, theirs.height) > OTHER_FONT * min(ours.height, theirs.height) and a.text == b.text
    return reshaped and not recoloured and not resized


def _same_blend(a: Writing, b: Writing) -> bool:
    assert a.frame.screenshot and b.frame.screenshot
    return (
        distance(thumbnail(a.frame.screenshot, a.ink.box), thumbnail(b.frame.screenshot, b.ink.box)) < SAME_COLOUR / 2
    )


def _boxes(comparison: Comparison, found: Disagreement) -> list[Box]:
    frames = [view.frame for view in comparison.views]
    return [part.pixels for part in found.everything if part.frame in frames and part.pixels.area]


def _reach(comparison: Comparison, found: Disagreement) -> list[Box]:
    """Where the pixels may change because of it: its own place, its control's, and for a difference its block's."""
    frames = [view.frame for view in comparison.views]
    boxes = []
    for part in (part for part in found.everything if part.frame in frames):
        block = part.structure.block(part.element) if found.outcome != "aside" else None
        for holder in filter(None, (part.element, part.control, block)):
            boxes.append(part.frame.pixels(holder.box.grown(NUDGE * part.frame.point)))
    return boxes


def _is_within(region: Box, boxes: list[Box], outcome: Outcome) -> bool:
    """Touching a difference is enough to be a part of it. What is set aside has to cover the region."""
    covered = max(((region & box).area for box in boxes), default=0)
    return covered > (0.7 * region.area if outcome == "aside" else 0)


def _note_moved(comparison: Comparison, moved: list[Pair], regions: list[Box]) -> None:
    """Something has moved or grown, and pushed the rest along. It starts at the first region."""
    first = min(moved, key=lambda pair: min(side[0].box.top for side in pair))
    furthest = max(map(_displacement, moved))
    if furthest <= NUDGE:
        comparison.note("aside", "place", first, f"it and what follows have moved by {NUDGE} points at most")
        return
    found = comparison.note(
        "difference" if furthest > SHIFT else "review", "place", first, "is in another place on {0} and {1}"
    )
    own = reduce(Box.__or__, (side[0].pixels for side in first))
    found.regions = [region for region in regions[:1] if region.top < own.top]


def _parts_at(comparison: Comparison, region: Box) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """The smallest pair that has most of a region in it, or that lies within it."""

    def fits(part: Part) -> bool:
        box = part.frame.pixels(part.control.box if part.kind != "picture" else part.element.box) | part.pixels
        return part.place == "shown" and (box & region).area > 0.6 * min(region.area, box.area)

    pairs = [
        pair
        for pair in comparison.pairing.pairs
        if pair.left[0].frame is comparison.views[0].frame and fits(pair.left[0])
    ]
    return min(pairs, key=lambda pair: abs(pair.left[0].pixels.area - region.area), default=((), ()))
