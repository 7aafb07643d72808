"""A page as a reader would list it: texts, fields and icons, with their states. The aligner pairs these."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from .elements import INPUTS, TOGGLES, Element
from .layout import control_of, nearest, row_of, same_line
from .pages import Page, Spot
from .text import normal, shape


@dataclass(slots=True, eq=False)
class Item:
    kind: Literal["text", "field", "icon"]  # an icon has at most a label, which nobody sees
    text: str  # as drawn; a field's value; an icon's label
    key: str  # the text as it is compared
    spots: list[Spot]
    enabled: bool = True
    selected: bool = False
    toggles: list[Spot] = field(default_factory=list)  # the checkboxes, switches and radios that it names
    passing: bool = False  # it came and went

    @property
    def element(self) -> Element:
        return self.spots[0].element

    @property
    def name(self) -> str:
        return self.element.name if self.kind == "field" else self.text

    @property
    def checked(self) -> tuple[bool, ...]:
        return tuple(bool(toggle.element.checked) for toggle in self.toggles) if self.toggles else ()

    @property
    def usable(self) -> bool:
        """A caption may read as enabled while its toggle is not."""
        return self.enabled and (not self.toggles or all(toggle.element.enabled for toggle in self.toggles))

    @property
    def tappable(self) -> bool:
        return control_of(self.element).tappable

    @property
    def platform(self) -> str:
        return self.spots[0].frame.screen.platform

    @property
    def in_dialog(self) -> bool:
        return any(holder.role == "dialog" for holder in self.element.lineage())


def peers(a: Item, b: Item) -> bool:
    """Whether two items play the same part in different rows of a list."""
    x, y = a.element, b.element
    if x is y or (x.kind, x.role, a.tappable) != (y.kind, y.role, b.tappable):
        return False
    lined_up = abs(x.bounds.left - y.bounds.left) < 2 or abs(x.bounds.width - y.bounds.width) < 2
    alike = lined_up and abs(x.bounds.height - y.bounds.height) < 2  # rows may be named after what they hold
    kinds = [[holder.kind for holder in element.ancestors()] for element in (x, y)]
    return (alike or shape(x.id) == shape(y.id)) and kinds[0] == kinds[1]


@lru_cache(maxsize=256)
def items_of(page: Page, canonical: Callable[[str], str] = normal, *, out_of_view: bool = False) -> list[Item]:
    """The list is shared, and is not to be changed."""
    items: list[Item] = []
    by_element: dict[Element, Item] = {}
    nameless: list[tuple[Spot, Item]] = []
    for spot in page.reachable if out_of_view else [*page.spots, *page.passing]:
        made = _items(spot, canonical)
        for item in made if spot in page.passing else ():
            item.passing = True
        items += made
        if made:
            by_element[spot.element] = made[0]
        if spot.element.role in TOGGLES:
            made[0].toggles.append(spot)
            if made[0].kind == "icon":
                nameless.append((spot, made[0]))
    # One platform draws a switch beside its text and the other puts the text inside it.
    absorbed = set()
    for spot, item in nameless:
        if (owner := text_beside(spot)) and (owner := page.first_sight(owner)) in by_element:
            by_element[owner].toggles.append(spot)
            absorbed.add(item)
    return [item for item in items if item not in absorbed]


def _items(spot: Spot, canonical: Callable[[str], str]) -> list[Item]:
    element = spot.element
    control = control_of(element)
    enabled, selected = element.enabled and control.enabled, element.selected or control.selected
    if element.role in INPUTS:
        value = "•••" if element.secure and element.text else element.text
        return [Item("field", value, canonical(value), [spot], enabled)]
    if not element.name and element.role not in TOGGLES and spot.frame.cut_off(element):
        return []  # the sliver of a row at the fold
    drawn = [line.strip() for line in element.text.splitlines() if line.strip()]
    if not drawn or (element.tappable and not any(character.isalnum() for character in element.text)):
        name = element.label or element.text
        return [Item("icon", name, canonical(name), [spot], enabled, selected)]
    return [Item("text", line, canonical(line), [spot], enabled, selected) for line in drawn]


def text_beside(toggle: Spot) -> Element | None:
    """The text that a toggle is named after, or else the one in its row."""
    element, content = toggle.element, toggle.frame.screen.content
    label, band = normal(element.label), element.bounds.grown(element.bounds.height / 2)
    # Its line ends with the first container that has room for a text: a sidebar is no part of it.
    roomy = (holder.bounds for holder in element.ancestors() if holder.bounds.width > 3 * element.bounds.width)
    row = row_of(element)
    column = row.bounds if row and row.kind == "tr" else next(roomy, toggle.frame.screen.window)
    band = band._replace(left=column.left, right=column.right)

    def plain(other: Element) -> bool:
        return bool(other.text) and other.role not in INPUTS | TOGGLES and other.place != "hidden"

    def level(other: Element) -> bool:
        return plain(other) and (other.bounds & band).area > 0 and row_of(other) is row_of(element)

    named = nearest(element, content, lambda other: plain(other) and normal(other.text) == label) if label else None
    if named or (beside := nearest(element, content, level)) is None:
        return named
    # A row goes by its title, though its small print may be nearer.
    earlier = content[max(0, beside.first - 3) : beside.first]
    lines = (other for other in earlier if level(other) and same_line(other.bounds, element.bounds))
    return next((other for other in lines if abs(other.bounds.left - beside.bounds.left) < 2), beside)
