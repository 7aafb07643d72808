"""Where two pages disagree on what is enabled, checked or chosen, however each draws its controls."""

from collections.abc import Iterator

from ...screens.align import Alignment
from ...screens.elements import Element
from ...screens.items import Item
from ...screens.layout import control_of
from .disagreement import Disagreement

STATES = ("unchecked", "checked")


def states(left: Item, right: Item) -> Iterator[Disagreement]:
    pair = [left], [right]
    toggled = bool(left.toggles and right.toggles)
    enabled = [item.usable if toggled else item.enabled for item in (left, right)]
    if enabled[0] != enabled[1] and (toggled or left.tappable or right.tappable):
        yield Disagreement("state", pair, ("enabled", "disabled") if enabled[0] else ("disabled", "enabled"))
    if toggled and not _is_choice(left) and left.checked != right.checked:
        words = [", ".join(STATES[on] for on in item.checked) for item in (left, right)]
        yield Disagreement("state", pair, (words[0], words[1]))


def loose_toggles(alignment: Alignment) -> Iterator[Disagreement]:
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


def _is_choice(item: Item) -> bool:
    return not item.toggles or item.toggles[0].element.role == "radio"


def choices(alignment: Alignment) -> list[Disagreement]:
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
