"""The twin comparison on two screenshots with no trees. It weighs each disagreement against what OCR gets wrong."""

import re
import unicodedata
from dataclasses import replace
from functools import cached_property, reduce
from itertools import combinations

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ....store.records import Box
from ...screens.frames import Frame
from ...screens.items import Item
from ...screens.layout import same_line
from ...screens.pages import alone
from ...screens.pixels import ocr
from ...screens.pixels.images import CELL, inked
from ...screens.pixels.ocr_screen import DIMMED, SURE, OcrLine, is_short, read_sheet, screens_of
from ...screens.pixels.regions import runs, window
from ...screens.text import normal
from ..twin.comparison import Comparison
from ..twin.disagreement import Disagreement
from .captures import Placement, Screens, box_of
from .content import Content, compare_whole

FOLD_SLACK = 0.25  # of the distance from the last text in common: how far off a guessed place may be
LONG = 36  # characters: in a longer text, only the words that differ are shown
_LOOKALIKES = str.maketrans("0i|!1", "ollll")
_PUNCTUATION = re.compile(r"(?<!\d)[.,:]|[.,:](?!\d)|(?<=\w)-|-(?![\d$€£¥₹])|[^\w.,:$€£¥₹%+-]|_")


def skeleton(text: str) -> str:
    """What is left of a text whichever way OCR reads it. Signs and decimal points stay."""
    plain = "".join(c for c in unicodedata.normalize("NFD", normal(text)) if not "\u0300" <= c <= "\u036f")
    return _PUNCTUATION.sub("", plain).translate(_LOOKALIKES).replace("rn", "m")


