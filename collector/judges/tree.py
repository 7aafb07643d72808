"""The tree oracle: what assistive technology and test drivers find on each side, whatever wraps it.

It is the twin comparison with the faults that a sighted reader never meets: text in the wrong nodes,
children that a container hides, and changed roles, labels and spoken values.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

from ...store.records import Box, Check, Difference
from ..screens.elements import TOGGLES, Element, Unreadable
from ..screens.frames import Frame
from ..screens.layout import REACH, same_line
from ..screens.parts import Part, is_spoken
from ..screens.readers import maestro
from ..screens.text import normal, shape, shorten, words
from .twin.comparison import Comparison
from .twin.pairing import Pair
from .visual.captures import Screens
from .visual.content import compared, content_check

MOST_ROWS = 400  # in the site's view
LONGEST_RUN = 60  # children that one label may be made of
FIGURES = ("icon", "picture")
TEXT_KINDS = ("StaticText", "TextView")
UNGROUP = (
    "Stop the container from being one accessibility element: remove `accessible={true}` in React Native "
    "(`testID` names it without hiding anything), `.accessibilityElement(children: .combine)` in SwiftUI, "
    "or `mergeDescendants` in Compose."
)


def compare_trees(screens: Screens) -> Check:
    frames = [shown.frame for shown in screens.both if shown.frame]
    for shown, frame in zip(screens.both, frames, strict=True):
        if not frame.screen.content:
            raise Unreadable(f"the tree on {shown.called} has no text, label or control in it")
    platforms = {frame.screen.platform for frame in frames}
    comparison = compared(
        screens,
        [Frame(frame.screen, frame.screenshot) for frame in frames],
        out_of_view=platforms in ({"ios"}, {"web"}),
    )
    structure = Structure(screens, comparison)
    found = structure.by_row([*structure.regrouped(0), *structure.regrouped(1)])
    comparison.found = [d for d in comparison.found if structure.told.isdisjoint(p.element for p in d.everything)]
    content = content_check(screens, comparison)
    if content.status == "blocked" and not found:
        raise Unreadable(content.detail[0].lower() + content.detail[1:-1])
    if not any(d.sort == "other_screen" for d in content.differences):
        found += structure.spinners()
        if len(platforms) == 1:
            found += [*structure.relabelled(), *structure.hints(), *structure.spoken_values()]
    check = screens.check("tree", found + content.differences)
    if comparison.has_pixels and any(frame.screen.having("canvas") for frame in frames):
        check.data["remarks"].append("A web view or canvas has no elements, so what it shows was not compared here.")
    check.data |= content.data | {"tree": structure.outline()}
    return check


def _letters(text: str) -> str:
    return "".join(character for character in text if character.isalnum())


class Structure:
    def __init__(self, screens: Screens, comparison: Comparison):
        self.screens, self.comparison = screens, comparison
        self.pairing = comparison.pairing
        self.worded = [
            [p for p in view.parts if p.kind in ("text", "field") or is_spoken(p.name)] for view in comparison.views
        ]
        self.frames: list[Frame] = [view.page.frame for view in comparison.views]
        self.told: set[Element] = set()
        self._patterns: list[Hashable] = []  # of each regrouping, in turn
        # Elements that are whole on the other side.
        whole = (pair for pair in self.pairing.pairs if self.pairing.agrees(pair) and _same_nodes(pair))
        self.matched = {part.element for pair in whole for side in pair for part in side if pair.left[0].kind != "icon"}

    def _key(self, part: Part) -> str:
        return _letters(self.pairing.keys[part] if part.kind == "text" else normal(part.name))

    def regrouped(self, side: int) -> Iterator[Difference]:
        """Nodes of this side that stand for several on the other."""
        own, theirs = self.worded[side], self.worded[1 - side]
        loose = [item for item in theirs if item.element not in self.matched and self._key(item)]
        starts: dict[str, list[int]] = {}
        for index, item in enumerate(theirs):
            if item.element not in self.matched and self._key(item):
                starts.setdefault(self._key(item)[0], []).append(index)
        mask = self.comparison.views[side].mask
        for element in dict.fromkeys(item.element for item in own if item.kind != "field") if loose else ():
            if element not in self.matched:
                whole = _letters(mask(element.text or element.label))
                if parts := self._run(whole, theirs, starts.get(whole[:1], [])):
                    yield self._regrouping(side, element, parts)
        if loose:
            yield from self._emptied(side)

    def _run(self, whole: str, items: Sequence[Part], starts: list[int]) -> list[Element]:
        for start in starts[:200]:
            spelt, parts = "", dict[Element, None]()
            for item in items[start : start + LONGEST_RUN]:
                letters = self._key(item)
                if whole.startswith(spelt + letters) and item.element not in self.told:
                    spelt += letters
                    parts |= {item.element: None} if letters else {}
                elif item.kind not in FIGURES or not parts:  # an icon's label may be left out of the whole
                    break
                if spelt == whole and len(parts) > 1:
                    starts.remove(start)
                    return list(parts)
        return []

    def _emptied(self, side: int) -> Iterator[Difference]:
        """Containers that both sides have, with children on the other side alone. Their label may say anything."""
        own, other = self.frames[side], self.frames[1 - side]
        leaves = [
            e for e in own.screen.elements if not e.children and e.place == "shown" and (e.id or e.label or e.text)
        ]
        leaves = [e for e in leaves if e.role != "canvas" and e.kind not in TEXT_KINDS and e not in self.told]
        known = {key: leaf for leaf in leaves for key in _identities(leaf, own)}
        for holder in reversed(other.screen.elements):  # the innermost first
            if leaf := next((known[key] for key in _identities(holder, other) if key in known), None):
                parts = [e for e in other.screen.content[holder.first : holder.last] if e is not holder and e.name]
                fresh = self.told.isdisjoint([leaf, *parts]) and self.matched.isdisjoint(parts)
                if len(parts) > 1 and fresh and leaf.name:
                    yield self._regrouping(side, leaf, parts, swallowed=True)

    def _regrouping(self, side: int, whole: Element, parts: list[Element], *, swallowed: bool = False) -> Difference:
        self.told |= {whole, *parts}
        self._patterns.append((side, *((e.kind, shape(e.id)) for e in (*whole.lineage(), *parts)), whole.bounds.left))
        here, there = self.screens.both[side].called, self.screens.both[1 - side].called
        texts = [f"“{shorten(part.name, 24)}”" for part in parts]
        listed = f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) < 5 else f"{', '.join(texts[:3])} and more"
        name = whole.text or whole.label
        if swallowed or _is_container(whole, parts):
            which = f"The container “{shorten(whole.id, 40)}”" if whole.id else "A container"
            title = f"{which} swallowed its children on {here}: {listed} cannot be reached"
            fix = UNGROUP if side else f"Make the container one accessibility element on {there}, as on {here}."
        elif side:
            title = f"{listed} are merged into one text node on {here}"
            fix = "Give each value its own text node, and space them with layout. An exact match on one fails now."
        else:
            title = f"“{shorten(name, 40)}” is split into {len(parts)} text nodes on {there}"
            fix = "Put the text in one node. An exact match on the whole of it fails now."
        detail = f"One node, “{shorten(name, 200)}”, on {here} stands for {len(parts)} on {there}."
        marks = [
            self.frames[side].mark(self.screens.sides[side], name, [whole]),
            self.frames[1 - side].mark(self.screens.sides[1 - side], " | ".join(p.name for p in parts), parts),
        ][:: -1 if side else 1]
        subject = f"nodes of {whole.id or words(name) or shape(name)}"
        return Difference("divergence", "tree", subject, title, detail, marks[0].value, marks[1].value, fix, marks)

    def by_row(self, found: Sequence[Difference]) -> list[Difference]:
        """The rows of a list come from one component, so the same fault in each of them is one finding."""
        groups: dict[Hashable, list[Difference]] = {}
        for pattern, difference in zip(self._patterns, found, strict=True):
            groups.setdefault(pattern, []).append(difference)
        for first, *others in groups.values():
            if len(others) > 1:
                first.title += f", and so on in {len(others)} more rows"
                for at, mark in enumerate(first.marks):
                    mark.boxes += [box for other in others for box in other.marks[at].boxes]
        return [difference for group in groups.values() for difference in (group if len(group) < 3 else group[:1])]

    def relabelled(self) -> Iterator[Difference]:
        """On one platform, roles and spoken labels can be compared too."""
        left, right = self.screens.left.called, self.screens.right.called
        told = self.told | self._wrong
        typed = all(frame.screen.root.kind != maestro.ROOT_KIND for frame in self.frames)
        for (a, *_), (b, *_) in self.pairing.pairs if typed else ():
            x, y = a.element, b.element
            if told.isdisjoint((x, y)) and (roles := (_role(a), _role(b)))[0] != roles[1]:
                title = f"“{shorten(a.called, 40)}” is {roles[0]} on {left} and {roles[1]} on {right}"
                yield self._on_elements("role", title, roles, ([x], [y]))
            elif told.isdisjoint((x, y)) and a.kind in FIGURES and normal(a.name) != normal(b.name):
                if is_spoken(a.name) or is_spoken(b.name):
                    said = [f"labelled “{shorten(part.name, 40)}”" if part.name else "unlabelled" for part in (a, b)]
                    title = f"An icon is {said[0]} on {left} and {said[1]} on {right}"
                    yield self._on_elements("label", title, (a.name, b.name), ([x], [y]))

    def hints(self) -> Iterator[Difference]:
        """Of filled fields. An empty field draws its hint, which is then compared as text."""
        for (a, *_), (b, *_) in self.pairing.pairs:
            x, y = a.element, b.element
            are_filled = a.kind == b.kind == "field" and x.text and y.text
            if are_filled and not (x.unsure or y.unsure) and self._differ(x.hint, y.hint):
                yield self._on_words("hint", x.hint, y.hint, x, y)

    def spoken_values(self) -> Iterator[Difference]:
        """Values that no text draws, such as a page indicator's. Elements of one kind and name are paired in order."""
        valued: dict[Hashable, tuple[list[Element], list[Element]]] = {}
        for side, frame in enumerate(self.frames):
            for e in frame.screen.elements:
                is_drawn = any(e.value in inner.text for inner in e.walk()) if e.value else False
                is_a_state = e.value in ("0", "1") or e.role in TOGGLES  # which is compared as such
                if e.value and not (is_drawn or is_a_state) and self._is_in_play(e, side):
                    valued.setdefault((e.kind, normal(e.name)), ([], []))[side].append(e)
        for both in valued.values():
            for x, y in zip_longest(*both):
                if x and y and self._differ(x.value, y.value):
                    yield self._on_words("value", x.value, y.value, x, y)
                elif not (x and y) and not (x or y).name:  # one with a name is content, and is missed as such
                    yield self._on_words("value", x.value if x else "", y.value if y else "", x, y)

    def spinners(self) -> Iterator[Difference]:
        """One side may be stuck, or may only have been saved a moment sooner."""
        found = [
            [e for e in frame.screen.having("progress") if self._is_in_play(e, side)]
            for side, frame in enumerate(self.frames)
        ]
        if bool(found[0]) != bool(found[1]):
            has, lacks = self.screens.both if found[0] else reversed(self.screens.both)
            title = f"A progress indicator is on {has.called} but not on {lacks.called}"
            values = ["in progress" if elements else "not there" for elements in found]
            yield replace(self._on_elements("progress", title, values, found), kind="review")

    def _is_in_play(self, element: Element, side: int) -> bool:
        """Whether it is the app's, in view, and neither ignored nor already in a finding."""
        is_ignored = self.screens.pack.ignores(element, self.frames[side].screen)
        is_told = element in self.told or element in self._wrong
        return element.place == "shown" and element.zone != "system" and not (is_ignored or is_told)

    def _differ(self, left: str, right: str) -> bool:
        return self.screens.left.mask(left) != self.screens.right.mask(right)

    def _on_words(self, what: str, left: str, right: str, *both: Element | None) -> Difference:
        """For review where one side has none, since not every toolkit tells of them."""
        found = [[element] if element else [] for element in both]
        element = (found[0] or found[1])[0]
        owner = f"“{shorten(element.label, 40)}”" if element.label else element.id or element.kind
        x, y = (f"“{shorten(text, 40)}”" if text else "missing" for text in (left, right))
        title = f"The {what} of {owner} is {x} on {self.screens.left.called} and {y} on {self.screens.right.called}"
        difference = self._on_elements(what, title, (left, right), found)
        return difference if left and right else replace(difference, kind="review")

    @cached_property
    def _wrong(self) -> set[Element]:
        return {p.element for found in self.comparison.found if found.outcome == "difference" for p in found.everything}

    def _on_elements(self, what: str, title: str, values: Sequence[str], found: Sequence[list[Element]]) -> Difference:
        self.told |= {*found[0], *found[1]}
        marks = [self.frames[at].mark(side, values[at], found[at]) for at, side in enumerate(self.screens.sides)]
        first = (found[0] or found[1])[0]
        subject = f"{what} of {words(first.name) or first.id or first.kind}"
        return Difference("divergence", "tree", subject, title, f"{title}.", values[0], values[1], marks=marks)

    def outline(self) -> list[dict[str, Any]]:
        """Both trees as one, without wrappers. In a long one, only what is near a change."""
        wrong, pairs = self.told | self._wrong, self.pairing.of
        added: dict[Part | None, list[Part]] = {}
        last = None
        for part in self.worded[1]:
            if part in pairs:
                last = pairs[part].left[-1]
            elif part.element in wrong:
                added.setdefault(last, []).append(part)
        rows = [_row(part, "added") for part in added.get(None, ())]
        for part in self.worded[0]:
            pair = pairs.get(part)
            if part.element not in wrong:
                rows.append(_row(part, ""))
            elif pair and len(pair.left) == len(pair.right) == 1:
                row, new = _row(part, "changed"), _row(pair.right[0], "")
                rows.append(row | {"text": f"{row['text']} → {new['text']}"} if row["text"] != new["text"] else row)
            else:
                theirs = pair.right if pair and part is pair.left[-1] else ()
                rows += [_row(part, "removed"), *(_row(other, "added") for other in theirs)]
            rows += [_row(new, "added") for new in added.get(part, ())]
        if len(rows) > MOST_ROWS:
            rows = [row for at, row in enumerate(rows) if any(r["change"] for r in rows[max(0, at - 2) : at + 3])]
        return rows[:MOST_ROWS]


