"""A screenshot with no tree, read by OCR: which lines are the app's own text, and a screen made of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import dist
from statistics import median

import numpy as np

from ....store.blobs import Blob
from ....store.records import Box
from ..elements import Element, Screen
from ..layout import arrange, lines, same_line
from ..text import normal
from . import ocr
from .bars import is_a_status_row, navigation_bar, status_bar
from .colours import apart
from .images import CELL, blank, inked, pixels_in
from .ink import Ink, ink_in
from .ocr import SURE, skeleton
from .regions import runs, window

LEGIBLE = 45  # of 255: fainter text shows through from something behind
PHOTOGRAPH = 0.25  # of the small patches around a line: in a photograph, fewer than this are one colour
TAB_REACH = 0.09  # of the screen's width: how near to the bottom a tab's label is
CERTAIN = 0.99  # OCR is often sure of a letter that is an icon
SAME_PEN = 60  # of 255
DIMMED = "behind a dialog"  # the one doubt that leaves a line legible
KEY_ROWS = re.compile("qwert|azert|asdfg|qsdfg|[zyw]xcvb|йцуке|фывап")
DIAL_LETTERS = {"abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"}


@dataclass(eq=False)
class OcrLine:
    text: str
    box: Box
    confidence: float
    ink: Ink
    doubt: str = ""  # why it cannot be relied on

    @property
    def key(self) -> str:
        return normal(self.text).replace(" ", "")


@dataclass
class Sheet:
    screenshot: Blob
    view: Box  # what the system's bars and the keyboard leave to the app
    lines: list[OcrLine]
    keyboard: bool = False
    veil: int = 0
    tabs: Box | None = None  # the bar along the bottom, under which the rest scrolls

    @property
    def pane(self) -> Box:
        return self.view._replace(bottom=self.tabs.top) if self.tabs else self.view


def is_short(text: str) -> bool:
    """As short as what OCR makes of an icon. Two characters of Chinese, or a price, are more than that."""
    text = text.replace(" ", "")
    return len(text) < 2 or (len(text) == 2 and text.isascii() and not re.search(r"[$%]", text))


def read_sheet(screenshot: Blob) -> Sheet:
    width, height = screenshot.size
    read = [
        OcrLine(re.sub(r"\.{2,}", "...", text), box, sure, ink_in(screenshot, [box.grown(2)], tight=True))
        for text, box, sure in ocr.read_lines(screenshot)
        if text
    ]
    status, navigation = status_bar(screenshot) or _read_status_bar(read, screenshot), navigation_bar(screenshot)
    keyboard = _keyboard_top(read, height)
    bottom = keyboard or (navigation.top if navigation and navigation.width == width else height)
    view = Box(0, status.bottom if status else 0, width, bottom)
    sheet = Sheet(screenshot, view, [line for line in read if view.holds(*line.box.centre)], keyboard is not None)
    sheet.veil, sheet.tabs = _veil(sheet), _tab_bar(sheet)
    for line in sheet.lines:
        _drop_chevron(line, screenshot)
        line.doubt = _doubt(line, sheet)
    return sheet


def _drop_chevron(line: OcrLine, screenshot: Blob) -> None:
    """One at the end of a row is an icon, which OCR joins to the value before it."""
    if worded := re.fullmatch(r"([^<]*[\w%)]) ?[>›〉]", line.text):
        marks = runs(inked(screenshot)[window(line.box.scaled(1 / CELL))].any(axis=0))
        if len(marks) > 1:
            line.text, line.box = worded[1], line.box._replace(right=line.box.left + (marks[-2][1] + 1) * CELL)


def _read_status_bar(read: Sequence[OcrLine], screenshot: Blob) -> Box | None:
    """Over a wallpaper, OCR may find a clock that the pixels alone did not."""
    width = screenshot.size[0]
    for line in read:
        clock = re.match(r"\D{0,4}\d\d?[:.][0-5]\d(?!\d)", line.text) and not re.search(r"[$€£¥]", line.text)
        digits = line.ink.box if line.ink.lines else line.box
        if clock and max(line.box.top, line.box.height) < width / 16 and is_a_status_row(screenshot, digits):
            return Box(0, 0, width, line.box.bottom + min(line.box.top, line.box.height / 2))
    return None


def _keyboard_top(read: Sequence[OcrLine], height: int) -> float | None:
    rows = lines([line for line in read if line.box.top > height * 0.35], lambda line: line.box)

    def is_keys(row: list[OcrLine]) -> bool:
        letters = [word for line in row for word in line.text.split() if len(word) == 1 and word.isalpha()]
        spelt = re.sub(r"[\W\d]", "", "".join(line.key for line in row))
        # Seven single letters are also the days above a calendar, which is why two rows are needed.
        dial = sum(re.sub(r"\d", "", line.key) in DIAL_LETTERS for line in row) >= 2
        return len(letters) >= 6 or dial or (len(spelt) <= 12 and bool(KEY_ROWS.search(spelt)))

    middles = [median(line.box.centre[1] for line in row) for row in rows if is_keys(row)]
    pitch = middles[-1] - middles[-2] if len(middles) > 1 else height
    if pitch > height / 7 or middles[-1] < height * 0.7:
        return None
    return min(middles[0], middles[-1] - 2 * pitch) - 0.7 * pitch


def _tab_bar(sheet: Sheet) -> Box | None:
    """Three or more labels along the bottom, as far up as the colour of their margin goes."""
    view = sheet.view
    row = [line for line in sheet.lines if line.box.bottom > view.bottom - TAB_REACH * view.width]
    if sum(line.text[:1].isalpha() and not is_short(line.text) for line in row) < 3 or sheet.keyboard:
        return None
    top = min(line.box.top for line in row)
    margin = pixels_in(sheet.screenshot, Box(1, top - 2 * TAB_REACH * view.width, 2, top))[::-1, 0].astype(np.int16)
    other = np.flatnonzero(np.abs(margin - margin[:1]).max(axis=1) > 4)
    return view._replace(top=top - int(other[0])) if other.size else None


def _veil(sheet: Sheet) -> int:
    """The brightest that anything behind a dialog can be, or 0 where nothing is dimmed."""
    view = sheet.view
    ceiling = int(pixels_in(sheet.screenshot, view._replace(bottom=view.top + view.height / 7)).max(initial=0))
    panels = [line.ink for line in sheet.lines if max(line.ink.paper) > 25]
    return ceiling + 12 if any(max(*ink.paper, *ink.pen) > ceiling * 1.2 + 12 for ink in panels) else 0


def _flatness(screenshot: Blob, around: Box) -> float:
    grey = pixels_in(screenshot, around.grown(1.5 * around.height))[..., 1]
    rows, columns = grey.shape[0] // 6, grey.shape[1] // 6
    patches = grey[: rows * 6, : columns * 6].reshape(rows, 6, columns, 6)
    return float((np.ptp(patches, axis=(1, 3)) <= 2).mean()) if patches.size else 1.0


def _doubt(line: OcrLine, sheet: Sheet) -> str:
    seen = line.ink
    if not any(character.isalnum() for character in line.text) or (is_short(line.text) and line.confidence < SURE):
        return "icon"
    if any(line.box.centre[1] < edge <= seen.box.bottom + 2 for edge in (sheet.view.bottom, sheet.pane.bottom)):
        return "cut off"
    if sheet.keyboard and line.box.top > sheet.view.bottom - sheet.view.width / 9 and len(line.text.split()) == 1:
        return "next to the keyboard"  # where its suggestions are
    dimmed = max(*seen.paper, *seen.pen) <= sheet.veil
    if apart(seen.paper, seen.pen) < (LEGIBLE / 2 if dimmed else LEGIBLE):
        return "too faint"
    if _flatness(sheet.screenshot, line.box) < PHOTOGRAPH:
        return "in a photograph"
    return "not read clearly" if line.confidence < (SURE if dimmed else 0.75) else DIMMED if dimmed else ""


def screens_of(left: Sheet, right: Sheet) -> list[Screen]:
    """A screen for each sheet. Each helps to read the other, since OCR's slips differ from one picture to the next."""
    for own, other in ((left, right), (right, left)):
        _part_from_icons(own, other)
    for own, other in ((left, right), (right, left)):
        _read_again(own, other)
    blocks = [_paragraphs(left, right), _paragraphs(right, left)]
    return [_screen(left, blocks[0], right, blocks[1]), _screen(right, blocks[1], left, blocks[0])]


