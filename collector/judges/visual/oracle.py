"""The visual oracle: two screenshots, matched by their pixels, their layout or their content."""

from typing import Literal

from ....store.records import Check
from ...screens.elements import Unreadable
from ..twin.comparison import Comparison
from ..twin.pictures import compare_pictures
from .captures import Screens
from .content import content_check, from_ocr, from_trees
from .layout import Layout
from .pixels import compare_pixels

Match = Literal["pixels", "layout", "content"]


def compare_visually(screens: Screens, match: Match | None) -> Check:
    """Raises `Unreadable`."""
    left, right = screens.left.picture, screens.right.picture
    if match is None:
        match = "pixels" if left.size == right.size else "layout"
    if match == "pixels" or left == right:
        check = compare_pixels(screens)
    else:
        check = _check(screens, "visual", _content(screens), match)
    check.data["match"] = match
    return check


def compare_content(screens: Screens) -> Check:
    """Two trees by what they would show, with no structural diff."""
    frames = [shown.frame for shown in screens.both if shown.frame and shown.frame.shown]
    if len(frames) < 2:
        raise Unreadable("a tree has no text, label or control in it")
    return _check(screens, "tree", from_trees(screens, frames), "content")


def _check(screens: Screens, oracle: str, comparison: Comparison, match: Match) -> Check:
    if match == "layout":
        compare_pictures(comparison)
    content = content_check(screens, comparison)
    if content.status == "blocked" or not (content.differences or comparison.pairing.pairs):
        raise Unreadable("the screens have no text in common that could be compared")
    differences = content.differences
    if match == "layout" and not any(difference.sort == "other_screen" for difference in differences):
        differences = differences + Layout(screens, comparison).differences()
    check = screens.check(oracle, differences)
    check.data |= content.data
    return check


def _content(screens: Screens) -> Comparison:
    """From the trees where both can say what is drawn. Otherwise both are read by OCR, so that they are read alike."""
    frames = [frame for shown in screens.both if (frame := shown.placed)]
    if len(frames) == 2 and all(any(element.drawn for element in frame.shown) for frame in frames):
        comparison = from_trees(screens, frames)
        if not screens.ocr or any(found.outcome in ("difference", "review") for found in comparison.found):
            return comparison
    return from_ocr(screens)
