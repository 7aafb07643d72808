"""A frame is an observation, read: its elements, checked against its pixels."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import compress

from ...store.blobs import Blob
from ...store.records import Box, Mark, Observation
from .elements import POINTS_ACROSS, Element, Screen, Unreadable
from .layout import control_of
from .pixels.bars import keyboard_top
from .pixels.images import blank
from .readers.source import screen_of

KEYBOARD_SHARE = 0.42  # of the screen's height, where the device reports a keyboard that the tree leaves out
STATUS_BAR_SHARE = 0.06
LARGEST_OVERLAY = 0.35  # of the window


class Frame:
    def __init__(self, screen: Screen, screenshot: Blob | None = None, *, keyboard: bool = False):
        self.screen = screen
        self.keyboard = keyboard or bool(screen.having("keyboard"))
        self.scale = 1.0  # screenshot pixels to a tree unit
        window = screen.window
        if screenshot and window.area:
            width, height = screenshot.size
            if screen.in_pixels:
                self.scale = min(1.0, width / window.right)
                turned = window.right > max(width, window.bottom) and height > width
            else:
                self.scale = width / window.right
                turned = abs(height / self.scale - window.bottom) > window.bottom / 4
            if turned:  # a landscape screen that arrived as portrait: no box would fit it
                screenshot, self.scale = None, 1.0
        self.screenshot = screenshot
        height_in_units = screenshot.size[1] / self.scale if screenshot else window.bottom
        unlisted = keyboard and not screen.having("keyboard")
        self.keyboard_top = self._unlisted_keyboard_top(height_in_units) if unlisted else None  # in tree units
        self.point = min(window.right, window.bottom) / POINTS_ACROSS if screen.in_pixels else 1.0  # in tree units
        self._overlays: dict[Element, list[Box]] = {}
        self._clear_parts: dict[Element, Box] = {}

    def _unlisted_keyboard_top(self, height: float) -> float:
        with suppress(Unreadable):
            if self.screenshot and (top := keyboard_top(self.screenshot)):
                return float(top / self.scale)
        return _guess_keyboard_top(self.screen, height)

    def pixels(self, box: Box) -> Box:
        return box.scaled(self.scale)

    def place(self, element: Element) -> str:
        """The element's place, or "blank" when the tree has its text where the screenshot has nothing."""
        if element.place != "shown":
            return element.place
        if self.keyboard_top and element.box.centre[1] > self.keyboard_top and not element.focused:
            return "keyboard"
        if element not in self._blank:
            return "shown"
        return "blank" if self.clear_part(element) == element.box else "fold"

    @cached_property
    def _blank(self) -> set[Element]:
        if not self.screenshot:
            return set()
        texts = [e for e in self.screen.elements if e.place == "shown" and (e.text or (e.label and e.kind == "img"))]
        texts = [element for element in texts if element.role != "slider"]  # its value is not written
        empty = compress(texts, blank(self.screenshot, (element.box for element in texts), self.scale))
        return {element for element in empty if not self.cut_off(element)}

    def cut_off(self, element: Element) -> bool:
        """Whether only a sliver shows at the edge of a list, which may well be blank."""
        if element.box.area < element.bounds.area * 0.9:
            return True
        box = element.box
        return self.screen.in_pixels and any(
            holder.scrolls and (box.top <= holder.box.top or box.bottom >= holder.box.bottom)
            for holder in element.ancestors()
        )

    def clear_part(self, element: Element) -> Box:
        """Its box, less any strip that lies under a bar, a floating button or a message."""
        if element not in self._clear_parts:
            self._clear_parts[element] = self._uncovered(element)
        return self._clear_parts[element]

    def _uncovered(self, element: Element) -> Box:
        box, lineage = element.box, element.lineage()
        pane = next(holder for holder in lineage if holder.pinned or holder.pane or holder.scrolls or not holder.parent)
        if pane not in self._overlays:
            self._overlays[pane] = list(self._lying_over(pane))
        for cover in self._overlays[pane]:
            is_on_top = self.screen.rendered and cover.holds(*box.centre) and self._shows_through(element)
            if (box & cover).area and not is_on_top and not any(holder.box == cover for holder in lineage):
                strips = box._replace(bottom=min(box.bottom, cover.top)), box._replace(top=max(box.top, cover.bottom))
                box = max(strips, key=lambda strip: strip.height)
        return box

    def _shows_through(self, element: Element) -> bool:
        """Whether nothing is in front of it but the field that it labels."""
        fields = (field for field in self.screen.having("field") if field.name == element.text != "")
        return not element.obstructed or any(field.box.holds(*element.box.centre) for field in fields)

    def _lying_over(self, pane: Element) -> Iterator[Box]:
        """What stays put while a pane scrolls. A blank panel is not among them: it hides things and offers nothing."""
        holders, waiting = set(pane.lineage()), [(self.screen.root, False)]
        while waiting:
            element, inside = waiting.pop()
            apart = element not in holders and (element.pinned or element.role == "toast" or not inside)
            if apart and 0 < element.box.area < LARGEST_OVERLAY * self.screen.window.area:
                if any(e.place == "shown" for e in self.screen.content[element.first : element.last]):
                    yield element.box
            else:
                waiting += [(child, element is pane or (inside and not apart)) for child in element.children]

    def is_clear(self, element: Element) -> bool:
        """Whether all of it is in view, with nothing lying over it."""
        return not self.cut_off(element) and self.clear_part(element) == element.box

    @cached_property
    def shown(self) -> list[Element]:
        """The content that a person sees, in reading order."""
        return [element for element in self.screen.content if self.place(element) == "shown"]

    @cached_property
    def dark(self) -> bool:
        """The tree has text and the screenshot has none of it, as a secure window gives."""
        return any(element.text for element in self._blank) and not any(element.text for element in self.shown)

    @cached_property
    def refs(self) -> dict[str, Element]:
        """What can be named or tapped here, by the reference that the numbered picture gives it."""
        found: dict[Element, None] = {}
        for element in self.shown:
            control = control_of(element)
            if control is not element and control.last - control.first > 1 and control.box.area:
                found[control] = None
            found[element] = None
            found |= {child: None for child in element.children if child.echo and child.tappable}
        found |= dict.fromkeys(self.screen.having("canvas"))
        return {f"e{number}": element for number, element in enumerate(found, 1)}

    @property
    def status_bar(self) -> Box:
        """In screenshot pixels. Its clock and signal are never the app's doing."""
        width, height = self.screenshot.size if self.screenshot and self.screen.platform != "web" else (0, 0)
        tops = [self.pixels(e.box).top for e in self.shown if e.box.area]
        return Box(0, 0, width, min([height * STATUS_BAR_SHARE, *tops]))

    def mark(self, side: str, value: str, elements: Iterable[Element] = ()) -> Mark:
        boxes = [self.pixels(element.box) for element in elements if element.box.area]
        return Mark(side, value, self.screenshot, boxes)


