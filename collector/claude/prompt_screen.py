"""A screen as the model gets it: a small picture, a list of elements, and the refs by which it may name them."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ...store.blobs import Blob
from ...store.records import Action, Box, Mark, Observation, Step
from ..actions import grid
from ..screens.elements import INPUTS, Element
from ..screens.frames import Frame, with_a_caret
from ..screens.layout import control_of, nearest, same_line
from ..screens.pages import Spot, readable
from ..screens.pixels.drawing import numbered
from ..screens.pixels.images import decoded, encoded
from ..screens.pixels.regions import point
from ..screens.text import shape, shorten, words

# Pixels in a picture. The first is a phone at a little over one pixel a point, where small print is still legible.
USUAL, SMALL, LARGE = 480_000, 200_000, 1_000_000
LONGEST_SIDE = 1568  # some models shrink anything longer
MOST_ELEMENTS = 400  # listed for one screen
LONGEST_TEXT = 1000
MOST_FINDINGS = 10
NARROW = 4  # points: a character is seldom less wide


def quoted(text: str) -> str:
    """On one line and with no angle brackets, so that an app's text cannot pass for a part of the question."""
    return json.dumps(shorten(text, LONGEST_TEXT), ensure_ascii=False).replace("<", "\\u003c")


@dataclass
class PromptImage:
    """It is drawn only when the model is really asked."""

    screenshot: Blob
    pixels: int = USUAL
    aside: Sequence[Box] = ()  # places that may change without making it another picture
    typing: Sequence[Box] = ()  # where a caret blinks: only the colour of each row of pixels counts
    hidden: Sequence[Box] = ()  # places that the model does not get to see
    targets: Sequence[tuple[str, Box, bool]] = ()
    cells: Mapping[str, Box] = field(default_factory=dict)
    area: Box | None = None  # a close-up shows only this, enlarged

    @property
    def digest(self) -> str:
        def measure() -> Blob:
            pixels = np.array(decoded(self.screenshot))
            for left, top, right, bottom in fields:
                if (rows := pixels[top:bottom, left:right]).size:
                    rows[:] = np.median(rows, axis=1, keepdims=True)
            for left, top, right, bottom in blanks:
                pixels[top:bottom, left:right] = 0
            return Blob.of(f"{pixels.shape} {hashlib.sha256(pixels.data).hexdigest()}".encode(), "text/plain")

        fields, blanks = (
            [[max(0, round(edge)) for edge in box] for box in boxes if box.area]
            for boxes in (self.typing, (*self.aside, *self.hidden))
        )
        digest = self.screenshot.derive(f"digest {fields} {blanks}", measure)
        return f"{digest.data.decode()} {self.area}"

    def drawn(self) -> Blob:
        area = self.area or Box(0, 0, *self.screenshot.size)
        scale = min(
            (self.pixels / area.area) ** 0.5, LONGEST_SIDE / max(area.width, area.height), 4 if self.area else 1
        )

        def placed(box: Box) -> Box:
            return Box(box[0] - area[0], box[1] - area[1], box[2] - area[0], box[3] - area[1]).scaled(scale)

        size = max(1, round(area.width * scale)), max(1, round(area.height * scale))
        image = decoded(self.screenshot).resize(size, Image.Resampling.HAMMING, area)
        for box in (placed(box) for box in self.hidden if box.area):
            ImageDraw.Draw(image).rectangle(box, "grey")
        if self.cells:
            image = grid.gridded(image, {name: placed(box) for name, box in self.cells.items()})
        if self.targets:
            image = numbered(image, [(ref, placed(box), tappable) for ref, box, tappable in self.targets])
        return encoded(image)


class Cited(NamedTuple):
    """What a ref stands for: an element, a grid cell, or with neither the whole screen."""

    shown: "PromptScreen"
    element: Element | None = None
    cell: Box | None = None

    @property
    def box(self) -> Box | None:
        return self.shown.frame.pixels(self.element.box) if self.element and self.shown.frame else self.cell

    @property
    def subject(self) -> str:
        """The element's identity, as code's own checks would give it. Empty where there is no element."""
        element, frame = self.element, self.shown.frame
        if element is None or frame is None:
            return ""
        if element.role != "image" and (name := words(element.name)):
            return name
        if element.role != "image" and element.id:
            return f"#{element.id}"
        texts = [e for e in frame.shown if len(words(e.text)) > 1]
        if element in frame.screen.content:
            head = nearest(element, frame.screen.content, texts.__contains__)
        else:  # a picture with no label has no place in the reading order
            kin = next(filter(None, ([e for e in texts if h in e.ancestors()] for h in element.ancestors())), [])
            head = min(kin, key=lambda e: _gap(e.box, element.box), default=None)
        name = words(head.text) if head else shape(element.id or element.name)
        return f"picture of {name}" if element.role == "image" else name


