"""`content`: the twin comparison on two whole screens, from their trees or else from OCR."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....store.records import Box, Check, Difference
from ...screens.frames import Frame
from ...screens.pages import alone
from ...screens.text import normal, shorten
from ..step import compare
from ..twin.comparison import Comparison
from .captures import Screens

MOST_LISTED = 30


@dataclass
class Content:
    comparison: Comparison
    check: Check
    uncompared: list[tuple[str, str, str]] = field(default_factory=list)  # side, text, why
    doubted: tuple[Sequence[Box], Sequence[Box]] = ((), ())  # where text was seen that is in no element
    dialog: bool = False  # either side has one in front
    misdrawn: list[Difference] | None = None  # None where the trees were taken at their word

    def remarks(self) -> list[str]:
        texts: dict[tuple[str, str], list[str]] = {}
        for side, text, why in self.uncompared:
            texts.setdefault((side, why), []).append(f"“{shorten(text)}”")
        return [
            f"Not compared on {side} ({why}): {', '.join(listed[:MOST_LISTED])}"
            + (f" and {len(listed) - MOST_LISTED} more." if len(listed) > MOST_LISTED else ".")
            for (side, why), listed in texts.items()
        ]


def tree_comparison(screens: Screens, frames: Sequence[Frame], *, out_of_view: bool = False) -> Comparison:
    pages = [alone(frame) for frame in frames]
    level = _scrolled_alike(*frames)
    for page in pages:
        # Nobody can scroll a saved screen, so a fold excuses a missing row only where there is reason to think it may.
        page.complete = page.complete or level or _ends_in_blank_space(page.frame)
        if out_of_view:
            page.spots = page.reachable
    return Comparison(*screens.views(pages))


def compare_whole(screens: Screens, comparison: Comparison) -> Check:
    check = compare(comparison)
    for found, difference in zip(comparison.reported, check.differences, strict=False):
        if found.sort == "other_screen":  # no action led here, so it is known by the screen's name
            difference.subject = screens.name
            difference.title = f"{screens.left.called} and {screens.right.called} show different screens"
    return check


def from_trees(screens: Screens, frames: Sequence[Frame]) -> Content:
    comparison = tree_comparison(screens, frames)
    content = Content(
        comparison, compare_whole(screens, comparison), dialog=any(f.screen.having("dialog") for f in frames)
    )
    told = {item for disagreement in comparison.everything for item in disagreement.everything}
    alignment = comparison.alignment
    for shown, items in zip(screens.both, (alignment.left, alignment.right), strict=True):
        lone = [item for item in alignment.unpaired(items) if item not in told and item.kind == "text"]
        content.uncompared += [(shown.called, item.text, "out of view, or the platform's own") for item in lone]
    return content


def _scrolled_alike(left: Frame, right: Frame) -> bool:
    """Whether two screens of one size show the same stretch: what they share is in the same place."""
    places = []
    for frame in (left, right):
        counts = Counter(normal(e.text) for e in frame.shown)
        places.append({normal(e.text): e.bounds.top for e in frame.shown if e.text and counts[normal(e.text)] == 1})
    shared = places[0].keys() & places[1].keys()
    steady = all(abs(places[0][text] - places[1][text]) <= 2 for text in shared)
    return left.screen.window == right.screen.window and steady and bool(shared)


def _ends_in_blank_space(frame: Frame) -> bool:
    for scroller in frame.screen.scrollers:
        inside = frame.screen.content[scroller.first : scroller.last]
        lowest = max((e.bounds.bottom for e in inside if e is not scroller), default=scroller.box.top)
        if lowest > scroller.box.bottom - scroller.box.height / 4 or any(e.place == "fold" for e in inside):
            return False
    return True