def _guess_keyboard_top(screen: Screen, height: float) -> float:
    """An app that makes room for the keyboard ends where it begins."""
    parts = [e for e in screen.elements if e.zone != "system" and (e.role == "list" or (e.name and not e.children))]
    lowest = max((element.box.bottom for element in parts if element.place == "shown"), default=height)
    made_room = lowest < 0.75 * height and (screen.window.bottom < 0.75 * height or screen.having("list"))
    return lowest if made_room else height * (1 - KEYBOARD_SHARE)


@lru_cache(maxsize=256)
def _frame(tree: Blob, screenshot: Blob | None, keyboard: bool) -> Frame:
    return Frame(screen_of(tree), screenshot, keyboard=keyboard)


def frame_of(observation: Observation | None) -> Frame:
    if observation is None or observation.tree is None:
        raise Unreadable("no page source was captured")
    frame = _frame(observation.tree, observation.screenshot, observation.keyboard)
    if frame.screenshot:  # the same picture, but the remembered one may belong to a store that has been closed
        frame.screenshot = observation.screenshot
    return frame


def with_a_caret(frame: Frame) -> list[Element]:
    """The fields in which one may be blinking. iOS does not say which has the focus, but its keyboard says one has."""
    fields = [element for element in frame.shown if element.role == "field"]
    return [field for field in fields if field.focused] or fields * bool(frame.keyboard)
