"""What the screen calls a thing that a tester only describes: "the Dome Tent order", "the hamburger button"."""

import re
from collections.abc import Sequence

from .blocks import structure_of, text_beside
from .elements import TOGGLES
from .layout import control_of
from .names import Target
from .pages import Spot
from .regions import TITLE_ZONE
from .text import normal

# A name has a capital or a figure, and the noun that goes with it has none.
_NOUN = "[a-z]+(?<!s)"
_ENTRIES = (
    re.compile(rf"(?P<name>[A-Z\d].*) {_NOUN}"),
    re.compile(rf"{_NOUN} (?:from|for|with|by|called|named) (?P<name>[A-Z\d].*)"),
)
# What testers call the icon in the top left corner, and what its label or its source may say.
_MENU = "(?:(?:(?:ham)?burger|side|main|navigation) )?(?:menu|sidebar|drawer)|(?:ham)?burger"
_CORNER_ICONS = {
    "(?:back|left) arrow(?: button| icon)?|back (?:button|icon)": r"\bback\b|(?:arrow|chevron|angle)[-_ ]?left",
    f"(?:{_MENU})(?: button| icon)?": r"\b(?:menu|sidebar|drawer|bars)\b",
}


def described(target: Target, spots: Sequence[Spot], want: str) -> list[Spot]:
    """The candidates for unquoted words that are no element's name. `want` is "tap" or "toggle"."""
    if target.ordinal or target.near or target.within or (target.text and not target.bare):
        return described(target.rather, spots, want) if target.rather else []
    if want == "toggle":
        return [spot for spot in spots if spot.element.role in TOGGLES and _is_called(spot, target.text)]
    for called, looks in _CORNER_ICONS.items():
        if re.fullmatch(called, normal(f"{target.text} {target.role}")):
            return _in_the_corner(spots, looks)
    named = next(filter(None, (pattern.fullmatch(target.text) for pattern in _ENTRIES)), None)
    if want != "tap" or target.role or not named:
        return []
    entries = [spot for spot in spots if normal(spot.element.text) == normal(named["name"])]
    return entries if all(map(_is_all_of_its_row, entries)) else []


def _is_called(toggle: Spot, words: str) -> bool:
    """By its own name or the words beside it. Any toggle may be "it"."""
    caption = toggle.element if toggle.element.name else text_beside(toggle)
    return words == "it" or (caption is not None and normal(caption.name) == normal(words))


def _is_all_of_its_row(spot: Spot) -> bool:
    """Whether it is the one control of a list's entry, so that no noun could mean another."""
    screen, control = spot.frame.screen, control_of(spot.element)
    structure = structure_of(screen)
    row = structure.entry(spot.element) or control
    others = [inner for inner in row.walk() if inner.tappable and inner not in spot.element.lineage()]
    return control.tappable and not others and structure.is_repeated(row) and not structure.in_bar(spot.element)


def _in_the_corner(spots: Sequence[Spot], looks: str) -> list[Spot]:
    found = {}
    for spot in spots:
        control, window = control_of(spot.element), spot.frame.screen.window
        x, y = control.box.centre
        if control.tappable and 0 < x < window.width / 4 and 0 < y < TITLE_ZONE * window.height:
            if any(re.search(looks, normal(f"{part.label} {part.glyph} {part.classes}")) for part in control.walk()):
                found[control] = spot
    return list(found.values())