def _same_nodes(pair: Pair) -> bool:
    """Whether both sides have it in as many nodes, and each node has no more than the other side's."""
    ours, theirs = ([e.text for e in dict.fromkeys(part.element for part in side)] for side in pair)
    return [text.strip().count("\n") for text in ours] == [text.strip().count("\n") for text in theirs]


def _identities(element: Element, frame: Frame) -> list[str | Box]:
    place = element.bounds.scaled(200 / (frame.screen.window.width or 1))
    return [key for key in (element.id, place if place.area else "") if key]


def _is_container(whole: Element, parts: Sequence[Element]) -> bool:
    if whole.kind:
        return whole.role != "text" or (not whole.kind.endswith(TEXT_KINDS) and not whole.uid)
    # Maestro gives no types on iOS. The system joins a container's labels with commas, whatever their lines.
    return ", " in whole.name or not same_line(parts[0].bounds, parts[-1].bounds)


def _role(part: Part) -> str:
    if not _takes_taps(part):
        return "not tappable"
    if part.kind == "field":
        return "a secure field" if part.element.secure else f"a {part.element.role}"
    return f"a {part.element.role}" if part.element.role in TOGGLES else "a control"


def _takes_taps(part: Part) -> bool:
    """Whether it or a holder does, or it has a reason not to. A class such as Button does not show that it does."""
    element, control = part.element, part.control
    is_chosen = any(e.selected for e in element.lineage()[:4]) or (control.role == "radio" and control.checked)
    if is_chosen or element.role == "slider":  # on Android, neither is clickable
        return True
    if not part.enabled:
        return control.tappable
    # A row takes the taps of its words and its switch. One that takes a button's does something else with them.
    reach = control.last - control.first if control.kind.endswith("Button") and control.role == "button" else REACH
    holders = (holder for holder in control.lineage() if holder is control or holder.last - holder.first <= reach)
    return any(holder.tappable and not holder.inert for holder in holders)


def _row(part: Part, change: str) -> dict[str, Any]:
    element = part.element
    holders = [holder for holder in element.ancestors() if holder.last - holder.first > 1]
    depth = max(0, len({(holder.first, holder.last) for holder in holders}) - 1)
    named = f"{element.role} “{shorten(text, 80)}”" if (text := part.text or part.name) else element.role
    return {"depth": depth, "text": f"{named} #{element.id}" if element.id else named, "change": change}
