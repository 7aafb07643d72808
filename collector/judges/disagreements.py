"""Everything that two pages disagree on, whatever the step did. `twin` decides which of it counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..screens.align import Alignment, is_cut_from
from ..screens.elements import Element
from ..screens.items import Item, peers
from ..screens.layout import control_of, same_line
from ..screens.pages import Page
from ..screens.text import looks_like_an_id, normal, shape, words
from .excuses import Excuses
from .ordering import card_of, out_of_order, strays

STATES = ("unchecked", "checked")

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
    found += _order(alignment) or _strays(alignment)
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
        one_scale = left.platform == right.platform or (a.endswith("%") and b.endswith("%"))
        comparable = left.element.role != "slider" or one_scale
    if comparable and a != b and not _cut(left.key, right.key):
        # An old Android field gives its hint as its value.
        if not (left.kind == "field" and _hint_as_value(left, right) | _hint_as_value(right, left)):
            sort: Sort = "value" if left.kind == "field" or words(a) == words(b) else "wording"
            yield Disagreement(sort, pair, (left.text, right.text))
    elif left.kind == right.kind == "field" and not a:
        hints = _prompt(left, right), _prompt(right, left)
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


def _prompt(field: Item, other: Item) -> str:
    """What an empty field shows. Flutter gives it to iOS as a label, which may have more in it or less."""
    element, frame = field.spots[0]
    label, theirs = element.label, words(other.element.hint)
    if element.hint or field.platform != "ios" or looks_like_an_id(label) or not theirs:
        return element.hint
    captioned = any(words(text.text) in (words(label), theirs) for text in frame.shown if text.text)
    return "" if captioned or words(label) in theirs or theirs in words(label) else label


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
        if not _may_be_built_apart(a, b) or not _may_stand_for(bare, toggle.element):
            has = f"shown with a {toggle.element.role}", f"shown without a {toggle.element.role}"
            yield Disagreement("state", ([a], [b]), has if a.toggles else (has[1], has[0]))


def _may_be_built_apart(a: Item, b: Item) -> bool:
    """Whether one may have a toggle for the other's button: on two platforms, or as a page's segments and chips."""
    if a.platform != b.platform:
        return True
    bare, toggles = (b, a.toggles) if a.toggles else (a, b.toggles)
    control = control_of(bare.element)
    button = control.tappable and control.kind != "label" and control.last - control.first == 1
    return (
        a.platform == "web" and button and all(t.element.role == "radio" or t.element.kind == "label" for t in toggles)
    )


def _may_stand_for(item: Item, toggle: Element) -> bool:
    """Whether another platform may draw a toggle so: as a button, as a row that gets a tick, or as a picture."""
    control = control_of(item.element)
    button = control.role != "row" and control.last - control.first == 1
    if control.tappable and (button or toggle.role != "switch"):
        return True
    if toggle.role != "switch" and 1.25 < toggle.bounds.width / (toggle.bounds.height or 1) < 5:  # a chip
        return True
    return item.spots[0].frame.cut_off(control) or _has_company(item)


def _has_company(item: Item) -> bool:
    """Whether a picture or a button stands on its line."""
    element, frame = item.spots[0]
    level = frame.screen.level_with(element.bounds.grown(element.bounds.height / 2))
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
    pairs = [(a, b) for a, b in pairs if bool(a.toggles) == bool(b.toggles) or _may_be_built_apart(a, b)]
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
    """Whether it is a stock choice of iOS, which tells when it is chosen: a segment, or a row for a tick."""
    kinds = {holder.kind for holder in off.element.ancestors()}
    radio = any(toggle.element.role == "radio" for toggle in chosen.toggles)
    return "SegmentedControl" in kinds or (radio and "Cell" in kinds and not _has_company(off))


def _order(alignment: Alignment) -> list[Disagreement]:
    left, right = out_of_order(alignment)
    return [Disagreement("order", (left, right), (left[0].name, right[0].name))] if left else []


def _strays(alignment: Alignment) -> list[Disagreement]:
    def place(item: Item, side: Sequence[Item]) -> str:
        return f"with “{next(other.text for other in side if card_of(other) is card_of(item))}”"

    sides = alignment.left, alignment.right
    return [Disagreement("state", ([a], [b]), (place(a, sides[0]), place(b, sides[1]))) for a, b in strays(alignment)]


def _neighbours(lone: Sequence[Item], side: Sequence[Item], alignment: Alignment) -> list[list[Item]]:
    """A missing row, or a missing set of links, is one difference and not one for each of its texts."""
    groups: list[list[Item]] = []
    for item in lone:
        if groups and _together(groups[-1][-1], item, side, alignment):
            groups[-1].append(item)
        else:
            groups.append([item])
    # Of a text that many rows have, the one left without a partner may be another row's.
    keys = Counter(item.key for item in side if item.kind == "text")
    spare = [group for group in groups if len(group) == 1 and keys[group[0].key] > 2]
    rows = [group for group in groups if len(group) > 1] or spare[:1]
    for group in spare if len(rows) == 1 else ():
        if all(item.key != group[0].key for item in rows[0]):
            groups.remove(group)
            rows[0] += group
    return groups


def _together(a: Item, b: Item, side: Sequence[Item], alignment: Alignment) -> bool:
    if any(item in alignment.partner for item in side[alignment.index[a] + 1 : alignment.index[b]]):
        return False
    x, y = a.element, b.element
    if a.spots[0].frame is not b.spots[0].frame or same_line(x.bounds, y.bounds):
        return True
    return y.bounds.top - x.bounds.bottom < 3 * max(x.bounds.height, y.bounds.height) or peers(a, b)
