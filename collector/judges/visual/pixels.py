"""`pixels`: every visible change between two screenshots of one size, named by what is there."""

from collections.abc import Sequence
from functools import reduce

from ....store.blobs import Blob
from ....store.records import Box, Check, Difference, Mark
from ...screens.elements import Element
from ...screens.frames import Frame, with_a_caret
from ...screens.pixels import ocr
from ...screens.pixels.bars import has_a_header_clock, status_bar
from ...screens.pixels.colours import apart, hex_of
from ...screens.pixels.images import CELL, average, blank, inked, is_plain
from ...screens.pixels.ink import Ink, ink_in
from ...screens.pixels.ocr import SURE
from ...screens.pixels.ocr_screen import is_short
from ...screens.pixels.regions import (
    TINT,
    VISIBLE,
    Shift,
    changed_pixels,
    changed_regions,
    overlay,
    point,
    runs,
    shift_between,
    window,
)
from ...screens.text import normal, shape, shorten, words
from ..changing import moments_apart
from .captures import Screens, box_of
from .content import content_check, from_trees
from .layout import NEW_PEN, Layout, name_of

MOST_FINDINGS = 6  # more places than this, that nothing explains, are one change to the whole screen


def compare_pixels(screens: Screens) -> Check:
    left, right = screens.left.picture, screens.right.picture
    if left == right:
        return screens.check("visual", [], ["The screenshots are the same file."])
    if left.size != right.size:
        return screens.check("visual", [_other_size(screens)])
    ignored = [box for shown in screens.both for box in shown.left_out(screens.pack)]
    if any(has_a_header_clock(shown.picture) and not shown.placed for shown in screens.both):
        ignored = [box for box in ignored if box not in (status_bar(left), status_bar(right))]
    changed = changed_pixels(left, right)
    regions = changed_regions(changed, ignored)
    frames = [frame for shown in screens.both if (frame := shown.placed)]
    regions = [region for region in regions if not _is_passing(region, screens, frames)]
    remarks = ["System bars and ignored regions were left out."] if ignored else []
    known: list[Difference] = []
    if regions and len(frames) == 2:
        known, regions = _explained(screens, frames, regions, remarks)
    elif len(regions) > 1 and (shift := shift_between(left, right, changed)):
        known, regions = [_shifted(screens, shift)], changed_regions(changed & ~shift.rows[:, None])
    check = screens.check("visual", known + _named(screens, frames, regions, remarks), remarks)
    if check.differences:
        kind = f"overlay {left.hash} {sorted({tuple(box.scaled(1)) for box in ignored})}"
        screens.overlay = right.derive(kind, lambda: overlay(right, changed, ignored))
    return check


def _other_size(screens: Screens) -> Difference:
    sizes = ["{} × {}".format(*shown.picture.size) for shown in screens.both]
    title = f"The screenshot is {sizes[0]} on {screens.left.called} and {sizes[1]} on {screens.right.called}"
    marks = [Mark(shown.side, size, shown.picture) for shown, size in zip(screens.both, sizes, strict=True)]
    fix = "Take both on the same device, or match them by `layout` or `content`."
    return Difference("divergence", "visual", "screenshot size", title, f"{title}.", sizes[0], sizes[1], fix, marks)


def _is_passing(region: Box, screens: Screens, frames: Sequence[Frame]) -> bool:
    """A scroll indicator, or the caret of the field in focus."""
    size = screens.left.picture.size
    unit = point(size)
    if region.width > 5 * unit or region.height < 3 * region.width:
        return False
    focused = (f.pixels(e.box) for f in frames for e in with_a_caret(f) if not _retyped(e, frames))
    shift = [a - b for a, b in zip(*(average(shown.picture, region) for shown in screens.both), strict=True)]
    grey = max(shift) - min(shift) < NEW_PEN  # an indicator only darkens or lightens what is under it
    indicator = grey and region.left > size[0] - 9 * unit and region.height > 30 * unit
    return indicator or any(box.holds(*region.centre) for box in focused)


def _retyped(field: Element, frames: Sequence[Frame]) -> bool:
    return not all(any(other.text == field.text for other in frame.screen.having("field")) for frame in frames)


