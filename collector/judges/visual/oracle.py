"""The visual oracle: two screenshots, matched by their pixels, their layout or their content."""

from typing import Literal

from ....store.records import Check
from ...screens.elements import Unreadable
from ..expectation import pixel_text
from .captures import Screens
from .content import Content, from_trees
from .content_drawn import misdrawn
from .content_ocr import from_ocr
from .layout import layout_differences
from .pixels import compare_pixels

Match = Literal["pixels", "layout", "content"]


def compare_visually(screens: Screens, match: Match | None) -> Check:
    """Raises `Unreadable`, or `NotInstalled` where it needs OCR."""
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


def _check(screens: Screens, oracle: str, content: Content, match: Match) -> Check:
    if content.check.status == "blocked":
        raise Unreadable("the screens have no text to match them by, or one draws it with no elements")
    differences, remarks = content.check.differences + (content.misdrawn or []), content.remarks()
    if oracle == "visual" and content.misdrawn is None:
        remarks.append("Texts were taken from the trees. Checking that they are drawn so needs OCR.")
    if not differences and not content.comparison.alignment.pairs:
        raise Unreadable("the screens have no text in common that could be compared")
    if match == "layout" and "other_screen" not in content.check.data["sorts"]:
        differences = differences + layout_differences(screens, content)
    check = screens.check(oracle, differences, remarks)
    check.data["sorts"] = content.check.data["sorts"] + [match] * (len(differences) - len(content.check.differences))
    return check


def _content(screens: Screens) -> Content:
    """From the trees where both can say what is drawn. Otherwise both are read by OCR, so that they are read alike."""
    frames = [frame for shown in screens.both if (frame := shown.placed)]
    opaque = any(frame.screen.having("canvas") or not any(e.drawn for e in frame.shown) for frame in frames)
    if len(frames) == 2 and not opaque:
        content = from_trees(screens, frames)
        if screens.ocr is not False and pixel_text.can_read():
            content.misdrawn = list(misdrawn(screens, content))
        if content.check.differences or content.misdrawn or not screens.ocr:
            return content
    return from_ocr(screens)
