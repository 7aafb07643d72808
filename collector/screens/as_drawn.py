"""A frame corrected by its screenshot: what is read there outranks a label, and ink with no element becomes one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from ...store.blobs import Blob
from ...store.records import Box
from .elements import INPUTS, TOGGLES, Element
from .frames import STATUS_BAR_SHARE, Frame
from .layout import arrange
from .pages import Page, alone
from .pixels import ocr
from .pixels.images import CELL, Grid, inked
from .pixels.ink import Ink, ink_in
from .pixels.regions import window
from .text import looks_like_an_id

LETTER = (
    0.36,
    1.0,
)  # the width of an average letter, in heights of its line's ink, from the narrowest font to the widest
LINE = 5, 64  # points: the height of a line of writing
ICON = 100  # points: a square control that is smaller has no room for words
LEAST_CONTRAST = 1.4  # anything fainter is a shadow, or shows through from behind
MOST_LINES = 80  # that are read on one screen
FEWEST_LETTERS = 3  # OCR makes one or two of an icon
LEAST_ALIKE = 60  # of 100: a reading that is further from a text is another text
OCR = "ocr"  # the kind of an element that was read from the pixels


def page_as_drawn(page: Page, *, pictures: bool = False) -> Page:
    frames = [as_drawn(frame, pictures=pictures) for frame in page.frames]
    if frames == page.frames:
        return page
    return replace(page, frames=frames) if page.swept or page.passing else alone(frames[0])


def as_drawn(frame: Frame, *, pictures: bool = False) -> Frame:
    """`pictures` reads the words in those too. Writing that cannot be read becomes an element of the role "unread"."""
    drawn = _corrected(frame, pictures)
    drawn.screenshot = frame.screenshot  # the remembered one may belong to a store that has been closed
    return drawn


@lru_cache(maxsize=256)
def _corrected(frame: Frame, pictures: bool) -> Frame:
    screenshot = frame.screenshot
    if screenshot is None:
        return frame
    doubted = [element for element in frame.shown if element.unsure or not frame.screen.rendered]
    misread = {element: text for element in doubted if (text := _drawn_instead(element, frame, screenshot)) is not None}
    unplaced = {ocr.skeleton(element.text) for element in frame.shown if not element.box.area}  # Android's toast
    strays = [e for e in _strays(frame, screenshot, pictures) if not e.text or ocr.skeleton(e.text) not in unplaced]
    if not misread and not strays:
        return frame
    copies = {e: replace(e, children=[], first=0, last=0) for e in frame.screen.elements}
    for element, copy in copies.items():
        for child in element.children:
            copy.adopt(copies[child])
        if element in misread:
            copy.text, copy.label = misread[element], element.text
    for stray in strays:
        holders = (e for e in frame.screen.elements if e.place == "shown" and (e.box & stray.box) == stray.box)
        holder = min(holders, key=lambda e: e.box.area, default=frame.screen.root)
        stray.zone = holder.zone
        copies[holder].adopt(stray)
    screen = arrange(replace(frame.screen, root=copies[frame.screen.root]))
    return Frame(screen, screenshot, keyboard=frame.keyboard)


def read_ink(screenshot: Blob, ink: Ink, margin: float = 0.3) -> ocr.Reading:
    """Its lines as one text. `margin` is the paper left around each, in line heights."""
    read = [ocr.read_line(screenshot, line.grown(margin * ink.height)) for line in ink.lines[:MOST_LINES]]
    return ocr.Reading(" ".join(text for text, _ in read), min((sure for _, sure in read), default=0))


def may_be_a_name(text: str) -> bool:
    """Whether a text is spelt as developers name things, such as `loginBtn`, `title` or an icon font's `search`."""
    return looks_like_an_id(text) or (text.isalpha() and text.islower())


def _drawn_instead(element: Element, frame: Frame, screenshot: Blob) -> str | None:
    """What stands in the place of a label, a test id or an icon font's ligature: other words, or none for an icon."""
    text = element.text
    suspect = element.unsure or may_be_a_name(text)
    if not suspect or element.role in INPUTS or not ocr.can_read(text) or "{" in text or not frame.is_clear(element):
        return None
    ink = ink_in(screenshot, [frame.pixels(element.box)])
    if not ink.lines or len(text) < FEWEST_LETTERS:
        return None
    if LETTER[0] < ink.length / ink.height / len(text) < LETTER[1] and not looks_like_an_id(text):
        return None
    read, confidence = read_ink(screenshot, ink)
    if len(ocr.skeleton(read)) >= FEWEST_LETTERS:
        other = fuzz.partial_ratio(ocr.skeleton(read), ocr.skeleton(text)) < LEAST_ALIKE
        return read if other and confidence >= ocr.SURE else None
    starts_it = bool(read) and confidence >= ocr.SURE and ocr.skeleton(text).startswith(ocr.skeleton(read) or "\0")
    is_a_glyph = len(ink.lines) == 1 and ink.length < 1.5 * ink.height and element.box.width < 2 * element.box.height
    return "" if is_a_glyph and not starts_it else None


