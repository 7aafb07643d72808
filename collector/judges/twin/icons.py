"""Paired icons. Two looks may have their own glyphs, so the screen's other icons say whether these should agree."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from ...screens.parts import Part
from ...screens.pixels.glyphs import Glyph, glyph_in
from .comparison import Comparison
from .navigation import is_navigation
from .pairing import Pair

ONE_GLYPH = 0.2  # of unlikeness: the same drawing, in another colour or size
OTHER_GLYPH = 0.35  # two hands draw one thing more alike than this
SMALLEST_BUTTON = 28  # points
MOST_ICONS = 60  # that are set against each other
ANOTHER = "is not the same on {0} and {1}"


@dataclass(eq=False)
class Icon:
    pair: Pair
    glyphs: tuple[Glyph, Glyph]

    @cached_property
    def agrees(self) -> bool:
        return self.glyphs[0].unlikeness_if_filled(self.glyphs[1]) <= OTHER_GLYPH

    @property
    def is_conventional(self) -> bool:
        """Whether it is one that each platform draws in its own way, such as Back."""
        return any(is_navigation(side[0]) for side in self.pair)

    @property
    def column(self) -> Hashable:
        return tuple(side[0].structure.column(side[0].element) for side in self.pair)

    def is_the_same_as(self, other: "Icon", side: int) -> bool:
        return self.glyphs[side].unlikeness(other.glyphs[side]) <= ONE_GLYPH

    def repeats(self, other: "Icon") -> bool:
        return self.is_the_same_as(other, 0) and self.is_the_same_as(other, 1)

    def is_mistaken_for(self, other: "Icon") -> bool:
        """Whether one side has a single glyph for two things that the other side tells apart."""
        return any(
            self.is_the_same_as(other, side)
            and self.glyphs[1 - side].unlikeness_if_filled(other.glyphs[1 - side]) > OTHER_GLYPH
            for side in (0, 1)
        )


def compare_icons(comparison: Comparison) -> None:
    if comparison.identical or not comparison.has_pixels:
        return
    pairs = [pair for pair in comparison.pairing.pairs if pair.left[0].kind == pair.right[0].kind == "icon"]
    drawn = ((pair, _glyph_of(pair.left[0]), _glyph_of(pair.right[0])) for pair in pairs if comparison.is_open(pair))
    icons = [Icon(pair, (a, b)) for pair, a, b in drawn if a and b][:MOST_ICONS]
    for icon in (icon for icon in icons if not icon.agrees):
        others = [other for other in icons if not icon.repeats(other)]
        mistaken = [other for other in others if icon.is_mistaken_for(other)]
        column = [other for other in others if other.column == icon.column]
        stands_out = len(column) > 1 and all(
            other.glyphs[0].unlikeness(other.glyphs[1]) <= ONE_GLYPH for other in column
        )
        if comparison.same_style or (stands_out and not any(side[0].selected for side in icon.pair)):
            comparison.note("difference", "picture", icon.pair, ANOTHER)
        elif mistaken:
            sure = any(other.agrees for other in mistaken) and not icon.is_conventional
            comparison.note("difference" if sure else "review", "picture", icon.pair, ANOTHER)
        elif icon.is_conventional or any(not (other.agrees or other.is_conventional) for other in others):
            comparison.note("aside", "picture", icon.pair, "each look has its own icons")
        else:
            comparison.note("review", "picture", icon.pair, ANOTHER)


def _glyph_of(icon: Part) -> Glyph | None:
    frame, element = icon.frame, icon.element
    if not frame.screenshot or icon.place != "shown" or not frame.is_clear(element) or element.moving:
        return None
    # A glyph needs paper around it. A button has that inside its own border.
    is_a_button = element.tappable and icon.box.height >= SMALLEST_BUTTON * frame.point
    glyph = glyph_in(frame.screenshot, icon.pixels.grown(icon.pixels.height / (-12 if is_a_button else 6)))
    words = (line for other in frame.shown if other.text for line in other.lines or [other.box])
    return None if glyph is None or any((frame.pixels(line) & glyph.box).area for line in words) else glyph
