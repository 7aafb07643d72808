"""Everything that two pages disagree on, whatever the step did. `twin` decides which of it counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ..screens.align import Alignment, is_cut_from
from ..screens.elements import Element
from ..screens.items import Item, peers
from ..screens.layout import control_of, row_of, same_line
from ..screens.pages import Page
from ..screens.text import normal, shape, words
from .excuses import Excuses

MOST_FIELDS = 50
STATES = ("unchecked", "checked")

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
        excuses = Excuses(alignment, gaps, side, pages)
        lone = [item for item in alignment.unpaired(items) if not excuses.cover(item)]
        for group in _neighbours(lone, items, alignment):
            found.append(Disagreement("one_sided", (group, []) if side == 0 else ([], group)))
    return sorted(found, key=lambda d: min(alignment.index[item] for item in d.everything))


def _of_pair(left: Item, right: Item) -> Iterator[Disagreement]:
    pair = [left], [right]
    a, b = left.key.replace(" ", ""), right.key.replace(" ", "")
    if "icon" in (left.kind, right.kind):
        comparable = bool(words(a)) and shape(a) == shape(b)  # nobody sees a label, but a number in it is drawn
    else:
        comparable = left.element.role != "slider" or left.platform == right.platform  # each has its own scale
    if comparable and a != b and not _cut(left.key, right.key):
        # An old Android field gives its hint as its value.
        if not (left.kind == "field" and _hint_as_value(left, right) | _hint_as_value(right, left)):
            sort: Sort = "value" if left.kind == "field" or words(a) == words(b) else "wording"
            yield Disagreement(sort, pair, (left.text, right.text))
    elif left.kind == right.kind == "field" and not a:
        hints = left.element.hint, right.element.hint
        if all(hints) and normal(hints[0]) != normal(hints[1]):
            yield Disagreement("wording", pair, hints)
    columns = left.element.column, right.element.column
    if all(columns) and normal(columns[0]) != normal(columns[1]):
        yield Disagreement("state", pair, (f"under {columns[0]}", f"under {columns[1]}"))
    toggled = bool(left.toggles and right.toggles)
    enabled = [item.usable if toggled else item.enabled for item in (left, right)]
    if enabled[0] != enabled[1] and (toggled or left.tappable or right.tappable):
        yield Disagreement("state", pair, ("enabled", "disabled") if enabled[0] else ("disabled", "enabled"))
    if toggled and not _is_choice(left) and left.checked != right.checked:
        states = [", ".join(STATES[on] for on in item.checked) for item in (left, right)]
        yield Disagreement("state", pair, (states[0], states[1]))
    if left.platform == right.platform and (_lost_its_text(left, right) or _lost_its_text(right, left)):
        drawn = "written out", "not written out"
        yield Disagreement("state", pair, drawn if left.kind == "text" else (drawn[1], drawn[0]))


def _lost_its_text(item: Item, other: Item) -> bool:
    """Whether only a label is left of a control that the other side both labels and writes out."""
    if (item.kind, other.kind) != ("icon", "text"):
        return False
    around = [*other.element.ancestors(), *control_of(other.element).walk(), *(t.element for t in other.toggles)]
    return any(normal(element.label) == normal(item.text) for element in around)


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
    for a, b in uneven:
        [toggle, *_], bare = (a.toggles, b) if a.toggles else (b.toggles, a)
        if a.platform == b.platform or not _may_stand_for(bare, toggle.element):
            has = f"shown with a {toggle.element.role}", f"shown without a {toggle.element.role}"
            yield Disagreement("state", ([a], [b]), has if a.toggles else (has[1], has[0]))


def _may_stand_for(item: Item, toggle: Element) -> bool:
    """Whether another platform may draw a toggle so: as a button, as a row that gets a tick, or as a picture."""
    control = control_of(item.element)
    button = control.role != "row" and control.last - control.first == 1
    if control.tappable and (button or toggle.role != "switch"):
        return True
    return item.spots[0].frame.cut_off(control) or _has_company(item)


def _has_company(item: Item) -> bool:
    """Whether a picture or a button stands on its line."""
    element, frame = item.spots[0]
    level = (e for e in frame.screen.elements if not e.children and same_line(e.bounds, element.bounds))
    return any(e is not element and (e.tappable or e.role == "image") for e in level)


def _cut(a: str, b: str) -> bool:
    return is_cut_from(a, b) or is_cut_from(b, a)


def _hint_as_value(item: Item, other: Item) -> bool:
    return not other.text and normal(item.element.text) == normal(other.element.hint) and not item.element.uid


def _is_choice(item: Item) -> bool:
    return not item.toggles or item.toggles[0].element.role == "radio"


def _choices(alignment: Alignment) -> list[Disagreement]:
    """Which of several is chosen. One platform's radio button is the other's selected segment."""

    def on(item: Item) -> bool:
        return item.selected or any(item.checked)

    pairs = [pair for pair in alignment.pairs if _is_choice(pair[0]) or _is_choice(pair[1])]
    pairs = [(a, b) for a, b in pairs if bool(a.toggles) == bool(b.toggles) or a.platform != b.platform]
    chosen: tuple[list[Item], list[Item]] = ([], [])
    agreed = {control_of(item.element) for pair in pairs if all(map(on, pair)) for item in pair}
    for pair in pairs:
        if on(pair[0]) != on(pair[1]):
            side = int(on(pair[1]))
            off = pair[1 - side]
            if control_of(pair[side].element) in agreed:  # a ticked row's price, which is outside the radio button
                continue
            # A platform may show selection by colour alone.
            others = (other[1 - side] for other in pairs)
            tells = off.toggles or any(on(other) and other.element.zone == off.element.zone for other in others)
            if tells or off.platform == pair[side].platform or _would_say(off, pair[side]):
                chosen[side].append(pair[side])
    if not any(chosen):
        return []
    names = [", ".join(item.text for item in side) for side in chosen]
    items = [own or [alignment.partner[item] for item in other] for own, other in (chosen, chosen[::-1])]
    return [Disagreement("choice", (items[0], items[1]), (names[0], names[1]))]


def _would_say(off: Item, chosen: Item) -> bool:
    """Whether it is a stock choice of iOS, which tells when it is chosen: a segment, a tab, or a row for a tick."""
    kinds = {holder.kind for holder in off.element.ancestors()}
    radio = any(toggle.element.role == "radio" for toggle in chosen.toggles)
    return bool(kinds & {"SegmentedControl", "TabBar"}) or (radio and "Cell" in kinds and not _has_company(off))


def _in_one_column(a: Pair, b: Pair) -> bool:
    return all(peers(x, y) or _loose_beside(x, y) or _loose_beside(y, x) for x, y in zip(a, b, strict=True))


def _loose_beside(text: Item, other: Item) -> bool:
    """A page may leave a text bare among the blocks that are its like."""
    holder = text.element.parent if text.element.kind == "#text" else text.element
    return text.platform == "web" and other.kind == "text" and other.element.parent is holder


def _in_two_rows(a: Pair, b: Pair) -> bool:
    """Rows of one list on either side. A list that is drawn with plain views has none to tell."""
    rows = [(row_of(x.element), row_of(y.element)) for x, y in zip(a, b, strict=True)]
    known = [(x, y) for x, y in rows if x or y]
    stacked = not any(same_line(x.element.bounds, y.element.bounds) for x, y in zip(a, b, strict=True))
    apart = all(x and y and x is not y and x.parent is y.parent for x, y in known)
    return apart and (len(known) == len(rows) or (bool(known) and stacked))


def _order(alignment: Alignment) -> list[Disagreement]:
    counts = Counter(_identity(item) for item in alignment.left) | Counter(map(_identity, alignment.right))
    rows = [pair for pair in alignment.pairs if counts[_identity(pair[0])] == 1 and _has_a_place(*pair)]
    if all(alignment.index[a[1]] < alignment.index[b[1]] for a, b in pairwise(rows)):
        return []
    columns: list[list[Pair]] = []
    for alike in (_in_one_column, _in_two_rows):
        own: list[list[Pair]] = []
        for row in rows:
            column = next((c for c in own[-12:] if alike(c[-1], row)), None)
            if column is None:
                own.append(column := [])
            column.append(row)
        columns += own
    moved = [c for c in columns if any(alignment.index[a[1]] > alignment.index[b[1]] for a, b in pairwise(c))]
    moved = moved or _past_a_field(rows, alignment)
    if not moved:
        return []
    # Every column of a list moves with its rows, so one speaks for all: the names, if there are any.
    column = min(moved, key=lambda column: not words(column[0][0].name))
    left = [row[0] for row in column]
    right = sorted((row[1] for row in column), key=alignment.index.__getitem__)
    wrong = [index for index, (a, b) in enumerate(zip(left, right, strict=True)) if alignment.partner[a] is not b]
    left, right = left[wrong[0] : wrong[-1] + 1], right[wrong[0] : wrong[-1] + 1]
    return [Disagreement("order", (left, right), (left[0].name, right[0].name))]


def _past_a_field(rows: list[Pair], alignment: Alignment) -> list[list[Pair]]:
    """A message under another field. A field's own caption is above it on one platform and inside it on the other."""
    fields = [pair for pair in rows if pair[0].kind == "field"][:MOST_FIELDS]
    for text in (pair for pair in rows if pair[0].kind == "text" and not _is_a_control(pair[0])):
        for entry in fields:
            sides = [(a.spots[0], b.spots[0]) for a, b in zip(text, entry, strict=True)]
            if all(a.frame is b.frame and not same_line(a.element.bounds, b.element.bounds) for a, b in sides):
                above = [a.element.bounds.top < b.element.bounds.top for a, b in sides]
                earlier = [alignment.index[a] < alignment.index[b] for a, b in zip(text, entry, strict=True)]
                if above[0] != above[1] and above == earlier:
                    return [[text, entry] if above[0] else [entry, text]]
    return []


def _is_a_control(item: Item) -> bool:
    return item.tappable and control_of(item.element).role != "row"


def _identity(item: Item) -> tuple[str, str]:
    return item.kind, normal(item.name) if item.kind == "field" else item.key


def _has_a_place(left: Item, right: Item) -> bool:
    """Whether a pair is one named thing whose place among others is the app's to choose."""
    if _identity(left) != _identity(right) or not left.name or left.passing or right.passing:
        return False
    if left.platform == right.platform:
        return True
    # Each platform has its own place for a bar's buttons, and its own order for an alert's.
    alert = any(i.tappable and i.in_dialog and i.element.role == "button" for i in (left, right))
    return left.element.zone == right.element.zone == "app" and not (alert and not _in_a_menu(left, right))


def _in_a_menu(*items: Item) -> bool:
    """A dialog that lists its choices, on either side, has put them in order."""
    return any(row_of(item.element) for item in items)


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
