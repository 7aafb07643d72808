"""`content`: the twin comparison on two whole screens, from their trees or else from OCR."""

import re
from collections.abc import Sequence

from ....store.records import Check
from ...screens.as_drawn import as_drawn
from ...screens.frames import Frame
from ...screens.legibility import lost_from
from ...screens.pages import alone
from ...screens.pixels.ocr import SURE, symbols
from ...screens.pixels.ocr_screen import density, read_sheet, screens_of
from ...screens.text import NUMBER, contains, shorten
from ..twin.check import check_of, decide
from ..twin.comparison import Comparison, Disagreement
from ..twin.pictures import compare_pictures
from ..twin.view import View
from .captures import Screens


def compared(screens: Screens, frames: Sequence[Frame], *, out_of_view: bool = False) -> Comparison:
    views = (
        View(shown.side, alone(frame), screens.pack, shown.mask)
        for shown, frame in zip(screens.both, frames, strict=True)
    )
    comparison = Comparison(*views, saved=True, out_of_view=out_of_view)
    decide(comparison, content_only=True)
    # A size that the judge is unsure of is no matter of content, and `layout` measures it.
    comparison.found = [found for found in comparison.found if (found.sort, found.outcome) != ("size", "review")]
    for found in comparison.found:
        if (found.sort, found.outcome) == ("one_sided", "aside") and _is_collapsed(comparison, found):
            found.outcome, found.says = "difference", ""
    if not comparison.has_pixels:  # what a canvas shows is then unknown, which is no pass
        compare_pictures(comparison)
    return comparison


def _is_collapsed(comparison: Comparison, lone: Disagreement) -> bool:
    """Whether the other tree has it with no size. So is what lies out of view, but its place there is in view."""
    part = lone.everything[0]
    frame, place, slack = comparison.place_of(part, lone.side)
    if not part.called or frame.keyboard or frame.screen.having("dialog"):
        return False
    window = frame.screen.window
    # Another phone wraps and spaces things otherwise.
    slack = 0 if window == part.frame.screen.window else slack + window.height / 8
    sizeless = (e for e in frame.screen.content if not e.bounds.area and e.place == "hidden")
    for element in (e for e in sizeless if contains(e.name, part.called)):
        panes = [e.box for e in element.ancestors() if e.scrolls or e.role == "list" or "WebView" in e.kind]
        if all(pane.top <= place.top and place.bottom + slack <= pane.bottom for pane in (window, *panes)):
            return True
    return False


def from_trees(screens: Screens, frames: Sequence[Frame]) -> Comparison:
    """A run takes ink of like shape for the same text. Here there is time to read each number, digit by digit."""
    comparison = compared(screens, [as_drawn(frame) for frame in frames])
    for pair, both in comparison.writings.items():
        if NUMBER.search(both[0].text) and both[0].ink.digest != both[1].ink.digest and comparison.is_open(pair):
            read = [w.reading.text for w in both if w.reading and w.reading.confidence >= SURE]
            wrong = [side for side, text in enumerate(read) if lost_from(both[side].text, text)]
            if len(read) == 2 and len(wrong) == 1 and NUMBER.findall(read[0]) != NUMBER.findall(read[1]):
                drawn = re.sub("[{}]", "", shorten(read[wrong[0]], 40))
                comparison.note("difference", "drawn", pair, f"is drawn as “{drawn}” on {{{wrong[0]}}}")
    return comparison


def from_ocr(screens: Screens) -> Comparison:
    sheets = read_sheet(screens.left.picture), read_sheet(screens.right.picture)
    frames = [Frame(screen, sheet.screenshot) for screen, sheet in zip(screens_of(*sheets), sheets, strict=True)]
    frames[1].point = frames[0].point * density(*sheets)
    comparison = compared(screens, frames)
    # These come from reading a text to see whether it is drawn as the tree says. Here the reading is the tree.
    comparison.found = [found for found in comparison.found if found.sort not in ("drawn", "cut")]
    for pair in comparison.pairing.pairs:
        texts = [" ".join(part.text for part in side) for side in pair]
        is_noted = any(pair.left[0] in found.parts[0] for found in comparison.found)
        if symbols(texts[0]) != symbols(texts[1]) and not is_noted:
            comparison.note("review", "value", pair, "OCR is not sure of symbols.", texts)
    return comparison


def content_check(screens: Screens, comparison: Comparison) -> Check:
    check = check_of(comparison)
    for difference in check.differences:
        if difference.sort == "other_screen":  # no action led here, so it is known by the screen's name
            difference.subject = screens.name
    return check
