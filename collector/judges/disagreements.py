"""Everything that two pages disagree on, whatever the step did. `twin` decides which of it counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ..screens.align import Alignment, is_cut_from
from ..screens.elements import INPUTS, Element
from ..screens.items import Item
from ..screens.layout import control_of, row_of, same_line
from ..screens.pages import Page
from ..screens.text import contains, looks_like_an_id, normal, shape, words

LASTING = 0.5  # seconds: a message shown for less can slip between two looks at the other side
STRIP = 30  # items that may lie between two on one line of a carousel
STATES = ("unchecked", "checked")
WAITING = ("loading", "please wait", "...")

Pair = tuple[Item, Item]
Sort = Literal["value", "wording", "state", "choice", "order", "one_sided", "no_effect", "other_screen"]


@dataclass(eq=False)
class Disagreement:
    sort: Sort
    items: tuple[list[Item], list[Item]]  # left and right; one is empty for `one_sided`
    values: tuple[str, str] = ("", "")
    also: list["Disagreement"] = field(default_factory=list)  # what follows from it, in the same step

    @property
    def everything(self) -> list[Item]:
        return [item for part in (self, *self.also) for side in part.items for item in side]


def disagreements(alignment: Alignment, pages: tuple[Page, Page]) -> list[Disagreement]:
    found = [d for left, right in alignment.pairs for d in _of_pair(left, right)]
    found += _loose_toggles(alignment)
    found += _choices(alignment)
    found += _order(alignment)
    gaps = alignment.gaps()
    for side, items in enumerate((alignment.left, alignment.right)):
        excuses = _Excuses(alignment, gaps, side, pages)
        lone = [item for item in alignment.unpaired(items) if not excuses.cover(item)]
        for group in _neighbours(lone, items, alignment):
            found.append(Disagreement("one_sided", (group, []) if side == 0 else ([], group)))
    return sorted(found, key=lambda d: min(alignment.index[item] for item in d.everything))


def _of_pair(left: Item, right: Item) -> Iterator[Disagreement]:
    pair = [left], [right]
    a, b = left.key.replace(" ", ""), right.key.replace(" ", "")
    if "icon" not in (left.kind, right.kind) and a != b and not _cut(left.key, right.key):
        # An old Android field gives its hint as its value.
        if not (left.kind == "field" and _hint_as_value(left, right) | _hint_as_value(right, left)):
            sort: Sort = "value" if left.kind == "field" or words(a) == words(b) else "wording"
            yield Disagreement(sort, pair, (left.text, right.text))
    elif left.kind == right.kind == "field" and not a:
        hints = left.element.hint, right.element.hint
        if all(hints) and normal(hints[0]) != normal(hints[1]):
            yield Disagreement("wording", pair, hints)
    if left.enabled != right.enabled and (left.tappable or right.tappable):
        yield Disagreement("state", pair, ("enabled", "disabled") if left.enabled else ("disabled", "enabled"))
    if left.toggles and right.toggles and not _is_choice(left) and left.checked != right.checked:
        states = [", ".join(STATES[on] for on in item.checked) for item in (left, right)]
        yield Disagreement("state", pair, (states[0], states[1]))
    if _platform(left) == _platform(right) and (_lost_its_text(left, right) or _lost_its_text(right, left)):
        drawn = "written out", "not written out"
        yield Disagreement("state", pair, drawn if left.kind == "text" else (drawn[1], drawn[0]))


def _lost_its_text(item: Item, other: Item) -> bool:
    """Whether only a label is left of a control that the other side both labels and writes out."""
    around = [*other.element.ancestors(), *(toggle.element for toggle in other.toggles)]
    labelled = any(normal(element.label) == normal(item.text) for element in around)
    return (item.kind, other.kind) == ("icon", "text") and labelled


def _loose_toggles(alignment: Alignment) -> Iterator[Disagreement]:
    """Toggles that stand with a text on one side, and with no text or another one on the other."""
    uneven = [(a, b) for a, b in alignment.pairs if bool(a.toggles) != bool(b.toggles)]
    left, right = (
        [(item, toggle.element) for item in side for toggle in item.toggles] if uneven else []
        for side in (alignment.left, alignment.right)
    )
    if len(left) == len(right):
        for (a, x), (b, y) in zip(left, right, strict=True):
            if x.checked != y.checked and alignment.partner.get(a) is not b:
                yield Disagreement("state", ([a], [b]), (STATES[bool(x.checked)], STATES[bool(y.checked)]))
        return
    for a, b in (pair for pair in uneven if _platform(pair[0]) == _platform(pair[1])):
        has = f"shown with a {(a.toggles or b.toggles)[0].element.role}", "shown without one"
        yield Disagreement("state", ([a], [b]), has if a.toggles else (has[1], has[0]))


def _cut(a: str, b: str) -> bool:
    return is_cut_from(a, b) or is_cut_from(b, a)


def _hint_as_value(item: Item, other: Item) -> bool:
    return not other.text and normal(item.element.text) == normal(other.element.hint) and not item.element.uid


def _platform(item: Item) -> str:
    return item.spots[0].frame.screen.platform


def _is_choice(item: Item) -> bool:
    return not item.toggles or item.toggles[0].element.role == "radio"


def _choices(alignment: Alignment) -> list[Disagreement]:
    """Which of several is chosen. One platform's radio button is the other's selected segment."""

    def on(item: Item) -> bool:
        return item.selected or any(item.checked)

    pairs = [pair for pair in alignment.pairs if _is_choice(pair[0]) or _is_choice(pair[1])]
    pairs = [(a, b) for a, b in pairs if bool(a.toggles) == bool(b.toggles) or _platform(a) != _platform(b)]
    chosen: tuple[list[Item], list[Item]] = ([], [])
    for pair in pairs:
        if on(pair[0]) != on(pair[1]):
            side = int(on(pair[1]))
            off = pair[1 - side]
            # A platform may show selection by colour alone, and navigation differs by platform anyway.
            tells = off.toggles or any(on(other[1 - side]) for other in pairs)
            native = _platform(off) != _platform(pair[side]) and "bar" in (
                pair[0].element.zone,
                pair[1].element.zone,
            )
            if (tells or _platform(off) == _platform(pair[side])) and not native:
                chosen[side].append(pair[side])
    if not any(chosen):
        return []
    names = [", ".join(item.text for item in side) for side in chosen]
    items = [own or [alignment.partner[item] for item in other] for own, other in (chosen, chosen[::-1])]
    return [Disagreement("choice", (items[0], items[1]), (names[0], names[1]))]


def peers(a: Item, b: Item) -> bool:
    """Whether two items play the same part in different rows of a list."""
    x, y = a.element, b.element
    if x is y or (x.kind, x.role, a.tappable) != (y.kind, y.role, b.tappable):
        return False
    lined_up = abs(x.bounds.left - y.bounds.left) < 2 or abs(x.bounds.width - y.bounds.width) < 2
    if shape(x.id) != shape(y.id) and not (
        lined_up and abs(x.bounds.height - y.bounds.height) < 2
    ):  # rows may be named after what they hold
        return False
    return [holder.kind for holder in x.ancestors()] == [holder.kind for holder in y.ancestors()]


def _in_two_rows(a: Item, b: Item) -> bool:
    x, y = row_of(a.element), row_of(b.element)
    return bool(x and y and x is not y and x.parent is y.parent)


def _order(alignment: Alignment) -> list[Disagreement]:
    counts = Counter(_identity(item) for item in alignment.left) | Counter(map(_identity, alignment.right))
    rows = [pair for pair in alignment.pairs if counts[_identity(pair[0])] == 1 and _has_a_place(*pair)]
    if all(alignment.index[a[1]] < alignment.index[b[1]] for a, b in pairwise(rows)):
        return []
    columns: list[list[Pair]] = []
    for alike in (peers, _in_two_rows):
        own: list[list[Pair]] = []
        for row in rows:
            column = next((c for c in own[-12:] if all(map(alike, c[-1], row))), None)
            if column is None:
                own.append(column := [])
            column.append(row)
        columns += own
    moved = [c for c in columns if any(alignment.index[a[1]] > alignment.index[b[1]] for a, b in pairwise(c))]
    if not moved:
        return []
    # Every column of a list moves with its rows, so one speaks for all: the names, if there are any.
    column = min(moved, key=lambda column: not words(column[0][0].name))
    left = [row[0] for row in column]
    right = sorted((row[1] for row in column), key=alignment.index.__getitem__)
    wrong = [index for index, (a, b) in enumerate(zip(left, right, strict=True)) if alignment.partner[a] is not b]
    left, right = left[wrong[0] : wrong[-1] + 1], right[wrong[0] : wrong[-1] + 1]
    return [Disagreement("order", (left, right), (left[0].name, right[0].name))]


def _identity(item: Item) -> tuple[str, str]:
    return item.kind, normal(item.name) if item.kind == "field" else item.key


def _has_a_place(left: Item, right: Item) -> bool:
    """Whether a pair is one named thing whose place among others is the app's to choose."""
    if _identity(left) != _identity(right) or not left.name or left.passing or right.passing:
        return False
    if _platform(left) == _platform(right):
        return True
    # Each platform has its own place for a bar's buttons, and its own order for an alert's.
    alert = any(i.tappable and _in_dialog(i.element) and i.element.role == "button" for i in (left, right))
    return left.element.zone == right.element.zone == "app" and not (alert and not _in_a_menu(left, right))


