"""Two screens of one look. Every changed region counts: it belongs to a difference, is set aside, or is a new one."""

from collections.abc import Hashable
from functools import reduce

from ....store.records import Box
from ...screens.frames import Frame, with_a_caret
from ...screens.legibility import Writing, lost_from
from ...screens.parts import Part
from ...screens.pixels import ocr
from ...screens.pixels.colours import apart
from ...screens.pixels.regions import VISIBLE, regions_between
from ...screens.pixels.thumbnails import distance, thumbnail
from ..system_areas import left_out
from .colours import FEWEST_ROWS
from .comparison import Comparison, Disagreement, Outcome
from .grouping import grouped
from .likeness import SAME_PEN, same_size
from .pairing import Pair, Parts
from .pictures import OTHER

MOST_PLACES = 3  # with more that nothing explains, the screen has been restyled and a person looks
NUDGE, SHIFT = 3, 10  # points: nobody sees the first without a ruler, and everybody sees the second
OTHER_ICON = 1.6  # in size
OTHER_FONT = 1.25  # in height; a font may be wider by the square of this
SHADE = 32  # of 255: what a pointer or a press does to a button
COVERED = 0.7  # of a region
CARET = 3  # points wide
INDICATOR = 9  # points from the right edge, where a scroll indicator shows for a moment

LOOKS_DIFFERENT = "looks different on {0} and {1}"
# These leave everything else where it was.
IN_PLACE = ("colour", "faint", "struck", "drawn", "covered")


def compare_regions(comparison: Comparison) -> None:
    left, right = (view.frame for view in comparison.views)
    if comparison.identical or not comparison.one_look or not left.screenshot or not right.screenshot:
        return
    ignored = [box for view in comparison.views for box in left_out(view.frame, view.pack) + _restless(view.frame)]
    regions = regions_between(left.screenshot, right.screenshot, ignored)
    regions = [region for region in regions if not _is_fleeting(region, left, right)]
    if not regions:
        return
    start = len(comparison.found)
    _note_lettering(comparison, regions)
    _note_resized_icons(comparison)
    pushed_from = _note_moves(comparison, regions)
    reaches = [(found.outcome, box) for found in comparison.found for box in _reach(comparison, found)]
    reported = [box for outcome, box in reaches if outcome in ("difference", "review")]
    set_aside = [box for outcome, box in reaches if outcome == "aside"]
    # Touching a difference is enough to be a part of it. What is set aside has to cover the region.
    regions = [r for r in regions if not any((r & box).area for box in reported) and not _is_covered(r, set_aside)]
    # Below something that has moved, every pixel has, and each part there has been compared with its partner.
    regions = [region for region in regions if region.bottom <= pushed_from]
    for region in regions:
        in_doubt = _is_a_shade(region, left, right) or _has_the_focus(region, left) != _has_the_focus(region, right)
        outcome: Outcome = "review" if in_doubt else "difference"
        comparison.note(outcome, "pixels", _parts_at(comparison, region), LOOKS_DIFFERENT).regions = [region]
    _note_restyling(comparison, [found for found in comparison.found[start:] if found.outcome != "aside"])


def _note_restyling(comparison: Comparison, changes: list[Disagreement]) -> None:
    """A defect or two leave a few marks. Marks all over, with nothing wrong in what is there, are a change of style."""
    if (places := len(grouped(comparison, changes))) > MOST_PLACES:
        comparison.found = [found for found in comparison.found if found not in changes]
        restyled = comparison.note(
            "review", "style", ((), ()), f"looks different in {places} places on {{0}} and {{1}}"
        )
        restyled.regions = [box for found in changes for box in found.regions or _boxes(comparison, found)]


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
    assert left.screenshot and right.screenshot
    shift = (thumbnail(left.screenshot, region) - thumbnail(right.screenshot, region)).mean(axis=(0, 1))
    is_grey = shift.max() - shift.min() < SAME_PEN  # an indicator only darkens or lightens what is under it
    at_the_edge = is_grey and region.left > (left.screen.window.right * left.scale) - INDICATOR * point
    in_a_field = any(f.pixels(field.box).holds(*region.centre) for f in (left, right) for field in with_a_caret(f))
    return at_the_edge or (in_a_field and region.width <= CARET * point)


def _is_a_shade(region: Box, left: Frame, right: Frame) -> bool:
    assert left.screenshot and right.screenshot
    return int(abs(thumbnail(left.screenshot, region) - thumbnail(right.screenshot, region)).max()) <= SHADE


def _has_the_focus(region: Box, frame: Frame) -> bool:
    """Whether it lies within the ring of a field that is being typed into."""
    rings = (frame.pixels(field.box.grown(2 * NUDGE * frame.point)) for field in with_a_caret(frame))
    return any(region & ring == region for ring in rings)


