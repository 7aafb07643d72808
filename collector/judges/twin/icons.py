"""Icons and ticks. Two looks may have their own, so the screen's others say whether a pair should agree."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from ....store.records import Box
from ...screens.layout import same_line
from ...screens.parts import Part
from ...screens.pixels.colours import apart
from ...screens.pixels.glyphs import Glyph, glyph_in
from ...screens.pixels.images import blank
from ...screens.pixels.ink import ink_in
from ...screens.pixels.regions import VISIBLE
from .comparison import Comparison
from .navigation import is_conventional
from .pairing import Pair

ONE_DRAWING = 0.13  # of unlikeness: in one size, wherever it falls among the pixels
ONE_GLYPH = 0.2  # the same drawing, in another colour or size
OTHER_GLYPH = 0.35  # two hands draw one thing more alike than this
SMALLEST_BUTTON = 28  # points
LARGEST_MARK = 32  # points: a row is taller, and has rules and corners
MOST_ICONS = 60  # that are set against each other
ANOTHER = "is not the same on {0} and {1}"
ANOTHER_MARK = "has another mark on {0} and {1}"


@dataclass(eq=False)
class Icon:
    pair: Pair
    glyphs: tuple[Glyph, Glyph]
    of_one_set: bool = False  # both sides take their icons from it

    @cached_property
    def agrees(self) -> bool:
        if self.of_one_set:
            return self.glyphs[0].unlikeness(self.glyphs[1]) <= ONE_DRAWING
        return self.glyphs[0].unlikeness_if_filled(self.glyphs[1]) <= OTHER_GLYPH

    @property
    def is_conventional(self) -> bool:
        """Whether it is one that each platform draws in its own way, such as Back."""
        return any(is_conventional(side[0]) for side in self.pair)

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


def _state_of(pair: Pair) -> Hashable:
    return tuple((side[0].element.role, side[0].element.checked, side[0].enabled) for side in pair)


def compare_icons(comparison: Comparison) -> None:
    if comparison.identical or not comparison.has_pixels:
        return
    _compare_glyphs(comparison)
    _compare_ticks(comparison)
    _compare_marks(comparison)


def _compare_glyphs(comparison: Comparison) -> None:
    pairs = [pair for pair in comparison.pairing.pairs if pair.left[0].kind == pair.right[0].kind == "icon"]
    drawn = [(pair, _glyph_of(pair.left[0]), _glyph_of(pair.right[0])) for pair in pairs if comparison.is_open(pair)]
    renamed = _renamed(pairs)
    for pair in (pair for pair, a, b in drawn if not (a and b) and pair in renamed and all(s[0].in_view for s in pair)):
        comparison.note("review", "picture", pair, "may not be the same on {0} and {1}")
    icons = [Icon(pair, (a, b), comparison.same_style or pair in renamed) for pair, a, b in drawn if a and b]
    icons = icons[:MOST_ICONS]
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


def _renamed(pairs: list[Pair]) -> list[Pair]:
    """Those whose glyphs the trees name otherwise, where they name most of the rest alike."""
    named = [pair for pair in pairs if all(side[0].element.glyph for side in pair)]
    unlike = [pair for pair in named if pair.left[0].element.glyph != pair.right[0].element.glyph]
    unlike = [pair for pair in unlike if not any(is_conventional(side[0]) for side in pair)]
    return unlike if len(named) >= 3 * len(unlike) else []


def _glyph_of(icon: Part) -> Glyph | None:
    frame, element = icon.frame, icon.element
    if not frame.screenshot or icon.place != "shown" or not frame.is_clear(element) or element.moving:
        return None
    # A glyph needs paper around it. A button has that inside its own border.
    is_a_button = element.tappable and icon.box.height >= SMALLEST_BUTTON * frame.point
    glyph = glyph_in(frame.screenshot, icon.pixels.grown(icon.pixels.height / (-12 if is_a_button else 6)))
    words = (line for other in frame.shown if other.text for line in other.lines or [other.box])
    return None if glyph is None or any((frame.pixels(line) & glyph.box).area for line in words) else glyph


def _compare_ticks(comparison: Comparison) -> None:
    """Every look draws something for a toggle that is on. One that is off is drawn as its like are."""
    toggles = [pair for pair in comparison.pairing.pairs if pair.left[0].kind == pair.right[0].kind == "toggle"]
    bare = {pair: [_is_bare(side[0]) for side in pair] for pair in toggles}
    off = [pair for pair in toggles if not any(side[0].element.checked for side in pair)]
    for pair in (pair for pair in toggles if set(bare[pair]) == {True, False} and comparison.is_open(pair)):
        side = bare[pair].index(True)
        others = [bare[other][side] for other in off if other[side][0].element.role == pair[side][0].element.role]
        if all(each[0].element.checked for each in pair):
            if any(_has_another_ground(pair[side][0], other[side][0]) for other in off):
                continue  # as the chosen one of a segmented control has
            comparison.note("difference", "picture", pair, f"is checked, but shows no mark on {{{side}}}")
        elif pair in off and (comparison.same_style or False in others):
            comparison.note(
                "difference" if comparison.same_style else "review",
                "picture",
                pair,
                f"has nothing drawn to tick on {{{side}}}",
            )


def _compare_marks(comparison: Comparison) -> None:
    """Checkboxes or radio buttons in one state are drawn alike, and the one that is on has a mark in it."""
    marks, unmarked = [], []
    for pair in comparison.pairing.pairs:
        parts = [side[0] for side in pair]
        if all(part.kind == "toggle" and part.element.role != "switch" for part in parts) and comparison.is_open(pair):
            ours, theirs = map(_mark_of, parts)
            if ours and theirs:
                marks.append(Icon(pair, (ours, theirs)))
            elif (ours or theirs) and all(_beside_its_words(part, 0) for part in parts):
                unmarked.append(pair)
    for pair in unmarked:
        if any(_state_of(mark.pair) == _state_of(pair) for mark in marks):
            comparison.note("review", "picture", pair, ANOTHER_MARK)
    marks = marks[:MOST_ICONS]
    for mark in marks:
        alike = [other for other in marks if _state_of(other.pair) == _state_of(mark.pair) and other is not mark]
        mistaken = [other for other in alike if mark.is_mistaken_for(other)]
        is_odd = bool(mistaken) and (len(mistaken) > len(alike) / 2 if len(alike) > 1 else not mark.agrees)
        is_blank = mark.pair.left[0].element.checked and mark.glyphs[0].is_solid != mark.glyphs[1].is_solid
        rest = [other for other in marks if not mark.repeats(other)]
        should_agree = comparison.same_style or (bool(rest) and all(other.agrees for other in rest))
        if is_odd or is_blank or (should_agree and not mark.agrees):
            comparison.note("review", "picture", mark.pair, ANOTHER_MARK)


def _mark_of(toggle: Part) -> Glyph | None:
    frame, found = toggle.frame, []
    for place in _beside_its_words(toggle, max(0, toggle.box.height - LARGEST_MARK * frame.point) / 2):
        # A filled box must not be taken for the paper, so more than it is looked at.
        rim = place.height / 2 if place.area == toggle.element.box.area else 0
        around = place._replace(top=place.top - rim, bottom=place.bottom + rim).grown(2 * frame.point)
        if frame.screenshot and (glyph := glyph_in(frame.screenshot, frame.pixels(around))):
            found.append(glyph)
    square = [glyph for glyph in found if glyph.box.width < 1.5 * glyph.box.height]
    return square[0] if len(square) == 1 else None


def _is_bare(toggle: Part) -> bool | None:
    """Whether nothing is drawn in its box besides words. None where that cannot be seen."""
    frame, places = toggle.frame, _beside_its_words(toggle, toggle.element.box.height / 5)  # less a row's rules
    return all(blank(frame.screenshot, places, frame.scale)) if frame.screenshot and places else None


def _has_another_ground(toggle: Part, other: Part) -> bool:
    if not toggle.frame.screenshot or not same_line(toggle.box, other.box) or other.frame is not toggle.frame:
        return False
    ours, theirs = (ink_in(toggle.frame.screenshot, [each.pixels], tight=True).paper for each in (toggle, other))
    return apart(ours, theirs) > VISIBLE


def _beside_its_words(toggle: Part, rim: float) -> list[Box]:
    frame, box = toggle.frame, toggle.element.box
    if toggle.place != "shown" or not frame.is_clear(toggle.element) or box.area < 100:
        return []
    words = [line for e in frame.shown if e.text for line in e.lines or [e.box] if (line & box).area]
    middle = box._replace(top=box.top + rim, bottom=box.bottom - rim)
    if not words:
        return [middle]
    beside = (
        middle._replace(right=min(w.left for w in words) - 3),
        middle._replace(left=max(w.right for w in words) + 3),
    )
    return [place for place in beside if place.width > 4 * frame.point]