def density(left: Sheet, right: Sheet) -> float:
    """How many of the right's pixels go to one of the left's: a line is the same number of points on any phone."""
    return median([b.width / a.width for a, b in _anchors(left, right)] or [right.view.width / left.view.width])


def _anchors(own: Sheet, other: Sheet) -> list[tuple[Box, Box]]:
    """The lines that each sheet has once."""
    counts = Counter(line.key for line in (*own.lines, *other.lines) if not is_short(line.text))
    theirs = {line.key: line.box for line in other.lines if counts[line.key] == 2}
    return [(line.box, theirs[line.key]) for line in own.lines if line.key in theirs]


def _part_from_icons(own: Sheet, other: Sheet) -> None:
    """An icon before a text is often read as one more letter, on one side only."""
    ours, theirs = (Counter(line.key for line in sheet.lines) for sheet in (own, other))
    for line in own.lines:
        icon, _, rest = line.text.partition(" ")
        key = normal(rest).replace(" ", "")
        is_a_sign = icon.isdigit() or (not icon.isalpha() and skeleton(icon + rest) != skeleton(rest))
        if len(icon) == 1 and not is_a_sign and not theirs[line.key] and theirs[key] > ours[key]:
            for start, _ in runs(inked(own.screenshot)[window(line.box.scaled(1 / CELL))].any(axis=0))[1:2]:
                line.text, line.box = rest, line.box._replace(left=line.box.left + (start - 1) * CELL)


