"""Finding the value that a spec's `read` names on a page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..screens.elements import TOGGLES, Element
from ..screens.frames import Frame
from ..screens.layout import REACH, same_line
from ..screens.names import Target
from ..screens.pages import Page, Spot, alone
from ..screens.targets import find
from ..screens.text import normal
from .form import Read


class Readout(NamedTuple):
    text: str
    spots: list[Spot]


def candidates(read: Read, page: Page) -> list[Readout]:
    """Each different value that fits. Two places that show the same one give the same verdict, so they are one."""
    found: dict[str, Readout] = {}
    for frame in page.frames:
        for shown in _in_frame(read, frame):
            if text := _in_pattern(read.pattern, shown.text) if read.pattern else shown.text:
                found.setdefault(normal(text), shown._replace(text=text))
    return list(found.values())


def may_have_more(read: Read, page: Page) -> bool:
    """Whether scrolling could well bring another candidate."""
    frame = page.frame
    if read.next_to and (read.id or read.label or read.below):
        names = {normal(read.next_to)}
    else:
        names = {normal(read.id or read.label or read.next_to or read.below)} - {""}
    fitting = [e for e in frame.screen.elements if names & {normal(e.id), _bare(e.text)} and e.place != "hidden"]
    return len(fitting) > 1


def _placed(read: Read) -> bool:
    return bool(read.id or read.label or read.next_to or read.below)


def _in_pattern(pattern: str, text: str) -> str:
    before, after = (normal(part) for part in pattern.split("{}"))
    plain, kept = normal(text), " ".join(text.split())
    if not (plain.startswith(before) and plain.endswith(after)):
        return ""
    return (kept if len(kept) == len(plain) else plain)[len(before) : len(plain) - len(after)].strip()


def _bare(text: str) -> str:
    return normal(text).rstrip(":* ")


def _in_frame(read: Read, frame: Frame) -> list[Readout]:
    seen = [e for e in frame.screen.elements if frame.place(e) == "shown" and e.zone != "system"]
    row = read.next_to if read.id or read.label or read.below else ""
    if read.id:
        named = _in_row(read.id, row, frame) if row else seen
        return [shown for e in named if read.id in (e.id, e.other_id) and (shown := _whole(e, frame)).text]
    if not _placed(read):
        return [_whole(e, frame) for e in frame.shown]
    label = _bare(read.label or read.below or read.next_to)
    if not row:
        return _labelled(label, seen, frame, below=bool(read.below))
    inside = _labelled(label, _in_row(label, row, frame, loose=True), frame, below=bool(read.below))
    return list(_in_column(label, normal(row), seen, frame)) or inside


def _in_row(name: str, row: str, frame: Frame, *, loose: bool = False) -> list[Element]:
    target = Target(name, near=Target(row, bare=True), selector="" if loose else name, bare=not loose, loose=loose)
    return [spot.element for spot in find(target, alone(frame).spots)]


def _whole(element: Element, frame: Frame) -> Readout:
    """All that is drawn in an element. An empty field's hint is not its value."""
    if element.role in TOGGLES and element.checked is not None:
        return Readout(str(element.checked).lower(), [Spot(element, frame)])
    inside = [e for e in frame.screen.content[element.first : element.last] if e.text and frame.place(e) == "shown"]
    if element.text or not inside:
        pictured = element.role == "image"
        return Readout(element.text or (element.label if pictured else ""), [Spot(element, frame)])
    return _joined(inside, frame)


def _touch(a: Element, b: Element) -> bool:
    return same_line(a.box, b.box) and b.box.left - a.box.right < min(a.box.height, b.box.height) / 8


def _joined(parts: list[Element], frame: Frame) -> Readout:
    """A price is often drawn in pieces: `$`, `29`, `.99`."""
    text = parts[0].text + "".join(("" if _touch(a, b) else " ") + b.text for a, b in pairwise(parts))
    return Readout(text, [Spot(part, frame) for part in parts])


