"""Geometry that all dialects share: what is in view, reading order, lines and neighbours."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ...store.records import Box
from .elements import INPUTS, TOGGLES, Element, Screen
from .text import looks_like_an_id

T = TypeVar("T")
CANVAS_KINDS = ("WebView", "Map", "SurfaceView", "TextureView", "canvas", "iframe", "embed", "object")
REACH = 8  # how far along the reading order a neighbour can be


def place_by_bounds(element: Element, view: Box, *, scrolled: bool = False, bars_overlap: bool = False) -> None:
    """Clip each element to the window and to its lists. What a list hides is a scroll away."""
    element.box = element.bounds & view
    if not element.box.area:
        element.place = "fold" if scrolled and element.bounds.area else "hidden"
    elif element.place == "hidden" and scrolled and bars_overlap and _at_an_end(element.bounds, view):
        element.place = "fold"  # under a translucent bar
    if element.role == "list" or element.scrolls:
        view, scrolled = element.box, element.place != "hidden"
    for child in element.children:
        place_by_bounds(child, view, scrolled=scrolled, bars_overlap=bars_overlap)


def _at_an_end(box: Box, view: Box) -> bool:
    return box.top < view.top + view.height / 8 or box.bottom > view.bottom - view.height / 8


def cover_with_keyboard(screen: Screen) -> None:
    keyboards = [e.box for e in screen.root.walk() if e.role == "keyboard" and e.place == "shown"]
    for element in screen.root.walk() if keyboards else ():
        if element.zone != "system" and element.box.area and element.box.bottom > keyboards[0].top:
            above = element.box._replace(bottom=keyboards[0].top)
            if above.height > element.box.height / 2 or (element.children and above.area):
                element.box = above
            else:
                element.place = "keyboard"


def cover_with_dialog(screen: Screen) -> None:
    dialogs = [e for e in screen.root.walk() if e.role == "dialog" and e.place == "shown"]
    if dialogs:
        inside = {*dialogs[-1].walk(), *dialogs[-1].ancestors()}
        for element in screen.root.walk():
            if element not in inside and element.zone != "system":
                element.place = "dialog"


def mark_canvas(screen: Screen) -> None:
    """Web views, games and maps are a large node with nothing inside: the tree cannot say what they show."""
    elements = [e for e in screen.root.walk() if e.place == "shown" and e.zone == "app"]
    named = [e.box.centre for e in elements if e.text or e.hint or (e.label and not e.children)]
    whole = screen.window.area or 1
    for element in elements:
        share = element.box.area / whole
        if element.text or share < 0.1 or any(e.text or e.label for e in element.walk() if e is not element):
            continue
        # A plain leaf may be a background, so it counts only where it has a name and nothing lies on it.
        bare = screen.platform != "web" and element.role == "group" and not element.children and share > 0.25
        bare = bare and bool(element.id or element.label)
        bare = bare and sum(element.box.holds(*at) for at in named) <= bool(element.label)
        if (element.kind.endswith(CANVAS_KINDS) and not element.children) or "WebView" in element.kind or bare:
            element.role = "canvas"


def could_hold(element: Element, units_a_point: float) -> bool:
    """Whether a label is likely to be drawn: its element is not an icon, and has room for it."""
    width, height = element.bounds.width / units_a_point, element.bounds.height / units_a_point
    if re.fullmatch(r"[^a-z]{1,3}", element.label) and max(width, height) < 160:  # a size, a key or a day
        return True
    roomy = width * max(1, height // 28) >= 5 * len(element.label)
    card = min(width, height) > 80 and ("\n" in element.label or ", " in element.label)  # several texts, read as one
    return roomy and (card or (width > 1.25 * height and height < 160)) and not looks_like_an_id(element.label)


def arrange(screen: Screen) -> Screen:
    """List the elements, and put the content into reading order with each container's kept together."""
    screen.elements = list(screen.root.walk())
    _, screen.content = _gather(screen.root)
    for index, element in enumerate(screen.content):
        for holder in element.lineage():
            if holder.last == 0:
                holder.first = index
            holder.last = index + 1
    return screen


