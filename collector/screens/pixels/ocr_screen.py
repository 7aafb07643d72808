"""A screenshot with no tree, read by OCR: which lines are the app's own text, and a screen made of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from statistics import median

from ....store.blobs import Blob
from ....store.records import Box
from ..elements import Element, Screen
from ..layout import arrange, lines
from ..text import normal
from . import ocr
from .appearance import appearance_of, flatness
from .bars import navigation_bar, status_bar
from .images import CELL, inked, pixels_in
from .ocr import SURE
from .regions import runs, window

LEGIBLE = 45  # of 255: fainter text shows through from something behind
PHOTOGRAPH = 0.25  # flatness
DIMMED = "behind a dialog"  # the one doubt that leaves a line legible
KEY_ROWS = re.compile("qwert|azert|asdfg|qsdfg|[zyw]xcvb|йцуке|фывап")
DIAL_LETTERS = {"abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"}


@dataclass(eq=False)
class OcrLine:
    text: str
    box: Box
    confidence: float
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


def is_short(text: str) -> bool:
    """As short as what OCR makes of an icon. Two characters of Chinese, or a price, are more than that."""
    text = text.replace(" ", "")
    return len(text) < 2 or (len(text) == 2 and text.isascii() and not re.search(r"[$%]", text))


def read_sheet(screenshot: Blob) -> Sheet:
    width, height = screenshot.size
    read = [
        OcrLine(re.sub(r"\.{2,}", "...", text), box, sure) for text, box, sure in ocr.read_lines(screenshot) if text
    ]
    status, navigation = status_bar(screenshot) or _read_status_bar(read, width), navigation_bar(screenshot)
    keyboard = _keyboard_top(read, height)
    bottom = keyboard or (navigation.top if navigation and navigation.width == width else height)
    view = Box(0, status.bottom if status else 0, width, bottom)
    sheet = Sheet(screenshot, view, [line for line in read if view.holds(*line.box.centre)], keyboard is not None)
    sheet.veil = _veil(sheet)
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


def _read_status_bar(read: Sequence[OcrLine], width: int) -> Box | None:
    """Over a wallpaper, OCR may find a clock that the pixels alone did not."""
    for line in read:
        clock = re.match(r"\D{0,4}\d\d?[:.][0-5]\d(?!\d)", line.text) and not re.search(r"[$€£¥]", line.text)
        if clock and line.box.top < width / 16 and line.box.height < width / 16:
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


def _veil(sheet: Sheet) -> int:
    """The brightest that anything behind a dialog can be, or 0 where nothing is dimmed."""
    view = sheet.view
    ceiling = int(pixels_in(sheet.screenshot, view._replace(bottom=view.top + view.height / 7)).max(initial=0))
    panels = [seen for line in sheet.lines if max((seen := appearance_of(sheet.screenshot, line.box)).paper) > 25]
    return ceiling + 12 if any(max(*seen.paper, *seen.pen) > ceiling * 1.2 + 12 for seen in panels) else 0


def _doubt(line: OcrLine, sheet: Sheet) -> str:
    seen = appearance_of(sheet.screenshot, line.box)
    if not any(character.isalnum() for character in line.text) or (is_short(line.text) and line.confidence < SURE):
        return "icon"
    if seen.ink.bottom >= sheet.view.bottom - 2:
        return "cut off"
    if sheet.keyboard and line.box.top > sheet.view.bottom - sheet.view.width / 9 and len(line.text.split()) == 1:
        return "next to the keyboard"  # where its suggestions are
    dimmed = max(*seen.paper, *seen.pen) <= sheet.veil
    if seen.contrast < (LEGIBLE / 2 if dimmed else LEGIBLE):
        return "too faint"
    if flatness(sheet.screenshot, line.box) < PHOTOGRAPH:
        return "in a photograph"
    return "not read clearly" if line.confidence < (SURE if dimmed else 0.75) else DIMMED if dimmed else ""


def screens_of(left: Sheet, right: Sheet) -> list[Screen]:
    """A screen for each sheet, which may go on below what it shows.

    What both sides read alike is beyond doubt, and stays a line. Other lines are joined into paragraphs,
    since they may only have wrapped differently.
    """
    screens = []
    for own, other in ((left, right), (right, left)):
        keys = Counter(line.key for line in other.lines if line.doubt != "icon")
        mine = Counter(line.key for line in own.lines if line.doubt != "icon")
        shared = {key for key, count in mine.items() if keys[key] == count}
        sure = {line.key for line in other.lines if not line.doubt}
        whole = Box(0, 0, *own.screenshot.size)
        root = Element("group", "ocr", bounds=whole, box=own.view, scrolls="d")
        usable = [line for line in own.lines if not line.doubt or (line.key in shared & sure and line.doubt != DIMMED)]
        for block in _blocks(usable):
            root.adopt(group := _element("dialog" if own.veil else "group", block))
            for part in _parts(block, shared):
                group.adopt(_element("text", part))
        for line in (line for line in own.lines if line not in usable and line.doubt != "icon"):
            root.adopt(doubted := _element("text", [line]))
            doubted.place = "dialog" if line.doubt == DIMMED else "hidden"
        screens.append(arrange(Screen("ocr", root, whole, in_pixels=True)))
    return screens


def _element(role: str, part: Sequence[OcrLine]) -> Element:
    box, text = reduce(Box.__or__, (line.box for line in part)), " ".join(line.text for line in part)
    unsure = min(line.confidence for line in part) < SURE or is_short(text)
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


def _parts(block: Sequence[OcrLine], shared: set[str]) -> Iterator[list[OcrLine]]:
    part: list[OcrLine] = []
    for line in block:
        if part and (line.key in shared or part[-1].key in shared):
            yield part
            part = []
        part.append(line)
    yield part
