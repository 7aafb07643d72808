"""The one model that every page-source dialect is read into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...store.records import Box

# Where an element is for someone holding the device: in view, a scroll away, under the keyboard,
# under a dialog, or in the tree but nowhere to be seen.
Place = Literal["shown", "fold", "keyboard", "dialog", "hidden"]
# Whose it is: the app's content, the platform's navigation bars, or the system's.
Zone = Literal["app", "bar", "system"]

TOGGLES = frozenset({"checkbox", "switch", "radio"})
INPUTS = frozenset({"field", "select", "slider"})
CONTROLS = TOGGLES | INPUTS | {"button", "link", "tab"}
WAITING = re.compile(
    r"(loading|please wait)\W*|((down|up)?load|sav|send|sync|search|connect|process|updat|sign|check|fetch|submitt)ing"
    r"[\w ]{0,24}(…|\.\.\.)",
    re.IGNORECASE,
)
POINTS_ACROSS = 400  # about the width of a phone, for a source that does not give its density
NOWHERE = Box(0, 0, 0, 0)


class Unreadable(Exception):
    """A page source or picture that cannot be read. It is never taken for an empty screen."""


@dataclass(slots=True, eq=False)
class Element:
    role: str  # a control, or text, image, shape, row, list, bar, dialog, progress, toast, keyboard, canvas, group
    kind: str = ""  # the platform's own class or tag
    text: str = ""  # what is drawn; a field's value
    label: str = ""  # a name for assistive technology, which may not be drawn
    hint: str = ""
    id: str = ""
    bounds: Box = NOWHERE  # in tree units, unclipped
    box: Box = NOWHERE  # the part of it that is in view
    place: Place = "shown"
    zone: Zone = "app"
    tappable: bool = False
    enabled: bool = True
    selected: bool = False
    checked: bool | None = None
    mode: str = ""  # another state that a page tells of, such as "read-only", "pressed" or "partly checked"
    focused: bool = False
    secure: bool = False
    scrolls: str = ""  # the directions in which it may hold more: any of "u", "d", "l", "r"
    echo: bool = False  # its text is drawn as part of an ancestor's
    obstructed: bool = False  # seen, but something else would take the tap
    other_id: str = ""  # a page's element may have both an id and a test id
    cut: bool = False  # only the start of its text is drawn, and its label has the whole
    clipped: bool = False  # cut, with no ellipsis to say so
    lines: tuple[Box, ...] = ()  # where each line of its text is, if the dialect says
    glyph: str = ""  # set for an icon: words from its source that may say which it is
    broken: bool = False  # a picture that did not load
    unsure: bool = False  # its text may not be what is drawn: a label, a hint taken for a value, a doubtful reading
    heading: bool = False
    pane: bool = False  # it would scroll if it held more
    pinned: bool = False  # it stays put when the page scrolls
    moving: bool = False  # it is animated
    style: str = ""  # tells apart elements of one kind that come from different components
    sealed: bool = False  # its label is written by hand, and the tree leaves out all else that it draws
    column: str = ""  # the heading over it in a table
    submits: bool = False  # a tap sends a form, or a request that is no plain link's
    link: str = ""  # the address that it leads to
    classes: str = ""  # a page's class names for an icon, which are often the only name that it has
    value: str = ""  # what a screen reader says after its name, such as "page 1 of 4"
    inert: bool = False  # the source says that it takes no taps, whatever its role
    uid: str = ""  # the same node in every frame, where the dialect can tell
    parent: "Element | None" = field(default=None, repr=False)
    children: "list[Element]" = field(default_factory=list, repr=False)
    # Set by `layout.arrange`: the slice of the screen's content that is at or under this element.
    first: int = 0
    last: int = 0

    @property
    def name(self) -> str:
        """What a tester would call it."""
        return (self.label or self.hint) if self.role in INPUTS else (self.text or self.label)

    @property
    def drawn(self) -> str:
        """The text in its place on screen: an empty field shows its hint."""
        return self.text or self.hint

    @property
    def state(self) -> tuple[bool, bool, bool | None]:
        return self.enabled, self.selected, self.checked

    def ancestors(self) -> "Iterator[Element]":
        element = self.parent
        while element:
            yield element
            element = element.parent

    def lineage(self) -> "list[Element]":
        return [self, *self.ancestors()]

    def walk(self) -> "Iterator[Element]":
        stack = [self]
        while stack:
            element = stack.pop()
            yield element
            stack.extend(reversed(element.children))

    def adopt(self, child: "Element") -> None:
        child.parent = self
        self.children.append(child)

    def draws(self, text: str) -> None:
        """Add a text that it shows somewhere within itself, and that the source has only as an attribute."""
        self.adopt(Element("text", "attribute", text, bounds=self.bounds, place=self.place, zone=self.zone))


@dataclass(eq=False)
class Screen:
    """A parsed page source. It is shared between steps, so nothing changes it once it is read."""

    platform: str  # ios, android or web
    root: Element
    window: Box
    app: str = ""  # the app in front, where the source names it
    title: str = ""  # a page's own title, as its browser tab shows it
    busy: bool = False  # the page knows that it is still working
    awaiting: str = ""  # a request that the step made and that has not been answered, so the screen is not its result
    server_error: int = 0  # the page's HTTP status, if it is 500 or more
    strayed: bool = False  # the page is one of another side's app
    in_pixels: bool = False  # tree units are screenshot pixels, and the window may be only a dialog
    rendered: bool = False  # the tree comes from what lays the text out, so it has the very words, in view or not
    elements: list[Element] = field(default_factory=list)  # every node, in tree order
    content: list[Element] = field(default_factory=list)  # what a reader meets, in reading order

    def having(self, role: str) -> list[Element]:
        return [element for element in self.elements if element.role == role and element.place == "shown"]

    @cached_property
    def spinners(self) -> int:
        """How many things say that the screen is not ready."""
        waiting = [e for e in self.content if e.place == "shown" and e.role != "field" and WAITING.fullmatch(e.text)]
        return len(waiting) + len(self.having("progress"))

    @cached_property
    def scrollers(self) -> list[Element]:
        """The containers in view that may hold more, largest first."""
        found = [e for e in self.elements if e.scrolls and e.place == "shown" and e.zone == "app"]
        if self.platform != "web":
            # A sideways drag can turn a page or delete a row, and an inner list moves with its outer one.
            found = [e for e in found if set(e.scrolls) & set("ud")]
            found = [e for e in found if not any(outer in found for outer in e.ancestors())]
        return sorted(found, key=lambda element: -element.box.area)
