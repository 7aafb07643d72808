"""Naming the screen that a finding is on, in words that stay the same whatever its values."""

from collections.abc import Sequence
from functools import lru_cache

from ..screens.blocks import structure_of
from ..screens.elements import Screen
from ..screens.frames import Frame
from ..screens.pages import Spot
from ..screens.text import shorten, words

BAR = "bar"  # it recurs across screens, and is one place
MOST_TITLES = 2  # an app's name is often the first, on every screen


def place_of(frames: Sequence[Frame], spot: Spot | None = None) -> str:
    """`frames` are the sides' screens. Only the titles that they share count, since one may be what is wrong."""
    if spot and structure_of(spot.frame.screen).in_bar(spot.element):
        return BAR
    return _named(*(frame.screen for frame in frames))


@lru_cache(maxsize=256)
def _named(*screens: Screen) -> str:
    titles = [[words(element.text) for element in structure_of(screen).titles()] for screen in screens]
    # Each side's order counts alike, so that swapping the sides changes nothing.
    shared = sorted(
        set(titles[0]).intersection(*titles), key=lambda title: (sum(side.index(title) for side in titles), title)
    )
    structure = structure_of(screens[0])
    # A phone's bar has the screen's own title, where a site's has the site's.
    titled = not any(screen.rendered for screen in screens) and any(
        structure.in_bar(e) and [words(e.text)] == shared[:1] for e in structure.titles()
    )
    return " / ".join(shorten(title, 40) for title in shared[: 1 if titled else MOST_TITLES]) or "untitled"
