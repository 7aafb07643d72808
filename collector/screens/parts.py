"""A page as a person would list it: texts, fields, toggles, pictures and icons. Every comparison pairs these."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from ...store.records import Box
from .blocks import Structure, structure_of, text_beside
from .elements import INPUTS, TOGGLES, Element
from .frames import Frame
from .layout import control_of
from .pages import Page, Spot
from .pixels.images import blank
from .text import is_separator, looks_like_an_id

Kind = Literal["text", "field", "toggle", "picture", "icon", "shape"]

LARGEST_ICON = 40  # points, where the tree does not say which of its images are icons
SMALLEST_PICTURE = 26  # points: a smaller image file is an icon
LARGEST_BUTTON = 72  # points: a control with no words that is larger both ways is no icon
BRACKETS = ("(", ")")  # a page may give one a node of its own, and it is still a part of the words
SMALLEST_FIGURE = 5  # points


@dataclass(frozen=True, eq=False)
class Part:
    kind: Kind
    element: Element
    frame: Frame
    place: str  # shown, fold or keyboard; or passing, for a text that came and went
    text: str = ""  # a text's words, whole even where they are cut short; a field's value
    name: str = ""  # what anything but a text is called
    is_hint: bool = False  # the words that an empty field shows

    @property
    def spot(self) -> Spot:
        return Spot(self.element, self.frame)

    @property
    def structure(self) -> Structure:
        return structure_of(self.frame.screen)

    @property
    def called(self) -> str:
        return self.text if self.kind == "text" else self.name

    @property
    def in_view(self) -> bool:
        return self.place in ("shown", "passing")

    @cached_property
    def control(self) -> Element:
        """What carries its state and takes its taps."""
        return control_of(self.element)

    @property
    def enabled(self) -> bool:
        return self.element.enabled and self.control.enabled

    @property
    def selected(self) -> bool:
        return self.element.selected or self.control.selected

    @property
    def box(self) -> Box:
        """In tree units, and around the letters where the tree says where they are."""
        lines = self.element.lines if self.kind == "text" and not self.is_hint else ()
        box = lines[0] if lines else self.element.bounds
        for line in lines[1:]:
            box |= line
        return box

    @property
    def pixels(self) -> Box:
        """The part of it that is in view, in screenshot pixels."""
        seen = self.box & self.element.box
        return self.frame.pixels(seen if seen.area else self.element.box)


@lru_cache(maxsize=256)
def parts_of(page: Page) -> list[Part]:
    """Words and controls in reading order, then the figures. The list is shared, and is not to be changed."""
    found = [part for spot in page.reachable for part in _parts(spot, spot.frame.place(spot.element))]
    found += [part for spot in page.passing for part in _parts(spot, "passing")]
    figures = _figures(page.frame)
    drawn_as_figures = {holder for figure in figures for holder in figure.element.lineage()}
    worded = [part for part in found if part.kind != "icon"]
    icons = [part for part in found if part.kind == "icon" and part.element not in drawn_as_figures]
    return worded + _drawn(icons + figures, page.frame)


def _parts(spot: Spot, place: str) -> list[Part]:
    element, frame = spot
    whole = element.label if element.cut else element.text
    lines = [line.strip() for line in whole.splitlines() if not is_separator(line) or line.strip() in BRACKETS]
    if element.role in INPUTS:
        value = "•••" if element.secure and element.text else element.text
        hint = [Part("text", *spot, place, element.hint, is_hint=True)] if element.hint and not value else []
        return [Part("field", *spot, place, value, element.name), *hint]
    is_symbol = element.tappable and not any(map(str.isalnum, whole))
    texts = [] if is_symbol else [Part("text", *spot, place, line) for line in lines]
    if element.role in TOGGLES and not any(holder.role in TOGGLES for holder in element.ancestors()):
        beside = None if texts else text_beside(spot)
        return [*texts, Part("toggle", *spot, place, name=texts[0].text if texts else (beside or element).name)]
    is_icon = (is_symbol or not whole) and _may_be_an_icon(element, frame)
    return [Part("icon", *spot, place, name=element.label or whole)] if is_icon else texts


def _may_be_an_icon(element: Element, frame: Frame) -> bool:
    """Of a control with no words. The strip that the fold leaves of a row has none either."""
    box = element.bounds
    if element.role in ("image", "progress", "canvas", "shape") or element.last - element.first != 1:
        return False
    if any(holder.role in TOGGLES for holder in element.lineage()) or _lies_under_a_toggle(element, frame):
        return False  # a toggle's mark, which each look draws its way
    is_a_strip = box.width > 4 * box.height and frame.cut_off(element)
    return min(box.width, box.height) <= LARGEST_BUTTON * frame.point and not is_a_strip


def _lies_under_a_toggle(element: Element, frame: Frame) -> bool:
    """An unseen input may lie over its picture."""
    return any(box.holds(*element.bounds.centre) and element.bounds.area < 2 * box.area for box in _marks(frame))


@lru_cache(maxsize=256)
def _marks(frame: Frame) -> list[Box]:
    """The toggles that are no wider than their mark."""
    toggles = (e.bounds for role in TOGGLES for e in frame.screen.having(role) if e.place == "shown")
    return [box for box in toggles if box.width <= LARGEST_BUTTON * frame.point]


def _figures(frame: Frame) -> list[Part]:
    """Those of the frame that the step ended on, and within a screen of it."""
    screen, found = frame.screen, []
    reach = screen.window.grown(screen.window.height)
    for element in screen.elements:
        is_figure = element.role in ("image", "shape", "canvas") or element.glyph or element.kind in ("canvas", "video")
        if not is_figure or element.zone == "system" or element.text or not (element.bounds & reach).area:
            continue
        if any(
            inner.role == "image" and inner.bounds.area > element.bounds.area / 3 for inner in list(element.walk())[1:]
        ):
            continue  # a wrapper
        size = sorted((element.bounds.width / frame.point, element.bounds.height / frame.point))
        place = frame.place(element)
        decorates = any(holder.role in INPUTS | TOGGLES | {"progress"} for holder in element.ancestors())
        decorates |= _lies_under_a_toggle(element, frame)
        if "canvas" in (element.role, element.kind) and _is_a_backdrop(element, frame):
            continue
        if place in ("hidden", "dialog") or size[0] < SMALLEST_FIGURE or decorates:
            continue
        is_icon = bool(element.glyph) or size[1] <= (SMALLEST_PICTURE if screen.rendered else LARGEST_ICON)
        kind: Kind = "shape" if element.role == "shape" else "icon" if is_icon else "picture"
        control = control_of(element)
        wrappers = (holder for holder in element.lineage()[:4] if holder.role == "image")
        name = next((e.label for e in wrappers if e.label), control.label if control.last - control.first <= 1 else "")
        found.append(Part(kind, element, frame, "shown" if place == "blank" else place, name=name))
    return found


def _is_a_backdrop(canvas: Element, frame: Frame) -> bool:
    """Whether a whole app is drawn on it, with its own elements to say what is where."""
    return canvas.box.area > 0.9 * frame.screen.window.area and any(e.text and e.kind != "ocr" for e in frame.shown)


def _drawn(figures: list[Part], frame: Frame) -> list[Part]:
    """Leaves out the icons that the tree has where the screenshot has nothing."""
    if frame.screenshot is None:
        return figures
    icons = [part for part in figures if part.kind == "icon" and part.in_view and part.frame is frame]
    icons = [part for part in icons if frame.is_clear(part.element)]
    empty = blank(frame.screenshot, (part.element.box for part in icons), frame.scale)
    unseen = {part for part, nothing in zip(icons, empty, strict=True) if nothing}
    return [part for part in figures if part not in unseen]


def is_spoken(name: str) -> bool:
    """Whether a name is meant for people."""
    return bool(name) and not looks_like_an_id(name)
