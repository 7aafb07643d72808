"""Paired pictures, compared small: other, broken or blank. Writing that could not be read is compared so too."""

from functools import partial
from math import log

import numpy as np
from numpy.typing import NDArray

from ....store.records import Box
from ...screens.elements import Element
from ...screens.frames import Frame
from ...screens.parts import LARGEST_ICON, Part
from ...screens.pixels.regions import window
from ...screens.pixels.thumbnails import SIDE, Thumbnail, distance, is_flat, on_the_backdrop_of, thumbnail
from .comparison import Comparison, on_side
from .pairing import Pair

SAME, OTHER = 22, 34  # of 255; between these, a person looks
SQUASHED = 1.3
DARK = 80  # of 255, over most of a screen
RIM = 0.12  # of each edge, left out with its rounded corners and its border
LEAST_SEEN = 0.25  # of a picture
WHOLE = Box(0, 0, 1, 1)


def compare_pictures(comparison: Comparison) -> None:
    for pair in comparison.pairing.pairs:
        a, b = pair.left[0], pair.right[0]
        if a.element.broken != b.element.broken and (a.in_view or b.in_view):
            comparison.note(
                "difference", "picture", pair, "does not load on {0}" if a.element.broken else "does not load on {1}"
            )
        elif _is_a_picture(a) and _is_a_picture(b) and a.in_view and b.in_view and not comparison.identical:
            _compare(comparison, pair)
    if comparison.has_pixels and not comparison.one_look:
        _compare_unread(comparison)


def _is_a_picture(part: Part) -> bool:
    is_large = min(part.box.width, part.box.height) > LARGEST_ICON * part.frame.point
    return part.kind == "picture" or (part.kind == "icon" and part.element.role == "image" and is_large)


def _compare(comparison: Comparison, pair: Pair) -> None:
    a, b = pair.left[0], pair.right[0]
    is_a_canvas = "canvas" in (a.element.role, a.element.kind, b.element.role, b.element.kind)
    if a.element.moving or b.element.moving:
        comparison.note("aside", "picture", pair, "it is moving")
        return
    if not comparison.has_pixels:
        if is_a_canvas:
            comparison.note("review", "picture", pair, "has no elements, and there is no screenshot to compare")
        return
    seen = _seen(a) & _seen(b) & WHOLE.grown(-RIM)
    if seen.area < LEAST_SEEN * (1 - 2 * RIM) ** 2:
        return
    ours, theirs = _small(a, seen), _small(b, seen)
    gap = partial(_gap, a, b)
    gaps = [gap(seen, seen)]
    # A frame of another shape crops the picture, or leaves room around it.
    wider = _aspect(a) / _aspect(b)
    if abs(wider - 1) > 0.05:
        across, down = _middle(min(wider, 1 / wider), 1), _middle(1, min(wider, 1 / wider))
        for first, second in ((across, WHOLE), (WHOLE, down)) if wider > 1 else ((WHOLE, across), (down, WHOLE)):
            gaps.append(gap(_within(first, seen), _within(second, seen)))
    if is_flat(ours) != is_flat(theirs) and min(gaps) > SAME / 2:
        comparison.note("difference", "picture", pair, "is blank on {0}" if is_flat(ours) else "is blank on {1}")
    elif abs(log(wider)) > log(SQUASHED) and gaps[0] < SAME < min(gaps[1:]):  # only stretching makes them one
        comparison.note("difference", "picture", pair, "is stretched to another shape on {0} and {1}")
    elif min(gaps) > SAME:
        holds_a_screen = is_a_canvas and not comparison.one_look and a.element.box.area > a.frame.screen.window.area / 2
        sure = min(gaps) > OTHER and not holds_a_screen
        if not (is_a_canvas and _words_differ(comparison, a)):
            comparison.note("difference" if sure else "review", "picture", pair, "is not the same on {0} and {1}")


