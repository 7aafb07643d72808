"""How a screen is put together: its layers, its blocks (rows, cards, bars, dialogs), their columns and captions."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property, lru_cache

from .elements import INPUTS, TOGGLES, Element, Screen
from .layout import control_of, nearest, row_of, same_line
from .pages import Spot
from .text import normal, words

MOST_IN_BLOCK = 12  # texts and controls: anything that holds more is a section of the screen
LARGEST_DIALOG = 0.6  # of the window
BAR_WIDTH, BAR_HEIGHT, BAR_REACH = 0.8, 0.2, 0.08  # shares of the window: its size, and its gap to the top or bottom


class Structure:
    """All that is worked out about one screen. Each answer is kept, since a screen comes up in many steps."""

    def __init__(self, screen: Screen):
        self.screen = screen
        self._has_panes = any(_is_pane(element) for element in screen.elements)
        self._counts = Counter(normal(e.text) for e in screen.content if e.place not in ("hidden", "dialog"))
        self._layers: dict[Element, Element] = {}
        self._siblings: dict[Element, Counter[Hashable]] = {}
        self._captions: dict[Element, Element | None] = {}

    def layer(self, element: Element) -> Element:
        """The dialog, bar, floating thing or pane that it moves with; else the root."""
        if element not in self._layers:
            parent = element.parent
            outer = parent and (parent if _is_pane(parent) and not self.in_bar(parent) else self.layer(parent))
            stands_apart = element.role in ("dialog", "toast") or element.pinned or self._is_bar(element)
            within_one = outer is not None and (outer.role == "dialog" or self._is_bar(outer))
            self._layers[element] = element if outer is None or (stands_apart and not within_one) else outer
        return self._layers[element]

    def _is_bar(self, element: Element) -> bool:
        if element.zone == "bar":
            return True
        window, box = self.screen.window, element.bounds
        if box.height > BAR_HEIGHT * window.height and box.width > window.width / 3:
            return False
        if element.role == "bar":
            return True
        at_an_edge = min(box.top, window.bottom - box.bottom) < BAR_REACH * window.height
        if not at_an_edge or box.width < BAR_WIDTH * window.width or not element.children:
            return False
        return element.pinned or (self._has_panes and not any(map(_is_pane, element.ancestors())))

    def in_bar(self, element: Element) -> bool:
        return self._is_bar(self.layer(element))

    def in_dialog(self, element: Element) -> bool:
        return any(holder.role == "dialog" or holder is self._unnamed_dialog for holder in element.lineage())

    @cached_property
    def _unnamed_dialog(self) -> Element | None:
        """The container of all that is in view, where that is small and the rest is behind a backdrop."""
        shown = [element for element in self.screen.content if element.place == "shown" and element.text]
        if not shown or not any(element.place == "dialog" for element in self.screen.content):
            return None
        holder = next(h for h in shown[0].lineage() if h.last > shown[-1].first)
        return holder if holder.bounds.area < LARGEST_DIALOG * self.screen.window.area else None

    def is_repeated(self, element: Element) -> bool:
        """Whether it is one of several of its sort, as a row or a tab is."""
        if (parent := element.parent) is None:
            return False
        if parent not in self._siblings:
            self._siblings[parent] = Counter(_sort(child) for child in parent.children if child.place != "hidden")
        return self._siblings[parent][_sort(element)] > 1

    def block(self, element: Element) -> Element | None:
        """The row, card or control that it is a part of. A flat tree has none, and there a line stands for one."""
        for holder in element.ancestors():
            size = holder.last - holder.first
            if size > MOST_IN_BLOCK or _is_pane(holder):
                break
            if holder.box.area > LARGEST_DIALOG * self.screen.window.area and holder.role not in ("row", "dialog"):
                break  # a sparse screen's whole body
            more_than_it = size > 1 or (size == 1 and not element.last)
            if holder.role in ("row", "toast", "dialog") or (
                more_than_it and (holder.tappable or self.is_repeated(holder))
            ):
                return holder
        return None

    def entry(self, element: Element) -> Element | None:
        """The row that it is in, or the block that is built just as another is. Only these can be counted as a list."""
        if row := row_of(element):
            return row
        block = self.block(element)
        while block and block.parent:
            others = (other for other in block.parent.children if other is not block)
            if block.last - block.first > 1 and any(_build(other) == _build(block) for other in others):
                return block
            block = self.block(block)
        return None

    def together(self, a: Element, b: Element) -> bool:
        """Whether two elements are in one block."""
        own, other = self.block(a), self.block(b)
        if own or other:
            return own in b.lineage() or other in a.lineage()
        return same_line(a.bounds, b.bounds) and self.layer(a) is self.layer(b) and _close_kin(a, b)

    def column(self, element: Element) -> Hashable:
        """The same for elements that play one part in the rows of a list, or in a line of tabs."""
        path: list[Hashable] = []
        for holder in element.lineage():
            parent = holder.parent
            if parent is None or holder.last - holder.first > MOST_IN_BLOCK:
                break
            flat = holder is element and not holder.style and not self.screen.rendered
            if flat and parent.last - parent.first > 3 and self.is_repeated(holder):  # only geometry says what it is
                return parent, holder.kind, round(holder.bounds.left), round(holder.bounds.height)
            if self.is_repeated(holder) and self._is_an_entry(holder):
                return parent, _sort(holder), *path
            alike = [child for child in parent.children if _sort(child) == _sort(holder)]
            path.append((_sort(holder), alike.index(holder)))
        return element

    def _is_an_entry(self, holder: Element) -> bool:
        """One of a list's entries, rather than one of the cells or lines of an entry."""
        if holder.role == "row" or (holder.tappable and holder.role not in INPUTS):
            return True
        outer = self.block(holder)
        return outer is None or not self.is_repeated(outer) or holder.last - holder.first > 1

    def caption(self, element: Element) -> Element | None:
        """The words that it goes by: the nearest that are on the screen only once, in the smallest block with any."""

        def names_something(other: Element) -> bool:
            plain = other.role not in INPUTS and other.place not in ("hidden", "dialog")
            return plain and self._counts[normal(other.text)] == 1 and len(words(other.text)) > 1

        if element not in self._captions:
            found, block = nearest(element, self.screen.content, names_something), self.block(element)
            if found and block and block in found.lineage() and not same_line(found.bounds, element.bounds):
                # A row goes by its title, though its small print may be nearer.
                found = next(e for e in self.screen.content[block.first :] if e is not element and names_something(e))
            self._captions[element] = found
        return self._captions[element]

    @cached_property
    def _plain(self) -> list[Element]:
        return [
            element
            for element in self.screen.content
            if element.place in ("shown", "fold", "keyboard") and element.role in ("text", "group")
            if words(element.text) and not control_of(element).tappable
        ]

    @cached_property
    def statements(self) -> list[Element]:
        """The texts that could be a title: those that are no control's, no row's and no toast's."""
        return [e for e in self._plain if not row_of(e) and not any(h.role == "toast" for h in e.lineage())]

    def titles(self) -> list[Element]:
        """What tells this screen from the app's others, best first: its headings, or else its first words."""
        return self._titles

    @cached_property
    def _titles(self) -> list[Element]:
        plain = [element for element in self._plain if not any(map(str.isdigit, element.text))]
        in_dialog = [element for element in plain if self.in_dialog(element)]
        once = [e for e in plain[: 10 * MOST_IN_BLOCK] if not any(h.role in ("row", "toast") for h in e.lineage())]
        headed = [e for e in once if self.in_bar(e) or any(holder.heading for holder in e.lineage()[:3])]
        # The words under a heading are the screen's data, which changes. A bar may have only the app's name.
        rest = [] if any(not self.in_bar(e) for e in headed) else [e for e in once if e not in headed]
        return in_dialog or headed + rest


@lru_cache(maxsize=256)
def structure_of(screen: Screen) -> Structure:
    return Structure(screen)


def _is_pane(element: Element) -> bool:
    return element.pane or element.role == "list" or "u" in element.scrolls or "d" in element.scrolls


def _sort(element: Element) -> Hashable:
    return element.kind, element.style


@lru_cache(maxsize=4096)
def _build(block: Element) -> frozenset[tuple[str, str]]:
    return frozenset((part.kind, part.role) for part in block.walk())


def _close_kin(a: Element, b: Element) -> bool:
    """Whether they are in one container, wrappers aside: a sidebar's words are not on the page's lines."""
    outer = [next((h for h in e.ancestors() if h.last - h.first > 1), None) for e in (a, b)]
    return outer[0] is outer[1]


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