def _has_moved(comparison: Comparison, pair: Pair) -> bool:
    a, b = pair.left[0], pair.right[0]
    in_the_frames = a.frame is comparison.views[0].frame and b.frame is comparison.views[1].frame
    return in_the_frames and (a.place == "shown" or b.place == "shown") and _displacement(pair) > 0.3


def _displacement(pair: Pair) -> float:
    """In points. A thing that has only grown has not moved."""
    a, b = _boxes_of(pair)
    across = min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre[0] - b.centre[0]))
    return max(across / pair.left[0].frame.point, _drop(pair))


def _boxes_of(pair: tuple[Parts, Parts]) -> list[Box]:
    return [reduce(Box.__or__, (part.box for part in side)) for side in pair]


def _drop(pair: Pair) -> float:
    a, b = _boxes_of(pair)
    return min(abs(a.top - b.top), abs(a.centre[1] - b.centre[1])) / pair.left[0].frame.point


def _note_lettering(comparison: Comparison, regions: list[Box]) -> None:
    """Texts are compared where each side has them, so that one which was pushed along is still looked at."""
    for pair in comparison.pairing.pairs:
        heights = sorted(side[0].element.lines[0].height for side in pair if side[0].element.lines and side[0].in_view)
        resized = len(heights) == 2 and heights[1] > OTHER_FONT * heights[0] + 1
        if resized and pair not in comparison.writings and comparison.is_open(pair):  # its ink cannot be seen whole
            comparison.note("difference", "size", pair, "has another size on {0} and {1}")
    for pair, (a, b) in comparison.writings.items():
        changed = a.frame is comparison.views[0].frame and any((region & a.ink.box).area for region in regions)
        if not changed or a.ink.digest == b.ink.digest or not comparison.is_open(pair) or pair.left[0].kind != "text":
            continue
        if _is_another_font(a, b):
            _note_font(comparison, pair)
        elif a.ink.plain and b.ink.plain:
            only_a_shade = _is_another_font(a, b, paper=SHADE)
            comparison.note("review" if only_a_shade else "difference", "pixels", pair, LOOKS_DIFFERENT)


def _note_font(comparison: Comparison, pair: Pair) -> None:
    """A page may have another font. One text in it may mean something, as an unread message in a list does."""
    (a, b), column = comparison.writings[pair], _column_of(pair)
    kept = {other: x.ink.digest == y.ink.digest for other, (x, y) in comparison.writings.items() if other is not pair}
    rows = [is_kept for other, is_kept in kept.items() if _column_of(other) == column]
    is_respaced = a.text == b.text and len(a.elements) == len(b.elements) and not same_size(a.ink, b.ink)
    if is_respaced and len(rows) >= FEWEST_ROWS - 1 and any(rows):
        comparison.note("difference", "pixels", pair, "is in another font on {0} and {1}, unlike its neighbours")
    elif is_respaced and sum(kept.values()) > len(kept) / 2:
        comparison.note("review", "pixels", pair, "is in another font on {0} and {1}, unlike the rest of the screen")
    else:
        comparison.note("aside", "font", pair, "it is the same legible words in another font")


def _column_of(pair: Pair) -> Hashable:
    return pair.left[0].structure.column(pair.left[0].element)


def _note_resized_icons(comparison: Comparison) -> None:
    for pair in comparison.pairing.pairs:
        a, b = pair.left[0], pair.right[0]
        if a.kind == b.kind == "icon" and a.pixels.area and b.pixels.area and a.frame.screenshot and b.frame.screenshot:
            smaller, larger = sorted((a.pixels.height, b.pixels.height))
            if smaller < larger < OTHER_ICON * smaller:
                if distance(thumbnail(a.frame.screenshot, a.pixels), thumbnail(b.frame.screenshot, b.pixels)) < OTHER:
                    comparison.note("aside", "size", pair, "it is the same icon, a little larger or smaller")


def _is_another_font(a: Writing, b: Writing, paper: int = VISIBLE) -> bool:
    """Or the same one, with its letters falling otherwise between the pixels."""
    ours, theirs = a.ink, b.ink
    if not ours.lines or not theirs.lines or len(ours.accents) != len(theirs.accents):
        return False
    decorated = ours.underlined != theirs.underlined or abs(ours.strike - theirs.strike) > 1
    recoloured = apart(ours.pen, theirs.pen) > 2 * SAME_PEN or apart(ours.paper, theirs.paper) > paper
    heights, lengths = sorted((ours.height, theirs.height)), sorted((ours.length, theirs.length))
    resized = heights[1] > OTHER_FONT * heights[0] + 1 or lengths[1] > OTHER_FONT**2 * lengths[0]
    resized = resized and a.text.isupper() == b.text.isupper()
    damaged = abs(ours.widest_gap - theirs.widest_gap) > 0.5 or (a.boxes == b.boxes and _are_unlike(a, b))
    return not (decorated or recoloured or resized or damaged)