def _gap(a: Box, b: Box) -> float:
    return max(a.left - b.right, b.left - a.right, 0) + max(a.top - b.bottom, b.top - a.bottom, 0)


@dataclass(eq=False)
class PromptScreen:
    """One screen. Its refs start with its name: `s2e5` is element 5 of screen `s2`."""

    frame: Frame | None
    screenshot: Blob | None
    name: str = ""
    keep: Callable[[Element], bool] = lambda element: True

    @classmethod
    def of(cls, observation: Observation, name: str = "") -> "PromptScreen":
        frame = readable(observation)
        return cls(frame, frame.screenshot if frame else observation.screenshot, name)

    @cached_property
    def blind(self) -> bool:
        """Whether the screen, or a part of it, has no elements to say what it shows."""
        return self.frame is None or not self.frame.shown or bool(self.frame.screen.having("canvas"))

    @cached_property
    def _all(self) -> list[Element]:
        if self.frame is None:
            return []
        least = self.frame.screen.window.area / 400
        pictures = [e for e in self.frame.screen.having("image") if e.zone != "system" and e.box.area > least]
        return list(filter(self.keep, dict.fromkeys([*self.frame.refs.values(), *pictures])))

    @cached_property
    def elements(self) -> dict[str, Element]:
        return {f"{self.name}e{n}": element for n, element in enumerate(self._all[:MOST_ELEMENTS], 1)}

    @cached_property
    def cells(self) -> dict[str, Box]:
        if not self.blind or self.screenshot is None:
            return {}
        cells = grid.coarse(*self.screenshot.size)
        if self.frame and self.frame.shown:
            canvases = [self.frame.pixels(canvas.box) for canvas in self.frame.screen.having("canvas")]
            cells = {name: box for name, box in cells.items() if any((box & canvas).area for canvas in canvases)}
        return cells

    @property
    def refs(self) -> dict[str, Cited]:
        found = {ref: Cited(self, element) for ref, element in self.elements.items()}
        found |= {self.name + name: Cited(self, cell=box) for name, box in self.cells.items()}
        return found | {self.name: Cited(self)}

    @property
    def texts(self) -> list[str]:
        content = self.frame.screen.content if self.frame else []
        return [text for element in content for text in (element.text, element.label, element.id) if text]

    def spot(self, ref: str) -> Spot:
        assert self.frame
        return Spot(self.elements[ref], self.frame)

    @cached_property
    def lines(self) -> dict[str, str]:
        """Each element in words, by its ref."""
        return {ref: describe(element, self.frame) for ref, element in self.elements.items() if self.frame}

    @property
    def whole(self) -> bool:
        return len(self._all) <= MOST_ELEMENTS

    def listing(self, about: str, lines: Mapping[str, str] | None = None, more: Iterable[str] = ()) -> str:
        """`lines` stand in for the elements' own. `about` and `more` are trusted: quote what is not."""
        said = [f"{ref} {line}" for ref, line in (self.lines if lines is None else lines).items()]
        if not self.whole:
            said.append(f"({len(self._all) - MOST_ELEMENTS} more elements are not listed)")
        if self.blind:
            said.append(f"({'part of this screen' if self.lines else 'this screen'} has no elements)")
        if self.frame and self.frame.keyboard:
            said.append("(the keyboard is up)")
        name = f' name="{self.name}"' if self.name else ""
        return "\n".join([f'<screen{name} about="{about}">', *said, *more, "</screen>"])

    def picture(
        self,
        changing: Sequence[str],
        *,
        pixels: int = USUAL,
        tagged: bool = False,
        closely: bool = False,
        hidden: Sequence[Box] = (),
    ) -> list[str | PromptImage]:
        """The picture under its name, or nothing where there is no screenshot. `closely` counts keyboard and caret."""
        frame = self.frame
        if self.screenshot is None:
            return []
        if pixels == USUAL and (frame is None or not frame.shown or self.screenshot.size[0] > self.screenshot.size[1]):
            pixels = LARGE  # the picture is all there is to read, or it is a desktop's
        picture = PromptImage(self.screenshot, pixels, hidden=hidden, cells=self.cells)
        if frame:
            lines = [_line_of(e, frame) for e in frame.shown if any(value in e.text for value in changing)]
            picture.aside = [frame.status_bar, *lines]
            if not closely:
                picture.aside = [*picture.aside, *(frame.pixels(e.box) for e in frame.screen.having("keyboard"))]
                picture.typing = [_room_for_caret(e, frame) for e in with_a_caret(frame)]
            if tagged:
                targets = [(ref, e) for ref, e in self.elements.items() if e.role != "canvas" and _takes_taps(e)]
                picture.targets = [(ref, frame.pixels(control_of(e).box), True) for ref, e in targets]
        if tagged or not self.cells:
            return [f"Picture of {self.name or 'the screen'}:", picture]
        # A cell's name could hide the very digit that is to be judged.
        plain, small = replace(picture, cells={}), replace(picture, pixels=SMALL)
        return [f"Picture of {self.name}:", plain, f"The same, with the grid of {self.name}:", small]