def _gather(element: Element) -> tuple[Box, list[Element]]:
    if not element.children:
        return element.bounds, [element] if _is_content(element, []) else []
    groups = [group for child in element.children if (group := _gather(child))[1]]
    if len(groups) > 1:
        groups = [group for line in lines(groups, lambda group: group[0]) for group in line]
    content = [member for _, members in groups for member in members]
    boxes = [box for box, members in groups if box.area and (members[1:] or members[0].place != "hidden")]
    if _is_content(element, content):
        content.insert(0, element)
        boxes.append(element.bounds)
    extent = boxes[0] if boxes else element.bounds
    for box in boxes[1:]:
        extent |= box
    # A list stays where it is, however far its rows run past it. So does a control, wherever in it its words are.
    is_placed = element.role == "list" or (element.tappable and element.bounds | extent == element.bounds)
    return (element.bounds if is_placed and element.bounds.area else extent), content


def _is_content(element: Element, below: list[Element]) -> bool:
    if element.zone == "system" or element.echo:
        return False
    if element.text or element.role in INPUTS or element.role in TOGGLES:
        return True
    if element.label and below:  # a summary of what is below, unless a phone draws it itself, as a toolbar does
        seen = (e for e in below if e.place != "hidden" or element.place == "hidden")
        return not element.uid and not any(e.text or e.role in INPUTS or e.label == element.label for e in seen)
    if element.label:
        return True
    return element.tappable and not below


def same_line(a: Box, b: Box) -> bool:
    """Whether the middle of either is level with the other."""
    return 2 * b.top < a.top + a.bottom < 2 * b.bottom or 2 * a.top < b.top + b.bottom < 2 * a.bottom


def lines(things: Iterable[T], box_of: Callable[[T], Box]) -> list[list[T]]:
    """Top to bottom, and left to right on each line."""
    found: list[list[T]] = []
    band = None
    for thing in sorted(things, key=lambda thing: box_of(thing).top):
        box = box_of(thing)
        if band and same_line(band, box) and not _is_below(box, box_of(found[-1][-1])):
            found[-1].append(thing)
            band &= box
        else:
            found.append([thing])
            band = box
    return [sorted(line, key=lambda thing: box_of(thing)[::2]) for line in found]


def _is_below(box: Box, other: Box) -> bool:
    """Whether two that overlap are one column, as a list is with a header that its first control reaches into."""
    shared = min(box.right, other.right) - max(box.left, other.left)
    return 2 * shared > max(box.width, other.width) and box.top > other.centre[1]


def distance(of: Box, to: Box) -> float:
    """How loosely `of` belongs to `to`: a neighbour on the line first, then what is above, then below."""
    across = max(of.left - to.right, to.left - of.right, 0)
    if same_line(of, to):
        return across / 100 + (0 if to.left <= of.left else 0.5)
    down = max(of.top - to.bottom, to.top - of.bottom, 0)
    return 100 + across + (down if to.top <= of.top else 3 * down + of.height)


def nearest(element: Element, content: Sequence[Element], accept: Callable[[Element], bool]) -> Element | None:
    """The accepted element that this one belongs with: the closest in the smallest container that has any."""
    for holder in element.lineage():
        start, end = holder.first, holder.last
        if element.last:  # a picture has no place in the reading order
            start, end = max(start, element.first - REACH), min(end, element.last + REACH)
        others = [other for other in content[start:end] if other is not element and accept(other)]
        if others:
            return min(others, key=lambda other: distance(element.bounds, other.bounds))
    return None


def row_of(element: Element) -> Element | None:
    """The row of a list that it is in. A plain scroll view has no rows."""
    for holder in element.lineage():
        listed = holder.parent and holder.parent.role == "list" and "Scroll" not in holder.parent.kind
        if holder.role == "row" or listed:
            return holder
    return None


def control_of(element: Element) -> Element:
    """The control that a text belongs to, which carries its state and takes its taps; else the text itself."""
    for holder in element.lineage():
        if holder.last - holder.first > REACH:
            break
        if holder.tappable:
            return holder
    return element
