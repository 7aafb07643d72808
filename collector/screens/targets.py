"""Finding the element that a tester's words name. Two equal candidates are never guessed between."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from .blocks import structure_of, text_beside
from .elements import INPUTS, TOGGLES, Element
from .layout import REACH, control_of, distance, nearest, row_of, same_line
from .names import ROLE_WORDS, Target, is_part_of, means
from .pages import Spot
from .regions import MONEY, entry_of, is_inside
from .text import contains, is_name_for, normal, words

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Where several elements have the name, those with one of these tags or roles are the ones that the word means.
_PREFERRED = {
    **dict.fromkeys(("column header", "column heading", "column"), ("th",)),
    **dict.fromkeys(("heading", "title", "section"), (*HEADINGS, "caption", "legend", "summary")),
    **{"header": ("th", *HEADINGS), "button": ("button",), "link": ("link",), "tab": ("tab",)},
}


def find(target: Target, spots: Sequence[Spot], *, want: str = "") -> list[Spot]:
    """The equally good candidates, in reading order. `want` is "tap", "input" or "toggle" when the use says."""
    known = _searches(*spots)
    if (target, want) not in known:
        known[target, want] = _find(target, spots, want)
    return list(known[target, want])


@lru_cache(maxsize=8)
def _searches(*spots: Spot) -> dict[object, list[Spot]]:
    """What has been found among these. Naming each row of a list asks for the same few words again and again."""
    return {}


def _find(target: Target, spots: Sequence[Spot], want: str) -> list[Spot]:
    if target.rather and (found := find(target.rather, spots, want=want)):
        return found
    roles = ROLE_WORDS.get(target.role, frozenset())
    if roles & {"image", "badge"}:
        found = _pictures(target, spots) if "image" in roles else _badges(target, spots)
    else:
        found = _of_its_kind(target, spots, roles, want)
        if target.near:
            found = _with(found, target.near, spots)
    if target.within:
        found = [spot for spot in found if is_inside(spot, target.within)]
    if want == "tap" or "tappable" in roles:
        # A heading and the button that shares its words are not equal candidates.
        found = [spot for spot in found if control_of(spot.element).tappable] or found
        found = _once_a_control(found)
    if target.ordinal:
        return found[-1:] if target.ordinal < 0 else found[target.ordinal - 1 : target.ordinal]
    if kinds := _PREFERRED.get(target.role):
        found = [s for s in found if any(e.kind in kinds or e.role in kinds for e in s.element.lineage())] or found
    return _once_a_destination(found) if want == "tap" else found


def _of_its_kind(target: Target, spots: Sequence[Spot], roles: frozenset[str], want: str) -> list[Spot]:
    if "price" in roles:
        prices = [spot for spot in spots if MONEY.search(spot.element.text)]
        return _beside(prices, _named(target, spots)) if target.text else prices
    if target.role in ("search box", "search bar") and not target.text:
        return _search_fields(spots) or [spot for spot in spots if spot.element.role == "field"]
    is_some_button = "tappable" in roles and not target.text  # "the tab" is no field, even where there is only one
    if (want == "input" and not is_some_button) or (
        roles and roles <= INPUTS and (want, target.role) != ("toggle", "box")
    ):
        if target.bare and target.text == "search" and (fields := _search_fields(spots)):
            return fields
        found = _controls(target, spots, roles if roles and roles <= INPUTS else INPUTS)
        drawn_by_the_app = (roles == {"select"} or target.role == "field") and want == "tap" and not found
        return _named(target, spots) if drawn_by_the_app else found
    if want == "toggle" or (roles and roles <= TOGGLES):
        return _controls(target, spots, TOGGLES) or _named(target, spots)
    if target.text:
        return _named(target, spots)
    return [s for s in spots if control_of(s.element).tappable and control_of(s.element).role not in TOGGLES]


def _search_fields(spots: Sequence[Spot]) -> list[Spot]:
    """A site's "Search" has no better claim to be "the search box" than a page's "Search groups"."""
    called = _controls(Target("search", bare=True, roughly=True), spots, frozenset({"field"}))
    fields = (spot for spot in spots if spot.element.role == "field")
    names = {spot: f"{spot.element.label} {spot.element.hint}" for spot in fields}
    found = [spot for spot, name in names.items() if spot in called or is_part_of(name, "search")]
    return found or [spot for spot, name in names.items() if normal(name).startswith(("find ", "filter "))]


def _with(candidates: list[Spot], near: Target, spots: Sequence[Spot]) -> list[Spot]:
    """The candidates in the row of `near`, or in the section that it heads."""
    anchors = find(near, spots) or find(near.rough(), spots)
    if near.role != "section":
        return _beside(candidates, anchors)
    found = []
    for heading, frame in anchors:
        later = frame.screen.content[heading.last :]
        end = next((other.first for other in later if _alike(other, heading)), len(frame.screen.content))
        below = [s for s in candidates if s.frame is frame and heading.last <= s.element.first < end]
        closest = ([s for s in below if s.element.first < holder.last] for holder in heading.ancestors())
        found += next(filter(None, closest), [])
    return list(dict.fromkeys(found))


def _pictures(target: Target, spots: Sequence[Spot]) -> list[Spot]:
    """By their own name, or else by the text in their block. One with no name is not among the spots."""
    subject = target.near or replace(target, role="", ordinal=0, rather=None)
    named = find(subject, spots) if subject.text else spots
    if own := [spot for spot in named if spot.element.role == "image"]:
        return own
    found = []
    for element, frame in named if subject.text else ():
        blocks = (holder for holder in element.ancestors() if holder.last - holder.first <= REACH)
        held = ([e for e in block.walk() if e.role == "image" and e.place in ("shown", "fold")] for block in blocks)
        found += [Spot(picture, frame) for picture in next(filter(None, held), [])]
    return list(dict.fromkeys(found))


def _badges(target: Target, spots: Sequence[Spot]) -> list[Spot]:
    """The counts that are drawn on the control of this name, or that their id calls its badge."""
    counts = [s for s in _family(*spots) if re.fullmatch(r"\(?\d+\+?\)?", s.element.text) and s.element.role != "field"]
    names = [f"{target.text} {word}" for word in ("badge", "count", "counter", "quantity")]
    by_id = [s for s in counts if any(_icon_is(s.element, name) for name in names)]
    if by_id or not target.text:
        return by_id
    owners = [control_of(s.element) for s in find(replace(target, role="", rather=None), spots, want="tap")]
    rooms = [owner.bounds.grown(owner.bounds.height / 4) for owner in owners if owner.tappable]
    return [spot for spot in counts if any((spot.element.bounds & room).area for room in rooms)]


def _icon_is(element: Element, name: str) -> bool:
    names = element.text, element.label, element.id, element.other_id, *element.classes.split()
    return any(means(own, name, icon=True) for own in names if own)


def _roughly_is(element: Element, target: Target) -> bool:
    """A quoted name must be the words that are drawn, but for spaces and signs. An icon draws none."""
    if not words(element.text) and element.role not in INPUTS:
        silent = not any(words(part.text) for part in element.walk() if part.place != "hidden")
        return silent and control_of(element).tappable and _icon_is(element, target.text)
    if target.bare:
        return means(element.name, target.text)
    return _letters(element.name) == _letters(target.text) != ""


def _letters(text: str) -> str:
    return re.sub(r"(?<!\d)[ :*.…!?-]+(?!\d)", "", normal(text))


def _named(target: Target, spots: Sequence[Spot]) -> list[Spot]:
    name = replace(target, role="", ordinal=0, near=None, within="", rather=None)
    known = _searches(*spots)
    if name not in known:
        known[name] = _bearing(name, _family(*spots)) if name.text else []
    return list(known[name])


def _bearing(target: Target, family: list[Spot]) -> list[Spot]:
    wanted = normal(target.selector or target.text)
    tests: list[Callable[[Element], bool]] = [
        lambda e: wanted in (normal(e.name), normal(e.label), normal(e.hint)),
        lambda e: wanted in (normal(e.id), normal(e.other_id)),
    ]
    if target.selector:
        tests.reverse()
    if not target.bare:
        tests += [lambda e: is_name_for(e.name, wanted), lambda e: wanted == normal(e.text)]
    if target.roughly:
        tests += [lambda e: _roughly_is(e, target), lambda e: target.bare and is_name_for(e.name, wanted)]
    if target.loose:
        tests = [lambda e: contains(e.drawn, wanted)]
    for test in tests:
        found = dict.fromkeys(spot for spot in family if test(spot.element))
        inputs = {spot.element for spot in found if spot.element.role in INPUTS}  # one may hold its own caption
        found = {spot: None for spot in found if inputs.isdisjoint(spot.element.ancestors())}
        holders = {holder for spot in found for holder in spot.element.ancestors()}
        if found:
            return [spot for spot in found if spot.element not in holders]
    return []


@lru_cache(maxsize=8)
def _family(*spots: Spot) -> list[Spot]:
    """The content with its containers and the named parts of its text, any of which may bear the name."""
    found: dict[object, Spot] = {}
    for spot in spots:
        element, frame = spot
        holders = [holder for holder in element.ancestors() if holder.first == element.first and holder.box.area]
        for holder in reversed(holders):
            found.setdefault(holder.uid or holder, Spot(holder, frame))
        found[element] = spot
        found |= {part: Spot(part, frame) for part in element.walk() if part.echo}
    return list(found.values())


def _controls(target: Target, spots: Sequence[Spot], roles: frozenset[str]) -> list[Spot]:
    """Controls of these roles, by their own name or by the text that stands with them."""
    controls = [spot for spot in spots if spot.element.role in roles]
    if not target.text:
        return controls
    named = _named(target, spots)
    if own := [spot for spot in named if spot.element.role in roles]:
        return own
    found = _beside(controls, named)
    if found or not target.roughly or roles != roles & INPUTS:
        return found
    for names in (lambda e: (e.label, e.hint), lambda e: (e.id, e.other_id, e.kind)):
        if found := [spot for spot in controls if any(is_part_of(name, target.text) for name in names(spot.element))]:
            break
    return found


def _beside(candidates: list[Spot], anchors: list[Spot]) -> list[Spot]:
    """For each anchor, the candidates in its own row. One in the next row is not a fallback."""
    found: dict[Spot, None] = {}
    for anchor in anchors:
        here = [spot for spot in candidates if spot.frame is anchor.frame and spot.element is not anchor.element]
        rivals, row = {spot.element for spot in here}, row_of(anchor.element)
        # A table's row is one block, however many cells it has.
        block = row if row and row.kind == "tr" else structure_of(anchor.frame.screen).block(anchor.element)
        inside = [spot for spot in here if block and block in spot.element.ancestors()]
        if block and (block is row or entry_of(anchor) is block):
            if len(inside) == 1 or (inside and block.last - block.first > REACH):
                found |= dict.fromkeys(inside)
                continue
        for holder in anchor.element.lineage():
            close = [
                spot
                for spot in here
                if holder.first <= spot.element.first < holder.last
                and abs(spot.element.first - anchor.element.first) <= REACH
            ]
            if close:
                own = [spot for spot in close if _belongs(spot, anchor.element, holder, rivals)]
                level = [spot for spot in own if same_line(spot.element.bounds, anchor.element.bounds)]
                found |= dict.fromkeys(level or own)
                break
            if holder is row and not any(rival.role in INPUTS for rival in rivals):  # a field may be under its caption
                break
    return list(found)


def _belongs(spot: Spot, anchor: Element, holder: Element, rivals: set[Element]) -> bool:
    """Whether no other text of the anchor's sort has a better claim on the candidate."""
    element, content = spot.element, spot.frame.screen.content
    while anchor.echo and anchor.parent:
        anchor = anchor.parent
    if holder is anchor or anchor in element.ancestors():
        return True
    if (row := row_of(anchor)) and row.last - row.first <= REACH:
        if [rival for rival in rivals if row in rival.lineage()] == [element]:
            return True
    if element.role in TOGGLES:
        level = same_line(element.bounds, anchor.bounds)
        caption = text_beside(spot)
        if level and caption is anchor:
            return True
        if not level and (element.text or caption not in (None, anchor)):  # it has words of its own
            return False

    def alike(other: Element) -> bool:
        return other is anchor or (other not in rivals and bool(words(other.text)) and _alike(other, anchor))

    claimant = nearest(element, content, alike)
    if claimant is None or claimant is anchor:
        return True
    return distance(element.bounds, anchor.bounds) < distance(element.bounds, claimant.bounds) and (
        claimant.parent is anchor.parent
    )