def _explained(
    screens: Screens, frames: Sequence[Frame], regions: list[Box], remarks: list[str]
) -> tuple[list[Difference], list[Box]]:
    """What the trees say of the changed places, and the places that they say nothing of. No region is lost."""
    comparison = from_trees(screens, frames)
    for varying in (found for found in comparison.found if found.sort == "varies"):
        if not _recoloured(screens, box := box_of(varying.everything)):
            remarks.append(_varies(*varying.values))
            regions = [region for region in regions if not _is_inside(region, box)]
    # Whatever else the trees leave in doubt, the changed pixels settle.
    found = [d for d in content_check(screens, comparison).differences if d.kind != "review" or _is_a_clock(screens, d)]
    found += Layout(screens, comparison).differences()
    told = [d for d in found if any(_touches(d, region) for region in regions)]
    # A row that is missing or taller pushes down all that follows it, which is not another problem.
    pushes = any(box_of(pair.left).top != box_of(pair.right).top for pair in comparison.pairing.pairs)
    unexplained = []
    for region in regions:
        above = [
            d for d in told if d.kind == "divergence" and pushes and min(box.top for box in _reach(d)) < region.bottom
        ]
        cause = next((d for d in told if _touches(d, region)), above[-1] if above else None)
        if cause is None or (cause.kind != "divergence" and not any(_is_inside(region, box) for box in _reach(cause))):
            unexplained.append(region)
        elif not any(_is_inside(region, box) for mark in cause.marks for box in mark.boxes):
            for mark in cause.marks:
                mark.boxes = [*mark.boxes, region]
    return told, unexplained


def _is_a_clock(screens: Screens, difference: Difference) -> bool:
    """Whether it may be two readings of one. No saved screen says what time it was."""
    left, right = difference.marks
    boxes = [box for box in left.boxes + right.boxes if not _recoloured(screens, box)]
    return moments_apart(left.value, right.value) and 0 < len(boxes) == len(left.boxes + right.boxes)


def _reach(difference: Difference) -> list[Box]:
    """Its boxes. What only one side has takes its whole row with it, with its icons and its rule."""
    boxes = [
        box for mark in difference.marks for box in mark.boxes if not mark.dashed or difference.sort != "one_sided"
    ]
    if difference.sort != "one_sided" or not boxes:
        return boxes or [Box(0, 0, 1e9, 1e9)]
    return [reduce(Box.__or__, boxes).grown(1.2 * min(box.height for box in boxes))._replace(left=0, right=1e9)]


def _touches(difference: Difference, region: Box) -> bool:
    return any((box & region).area for box in _reach(difference))


def _is_inside(region: Box, box: Box) -> bool:
    return (region & box.grown(box.height / 4)).area > 0.9 * region.area


def _varies(left: str, right: str) -> str:
    return f"“{shorten(left)}” and “{shorten(right)}” are taken for a value that varies."


def _inks(screens: Screens, box: Box) -> list[Ink]:
    return [ink_in(shown.picture, [box]) for shown in screens.both]


def _recoloured(screens: Screens, box: Box) -> bool:
    """A time may be another, but not turn red."""
    a, b = _inks(screens, box.grown(box.height / 4))
    return apart(a.paper, b.paper) > VISIBLE or apart(a.pen, b.pen) > NEW_PEN


def _shifted(screens: Screens, shift: Shift) -> Difference:
    """A strip that one side has and the other lacks, which moves all that follows it."""
    has, lacks = (screens.right, screens.left) if shift.by > 0 else screens.both
    strip = Box(0, shift.start, has.picture.size[0], shift.start + abs(shift.by))
    unit, drawn = point(has.picture.size), ink_in(has.picture, [strip]).box
    title = f"The lower part of the screen starts {abs(shift.by)} pixels further down on {has.called}"
    if drawn.area and drawn.height < 60 * unit:
        start = drawn._replace(right=drawn.left + drawn.height)
        text, sure = ocr.read_line(has.picture, _line_around(has.picture, start))
        if sure >= SURE and not is_short(text):
            title = f"A row with “{shorten(text)}” is on {has.called} but not on {lacks.called}"
            strip = drawn._replace(top=drawn.top - 6 * unit, bottom=drawn.bottom + 6 * unit).scaled(1)
    difference = _difference(screens, f"{screens.name} shifted", title, [strip], dashed=True)
    difference.marks[screens.both.index(lacks)].boxes = [
        strip._replace(top=strip.top - 5 * unit, bottom=strip.top - 4 * unit)
    ]
    return difference


def _named(screens: Screens, frames: Sequence[Frame], regions: Sequence[Box], remarks: list[str]) -> list[Difference]:
    places: dict[Element | Box, list[Box]] = {}
    for region in regions:
        places.setdefault(_element_at(frames, region) or region, []).append(region)
    if len(places) > MOST_FINDINGS:
        return [_anywhere(screens, regions)]
    found, nameless = [], []
    for place, boxes in places.items():
        if isinstance(place, Element):
            name, subject = name_of(place)
            whole = reduce(Box.__or__, boxes)
            other = _element_at(frames[1:], whole)
            if other and other.text != place.text and normal(other.text) == normal(place.text):
                title = (
                    f"{name} on {screens.left.called} is written “{shorten(other.text, 40)}” on {screens.right.called}"
                )
            else:
                title = f"{name} {_change(screens, whole)}"
            found.append(_difference(screens, subject, title, boxes))
        elif read := _read(screens, place):
            if read.kind == "expected":
                remarks.append(_varies(*(mark.value for mark in read.marks)))
            else:
                found.append(read)
        else:
            nameless.append(place)
    # A missing text takes its row's icons and rule with it.
    gone = [d.marks[0].boxes[0] for d in found if any(mark.value == "not there" for mark in d.marks)]
    nameless = [r for r in nameless if not any(abs(r.centre[1] - box.centre[1]) < 2.5 * box.height for box in gone)]
    return [*found, _anywhere(screens, nameless)] if nameless else found


