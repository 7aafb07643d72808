"""`layout`: what is moved, resized or recoloured between two screens of any size and density.

Another phone may scale a length by its width, its height or its density, and nothing says which the app meant.
So a length differs only when none of the three explains it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log
from statistics import median

from ....store.records import Box, Difference, Mark
from ...screens.as_drawn import FEWEST_LETTERS, OCR
from ...screens.elements import INPUTS, TOGGLES, Element
from ...screens.layout import same_line
from ...screens.parts import Part
from ...screens.pixels.colours import Colour, apart, hex_of
from ...screens.pixels.figures import figures, glyphs_along, has_another_hue, is_another_shape
from ...screens.pixels.images import CELL, average, inked
from ...screens.pixels.ink import ink_in
from ...screens.pixels.regions import point, window
from ...screens.pixels.thumbnails import distance, thumbnail
from ...screens.text import looks_like_an_id, shape, shorten, words
from ..twin.comparison import Comparison, writing_of
from ..twin.pairing import Pair, Parts
from .captures import Screens, box_of

RESIZED = 0.12  # of a picture's length
TEXT_RESIZED = 0.22  # fonts differ by platform
MOVED = 0.08  # of the screen's width
OTHER_FIGURE = 60  # of 255: edges that were found in the pixels lie a little otherwise on each side
OTHER_FILL = 24  # of 255: another glyph for the same thing changes an icon's average colour less than a tick does
TALLEST_MARK = 48  # points: a taller figure is a picture, and no row of icons
NEW_PAPER, NEW_PEN = 40, 80  # of 255: colour profiles and thin strokes account for less

Boxes = tuple[Box, Box]


@dataclass(eq=False)
class LayoutPart:
    """One thing as both sides draw it."""

    name: str
    subject: str
    boxes: Boxes
    text: Pair | None = None
    dashed: bool = False
    sized: bool = True  # an icon's size and shape are its platform's


def name_of(element: Element) -> tuple[str, str]:
    """What a title calls an element, and its identity."""
    if element.name and not looks_like_an_id(element.name):
        return f"“{shorten(element.name, 40)}”", words(element.name) or element.id or shape(element.name)
    id = element.id or element.name
    return f"The {_spoken(id) or element.role}", f"#{id}" if id else element.role


def _spoken(id: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", id)).lower()


def _ink_of(parts: Parts) -> Box:
    """Tight around the letters: one platform's text node is as wide as its words, and another's as its row."""
    writing = writing_of(parts)
    return writing.ink.box if parts[0].kind == "text" and writing.boxes and writing.ink.lines else box_of(parts)


class Layout:
    def __init__(self, screens: Screens, comparison: Comparison):
        self.screens, self.comparison = screens, comparison
        self.sizes = [shown.picture.size for shown in screens.both]
        self.left, self.right = screens.left.called, screens.right.called
        self.frames = [view.page.frame for view in comparison.views]
        self.across_platforms = self.frames[0].screen.platform != self.frames[1].screen.platform
        self.hidden = [shown.left_out(screens.pack) for shown in screens.both]
        self.texts = list(self._texts())
        # A line of text is the same number of points on any phone, so it gives the ratio of the densities.
        lines = [part.boxes for part in self.texts]
        ratios = [b.width / a.width for a, b in lines if 0.7 < (b.width / a.width) / (b.height / a.height) < 1.4]
        wider, taller = (right / left for left, right in zip(*self.sizes, strict=True))
        self.density = median(ratios) if ratios else wider
        self.scales = wider, self.density, taller
        steady = bool(lines) and all(abs(a.top * wider - b.top) < b.height / 2 for a, b in lines)
        self.alike = steady and abs(taller / wider - 1) < 0.01  # the right is the left at another resolution
        self.recoloured: set[LayoutPart] = set()
        # Places that already have a finding. What they push about, or hold, is not another.
        self.told: tuple[list[Box], list[Box]] = ([], [])
        for found in (found for found in comparison.found if found.outcome != "aside"):
            for told, parts in zip(self.told, found.parts, strict=True):
                told.extend(box_of([part]) for part in parts)

    def differences(self) -> list[Difference]:
        texts, pictures, found = self.texts, list(self._elements()), []
        veiled = any(e.role == "dialog" or e.place == "dialog" for f in self.frames for e in f.screen.elements)
        figured, lone = ([], []) if veiled else self._figures(pictures)
        for part in sorted(pictures + figured + texts, key=lambda part: part.boxes[0].area):
            if not self._is_told(part.boxes) and part.sized and (change := self._resized(part)):
                found.append(self._difference([part], "size", f"{part.name} is {change} on {self.right}"))
        found += self._recoloured([p for p in texts + pictures + figured if p.sized and not self._is_told(p.boxes)])
        found += lone + self._moved(texts + pictures)
        return found + self._redrawn([part for part in figured + texts if not self._is_told(part.boxes)])

    def _is_told(self, boxes: Sequence[Box]) -> bool:
        return any((box & other).area for side, box in enumerate(boxes) for other in self.told[side])

    def _difference(
        self, parts: Sequence[LayoutPart], what: str, title: str, values: Sequence[str] = ("", "")
    ) -> Difference:
        marks = []
        for side, shown in enumerate(self.screens.both):
            boxes = [part.boxes[side] for part in parts]
            marks.append(Mark(shown.side, values[side], shown.picture, boxes, parts[0].dashed))
            if what != "colour":
                self.told[side].extend(boxes)
        return Difference("divergence", "visual", f"{what} of {parts[0].subject}", title, f"{title}.", marks=marks)

    def _is_whole(self, box: Box, side: int) -> bool:
        """Whether it is clear of the bottom edge, a fold, the keyboard and what is ignored, any of which may cut it."""
        near = box._replace(bottom=box.bottom + self.sizes[side][0] / 50)
        frame = self.frames[side]
        folds = (frame.pixels(pane.box).bottom for pane in frame.screen.scrollers)
        if any(box.top < fold < near.bottom for fold in folds):
            return False
        return near.bottom < self.sizes[side][1] and not any((near & area).area for area in self.hidden[side])

    def _texts(self) -> Iterator[LayoutPart]:
        pairing = self.comparison.pairing
        for pair in pairing.pairs:
            a, b = pair.left[0], pair.right[0]
            native = self.across_platforms and "bar" in (a.element.zone, b.element.zone)
            if a.kind != "text" or native or not pairing.agrees(pair) or len(pairing.key(pair.left)) < FEWEST_LETTERS:
                continue
            boxes = _ink_of(pair.left), _ink_of(pair.right)
            if all(box.area and self._is_whole(box, side) for side, box in enumerate(boxes)):
                yield LayoutPart(
                    f"“{shorten(a.text, 40)}”", words(a.text) or shape(a.text), boxes, pair, a.element.kind == OCR
                )

    def _elements(self) -> Iterator[LayoutPart]:
        """Pictures, charts and controls that both trees know by one id or label."""
        named = []
        for frame in self.frames:
            content = frame.screen.content
            shown = [e for e in frame.screen.elements if e.place == "shown" and e.zone == "app" and e.box.area]
            shown = [e for e in shown if not (self.across_platforms and e.role in TOGGLES | INPUTS)]
            # Where prose wraps differently, all that holds it has another height.
            shown = [e for e in shown if not e.text and all(len(x.text) < 16 for x in content[e.first : e.last])]
            counts = Counter(e.id or e.label for e in shown)
            shown = [e for e in shown if not frame.cut_off(e) and e.box.area < frame.screen.window.area * 0.6]
            named.append({key: e for e in shown if (key := e.id or e.label) and counts[key] == 1})
        for key, element in named[0].items():
            if other := named[1].get(key):
                boxes = self.frames[0].pixels(element.box), self.frames[1].pixels(other.box)
                if all(box.area and self._is_whole(box, side) for side, box in enumerate(boxes)):
                    yield LayoutPart(*name_of(element), boxes)

    def _figures(self, pictures: Sequence[LayoutPart]) -> tuple[list[LayoutPart], list[Difference]]:
        """Whatever else is drawn, found in the pixels and known by the text that it stands beside or under."""
        slots: list[dict[tuple[LayoutPart | None, str], Box]] = [{}, {}]
        drawn, pieces = [], [Counter[tuple[LayoutPart | None, str]]() for _ in slots]
        for side, shown in enumerate(self.screens.both):
            written = [
                _ink_of((p,)) for p in self.comparison.views[side].parts if p.kind in ("text", "field") and p.in_view
            ]
            written += [e.bounds for e in self.frames[side].screen.elements if e.kind == OCR and e.place == "hidden"]
            covered = [*self.hidden[side], *self._native(side), *(part.boxes[side] for part in pictures)]
            drawn.append(figures(shown.picture, written, covered))
            for box in drawn[side]:
                slot = _slot(box, side, self.texts)
                slots[side][slot] = slots[side].get(slot, box) | box
                pieces[side][slot] += 1
        parts, lone = [], dict[tuple[int, str], list[LayoutPart]]()
        for slot in slots[0] | slots[1]:
            anchor, where = slot
            side = int(slot not in slots[0])
            box = slots[side][slot]
            what = "picture" if max(box.width, box.height) > self.sizes[side][0] / 8 else "icon"
            name = f"The {what} {where} {anchor.name}" if anchor else f"The {what} at the top"
            subject = f"{what} {where} {anchor.subject if anchor else self.screens.name}"
            other = slots[1].get(slot) if side == 0 else None
            there, slack = (other, 0.0) if other else self._place_of(box, side)
            if anchor and not other and where != "under":
                drop = anchor.boxes[1 - side].centre[1] - there.centre[1]
                there = there._replace(top=there.top + drop, bottom=there.bottom + drop).scaled(1)
            part = LayoutPart(name, subject, (box, there) if side == 0 else (there, box), dashed=True)
            if not all(self._is_whole(b, s) for s, b in enumerate(part.boxes)) or self._near_told(box, side):
                continue
            if other:
                # Different pieces may be different things, whose sizes say nothing.
                same_pieces = pieces[0][slot] == pieces[1][slot]
                part.sized = what == "picture" and same_pieces
                parts += [part] if same_pieces or self._is_a_row_of_marks(part) else []
            elif (
                any(_slot(told, 1 - side, self.texts)[0] is anchor for told in self.told[1 - side]) and where == "under"
            ):
                continue  # a button that has lost its text
            elif self._is_bare(there, 1 - side, drawn[1 - side], slack if where == "under" else None):
                if self._marks(there, 1 - side) >= self._marks(box, side) / 3:
                    continue  # it is there, but was taken for a letter or is a shade too small
                lone.setdefault((side, where), []).append(part)
        return parts, [self._missing(group, side) for (side, _), group in lone.items()]

    def _native(self, side: int) -> list[Box]:
        """Bars and controls, which each platform draws in its own way."""
        frame = self.frames[side]
        shown = (e for e in frame.screen.elements if e.place == "shown" and self.across_platforms)
        return [frame.pixels(e.box) for e in shown if e.zone == "bar" or e.role in TOGGLES | INPUTS]

    def _near_told(self, box: Box, side: int) -> bool:
        row = box._replace(left=0, right=self.sizes[side][0]).grown(box.height / 4)
        there, _ = self._place_of(row, side)
        return self._is_told((row, there) if side == 0 else (there, row))

    def _place_of(self, box: Box, side: int) -> tuple[Box, float]:
        """Where a figure would be on the other screenshot, and how far off that may be."""
        if self.alike:
            return box.scaled(self.scales[0] if side == 0 else 1 / self.scales[0]), 0
        frame = self.frames[side]
        bounds = box.scaled(1 / frame.scale)
        holders = (e for e in frame.screen.elements if e.children and e.place == "shown" and e.box & bounds == bounds)
        figure = Element(
            "image", bounds=bounds, parent=min(holders, key=lambda e: e.box.area, default=frame.screen.root)
        )
        other, there, slack = self.comparison.place_of(Part("picture", figure, frame, "shown"), side)
        return other.pixels(there), slack * other.scale

    def _is_bare(self, place: Box, side: int, drawn: Sequence[Box], slack: float | None) -> bool:
        """Whether nothing like it is near that place, which is surely in view. One in a row has no `slack`."""
        reach = place.grown(0 if self.alike else self.sizes[side][0] * MOVED)
        reach = reach._replace(top=place.top, bottom=place.bottom) if slack is None else reach
        in_view = self._is_whole(reach._replace(top=place.top, bottom=reach.bottom + (slack or 0)), side)
        return in_view and not any((reach & box).area for box in drawn)

    def _marks(self, box: Box, side: int) -> float:
        """The share of a box that has something drawn in it, besides the texts."""
        cells = inked(self.screens.both[side].picture).copy()
        for part in self.texts:
            if abs(self._excess(part.boxes[0].width, part.boxes[1].width)) > RESIZED:
                continue  # on one side, OCR's box has taken in more than the text
            cells[window(part.boxes[side].grown(CELL).scaled(1 / CELL))] = False
        inside = cells[window(box.grown(CELL).scaled(1 / CELL))]
        return float(inside.mean()) if inside.size else 0

    def _missing(self, parts: Sequence[LayoutPart], side: int) -> Difference:
        has, lacks = (self.left, self.right) if side == 0 else (self.right, self.left)
        values = ("", "not there") if side == 0 else ("not there", "")
        return self._difference(parts, "presence", f"{_several(parts)} on {has} but not on {lacks}", values)

    def _excess(self, left: float, right: float) -> float:
        """How much longer the right is than any scale explains: 0.38 for 38% longer, -0.2 for a fifth shorter."""
        ratio = right / left
        return ratio / min(max(ratio, min(self.scales)), max(self.scales)) - 1

    def _resized(self, part: LayoutPart) -> str:
        a, b = part.boxes
        wide, tall = self._excess(a.width, b.width), self._excess(a.height, b.height)
        if part.text:  # larger letters grow both ways; another wrapping grows one way and shrinks the other
            alike = part.text.left[0].text == part.text.right[0].text and abs(wide - tall) < TEXT_RESIZED
            if part.dashed:  # ink may be a neighbour's, so OCR's own boxes must agree
                alike &= abs(self._excess(*(box_of(side).width for side in part.text))) > TEXT_RESIZED / 1.5
            return _by(wide, "larger", "smaller") if alike and min(abs(wide), abs(tall)) > TEXT_RESIZED else ""
        least = MOVED * self.sizes[1][0] / 4
        # What fills the room that is left takes all of the difference between two screens.
        spare = [
            (left - a[2 + i] + a[i], right - b[2 + i] + b[i])
            for i, (left, right) in enumerate(zip(*self.sizes, strict=True))
        ]
        fills = [x > 0 and y > 0 and abs(y / x / self.density - 1) < 0.02 for x, y in spare]
        changes = [
            _by(excess, *said)
            for excess, length, full, said in (
                (tall, b.height, fills[1] and not self.alike, ("taller", "shorter")),
                (wide, b.width, fills[0] and not self.alike, ("wider", "narrower")),
            )
            if abs(excess) > RESIZED and abs(length - length / (1 + excess)) > least and not full
        ]
        return " and ".join(changes)

    def _recoloured(self, parts: Sequence[LayoutPart]) -> list[Difference]:
        """One finding for each change of colour, however many things have it."""
        groups: list[tuple[str, tuple[Colour, Colour], list[LayoutPart]]] = []
        for part in (part for part in parts if part.boxes[0].height > 7 * point(self.sizes[0])):
            margins = [box.grown(min(box.height / 4, 6)) if part.text else box for box in part.boxes]
            a, b = (
                ink_in(shown.picture, [box], tight=True) for shown, box in zip(self.screens.both, margins, strict=True)
            )
            blends = (average(shown.picture, box) for shown, box in zip(self.screens.both, margins, strict=True))
            if apart(*blends) <= (NEW_PEN / 8 if part.text else NEW_PAPER / 2):
                continue  # thin strokes and half-filled boxes give unsteady colours
            if part.text and not (a.plain and b.plain):
                continue  # it is written on a picture
            if apart(a.paper, b.paper) > NEW_PAPER:
                what, colours = "on a background of " if part.text else "", (a.paper, b.paper)
            elif apart(a.pen, b.pen) > NEW_PEN and a.lines and b.lines:
                what, colours = "", (a.pen, b.pen)
            else:
                continue
            alike = (g for g in groups if g[0] == what and max(map(apart, g[1], colours)) <= NEW_PAPER)
            if (group := next(alike, None)) is None:
                groups.append(group := (what, colours, []))
            group[2].append(part)
        if len(groups) > 1 and sum(len(group) for _, _, group in groups) > 0.7 * len(parts) > 3:  # another theme
            what, colours, _ = max(groups, key=lambda group: len(group[2]))
            groups = [(what, colours, [part for _, _, group in groups for part in group])]
        found = []
        for what, colours, members in groups:
            self.recoloured.update(members)
            x, y = map(hex_of, colours)
            title = f"{_several(members)} {what}{x} on {self.left} and {y} on {self.right}"
            found.append(self._difference(members, "colour", title, (x, y)))
        return found

    def _redrawn(self, parts: Sequence[LayoutPart]) -> list[Difference]:
        """With no element to say what a figure is, another one may be a tick, a wrong picture or only another look."""
        parts = [part for part in parts if part not in self.recoloured and self._looks_different(part)]
        title = f"{_several(parts)} not the same on {self.left} and {self.right}" if parts else ""
        return [replace(self._difference(parts, "look", title), kind="review")] if parts else []

    def _is_a_row_of_marks(self, part: LayoutPart) -> bool:
        return all(box.height <= TALLEST_MARK * point(size) for box, size in zip(part.boxes, self.sizes, strict=True))

    def _looks_different(self, part: LayoutPart) -> bool:
        left, right = screenshots = [shown.picture for shown in self.screens.both]
        a, b = part.boxes
        if part.text:  # a dot or an arrow in its line, or at either end, is too little of it to change its colour
            lines = [box._replace(left=box.left - box.height, right=box.right + box.height) for box in part.boxes]
            return has_another_hue(screenshots, lines)
        if part.sized and distance(thumbnail(left, a), thumbnail(right, b)) > OTHER_FIGURE:
            return True
        if not part.sized and apart(average(left, a), average(right, b)) > OTHER_FILL:
            return True
        if not self._is_a_row_of_marks(part):
            return False
        ours, theirs = glyphs_along(left, a), glyphs_along(right, b)
        if len(ours) != len(theirs):  # marks may touch at one density alone, but their row is then as long
            is_redrawn = abs(log((a.width / a.height) / (b.width / b.height))) > RESIZED
        else:
            is_redrawn = any(map(is_another_shape, ours, theirs))
        return is_redrawn or has_another_hue(screenshots, part.boxes)

    def _moved(self, parts: Sequence[LayoutPart]) -> list[Difference]:
        parts = sorted((part for part in parts if not self._is_told(part.boxes)), key=lambda p: p.boxes[0].top)
        ways: dict[str, list[LayoutPart]] = {}
        for part in parts:
            if way := self._sideways(*part.boxes):
                ways.setdefault(way, []).append(part)
        found = []
        if len(ways) == 2 and any(same_line(a.boxes[0], b.boxes[0]) for a in ways["left"] for b in ways["right"]):
            first, second = (group[0].name for group in ways.values())
            title = f"{first} and {second[0].lower()}{second[1:]} have changed sides on {self.right}"
            found.append(self._difference([part for group in ways.values() for part in group], "place", title))
        else:
            for way, group in ways.items():
                title = f"{_several(group)} further to the {way} on {self.right}"
                found.append(self._difference(group, "place", title))
        tops = Box(0, 0, 0, 0), Box(0, 0, 0, 0)
        above, drift = LayoutPart("", "", tops), 0.0
        for part in (part for part in parts if not self._is_told(part.boxes)):
            shift = self._shift(above, part)
            # All that follows a moved thing moves with it, or else comes back; neither is another problem.
            if shift and shift * drift >= 0:
                title = f"{part.name} is {'lower' if shift > 0 else 'higher'} on {self.right}"
                found.append(self._difference([part], "place", title))
            if shift or not same_line(above.boxes[0], part.boxes[0]):
                above, drift = part, shift or drift
        return found

    def _beyond(self, left: float, right: float, scales: Sequence[float]) -> float:
        """How far a distance on the right is from what any of the scales would make of the left's."""
        expected = [left * scale for scale in scales]
        return right - min(max(right, min(expected)), max(expected))

    def _sideways(self, a: Box, b: Box) -> str:
        (wide, _), (other, _) = self.sizes
        offsets = (a.left, b.left), (a.right - wide, b.right - other), (a.centre[0] - wide / 2, b.centre[0] - other / 2)
        shift = min((self._beyond(x, y, self.scales[:2]) for x, y in offsets), key=abs)
        return "" if abs(shift) < MOVED * other else "right" if shift > 0 else "left"

    def _shift(self, above: LayoutPart, part: LayoutPart) -> float:
        """How far it is from its place under the thing above, unless it keeps to the bottom or the middle."""
        (a, b), (x, y) = part.boxes, above.boxes
        (_, tall), (wide, other) = self.sizes
        between = Box(0, x.top, 1e9, a.top), Box(0, y.top, 1e9, b.top)
        if self._is_told(between):
            return 0
        gap = self._beyond(a.top - x.bottom, b.top - y.bottom, self.scales)
        pinned = [self._beyond(a.top - tall * at, b.top - other * at, self.scales) for at in (0.5, 1)]
        allowed = MOVED * wide * (1 if self.alike or self.sizes[0] == self.sizes[1] else 1.5)
        return gap if min(map(abs, (gap, *pinned))) > allowed else 0


def _slot(box: Box, side: int, texts: Sequence[LayoutPart]) -> tuple[LayoutPart | None, str]:
    beside = [p for p in texts if same_line(p.boxes[side], box) and box.height < 6 * p.boxes[side].height]
    if beside:
        part = min(beside, key=lambda p: p.boxes[0].left)
        return part, "before" if box.centre[0] < part.boxes[side].left else "after"
    above = [part for part in texts if part.boxes[side].centre[1] <= box.top]
    return max(above, key=lambda part: part.boxes[0].bottom, default=None), "under"


def _by(excess: float, more: str, less: str) -> str:
    return f"{abs(excess):.0%} {more if excess > 0 else less}"


def _several(parts: Sequence[LayoutPart]) -> str:
    return f"{parts[0].name} is" if len(parts) == 1 else f"{parts[0].name} and {len(parts) - 1} more are"
