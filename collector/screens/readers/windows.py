"""The windows of an Android source: whose is in front, which is the keyboard, and what lies over what."""

import re
from functools import reduce
from operator import or_

from ....store.records import Box
from ..elements import NOWHERE, Element

SYSTEM_UI = "com.android.systemui"
KEYBOARDS = re.compile("inputmethod|keyboard|honeyboard|swiftkey")
HIGHEST_KEYBOARD = 0.2  # of the screen's height, from its top
# Shares of the screen that a window's content fills if it is in front, and not a bar, a banner or a suggestion.
LARGE, LARGE_IF_CENTRAL = 0.25, 0.08


def stack(root: Element, packages: dict[Element, str]) -> list[Element]:
    """Put the windows in order from the bottom up, and give those of the app in front. The rest are the system's.

    The source lists them from the top down and leaves out any that is wholly covered, so the smaller is the higher.
    """
    whole = root.bounds
    top_down = sorted(packages, key=lambda window: window.bounds.area)
    for window in top_down if len(packages) > 1 else ():
        keys = _extent(window)
        if KEYBOARDS.search(packages[window]) and keys.top > HIGHEST_KEYBOARD * whole.height:
            window.role, window.bounds = "keyboard", whole._replace(top=keys.top)  # its window can fill the screen
    others = [window for window in top_down if window.role != "keyboard"] or top_down
    largest = max(others, key=lambda w: (packages[w] != SYSTEM_UI, bool(_extent(w).area), w.bounds.area))
    front = next((window for window in others if _fills(_extent(window), whole)), largest)
    own = [window for window in reversed(others) if packages[window] == packages[front]]
    own = [front] if packages[front] == SYSTEM_UI else own  # a prompt of its own, without its bars
    for element in (element for window in packages if window not in own for element in window.walk()):
        element.zone = "system"
    root.children = [*reversed(top_down), *(child for child in root.children if child not in packages)]
    return own


def cover(windows: list[Element]) -> None:
    """A dropdown or a list of suggestions hides what it lies on, and leaves the rest in use."""
    for height, upper in enumerate(windows[1:], 1):
        lid = _extent(upper)
        for element in (element for lower in windows[:height] for element in lower.walk()):
            hidden = (element.box & lid) == element.box if element.children else lid.holds(*element.box.centre)
            if hidden and element.place == "shown":
                element.place = "dialog"


def _extent(window: Element) -> Box:
    """The box around what it offers, since the window itself may be mostly transparent."""
    parts = (
        e for e in window.walk() if e.place == "shown" and (e.text or (not e.children and (e.label or e.tappable)))
    )
    return reduce(or_, [element.bounds for element in parts if element.bounds.area] or [NOWHERE])


def _fills(box: Box, whole: Box) -> bool:
    return box.area >= whole.area * (LARGE_IF_CENTRAL if box.holds(*whole.centre) else LARGE)