def _read_again(own: Sheet, other: Sheet) -> None:
    """OCR passes over some lone letters and digits, and takes some icons for them. So their places are read again."""
    ours = Counter(line.key for line in own.lines if not line.doubt)
    lacking = Counter(line.key for line in other.lines if not line.doubt) - ours
    for sought in (line for line in other.lines if is_short(line.text) and not line.doubt and line.key in lacking):
        if box := _unread_mark(own, *_place_on(own, sought.ink.box, other)):
            text, confidence = ocr.read_line(own.screenshot, box)
            if skeleton(text) == skeleton(sought.text) or (confidence >= CERTAIN and text.isalnum()):
                text = sought.text if skeleton(text) == skeleton(sought.text) else text
                own.lines.append(OcrLine(text, box, confidence, ink_in(own.screenshot, [box], tight=True)))
            elif not sought.text.isdigit():
                sought.doubt = "icon"


def _place_on(own: Sheet, box: Box, other: Sheet) -> tuple[Box, float]:
    """Where a box of the other sheet would be, by the nearest line that both have, and how far off that may be."""
    across, down = own.view.width / other.view.width, density(other, own)
    there, here = min(_anchors(other, own), key=lambda pair: abs(pair[0].top - box.top), default=(other.view, own.view))
    top = here.top + (box.top - there.top) * down
    return Box(box.left * across, top, box.right * across, top + box.height * down), abs(top - here.top) / 4


def _unread_mark(sheet: Sheet, place: Box, slack: float) -> Box | None:
    """The nearest shape of about its size that is in no line, with a margin around it."""
    import cv2

    cells = inked(sheet.screenshot).copy()
    for line in (line for line in sheet.lines if line.doubt != "icon"):
        cells[window(line.box.scaled(1 / CELL))] = False
    shapes = cv2.connectedComponentsWithStats(cells.view(np.uint8))[2][1:, :4].tolist()
    marks = (Box(left, top, left + width, top + height).scaled(CELL) for left, top, width, height in shapes)
    reach = place.grown(sheet.view.width / 16 + slack)
    near = [box for box in marks if reach.holds(*box.centre) and place.height / 2 < box.height < 3 * place.height]
    return min(
        (box.grown(box.height / 6) for box in near), key=lambda box: dist(box.centre, place.centre), default=None
    )


def _split(line: OcrLine, at: int) -> list[OcrLine]:
    """Before and after a character, with boxes that take all its letters to be equally wide."""
    edge = round(line.box.left + line.box.width * at / len(line.text))
    head = replace(line, text=line.text[:at].strip(), box=line.box._replace(right=edge))
    return [head, replace(line, text=line.text[at:].strip(), box=line.box._replace(left=edge))]


def _paragraphs(own: Sheet, other: Sheet) -> list[list[OcrLine]]:
    """The lines that can be relied on. What both sides read alike is beyond doubt."""
    ours, theirs = (Counter(line.key for line in sheet.lines) for sheet in (own, other))
    shared = {line.key for line in other.lines if not line.doubt and ours[line.key] == theirs[line.key]}
    legible = [line for line in own.lines if not line.doubt or (line.key in shared and line.doubt != "icon")]
    legible = [line for line in legible if line.doubt != DIMMED]
    return _blocks(legible + [line for line in own.lines if line not in legible and _is_contradicted(line, own, other)])


def _is_contradicted(line: OcrLine, own: Sheet, other: Sheet) -> bool:
    """Whether a doubted line has other words in its place on the other side. Either may be read only in part."""
    place, ours = _place_on(other, line.box, own)[0], skeleton(line.text)
    there = [skeleton(each.text) for each in other.lines if each.doubt == line.doubt and (each.box & place).area]
    return line.doubt not in ("icon", "cut off") and bool(there) and not any(ours in t or t in ours for t in there)


