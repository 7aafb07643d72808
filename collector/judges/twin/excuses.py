"""Why something that only one side has may be no difference."""

from collections.abc import Sequence

from ...screens.align import Alignment
from ...screens.elements import INPUTS, TOGGLES, WAITING, Element
from ...screens.items import Item, peers
from ...screens.layout import control_of, same_line
from ...screens.pages import Page, Spot
from ...screens.rejoining import squashed
from ...screens.text import contains, is_separator, looks_like_an_id, normal

LASTING = 0.5  # seconds: a message shown for less can slip between two looks at the other side
STRIP = 30  # items that may lie between two on one line of a carousel
WAYS_OUT = ("back", "cancel", "close", "done", "edit")  # iOS has a button where Android has a gesture


class Excuses:
    def __init__(self, alignment: Alignment, gaps: dict[Item, int], side: int, pages: tuple[Page, Page]):
        self.own_page, self.page = pages[side], pages[1 - side]
        self.alignment, self.gaps, self.last_gap = alignment, gaps, len(alignment.in_order())
        own, theirs = (alignment.left, alignment.right)[:: 1 if side == 0 else -1]
        self.own = own
        self.spare = alignment.unpaired(theirs)
        self.spare_icons = {(gaps[item], _in_the_back_corner(item)) for item in self.spare if item.kind == "icon"}
        self.controls = [i for i in self.spare if i.tappable and (i.kind == "icon" or i.element.zone == "bar")]
        self.corners = set(map(_in_the_back_corner, self.controls))
        self.frame = frame = self.page.frame
        self.same_platform = frame.screen.platform == self.own_page.frame.screen.platform
        excused = ("keyboard", "dialog") if self.page.complete else ("keyboard", "dialog", "fold")
        unseen = [element for element in frame.screen.content if frame.place(element) in excused]
        self.unseen = {normal(element.drawn or element.label) for element in unseen}
        self.unseen_text = " ".join(self.unseen)
        # A label or a hint may be drawn on one platform and not on the other.
        self.names = _unseen_names(theirs) - (_unseen_names(own) if self.same_platform else set())
        self.long_names = [name for name in self.names if " " in name][:50]
        self.opaque = {name for i in theirs if i.kind == "icon" for name in (i.element.label, i.element.id) if name}
        self.rows = sorted(
            gaps[i] for i in theirs if i in alignment.partner and any(h.scrolls for h in i.element.ancestors())
        )
        self.run_together = {}
        for gap in {gaps[item] for item in self.spare}:
            texts = ["".join(i.key for i in items if gaps[i] == gap) for items in (alignment.unpaired(own), self.spare)]
            self.run_together[gap] = squashed(texts[0]) == squashed(texts[1])
            if len(self.run_together) > 50:
                break

    def cover(self, item: Item) -> bool:
        return self._not_content(item) or self._said_otherwise(item) or self._out_of_view(item)

    def _not_content(self, item: Item) -> bool:
        if item.passing:
            return self.own_page.passing[item.spots[0]] < LASTING or bool(WAITING.fullmatch(item.text))
        if item.element.zone == "bar" and not self.same_platform:
            return self._is_navigation(item)
        if item.kind == "icon" and item.element.role == "group" and not item.text and self._on_a_control(item):
            return True
        if item.kind == "icon" and control_of(item.element).role in INPUTS:  # a search field's magnifier
            return True
        if item.kind == "icon" and (item.platform == "web" or not self.same_platform) and self._unnamed_there(item):
            return True
        if item.kind == "icon" and item.tappable and self._among_its_peers(item):
            return self._icon_instead(item)
        if item.kind == "icon":
            named = bool(item.text) and not looks_like_an_id(item.text) and not _in_the_back_corner(item)
            stands_in = _in_the_back_corner(item) in self.corners
            return not item.tappable or stands_in or not (named or self.same_platform)
        if item.element.role == "slider" and item.platform == "ios" and item.element.kind != "Slider":
            bars = (e for e in self.frame.screen.having("progress") if e.bounds.width > 3 * e.bounds.height)
            return not self.same_platform and any(bars)  # Android's progress bar tells no value
        if item.kind == "field" or any(character.isalnum() for character in item.key):
            return False
        following = self.own[self.alignment.index[item] + 1 :][:1]
        if item.key == "-" and any(other.key.lstrip("$€£")[:1].isdigit() for other in following):
            return False
        # Another platform may draw the symbol as a picture, unless it writes the ones beside it.
        beside = (other.key for other in self._level_with(item) if other.kind == "text")
        written = any(not is_separator(key) and not any(map(str.isalnum, key)) for key in beside)
        return is_separator(item.key) or not (self.same_platform or written)

    def _unnamed_there(self, icon: Item) -> bool:
        """Whether the other side has it on the same line as a bare picture, or as a field's own clear button."""
        if not (level := self._level_with(icon)):
            return False
        element, frame = self.alignment.partner[level[0]].spots[0]
        if element.role == "field" and any(inner.zone == "system" for inner in element.children):
            return contains(icon.text, "clear") or level[0].element.bounds.holds(*icon.element.bounds.centre)
        if icon.element.role != "image" or icon.element.tappable:
            return False
        place = icon.element.bounds.centre[0] / (self.own_page.frame.screen.window.width or 1)
        own, theirs = _pictures(level[0].spots[0], place), _pictures(Spot(element, frame), place)
        return len(theirs) >= len(own) and not all(picture.name for picture in theirs)  # iOS names every symbol

    def _on_a_control(self, item: Item) -> bool:
        """Whether it is a part of how one is drawn, such as a switch's track."""
        element, frame = item.spots[0]
        near = frame.screen.content[max(0, element.first - 2) : element.last + 2]
        return any(other.role in INPUTS | TOGGLES and (other.bounds & element.bounds).area for other in near)

    def _icon_instead(self, item: Item) -> bool:
        return (self.gaps[item], _in_the_back_corner(item)) in self.spare_icons

    def _is_navigation(self, item: Item) -> bool:
        """A bar holds the platform's titles and ways about, but also the app's counts, tabs, totals and commands."""
        if item.key.isdigit():
            return False
        if item.element.box.top > self.own_page.frame.screen.window.bottom * 0.75:
            return not self._among_its_peers(item) if item.tappable or item.kind == "icon" else not _has_digit(item)
        command = item.kind == "text" and item.tappable and item.key not in WAYS_OUT and not _in_the_back_corner(item)
        return not command or any(other.kind == "icon" and not _in_the_back_corner(other) for other in self.controls)

    def _among_its_peers(self, item: Item) -> bool:
        """Whether it is one of a line of like controls, such as tabs or swatches, whose others both sides have."""
        return sum(peers(item, other) for other in self._level_with(item)) > 1

    def _level_with(self, item: Item) -> list[Item]:
        """The items on its line that the other side has too."""
        at = self.alignment.index[item]
        near = [other for other in self.own[max(0, at - STRIP) : at + STRIP] if other in self.alignment.partner]
        return [other for other in near if same_line(other.element.bounds, item.element.bounds)]

    def _said_otherwise(self, item: Item) -> bool:
        if item.kind != "text":
            return False
        if normal(item.text) in self.names or self.run_together.get(self.gaps[item]):
            return True
        if self.same_platform:
            return False
        if any(contains(name, item.text) for name in self.long_names):
            return True
        control = control_of(item.element)
        near = self.own[max(0, self.alignment.index[item] - 2) : self.alignment.index[item] + 3]
        mates = (self.alignment.partner.get(other) for other in near if control_of(other.element) is control)
        if any(mate and mate.element.sealed for mate in mates):
            return True  # a tab's badge
        if control.tappable and control.last - control.first == 1 and self._icon_instead(item):
            return True  # a button that the other side draws as an icon
        return any(holder.label in self.opaque or holder.id in self.opaque for holder in item.element.ancestors())

    def _out_of_view(self, item: Item) -> bool:
        if self.frame.screen.having("dialog"):
            if not item.in_dialog:
                return True
        elif normal(item.name) in self.unseen or (len(item.text) > 3 and contains(self.unseen_text, item.text)):
            return True
        gap = self.gaps[item]
        if (self.frame.keyboard and gap == self.last_gap) or self._past_the_edge(item):
            return True
        if self.page.complete or self.frame.screen.platform == "web":  # a page has all its rows in the tree
            return not self.page.complete and self.page.swept and self._past_the_last_row(item)
        return self._past_the_last_row(item)

    def _past_the_edge(self, item: Item) -> bool:
        """Whether it ends a strip that the other side has too, and that runs off the side of its screen."""
        level = self._level_with(item)
        if not level or any(other.element.bounds.left > item.element.bounds.left for other in level):
            return False
        element, frame = self.alignment.partner[level[-1]].spots[0]
        strip = next((holder for holder in element.ancestors() if holder.scrolls == "lr" and not holder.uid), None)
        if strip is None or strip.box.height > strip.box.width:
            return False
        end = max(e.bounds.right for e in frame.screen.content[strip.first : strip.last] if e.place != "hidden")
        return end > strip.box.right - strip.box.width / 6  # blank space is no edge

    def _past_the_last_row(self, item: Item) -> bool:
        """Whether it lies beyond what the other side has scrolled through, and not between two rows that it has."""
        listed = any(holder.scrolls or holder.role == "list" for holder in item.element.ancestors())
        if not listed and self.own_page.frame.screen.scrollers:  # it is pinned outside the list, so no fold hides it
            return False
        return self.page.has_gap or not self.rows or not self.rows[0] < self.gaps[item] <= self.rows[-1]


def _in_the_back_corner(item: Item) -> bool:
    """Only iOS needs a button to go back, so that one stands in for no other control."""
    box, window = item.element.box, item.spots[0].frame.screen.window
    return box.left < window.width / 8 and box.top < window.height / 8


def _pictures(beside: Spot, place: float) -> list[Element]:
    """Those that are level with a text, at about this share of the screen's width."""
    element, screen = beside.element, beside.frame.screen
    level = screen.level_with(element.bounds.grown(element.bounds.height))
    near = (e for e in level if abs(e.bounds.centre[0] - place * screen.window.width) < screen.window.width / 6)
    return [e for e in near if e.role == "image" or (e.zone == "system" and e.role == "button")]


def _has_digit(item: Item) -> bool:
    return any(character.isdigit() for character in item.key)


def _unseen_names(items: Sequence[Item]) -> set[str]:
    elements = [spot.element for item in items for spot in (*item.spots, *item.toggles)]
    return {normal(name) for e in elements for name in (e.hint, e.label if e.role in INPUTS or not e.text else "")}