class ReadComparison(Comparison):
    def __init__(self, screens: Screens):
        self.screens = screens
        self.sheets = read_sheet(screens.left.picture), read_sheet(screens.right.picture)
        made, self.sources = screens_of(*self.sheets)
        frames = [Frame(screen, sheet.screenshot) for screen, sheet in zip(made, self.sheets, strict=True)]
        super().__init__(*screens.views([alone(frame) for frame in frames]))
        self.placement = Placement(self.alignment, [sheet.screenshot.size for sheet in self.sheets])
        self.unsure: set[Disagreement] = set()
        used = {line for lines in self.sources.values() for line in lines}
        self.left_out = [[line for line in sheet.lines if line not in used] for sheet in self.sheets]
        self.uncompared = [
            (shown.called, line.text, line.doubt)
            for shown, lines in zip(screens.both, self.left_out, strict=True)
            for line in lines
            if line.doubt != "icon" and not is_short(line.text)
        ]

    @cached_property
    def everything(self) -> list[Disagreement]:
        kept: list[Disagreement] = []
        for found in super().everything:
            if found.sort == "order":
                kept += [found] * self._reordered(found)
            elif found.sort == "one_sided":
                kept += self._one_sided(int(not found.items[0]), found.items[0] or found.items[1])
            elif self._strangers(found.items[0][0], found.items[1][0]):
                kept += self._one_sided(0, found.items[0]) + self._one_sided(1, found.items[1])
            else:
                kept += [found] * self._reads_differently(found)
        kept = self._replaced(kept)
        # A line that is missing from a paragraph breaks it in two, and the rest then seems to be on one side only.
        reworded = [[skeleton(d.items[side][0].key) for d in kept if d.sort == "wording"] for side in (0, 1)]
        return [found for found in kept if not _is_part_of(found, reworded)]

    def _replaced(self, found: list[Disagreement]) -> list[Disagreement]:
        """A text that only the left has, where the right has one of its own, is one text in other words."""
        lone = [[d for d in found if d.sort == "one_sided" and len(d.items[side]) == 1] for side in (0, 1)]
        for gone in lone[0][:50]:
            place = self.placement.project(box_of(gone.items[0][0]), 0)
            if new := next((d for d in lone[1] if (box_of(d.items[1][0]) & place.grown(place.height)).area), None):
                [a], [b] = gone.items[0], new.items[1]
                gone.sort, gone.items, gone.values = "wording", ([a], [b]), (a.text, b.text)
                lone[1].remove(new)
                found.remove(new)
                if not self._reads_differently(gone):
                    found.remove(gone)
        return found

    def lines_of(self, item: Item) -> list[OcrLine]:
        return [line for spot in item.spots for line in self.sources[spot.element]]

    def _is_dimmed(self, item: Item) -> bool:
        return any(line.doubt == DIMMED for line in self.lines_of(item))

    def _skip(self, side: int, text: str, why: str) -> None:
        self.uncompared.append((self.screens.both[side].called, text, why))

    def _reordered(self, found: Disagreement) -> bool:
        """Within a column or a row. Where a bar's buttons stand, and a dialog's, is the platform's choice."""
        boxes = [(box_of(item), box_of(self.alignment.partner[item]), item) for item in found.items[0][:100]]
        for (a, x, first), (b, y, second) in combinations(boxes, 2):
            if same_line(a, b) and same_line(x, y):
                if (a.left < b.left) != (x.left < y.left) and " " in first.key + second.key:
                    return True
            elif not same_line(a, b) and not same_line(x, y) and (a & b).width > 0 and (x & y).width > 0:
                if (a.top < b.top) != (x.top < y.top):
                    return True
        return False

    def _strangers(self, left: Item, right: Item) -> bool:
        """Whether the aligner paired two leftovers that have nothing to do with each other."""
        if self._is_dimmed(left) or self._is_dimmed(right):  # each side's dialog covers other things, some in part
            a, b = skeleton(left.key), skeleton(right.key)
            near = (self.placement.project(box_of(left), 0).grown(box_of(right).height / 2) & box_of(right)).area
            return not (near and self._is_dimmed(left) and self._is_dimmed(right)) or a in b or b in a
        if fuzz.ratio(left.key, right.key) >= 60 and not is_short(left.text):
            return False
        here, there = self.placement.project(box_of(left), 0), box_of(right)
        if is_short(left.text) or is_short(right.text):
            far = max(abs(a - b) for a, b in zip(here.centre, there.centre, strict=True)) > 3 * there.height
            unlike = left.text.isdigit() != right.text.isdigit() and len(left.text + right.text) < 4
            return far or unlike
        return self._below_the_fold(0, box_of(left)) or self._below_the_fold(1, there)

    def _reads_differently(self, found: Disagreement) -> bool:
        items = found.items[0][0], found.items[1][0]
        a, b = (skeleton(item.key) for item in items)
        if a == b or _but_for_an_icon(items[0].key, items[1].key) or _but_for_an_icon(items[1].key, items[0].key):
            return False
        for side, (own, other) in enumerate(((a, b), (b, a))):
            if other.startswith(own) and self._goes_on(side, items[side], items[1 - side]):
                self._skip(1 - side, self.lines_of(items[1 - side])[-1].text, "out of view on the other side")
                return False
        lines = [self.lines_of(item) for item in items]
        if self._readings(0, lines[0]) & self._readings(1, lines[1]):
            return False
        if min(line.confidence for line in (*lines[0], *lines[1])) < SURE:
            self.unsure.add(found)
        return True

    def _goes_on(self, side: int, shorter: Item, longer: Item) -> bool:
        """Whether the rest of a paragraph is past this side's edge, or in a line that could not be relied on."""
        last = self.lines_of(shorter)[-1].box
        following = last._replace(top=last.bottom, bottom=last.bottom + last.height)
        wraps = len(self.lines_of(longer)) > 1 or len(longer.key) > len(shorter.key) + 8
        doubted = any((line.box & following).area for line in self.left_out[side] if line.doubt != "icon")
        return wraps and (doubted or following.bottom > self.sheets[side].view.bottom)

    def _readings(self, side: int, lines: list[OcrLine]) -> set[str]:
        """The first reading and a second, with another margin. A slip seldom comes twice."""
        screenshot, mask = self.sheets[side].screenshot, self.views[side].mask
        again = [ocr.read_box(screenshot, line.box.grown(line.box.height / 10)) for line in lines[:12]]
        second = [text if sure >= SURE else line.text for line, (text, sure) in zip(lines, again, strict=False)]
        second += [line.text for line in lines[12:]]
        return {skeleton(mask(" ".join(texts))) for texts in ([line.text for line in lines], second)}

    def _one_sided(self, side: int, items: list[Item]) -> list[Disagreement]:
        missing = []
        for item in items:
            if why := self._excuse(side, item):
                self._skip(side, item.text, why)
            else:
                missing.append(item)
        if not missing:
            return []
        found = Disagreement("one_sided", (missing, []) if side == 0 else ([], missing))
        if all(self._unread(side, box_of(i)) or min(x.confidence for x in self.lines_of(i)) < SURE for i in missing):
            self.unsure.add(found)
        return [found]

    def _excuse(self, side: int, item: Item) -> str:
        box, text = box_of(item), skeleton(item.key)
        if self._is_dimmed(item):
            others = self.alignment.unpaired((self.alignment.right, self.alignment.left)[side])
            pairs = ((other, item) if side else (item, other) for other in others)
            return DIMMED if all(self._strangers(*pair) for pair in pairs) else ""
        if self._below_the_fold(side, box):
            return "out of view on the other side"
        there = self.placement.project(box, side).grown(2 * box.height)
        for line in self.left_out[1 - side]:
            if (
                (line.box & there).area
                and not is_short(line.text)
                and fuzz.partial_ratio(text, skeleton(line.text)) > 75
            ):
                return f"{line.doubt} on the other side"
        if is_short(item.text):
            telling = item.text.isdigit() or len(item.text) > 1
            if not telling or self._unread(side, box.grown(box.height / 2)) or not self._in_a_row(side, item):
                return "may be an icon"
        if re.fullmatch(r"\W*back", item.key) and box.bottom < self.sheets[side].view.height / 6:
            return "the platform's navigation"
        return ""

    def _in_a_row(self, side: int, item: Item) -> bool:
        """Whether its place on the other side is known well enough to say that something small is not there."""
        box = box_of(item)
        return self.placement.alike or any(same_line(pair[side], box) for pair in self.placement.anchors)

    def _below_the_fold(self, side: int, box: Box) -> bool:
        placement, view = self.placement, self.sheets[1 - side].view
        if not placement.is_last(box, side):
            return False
        there, (anchor, their_anchor) = placement.project(box, side), placement.above(box, side)
        slack = 0 if placement.alike else FOLD_SLACK * (there.top - their_anchor.bottom)
        if there.bottom + slack < view.bottom:
            return False
        # Blank space is not a fold. The other side had room for it at the end, or keeps such things at its bottom.
        own = self.sheets[side].view
        ours = self._blanks(side, anchor.bottom, box.top)
        theirs = self._blanks(1 - side, their_anchor.bottom, view.bottom - view.width / 20)
        lead = ours[-1] * there.height / box.height
        pinned = own.bottom - box.top < own.height / 7 and min(max(ours) / own.height, max(theirs) / view.height) > 0.25
        return not pinned and theirs[-1] < min(lead * (1 + FOLD_SLACK) + 2 * there.height, view.height / 3)

    def _blanks(self, side: int, top: float, bottom: float) -> list[float]:
        """The height of each blank band between two heights. The last is the one directly above `bottom`."""
        cells = inked(self.sheets[side].screenshot)[int(top) // CELL + 1 : int(bottom) // CELL, 3:-3]
        marked = np.asarray(cells.any(axis=1))
        bands: list[float] = [(end - start) * CELL for start, end in runs(~marked)]
        return bands if marked.size and not marked[-1] else [*bands, 0]

    def _unread(self, side: int, box: Box) -> bool:
        """Whether the other side has marks in that place which no line that was read accounts for."""
        cells = inked(self.sheets[1 - side].screenshot).copy()
        for item in self.views[1 - side].items:
            cells[window(box_of(item).grown(CELL).scaled(1 / CELL))] = False
        cells = cells[window(self.placement.project(box, side).scaled(1 / CELL))]
        return cells.size > 0 and int(np.count_nonzero(cells.any(axis=0))) > max(1, cells.shape[1] / 8)


def _is_part_of(found: Disagreement, reworded: list[list[str]]) -> bool:
    theirs = reworded[bool(found.items[0])] if found.sort == "one_sided" else []
    return bool(theirs) and all(len(i.key) > 8 and any(skeleton(i.key) in t for t in theirs) for i in found.everything)


def _but_for_an_icon(longer: str, shorter: str) -> bool:
    """An icon beside a text is often read as one more letter."""
    first, *middle = longer.split() or [""]
    cuts = [(first, middle), (middle[-1], [first, *middle[:-1]])] if middle else []
    return any(len(c) == 1 and not c.isdigit() and skeleton(" ".join(rest)) == skeleton(shorter) for c, rest in cuts)


def from_ocr(screens: Screens) -> Content:
    comparison = ReadComparison(screens)
    narrowed = {found: _narrow(found, comparison) for found in comparison.everything}
    check = compare_whole(screens, comparison)
    for found, difference in zip(comparison.reported, check.differences, strict=False):
        if difference.kind == "divergence" and comparison.unsure.issuperset(found.also + [found] * any(found.items)):
            difference.kind, difference.detail = "review", f"{difference.detail} OCR is not sure of this."
        if found.sort == "one_sided" and not found.also:  # the texts around it say where it belongs
            side = int(not found.items[0])
            place = comparison.placement.project(reduce(Box.__or__, map(box_of, found.items[side])), side)
            place &= comparison.sheets[1 - side].view
            difference.marks[1 - side].boxes = [place] if place.area else difference.marks[1 - side].boxes
        if (boxes := narrowed.get(found)) and not found.also:
            difference.marks = [replace(m, boxes=[box]) for m, box in zip(difference.marks, boxes, strict=True)]
    left, right = ([line.box for line in lines if not is_short(line.text)] for lines in comparison.left_out)
    dialog = any(sheet.veil for sheet in comparison.sheets)
    return Content(comparison, check, comparison.uncompared, (left, right), dialog, misdrawn=[])


def _narrow(found: Disagreement, comparison: ReadComparison) -> list[Box]:
    """In a long text, cut the values down to the words that differ, and give the boxes of those."""
    if found.sort not in ("value", "wording") or max(map(len, found.values)) <= LONG:
        return []
    lines = [comparison.lines_of(items[0]) for items in found.items]
    words = [[(line, word) for line in side for word in re.finditer(r"\S+", line.text)] for side in lines]
    edits = Levenshtein.opcodes(*([skeleton(word[0]) for _, word in side] for side in words))
    changed = [edit for edit in edits if edit.tag != "equal"]
    if not changed:
        return []
    spans = (changed[0].src_start, changed[-1].src_end), (changed[0].dest_start, changed[-1].dest_end)
    values, boxes = [], []
    for side, (start, end) in zip(words, spans, strict=True):
        around = side[max(0, start - 1) : end + 1]
        text = " ".join(word[0] for _, word in around)
        values.append("… " * (start > 1) + text + " …" * (end + 1 < len(side)))
        boxes.append(reduce(Box.__or__, (_box_of_word(*word) for word in side[start:end] or around)))
    found.values = values[0], values[1]
    return boxes


def _box_of_word(line: OcrLine, word: re.Match[str]) -> Box:
    each = line.box.width / len(line.text)
    left, right = line.box.left + each * (word.start() - 1), line.box.left + each * (word.end() + 1)
    return (line.box._replace(left=left, right=right) & line.box).scaled(1)
