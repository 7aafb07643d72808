"""Finding the element that a tester's words name. Two equal candidates are never guessed between."""

from collections.abc import Callable, Sequence

from .elements import INPUTS, TOGGLES, Element
from .items import text_beside
from .layout import REACH, control_of, distance, nearest, row_of, same_line
from .names import ROLE_WORDS, Target
from .pages import Spot
from .text import contains, is_name_for, normal, words


def find(target: Target, spots: Sequence[Spot], *, want: str = "") -> list[Spot]:
    """The equally good candidates, in reading order. `want` is "tap", "input" or "toggle" when the use says."""
    if target.rather and (found := find(target.rather, spots, want=want)):
        return found
    roles = ROLE_WORDS.get(target.role, frozenset())
    if want == "input" or (roles and roles <= INPUTS):
        found = _controls(target, spots, roles if roles and roles <= INPUTS else INPUTS)
    elif want == "toggle" or (roles and roles <= TOGGLES):
        found = _controls(target, spots, TOGGLES) or _named(target, spots)
    elif target.text:
        found = _named(target, spots)
    else:
        found = [s for s in spots if control_of(s.element).tappable and control_of(s.element).role not in TOGGLES]
    if target.near:
        found = _beside(found, find(target.near, spots))
    if want == "tap" or "tappable" in roles:
        # A heading and the button that shares its words are not equal candidates.
        found = [spot for spot in found if control_of(spot.element).tappable] or found
        found = _once_a_control(found)
    if target.ordinal:
        return found[-1:] if target.ordinal < 0 else found[target.ordinal - 1 : target.ordinal]
    return found


def _named(target: Target, spots: Sequence[Spot]) -> list[Spot]:
    if not target.text:
        return []
    wanted = normal(target.selector or target.text)
    tests: list[Callable[[Element], bool]] = [
        lambda e: wanted in (normal(e.name), normal(e.label), normal(e.hint)),
        lambda e: wanted in (normal(e.id), normal(e.other_id)),
    ]
    if target.selector:
        tests.reverse()
    if not target.bare:
        tests += [lambda e: is_name_for(e.name, wanted), lambda e: wanted == normal(e.text)]
    if target.loose:
        tests = [lambda e: contains(e.drawn, wanted)]
    family = _family(spots)
    for test in tests:
        found = dict.fromkeys(spot for spot in family if test(spot.element))
        inputs = {spot.element for spot in found if spot.element.role in INPUTS}  # one may hold its own caption
        found = {spot: None for spot in found if inputs.isdisjoint(spot.element.ancestors())}
        holders = {holder for spot in found for holder in spot.element.ancestors()}
        if found:
            return [spot for spot in found if spot.element not in holders]
    return []


def _family(spots: Sequence[Spot]) -> list[Spot]:
    """The content with its containers and the named parts of its text, any of which may bear the name."""
    found: dict[object, Spot] = {}
    for spot in spots:
        element, frame = spot
        holders = [holder for holder in element.ancestors() if holder.first == element.first and holder.box.area]
        for holder in reversed(holders):
            found.setdefault(holder.uid or holder, Spot(holder, frame))
        found[element] = spot
        found |= {part: Spot(part, frame) for part in element.children if part.echo}
    return list(found.values())


def _controls(target: Target, spots: Sequence[Spot], roles: frozenset[str]) -> list[Spot]:
    """Controls of these roles, by their own name or by the text that stands with them."""
    controls = [spot for spot in spots if spot.element.role in roles]
    if not target.text:
        return controls
    named = _named(target, spots)
    if own := [spot for spot in named if spot.element.role in roles]:
        return own
    return _beside(controls, named)


def _beside(candidates: list[Spot], anchors: list[Spot]) -> list[Spot]:
    """For each anchor, the candidates in its own row. One in the next row is not a fallback."""
    found: dict[Spot, None] = {}
    for anchor in anchors:
        here = [spot for spot in candidates if spot.frame is anchor.frame and spot.element is not anchor.element]
        rivals, row = {spot.element for spot in here}, row_of(anchor.element)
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