def _gap(a: Part, b: Part, our_share: Box, their_share: Box) -> float:
    ours, theirs = _small(a, our_share), _small(b, their_share)
    if _is_dark(a.frame) != _is_dark(b.frame):
        ours = on_the_backdrop_of(ours, theirs)
    return distance(ours, theirs, _written_on(a, our_share) | _written_on(b, their_share))


def _is_dark(frame: Frame) -> bool:
    assert frame.screenshot
    return bool(np.median(thumbnail(frame.screenshot, Box(0, 0, *frame.screenshot.size))) < DARK)


def _words_differ(comparison: Comparison, canvas: Part) -> bool:
    differing = (part for found in comparison.found if found.outcome == "difference" for part in found.parts[0])
    return any((part.box & canvas.box).area for part in differing)


def _aspect(part: Part) -> float:
    return part.element.bounds.width / part.element.bounds.height


def _middle(width: float, height: float) -> Box:
    return Box((1 - width) / 2, (1 - height) / 2, (1 + width) / 2, (1 + height) / 2)


def _within(outer: Box, share: Box) -> Box:
    """The part of a box that is given in shares of it."""
    return Box(*(outer[at % 2] + share[at] * (outer.width, outer.height)[at % 2] for at in range(4)))


def _as_shares(box: Box, outer: Box) -> Box:
    return Box(*((box[at] - outer[at % 2]) / (outer.width, outer.height)[at % 2] for at in range(4)))


def _seen(part: Part) -> Box:
    """The share of a picture that is in view. Android gives only that much of it, and not how much that is."""
    element, frame = part.element, part.frame
    if frame.screen.in_pixels and frame.cut_off(element):
        return Box(0, 0, 0, 0)
    return _as_shares(frame.clear_part(element), element.bounds)


def _small(part: Part, share: Box) -> Thumbnail:
    assert part.frame.screenshot
    return thumbnail(part.frame.screenshot, part.frame.pixels(_within(part.element.bounds, share)))


def _written_on(part: Part, share: Box) -> NDArray[np.bool_]:
    """The cells of its thumbnail that words or controls lie on. Each look puts those where it likes."""
    area, cells = _within(part.element.bounds, share), np.zeros((SIDE, SIDE), np.bool_)
    for element in part.frame.shown:
        lies_on_it = element.drawn or (element.tappable and element.box.area < area.area / 4)
        for box in element.lines or [element.box] if lies_on_it and (element.box & area).area else ():
            cells[window(Box(*(edge * SIDE for edge in _as_shares(box & area, area))).grown(0.45))] = True
    return cells


def _compare_unread(comparison: Comparison) -> None:
    """Writing with no element, which OCR could not read, is settled only by the same picture on the other side."""
    unread = [
        [Part("picture", e, view.frame, "shown") for e in view.frame.screen.having("unread")]
        for view in comparison.views
    ]
    for side in (0, 1):
        theirs = [_small(part, WHOLE) for part in unread[1 - side]]
        for part in unread[side]:
            if all(distance(_small(part, WHOLE), other) > OTHER for other in theirs):
                comparison.note("review", "unread", on_side(side, [part]), "has writing that OCR cannot read")


def compare_spinners(comparison: Comparison) -> None:
    """What keeps moving is left out of the pixels, so the trees have to say that only one side has any."""
    if comparison.identical or comparison.opening:
        return
    spinners = [
        [e for e in view.frame.screen.elements if _may_be_a_spinner(e, view.frame)] for view in comparison.views
    ]
    for side, view in enumerate(comparison.views):
        parts = [Part("shape", element, view.frame, "shown") for element in spinners[side][:1]]
        if parts and not spinners[1 - side]:
            comparison.note(
                "review", "picture", on_side(side, parts), f"keeps moving on {{{side}}} only, as a spinner does"
            )


def _may_be_a_spinner(element: Element, frame: Frame) -> bool:
    is_small = 0 < element.box.area < (2 * LARGEST_ICON * frame.point) ** 2
    is_wordless = not any(inner.text for inner in element.walk())
    return frame.place(element) == "shown" and (
        element.role == "progress" or (element.moving and is_small and is_wordless)
    )