def _element_at(frames: Sequence[Frame], region: Box) -> Element | None:
    """The smallest element with a name that has most of the region in it."""
    holders = [
        (box.area, element)
        for frame in frames[:1]
        for element in frame.screen.elements
        if element.place == "shown" and (element.name or element.id or element.role == "image")
        if ((box := frame.pixels(element.box)) & region).area > region.area * 0.8
        if box.area < frame.pixels(frame.screen.window).area / 2
    ]
    return min(holders, key=lambda holder: holder[0])[1] if holders else None


def _difference(
    screens: Screens, subject: str, title: str, boxes: Sequence[Box], *, dashed: bool = False
) -> Difference:
    marks = [Mark(shown.side, "", shown.picture, list(boxes), dashed) for shown in screens.both]
    return Difference("divergence", "visual", subject, title, f"{title}.", marks=marks)


def _change(screens: Screens, box: Box) -> str:
    left, right = screens.left.called, screens.right.called
    a, b = _inks(screens, box.grown(2 * point(screens.left.picture.size)))
    if bool(a.lines) != bool(b.lines) and apart(a.paper, b.paper) <= VISIBLE:
        return f"is drawn on {left if a.lines else right} but not on {right if a.lines else left}"
    same_shape = not (a.lines and b.lines) or all(abs(x - y) <= 1 for x, y in zip(a.box, b.box, strict=True))
    for x, y in ((a.paper, b.paper), (a.pen, b.pen)) if same_shape else ():
        if apart(x, y) > TINT:
            return f"is {hex_of(x)} on {left} and {hex_of(y)} on {right}"
    return f"looks different on {left} and {right}"


def _anywhere(screens: Screens, regions: Sequence[Box]) -> Difference:
    whole = reduce(Box.__or__, regions)
    if len(regions) > 1 and not any(is_plain(shown.picture, whole) for shown in screens.both):
        title = f"{len(regions)} places look different on {screens.left.called} and {screens.right.called}"
    else:
        (x, y), (width, height) = whole.centre, screens.left.picture.size
        row, column = ("top", "middle", "bottom")[int(3 * y / height)], (" left", "", " right")[int(3 * x / width)]
        place = "Most of the screen" if whole.area > width * height / 2 else f"An area at the {row}{column}"
        title = f"{place} {_change(screens, whole)}"
    return _difference(screens, screens.name, title, regions, dashed=True)


def _read(screens: Screens, region: Box) -> Difference | None:
    """The change in words, where it lies in a line of text. `expected` is a value that varies."""
    unit = point(screens.left.picture.size)
    if not 3 * unit < region.height < 60 * unit:
        return None
    # Inside a button that changed as a whole, the line is only its label.
    labels = [ink.box for ink in _inks(screens, region) if ink.lines and region.height > 28 * unit]
    start = reduce(Box.__or__, labels) if labels else region
    box = reduce(Box.__or__, (_line_around(shown.picture, start) for shown in screens.both))
    readings = [("", 1.0) if blank(s.picture, [box], 1)[0] else ocr.read_line(s.picture, box) for s in screens.both]
    (a, b), sure = (text for text, _ in readings), min(confidence for _, confidence in readings)
    if sure < SURE or all(is_short(text) and not text.isdigit() for text in (a, b)):
        return None
    left, right = screens.left.called, screens.right.called
    if a == b:
        title = f"“{shorten(a)}” {_change(screens, region)}"
    elif a and b:
        title = f"{left} shows “{shorten(a)}” where {right} shows “{shorten(b)}”"
    else:
        title = f"“{shorten(a or b)}” is on {left if a else right} but not on {right if a else left}"
    difference = _difference(screens, words(a or b) or f"{screens.name} {shape(a or b)}", title, [region], dashed=True)
    difference.marks[0].value, difference.marks[1].value = a or "not there", b or "not there"
    if a != b and not _recoloured(screens, box):
        if "‹" in screens.left.mask(a) and screens.left.mask(a) == screens.right.mask(b):
            difference.kind = "expected"
        elif normal(a) != normal(b) and moments_apart(a, b):
            difference.kind, difference.detail = "review", f"{title}. These may be two readings of a clock."
    return difference


def _line_around(screenshot: Blob, region: Box) -> Box:
    """The region, widened along its line until a gap wider than a space."""
    cells, small = inked(screenshot), region.scaled(1 / CELL)
    rows, _ = window(small)
    line = small
    for left, right in runs(cells[rows].any(axis=0), 0.7 * small.height):
        if left <= small.right + 1 and right >= small.left - 1:
            line |= small._replace(left=left, right=right)
    return (line.scaled(CELL) | region).grown(region.height / 4)