def _labelled(label: str, among: list[Element], frame: Frame, *, below: bool) -> list[Readout]:
    """The surest way that gives anything: its own label, "Label: value", the label's neighbour, "Label value"."""

    def after(separator: str) -> list[Readout]:
        start = re.compile(r"\s+".join(map(re.escape, label.split())) + separator, re.IGNORECASE)
        return [Readout(e.text[at.end() :], [Spot(e, frame)]) for e in among if (at := start.match(e.text))]

    anchors = [e for e in among if _bare(e.text) == label]
    beside = [shown for anchor in anchors if (shown := _neighbour(anchor, frame, below=below))]
    if below:
        return beside
    own = [_whole(e, frame) for e in among if _bare(e.label) == label]
    own = [shown for shown in own if shown.text and not _bare(shown.text).startswith(label)]
    return own or after(r"\s*(?:[:：,]\s*|\n\s*)(?=\S)") + beside or after(r"\s+(?=\S)")


def _neighbour(anchor: Element, frame: Frame, *, below: bool) -> Readout | None:
    """To the right, or else underneath; or wherever it is, when the two have a container to themselves."""
    box, content = anchor.box, frame.screen.content
    if anchor.echo:
        return None
    for holder in anchor.ancestors():
        near = content[max(holder.first, anchor.first - REACH) : min(holder.last, anchor.last + REACH)]
        others = [e for e in near if e is not anchor and frame.place(e) == "shown" and (e.text or e.role in TOGGLES)]
        if not others:
            continue
        right = sorted((e for e in others if same_line(e.box, box) and e.box.left > box.left), key=_left)
        if right and not below:
            parts = right[:1]
            for following in right[1:]:
                if not (
                    _touch(parts[-1], following)
                    and len(parts[-1].text + following.text) <= 8
                    and not following.text.isalpha()
                ):
                    break
                parts.append(following)
            return _joined(parts, frame) if len(parts) > 1 else _whole(right[0], frame)
        under = [e for e in others if not same_line(e.box, box) and e.box.top > box.top and _in_line_with(e, anchor)]
        other = min(under, key=lambda e: e.box.top, default=others[0] if len(others) == 1 and not below else None)
        # When the value is missing, what stands there is the next row, which has a label of its own.
        if other is None or ": " in other.text or _in_the_next_row(other, anchor):
            return None
        return _whole(other, frame)
    return None


def _left(element: Element) -> float:
    return element.box.left


def _in_line_with(a: Element, b: Element) -> bool:
    return min(a.box.right, b.box.right) > max(a.box.left, b.box.left)


def _in_the_next_row(other: Element, anchor: Element) -> bool:
    mine, theirs = anchor.parent, other.parent
    siblings = mine and theirs and mine is not theirs and mine.parent is theirs.parent and mine.kind == theirs.kind
    return bool(siblings and theirs and theirs.last - theirs.first > 1)


def _in_column(heading: str, row: str, seen: list[Element], frame: Frame) -> Iterator[Readout]:
    """The cell of a table: under a heading that is on a line of headings, and level with the row's text."""
    heads = [e for e in seen if _bare(e.text) == heading]
    for anchor in (e for e in seen if normal(e.text) == row) if len(heads) == 1 else ():
        if heads[0].box.bottom <= anchor.box.top and not _in_line_with(heads[0], anchor):
            level = [e for e in frame.shown if e.text and same_line(e.box, anchor.box) and e is not anchor]
            if cells := [e for e in level if _in_line_with(e, heads[0])] or _by_order(heads[0], anchor, level, frame):
                yield _joined(cells, frame)


def _by_order(head: Element, anchor: Element, level: list[Element], frame: Frame) -> list[Element]:
    """A centred heading need not overlap its cells, but a full row has as many cells as there are headings."""
    heads = sorted((e for e in frame.shown if e.text and same_line(e.box, head.box)), key=_left)
    cells = sorted([anchor, *level], key=_left)
    return [cells[heads.index(head)]] if len(heads) == len(cells) and head in heads else []