def _takes_taps(element: Element) -> bool:
    """Whether it is a control, or stands for one that holds nothing else and so has no ref of its own."""
    control = control_of(element)
    return element.role in INPUTS or (control.tappable and (control is element or control.last - control.first == 1))


def _room_for_caret(field: Element, frame: Frame) -> Box:
    """A caret may touch the last glyph. In a field of one line it is clear of the first ones, so those count."""
    box, window = frame.pixels(field.box), frame.pixels(frame.screen.window)
    typed = NARROW * point((round(window.width), round(window.height))) * len(field.text)
    return box._replace(left=box.left + min(typed, box.width / 2)) if box.height < window.height / 10 else box


def _line_of(element: Element, frame: Frame) -> Box:
    """The room that a changing text may take, as its width changes with it. A tall element holds more than text."""
    box, window = element.box, frame.screen.window
    if box.height > window.height / 10:
        return Box(0, 0, 0, 0)
    things = [*frame.shown, *frame.screen.having("image")]
    beside = [e.box for e in things if e is not element and (e.box & box).area == 0 and same_line(e.box, box)]
    left = max((other.right for other in beside if other.right <= box.left), default=window.left)
    right = min((other.left for other in beside if other.left >= box.right), default=window.right)
    return frame.pixels(Box(left, box.top, right, box.bottom))


def describe(element: Element, frame: Frame) -> str:
    control = control_of(element)
    states = {
        "tappable": _takes_taps(element) and element.role not in ("button", "link", "tab", *INPUTS),
        "disabled": not (element.enabled and control.enabled),
        "selected": element.selected or control.selected,
        "checked": element.checked,
        "unchecked": element.checked is False,
        "secure": element.secure,
        "focused": element.focused and element.role == "field",
    }
    facts = [element.role, quoted(element.text) if element.text or element.role in INPUTS else ""]
    names = {"label": element.label, "hint": element.hint, "id": element.id}
    facts += [f"{kind}={quoted(name)}" for kind, name in names.items() if name and name != element.text]
    if not element.text and (window := frame.screen.window).area:
        x, y = element.box.centre
        facts.append(f"at {100 * x / window.right:.0f}%,{100 * y / window.bottom:.0f}%")
    return " ".join(filter(None, [*facts, *(state for state, holds in states.items() if holds)]))


def told(actions: Iterable[Action]) -> list[str]:
    """What was done, in the same words whoever decided it."""
    lines = []
    for action in actions:
        if action.verb not in ("relearn", "assert", "observe"):
            target, text = quoted(action.target.replace('"', "'")), quoted(action.text)
            lines.append(action.verb + f" {target}" * bool(action.target) + f" {text}" * bool(action.text))
    return lines


def earlier_findings(history: Iterable[Step]) -> list[str]:
    """What the case has turned up so far, so that its consequences are not taken for something new."""
    found = {d.title: past.number for past in history for d in past.differences if d.kind in ("failure", "divergence")}
    return [f"Found at step {number}: <finding>{quoted(title)}</finding>" for title, number in found.items()][
        -MOST_FINDINGS:
    ]


def mark_of(side: str, value: str, cited: Sequence[Cited], otherwise: PromptScreen) -> Mark:
    """Box what was cited on the first cited screen. Grid cells make one dashed box."""
    boxed = [one for one in cited if one.box and one.box.area]
    shown = next(iter(boxed or cited), Cited(otherwise)).shown
    here = [one for one in boxed if one.shown is shown]
    if cells := [one.cell for one in here if one.cell]:
        return Mark(side, value, shown.screenshot, [reduce(Box.__or__, cells)], dashed=True)
    dashed = any(one.element and one.element.role == "canvas" for one in here)
    return Mark(side, value, shown.screenshot, [one.box for one in here if one.box], dashed)


def unknown_refs(named: Iterable[str], refs: Mapping[str, object]) -> str:
    unknown = [quoted(shorten(ref, 20)) for ref in named if ref not in refs]
    return f"It names {', '.join(unknown[:5])}, which is not among the refs that were given." if unknown else ""
