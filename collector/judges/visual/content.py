"""`content`: the twin comparison on two whole screens, from their trees or else from OCR."""

from collections.abc import Sequence

from ....store.records import Check
from ...screens.as_drawn import as_drawn
from ...screens.frames import Frame
from ...screens.pages import alone
from ...screens.pixels.ocr_screen import read_sheet, screens_of
from ..twin.check import check_of, decide
from ..twin.comparison import Comparison
from ..twin.view import View
from .captures import Screens


def compared(screens: Screens, frames: Sequence[Frame], *, out_of_view: bool = False) -> Comparison:
    views = (
        View(shown.side, alone(frame), screens.pack, shown.mask)
        for shown, frame in zip(screens.both, frames, strict=True)
    )
    comparison = Comparison(*views, saved=True, out_of_view=out_of_view)
    decide(comparison, content_only=True)
    return comparison


def from_trees(screens: Screens, frames: Sequence[Frame]) -> Comparison:
    return compared(screens, [as_drawn(frame) for frame in frames])


def from_ocr(screens: Screens) -> Comparison:
    sheets = read_sheet(screens.left.picture), read_sheet(screens.right.picture)
    return compared(
        screens, [Frame(screen, sheet.screenshot) for screen, sheet in zip(screens_of(*sheets), sheets, strict=True)]
    )


def content_check(screens: Screens, comparison: Comparison) -> Check:
    check = check_of(comparison)
    for difference in check.differences:
        if difference.sort == "other_screen":  # no action led here, so it is known by the screen's name
            difference.subject = screens.name
    return check
