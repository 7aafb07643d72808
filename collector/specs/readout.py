"""Finding the value that a spec's `read` names on a page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...store.records import Box
from ..screens.elements import TOGGLES, Element
from ..screens.frames import Frame
from ..screens.layout import REACH, same_line
from ..screens.names import Target
from ..screens.pages import Page, Spot, alone
from ..screens.targets import find
from ..screens.text import CURRENCY, normal
from .form import Read

LEVEL = 1 / 8  # of a line's height: digits that are shorter or higher by more are raised, as cents and footnotes are
# What belongs to a number when it is drawn right against it.
_SIGN = rf"[-−][{CURRENCY}]?|[{CURRENCY}]"
_REST = r"[.,]\d+|[kKM]\b"


class Readout(NamedTuple):
    text: str
    spots: list[Spot]


def candidates(read: Read, page: Page) -> list[Readout]:
    """Each different value that fits. Two places that show the same one give the same verdict, so they are one."""
    found: dict[str, Readout] = {}
    for frame in page.frames:
        for shown in (_whole_number(part, frame) for part in _in_frame(read, frame)):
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
    text = parts[0].text
    for a, b in pairwise(parts):
        text = _appended(text, a, b)
    return Readout(text, [Spot(part, frame) for part in parts])


def _appended(text: str, last: Element, piece: Element) -> str:
    if not _touch(last, piece):
        return f"{text} {piece.text}"
    return _with_raised(text, piece.text) if _is_raised(piece, last.box) else text + piece.text


def _is_raised(piece: Element, line: Box) -> bool:
    """Small or high digits in a box of their own size, unlike those of the next cell of a table."""
    box = piece.box
    apart = max(line.height - box.height, line.bottom - box.bottom) > LEVEL * line.height
    return piece.text.isdecimal() and apart and box.width <= len(piece.text) * box.height


def _with_raised(text: str, digits: str) -> str:
    """Two after an amount of money are its cents. Any others may be a footnote or a power, and stay a second number."""
    if not text[-1:].isdigit():
        return text + digits
    if len(digits) == 2 and re.search(rf"[{CURRENCY}] ?\d+(?:[., ]\d{{3}})*$", text):
        mark = "," if re.search(r"\.\d{3}$", text) else "."
        return text + mark + digits
    return f"{text}^{digits}"


def _whole_number(shown: Readout, frame: Frame) -> Readout:
    """What `read` names may be only a piece of the number that a person sees: `$20` of `-$20.99`."""
    text, parts = shown.text, [spot.element for spot in shown.spots]
    if not re.search(r"\d", text):
        return shown
    if parts[0].echo:  # it is a part of a sentence, which has the rest
        sentence = next(holder for holder in parts[0].lineage() if not holder.echo or not holder.parent)
        around = rf"(?:(?<!\w)(?:{_SIGN}))?(?:\d[\d.,]*)?{re.escape(text)}(?:{_REST}|\^?\d+)*"
        whole = re.findall(around, _as_drawn(sentence.text, sentence))
        return shown if text in whole or not whole else Readout(whole[0], [Spot(sentence, frame)])
    text, near = _as_drawn(text, parts[0]), frame.screen.content[max(0, parts[0].first - 2) : parts[-1].last + 3]
    line = [e for e in near if e.text and frame.place(e) == "shown" and same_line(e.box, parts[0].box)]
    before = sorted((e for e in line if e.box.left < parts[0].box.left), key=_left)
    while before and re.fullmatch(_SIGN, before[-1].text) and _touch(before[-1], parts[0]):
        sign = before.pop()
        if sign.box.width > sign.box.height * len(sign.text) or (before and _is_a_range(before[-1], sign)):
            break
        text, parts = sign.text + text, [sign, *parts]
    for piece in sorted((e for e in line if e.box.left > parts[-1].box.left), key=_left):
        rest = re.fullmatch(rf"{_REST}|[.,]", piece.text) or (text[-1] in ".," and piece.text.isdecimal())
        if not _touch(parts[-1], piece) or not (rest or _is_raised(piece, parts[-1].box)):
            break
        text, parts = _appended(text, parts[-1], piece), [*parts, piece]
    return shown if text == shown.text else Readout(text, [Spot(part, frame) for part in parts])


def _is_a_range(start: Element, sign: Element) -> bool:
    return sign.text[0] in "-−" and start.text[-1].isalnum() and _touch(start, sign)


def _as_drawn(text: str, sentence: Element) -> str:
    """A page runs raised digits together with those before them: `$2099`."""
    for piece in (e for e in sentence.walk() if e.echo):
        line = next((box for box in sentence.lines if same_line(box, piece.box)), sentence.box)
        if _is_raised(piece, line) and (found := re.search(rf"(?<=\d){piece.text}(?!\d)", text)):
            text = _with_raised(text[: found.start()], piece.text) + text[found.end() :]
    return text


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