def _screen(sheet: Sheet, blocks: list[list[OcrLine]], other: Sheet, theirs: list[list[OcrLine]]) -> Screen:
    whole, pane = Box(0, 0, *sheet.screenshot.size), sheet.pane
    root = Element("group", "ocr", bounds=whole, box=sheet.view)
    root.adopt(content := Element("dialog" if sheet.veil else "group", "ocr", bounds=pane, box=pane))
    content.scrolls = "" if sheet.veil else _scrolls(sheet)
    if sheet.tabs:
        root.adopt(Element("bar", "ocr", bounds=sheet.tabs, box=sheet.tabs))
    ours, others = (Counter(line.key for block in side for line in block) for side in (blocks, theirs))
    shared = {key for key, count in ours.items() if others[key] == count}
    at_the_fold = (block for block in theirs if block[-1].box.bottom + 1.5 * block[-1].box.height > other.pane.bottom)
    starts = {_spelt(block) for block in at_the_fold} - {_spelt(block) for block in blocks}
    for block in blocks:
        holder = root.children[-1] if block[0].box.centre[1] > pane.bottom else content
        holder.adopt(group := _element("group", block))
        group.style = str(next(at for at, (first, *_) in enumerate(blocks) if _look_alike(first, block[0])))
        for part in _parts(block, shared, starts):
            group.adopt(text := _element("text", part))
            text.tappable = bool(sheet.veil) and same_line(text.box, blocks[-1][-1].box)  # a dialog's buttons
    used = {line for block in blocks for line in block}
    for line in (line for line in sheet.lines if line not in used and line.doubt != "icon"):
        root.adopt(doubted := _element("text", [line]))
        doubted.place = "dialog" if line.doubt == DIMMED else "hidden"
    return arrange(Screen("ocr", root, whole, in_pixels=True))


def _scrolls(sheet: Sheet) -> str:
    """It may go on below unless it ends in blank space, and above if its top edge cuts through a line."""
    pane = sheet.pane
    end = pane._replace(top=pane.bottom - pane.height / 3, bottom=pane.bottom - pane.width / 20).grown(-2 * CELL)
    is_cut = any(line.box.top <= pane.top + 2 for line in sheet.lines)
    return ("u" if is_cut else "") + ("" if blank(sheet.screenshot, [end], 1)[0] else "d")


def _look_alike(a: OcrLine, b: OcrLine) -> bool:
    """Whether they are in one style, as the texts in one column of a list are."""
    return 0.75 < a.box.height / b.box.height < 1.33 and apart(a.ink.pen, b.ink.pen) < SAME_PEN


def _spelt(part: Sequence[OcrLine]) -> str:
    return skeleton(" ".join(line.text for line in part))


def _element(role: str, part: Sequence[OcrLine]) -> Element:
    box, text = reduce(Box.__or__, (line.box for line in part)), " ".join(line.text for line in part)
    unsure = is_short(text) or any(line.confidence < SURE or line.doubt not in ("", DIMMED) for line in part)
    return Element(role, "ocr", text if role == "text" else "", bounds=box, box=box, unsure=unsure)


def _blocks(usable: Sequence[OcrLine]) -> list[list[OcrLine]]:
    blocks: list[list[OcrLine]] = []
    for line in sorted(usable, key=lambda line: line.box.top):
        block = next((block for block in reversed(blocks[-12:]) if _continues(block[-1], line)), None)
        if block is None:
            blocks.append(block := [])
        block.append(line)
    return blocks


def _continues(upper: OcrLine, lower: OcrLine) -> bool:
    a, b = upper.box, lower.box
    tall = max(a.height, b.height)
    aligned = min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) < tall / 2
    worded = not is_short(upper.text) and any(character.isalpha() for character in upper.text)
    alike = min(a.height, b.height) > tall * 0.65 and (a & b).width > 0
    return aligned and worded and alike and a.centre[1] < b.top and b.top - a.bottom < tall * 0.45


def _parts(block: list[OcrLine], shared: set[str], starts: set[str]) -> Iterator[list[OcrLine]]:
    """A line that both sides have stays a line, and the others may only have wrapped differently.

    `starts` are the paragraphs that the other side has as far as its fold. The rest of one is a text of its own.
    """
    part: list[OcrLine] = []
    for at, line in enumerate(block):
        if part and (line.key in shared or part[-1].key in shared or _spelt(block[:at]) in starts):
            yield part
            part = []
        spaces = (space.start() for space in re.finditer(" ", line.text) if len(block) > 1)
        if head := next(
            (cut for end in spaces if _spelt([*block[:at], (cut := _split(line, end))[0]]) in starts), None
        ):
            yield from filter(None, (part, head[:1], head[1:]))
            part = []
        else:
            part.append(line)
    if part:
        yield part