def _are_unlike(a: Writing, b: Writing) -> bool:
    assert a.frame.screenshot and b.frame.screenshot
    if distance(thumbnail(a.frame.screenshot, a.ink.box), thumbnail(b.frame.screenshot, b.ink.box)) <= OTHER:
        return False
    is_legible = all(
        w.reading and w.reading.confidence >= ocr.SURE and not lost_from(w.text, w.reading.text) for w in (a, b)
    )
    return not (is_legible and a.ink.marks == b.ink.marks)  # as bold figures are, which take no more room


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


def _is_covered(region: Box, boxes: list[Box]) -> bool:
    near = [box for box in boxes if (box & region).area]
    shares = [(at + 0.5) / 10 for at in range(10)]
    points = [(region.left + x * region.width, region.top + y * region.height) for x in shares for y in shares]
    return sum(any(box.holds(*point) for box in near) for point in points) > COVERED * len(points)


def _note_moves(comparison: Comparison, regions: list[Box]) -> float:
    """Notes what has moved with nothing to push it. Gives the height from which the screens are out of step."""
    moved = [pair for pair in comparison.pairing.pairs if _has_moved(comparison, pair)]
    causes = [found for found in comparison.found if found.outcome != "unseen" and found.sort not in IN_PLACE]
    pushing = [found for found in causes if _can_push(found)]
    tops = [_top_of(side[0]) for pair in moved for side in pair if side[0].pixels.area and _drop(pair) > 0.3]
    tops += [box.top for found in pushing if tops or found.sort == "one_sided" for box in _boxes(comparison, found)]
    grown = sum(_growth(found) for found in pushing if all(found.parts))
    unpushed = [
        pair for pair in moved if comparison.is_open(pair) and not any(_pushes(found, pair, grown) for found in pushing)
    ]
    furthest = max(map(_displacement, unpushed), default=0)
    if unpushed and furthest <= NUDGE:
        comparison.note("aside", "place", _together(unpushed), f"it has moved by {NUDGE} points at most")
    elif unpushed:
        plain = [pair for pair in unpushed if _displacement(pair) > (SHIFT if furthest > SHIFT else NUDGE)]
        first = min(plain, key=lambda pair: min(side[0].box.top for side in pair))
        found = comparison.note(
            "difference" if furthest > SHIFT else "review", "place", first, "is in another place on {0} and {1}"
        )
        top = min(side[0].pixels.top for side in first)
        if len(plain) > 1 and _drop(first) == _displacement(first):  # what has grown, just above, is what pushed it
            found.regions = [region for region in regions if region.top < top][-1:]
    for pair in (pair for pair in moved if _drop(pair) <= 0.3 and comparison.is_open(pair)):
        comparison.note("aside", "place", pair, "it moved along its line with its neighbour")
    return min(tops, default=float("inf"))


def _top_of(part: Part) -> float:
    """In pixels. The first words of a scrolled pane stand for the sliver of a row above them too."""
    pane = next((holder for holder in part.element.ancestors() if "u" in holder.scrolls), None)
    inside = (e for e in part.frame.screen.content[pane.first : part.element.first] if e.text) if pane else ()
    is_first = not any(e.place == "shown" and e.box.height > e.bounds.height / 2 and not e.pinned for e in inside)
    return part.frame.pixels(pane.box).top if pane and is_first else part.pixels.top


def _together(pairs: list[Pair]) -> tuple[Parts, Parts]:
    return tuple(pair.left[0] for pair in pairs), tuple(pair.right[0] for pair in pairs)


def _growth(found: Disagreement) -> float:
    """In points: how much longer or taller it is on one side."""
    a, b = _boxes_of(found.parts)
    return max(abs(a.width - b.width), abs(a.height - b.height)) / found.parts[0][0].frame.point


def _can_push(found: Disagreement) -> bool:
    if found.sort in ("order", "overlap") or not all(found.parts):
        return True
    return _growth(found) > (NUDGE if found.outcome == "aside" else 0.3)


def _pushes(found: Disagreement, pair: Pair, grown: float) -> bool:
    """A row that is missing moves all the rest. A changed text moves its own line, and what is below moves down."""
    if found.sort in ("one_sided", "order"):
        return True
    own = pair.left[0]
    near = any(
        abs(part.box.centre[1] - own.box.centre[1]) < 2 * max(part.box.height, own.box.height)
        for part in found.everything
    )
    # Another font may wrap the words after it. Nothing else that is harmless moves a thing further than all have grown.
    if found.outcome == "aside" and (found.sort != "font" or own in found.everything):
        near = near and _displacement(pair) <= grown + NUDGE
    return near or ((found.outcome != "aside" or _drop(pair) > NUDGE) and _displacement(pair) == _drop(pair))


def _parts_at(comparison: Comparison, region: Box) -> tuple[Parts, Parts]:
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