def unexplained(frame: Frame, screenshot: Blob, *, pictures: bool = False) -> Grid:
    """The cells of the screenshot that have ink which no element accounts for."""
    screen, cells = frame.screen, inked(screenshot).copy()

    def cells_of(box: Box) -> tuple[slice, slice]:
        return window(frame.pixels(box).scaled(1 / CELL).grown(1))

    dialogs = [] if screen.rendered else screen.having("dialog")  # the tree may lack what is dimmed behind it
    outside = np.ones_like(cells)
    for holder in dialogs[-1:] or (screen.root.children if screen.in_pixels else [screen.root]):
        outside[cells_of(holder.box)] = False
    cells[outside] = False
    if not screen.rendered:
        cells[: round(STATUS_BAR_SHARE * len(cells))] = False
    if frame.keyboard_top:
        cells[round(frame.keyboard_top * frame.scale / CELL) :] = False
    for element in screen.elements:
        is_image = element.role == "image" and not (pictures and element.box.width > screen.window.width / 8)
        is_icon = element.glyph or (
            element.tappable
            and not element.children
            and element.box.width < 1.5 * element.box.height < ICON * frame.point
        )
        is_drawn = element.drawn or is_icon or is_image or element.role in INPUTS | TOGGLES | {"progress"}
        is_systems = element.zone == "system" and element.box.area < screen.window.area / 2
        if (is_drawn or is_systems) and element.place != "hidden" and element.box.area:
            for box in element.lines or [element.box]:
                cells[cells_of(box)] = False
    return cells


def _strays(frame: Frame, screenshot: Blob, pictures: bool) -> Iterator[Element]:
    """Lines of writing among the unexplained ink."""
    point = frame.point * frame.scale
    canvases = [frame.pixels(e.box) for e in frame.screen.elements if "canvas" in (e.role, e.kind)]
    labels = {line for element in frame.shown for line in element.label.splitlines()}
    cells = unexplained(frame, screenshot, pictures=pictures)
    for box in _word_like(cells, point)[:MOST_LINES]:
        ink = ink_in(screenshot, [box])
        on_canvas = not frame.shown or any(canvas.holds(*box.centre) for canvas in canvases)
        fewest = 1 if on_canvas else FEWEST_LETTERS
        for line in ink.lines if ink.contrast >= LEAST_CONTRAST and ink.marks >= fewest else ():
            if not LINE[0] < line.height / point < LINE[1] or line.width < 0.4 * fewest * line.height:
                continue
            there = window(line.scaled(1 / CELL))
            if 2 * np.count_nonzero(cells[there]) < np.count_nonzero(inked(screenshot)[there]):
                continue  # the box has taken in the words of an element
            text, confidence = ocr.read_line(screenshot, line.grown(0.3 * line.height))
            bounds = Box(*(edge / frame.scale for edge in line.grown(0.2 * line.height)))
            letters = sum(map(str.isalnum, text))
            is_a_word = letters >= FEWEST_LETTERS or (on_canvas and (text.isdigit() or (letters and text in labels)))
            if confidence >= ocr.SURE and is_a_word:
                yield Element("text", OCR, text, bounds=bounds, box=bounds, unsure=confidence < 0.97)
            elif ink.plain and letters > FEWEST_LETTERS and line.width > 2.5 * line.height:
                yield Element("unread", OCR, bounds=bounds, box=bounds)


def _word_like(cells: Grid, point: float) -> list[Box]:
    """Boxes around the marks that stand close together, once borders and other long upright lines are gone."""
    import cv2

    if not cells.any():
        return []
    marks = cells.view(np.uint8)
    tall, gap = (max(2, round(points * point / CELL)) | 1 for points in (30, 8))
    upright = cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((tall, 1), np.uint8))
    joined = cv2.morphologyEx(cv2.subtract(marks, upright), cv2.MORPH_CLOSE, np.ones((1, gap), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:].tolist()
    boxes = [Box(x, y, x + width, y + height) for x, y, width, height, area in stats if area > 0.3 * width * height]
    return [box.grown(1).scaled(CELL) for box in boxes if box.height * CELL > LINE[0] * point and box.width > 1]
