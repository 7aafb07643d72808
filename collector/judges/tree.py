"""The tree oracle: what assistive technology and test drivers find on each side, whatever wraps it.

It is the twin comparison with the faults that a sighted reader never meets: text in the wrong nodes,
children that a container hides, and changed roles and labels.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ...store.records import Box, Check, Difference
from ..screens.align import Alignment
from ..screens.elements import Element, Unreadable
from ..screens.frames import Frame
from ..screens.items import Item
from ..screens.layout import same_line
from ..screens.readers import maestro
from ..screens.text import looks_like_an_id, normal, shape, shorten, words
from .twin.comparison import Comparison
from .twin.disagreement import Disagreement
from .visual.captures import Screens
from .visual.content import compare_whole, tree_comparison

MOST_ROWS = 400  # in the site's view
LONGEST_RUN = 60  # children that one label may be made of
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
    comparison = tree_comparison(screens, frames, out_of_view=platforms in ({"ios"}, {"web"}))
    structure = Structure(screens, comparison)
    found = structure.by_row([*structure.regrouped(0), *structure.regrouped(1)])
    comparison.everything = [rest for d in comparison.everything if (rest := structure.without_told(d))]
    content = compare_whole(screens, comparison)
    if content.status == "blocked" and not found:
        raise Unreadable(content.detail[0].lower() + content.detail[1:-1])
    if len(platforms) == 1 and "other_screen" not in content.data.get("sorts", ()):
        found += structure.relabelled()
    check = screens.check("tree", found + content.differences)
    if any(frame.screen.having("canvas") for frame in frames):
        check.data["remarks"].append("A web view or canvas has no elements, so what it shows was not compared here.")
    check.data["tree"] = structure.outline()
    return check


def _letters(text: str) -> str:
    return "".join(character for character in text if character.isalnum())


class Structure:
    def __init__(self, screens: Screens, comparison: Comparison):
        self.screens, self.comparison = screens, comparison
        self.alignment: Alignment = comparison.alignment
        self.frames: list[Frame] = [view.page.frame for view in comparison.views]
        self.told: set[Element] = set()
        self._patterns: list[Hashable] = []  # of each regrouping, in turn
        # Elements that the aligner found whole on the other side.
        self.matched = {
            item.element
            for a, b in self.alignment.pairs
            if a.key == b.key and _nodes(a) == _nodes(b)
            for item in (a, b)
        }

    def without_told(self, found: Disagreement) -> Disagreement | None:
        """A disagreement of the twin comparison, less the elements that a structural finding has explained."""
        rest = [[item for item in items if item.element not in self.told] for items in found.items]
        if found.sort == "one_sided":
            found.items = rest[0], rest[1]
            return found if any(rest) else None
        return found if rest == list(found.items) else None

    def regrouped(self, side: int) -> Iterator[Difference]:
        """Nodes of this side that stand for several on the other."""
        own, theirs = self.comparison.views[side].items, self.comparison.views[1 - side].items
        loose = [item for item in theirs if item.element not in self.matched and _letters(item.key)]
        starts: dict[str, list[int]] = {}
        for index, item in enumerate(theirs):
            if item.element not in self.matched and _letters(item.key):
                starts.setdefault(_letters(item.key)[0], []).append(index)
        mask = self.comparison.views[side].mask
        for element in dict.fromkeys(item.element for item in own if item.kind != "field") if loose else ():
            if element not in self.matched:
                whole = _letters(mask(element.text or element.label))
                if parts := self._run(whole, theirs, starts.get(whole[:1], [])):
                    yield self._regrouping(side, element, parts)
        if loose:
            yield from self._emptied(side)

    def _run(self, whole: str, items: Sequence[Item], starts: list[int]) -> list[Element]:
        for start in starts[:200]:
            spelt, parts = "", dict[Element, None]()
            for item in items[start : start + LONGEST_RUN]:
                letters = _letters(item.key)
                if whole.startswith(spelt + letters) and item.element not in self.told:
                    spelt += letters
                    parts |= {item.element: None} if letters else {}
                elif item.kind != "icon" or not parts:  # an icon's label may be left out of the whole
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
        told = self.told | {i.element for found in self.comparison.everything for i in found.everything}
        typed = all(frame.screen.root.kind != maestro.ROOT_KIND for frame in self.frames)
        for a, b in self.alignment.pairs:
            x, y = a.element, b.element
            if typed and told.isdisjoint((x, y)):
                if (roles := (_role(a), _role(b)))[0] != roles[1]:
                    title = f"“{shorten(a.name, 40)}” is {roles[0]} on {left} and {roles[1]} on {right}"
                    yield self._on_elements("role", title, roles, ([x], [y]))
                elif a.kind == b.kind == "icon" and a.key != b.key and any(map(_is_spoken, (a, b))):
                    said = [f"labelled “{shorten(item.text, 40)}”" if item.text else "unlabelled" for item in (a, b)]
                    title = f"An icon is {said[0]} on {left} and {said[1]} on {right}"
                    yield self._on_elements("label", title, (a.text, b.text), ([x], [y]))
        for side, items in enumerate((self.alignment.left, self.alignment.right)):
            other = self.comparison.views[1 - side]
            said = [normal(text) for e in other.page.frame.screen.elements for text in (e.text, e.label, e.hint)]
            names = set(said)
            lone = [i for i in self.alignment.unpaired(items) if i.kind == "icon" and _is_spoken(i)]
            lone = [i for i in lone if i.element not in told and normal(i.text) not in names]
            if lone := [i for i in lone if other.page.complete or not any(h.scrolls for h in i.element.ancestors())]:
                more = f" and {len(lone) - 1} more are" if len(lone) > 1 else " is"
                has, lacks = (right, left) if side else (left, right)
                title = f"The label “{shorten(lone[0].text, 40)}”{more} on {has} but not on {lacks}"
                values, elements = (lone[0].text, "not there"), ([item.element for item in lone], list[Element]())
                yield self._on_elements("label", title, values[:: -1 if side else 1], elements[:: -1 if side else 1])

    def _on_elements(self, what: str, title: str, values: Sequence[str], found: Sequence[list[Element]]) -> Difference:
        self.told |= {*found[0], *found[1]}
        marks = [self.frames[at].mark(side, values[at], found[at]) for at, side in enumerate(self.screens.sides)]
        first = (found[0] or found[1])[0]
        subject = f"{what} of {words(first.name) or first.id}"
        return Difference("divergence", "tree", subject, title, f"{title}.", values[0], values[1], marks=marks)

    def outline(self) -> list[dict[str, Any]]:
        """Both trees as one, without wrappers. In a long one, only what is near a change."""
        alignment = self.alignment
        wrong = self.told | {i.element for found in self.comparison.everything for i in found.everything}
        added: dict[Item | None, list[Item]] = {}
        last = None
        for item in alignment.right:
            if item in alignment.partner:
                last = alignment.partner[item]
            elif item.element in wrong:
                added.setdefault(last, []).append(item)
        rows = [row for item in added.get(None, ()) for row in _rows(item, "added")]
        for item in alignment.left:
            other = alignment.partner.get(item)
            if item.element not in wrong:
                rows += _rows(item, "")
            elif other and _nodes(item) == _nodes(other) == 1:
                [row], [new] = _rows(item, "changed"), _rows(other, "")
                rows.append(row | {"text": f"{row['text']} → {new['text']}"} if row["text"] != new["text"] else row)
            else:
                rows += _rows(item, "removed") + (_rows(other, "added") if other else [])
            rows += [row for new in added.get(item, ()) for row in _rows(new, "added")]
        if len(rows) > MOST_ROWS:
            rows = [row for at, row in enumerate(rows) if any(r["change"] for r in rows[max(0, at - 2) : at + 3])]
        return rows[:MOST_ROWS]


def _nodes(item: Item) -> int:
    return len({spot.element for spot in item.spots})


def _identities(element: Element, frame: Frame) -> list[str | Box]:
    place = element.bounds.scaled(200 / (frame.screen.window.width or 1))
    return [key for key in (element.id, place if place.area else "") if key]


def _is_container(whole: Element, parts: Sequence[Element]) -> bool:
    if whole.kind:
        return whole.role != "text" or (not whole.kind.endswith(TEXT_KINDS) and not whole.uid)
    # Maestro gives no types on iOS. The system joins a container's labels with commas, whatever their lines.
    return ", " in whole.name or not same_line(parts[0].bounds, parts[-1].bounds)


def _is_spoken(item: Item) -> bool:
    return bool(item.text) and not looks_like_an_id(item.text)


def _role(item: Item) -> str:
    if item.kind == "field":
        return "a secure field" if item.element.secure else f"a {item.element.role}"
    chosen = any(holder.selected for holder in item.element.lineage()[:4])  # Android's chosen tab takes no taps
    return "a control" if item.tappable or item.toggles or chosen else "not tappable"


def _rows(item: Item, change: str) -> list[dict[str, Any]]:
    rows = []
    for element in dict.fromkeys(spot.element for spot in item.spots):
        holders = [holder for holder in element.ancestors() if holder.last - holder.first > 1]
        depth = max(0, len({(holder.first, holder.last) for holder in holders}) - 1)
        text = element.name if _nodes(item) > 1 else item.text or item.name
        named = f"{element.role} “{shorten(text, 80)}”" if text else element.role
        rows.append({"depth": depth, "text": f"{named} #{element.id}" if element.id else named, "change": change})
    return rows