def _alike(a: Element, b: Element) -> bool:
    """Whether two texts play the same part in different rows."""
    if (a.kind, a.role, len(a.lineage())) != (b.kind, b.role, len(b.lineage())):
        return False
    if a.parent is b.parent and a.parent and a.parent.parent:
        # Siblings are rivals in a flat list, but not within one of several rows.
        rows = [row for row in a.parent.parent.children if row.kind == a.parent.kind and row.last > row.first]
        return len(rows) < 2 or a.parent.last - a.parent.first > REACH
    return True


def _once_a_control(spots: list[Spot]) -> list[Spot]:
    """A label and the checkbox that it names, or two texts of one button, are one candidate."""
    inputs = [spot.element for spot in spots if spot.element.role in INPUTS | TOGGLES]

    def is_a_caption(text: Element) -> bool:
        label = any(holder.kind == "label" for holder in text.lineage())
        named = (other for other in inputs if normal(other.name) == normal(text.name))
        return text.role not in INPUTS | TOGGLES and any(label or control_of(text) in e.ancestors() for e in named)

    found: dict[Element, Spot] = {}
    for spot in spots:
        if not is_a_caption(spot.element):
            found.setdefault(control_of(spot.element), spot)
    return list(found.values())


def _once_a_destination(spots: list[Spot]) -> list[Spot]:
    """Links to one address are one candidate, and so are a picture and the title beside it."""
    links = {control_of(spot.element).link for spot in spots}
    pictures = [spot for spot in spots if any(e.role == "image" for e in spot.element.walk()) and not spot.element.text]
    texts = [spot for spot in spots if spot not in pictures]
    if len(links) == 1 and all(links):
        in_view = [spot for spot in texts if spot.element.place == "shown" and not spot.element.obstructed]
        return (in_view or texts or spots)[:1]
    if len(texts) == len(pictures) == 1 and len(links - {""}) < 2:
        block = next((e for e in texts[0].element.ancestors() if e in pictures[0].element.ancestors()), None)
        if block and block.last - block.first <= REACH:
            return texts
    return spots