def _in_a_menu(*items: Item) -> bool:
    """A dialog that lists its choices, on either side, has put them in order."""
    return any(row_of(item.element) for item in items)


def _in_dialog(element: Element) -> bool:
    return any(holder.role == "dialog" for holder in element.lineage())


class _Excuses:
    """The reasons why an item that only one side has may be no difference."""

    def __init__(self, alignment: Alignment, gaps: dict[Item, int], side: int, pages: tuple[Page, Page]):
        self.own_page, self.page = pages[side], pages[1 - side]
        self.alignment, self.gaps, self.last_gap = alignment, gaps, len(alignment.in_order())
        own, theirs = (alignment.left, alignment.right)[:: 1 if side == 0 else -1]
        self.own = own
        self.spare = alignment.unpaired(theirs)
        self.spare_icons = {gaps[item] for item in self.spare if item.kind == "icon"}
        controls = [i for i in self.spare if i.tappable and (i.kind == "icon" or i.element.zone == "bar")]
        self.spare_controls = set(map(_in_the_back_corner, controls))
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
            self.run_together[gap] = texts[0].replace(" ", "") == texts[1].replace(" ", "")
            if len(self.run_together) > 50:
                break

    def cover(self, item: Item) -> bool:
        return self._not_content(item) or self._said_otherwise(item) or self._out_of_view(item)

    def _not_content(self, item: Item) -> bool:
        if item.passing:
            return self.own_page.passing[item.spots[0]] < LASTING or any(word in item.key for word in WAITING)
        if item.element.zone == "bar" and not self.same_platform:
            low = item.element.box.top > self.own_page.frame.screen.window.bottom * 0.75
            return not item.key.isdigit() and not (low and self._among_its_peers(item))  # a count or a tab is the app's
        if item.kind == "icon" and item.tappable and self._among_its_peers(item):
            return self.gaps[item] in self.spare_icons
        if item.kind == "icon":
            named = bool(item.text) and not looks_like_an_id(item.text) and not _in_the_back_corner(item)
            stands_in = _in_the_back_corner(item) in self.spare_controls
            return not item.tappable or stands_in or not (named or self.same_platform)
        return item.kind == "text" and not any(character.isalnum() for character in item.key)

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
        if control.tappable and control.last - control.first == 1 and self.gaps[item] in self.spare_icons:
            return True  # a button that the other side draws as an icon
        return any(holder.label in self.opaque or holder.id in self.opaque for holder in item.element.ancestors())

    def _out_of_view(self, item: Item) -> bool:
        if self.frame.screen.having("dialog"):
            if not _in_dialog(item.element):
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
        return not self.rows or not self.rows[0] < self.gaps[item] <= self.rows[-1]


def _in_the_back_corner(item: Item) -> bool:
    """Only iOS needs a button to go back, so that one stands in for no other control."""
    box, window = item.element.box, item.spots[0].frame.screen.window
    return box.left < window.width / 8 and box.top < window.height / 8


def _unseen_names(items: Sequence[Item]) -> set[str]:
    elements = [spot.element for item in items for spot in (*item.spots, *item.toggles)]
    return {normal(name) for e in elements for name in (e.hint, e.label if e.role in INPUTS or not e.text else "")}


def _neighbours(lone: Sequence[Item], side: Sequence[Item], alignment: Alignment) -> list[list[Item]]:
    """A missing row, or a missing set of links, is one difference and not one for each of its texts."""
    groups: list[list[Item]] = []
    for item in lone:
        if groups and _together(groups[-1][-1], item, side, alignment):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


def _together(a: Item, b: Item, side: Sequence[Item], alignment: Alignment) -> bool:
    if any(item in alignment.partner for item in side[alignment.index[a] + 1 : alignment.index[b]]):
        return False
    x, y = a.element, b.element
    if a.spots[0].frame is not b.spots[0].frame or same_line(x.bounds, y.bounds):
        return True
    return y.bounds.top - x.bounds.bottom < 3 * max(x.bounds.height, y.bounds.height) or peers(a, b)
