"""A screen as a tree of views, in points. The page source, the picture and a touch are all read from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..store.records import Box

Ink = tuple[Any, ...]  # the name of a function in `painting`, then its arguments


@dataclass(eq=False)
class View:
    kind: str
    box: Box
    text: str = ""  # what is drawn; a field's value
    label: str = ""  # a name that is not drawn; a field's hint
    id: str = ""
    ink: list[Ink] = field(default_factory=list)
    children: "list[View]" = field(default_factory=list)
    tap: Callable[[], object] | None = None
    enabled: bool = True
    on: bool = False  # selected, checked, focused or able to scroll, as its kind has it

    def walk(self) -> "Iterator[View]":
        yield self
        for child in self.children:
            yield from child.walk()

    def at(self, x: float, y: float) -> "list[View]":
        """The views under a finger, topmost first."""
        if not self.box.holds(x, y):
            return []
        return [*next(filter(None, (child.at(x, y) for child in reversed(self.children))), []), self]


def box(x: float, y: float, width: float, height: float) -> Box:
    return Box(x, y, x + width, y + height)


class Palette(NamedTuple):
    page: str
    card: str
    bar: str
    text: str
    faint: str
    line: str
    accent: str
    on_accent: str
    tint: str
    danger: str


PALETTES = {
    ("ios", False): "#f2f2f7 #ffffff #fafafc #111418 #6c6c74 #d8d8de #1d7a55 #ffffff #e0efe8 #e0352b",
    ("ios", True): "#000000 #1c1c1e #141416 #f5f5f7 #9c9ca4 #38383c #4fcf9a #04251a #16362a #ff6459",
    ("android", False): "#f7fbf5 #ebf1e9 #e7eee5 #171d19 #56615a #c3ccc2 #1d6b4c #ffffff #c9ecd6 #ba1a1a",
    ("android", True): "#0f1511 #1b211d #1f2621 #dfe4dd #a3ada5 #414943 #8dd5ae #003823 #2c4d3b #ffb4ab",
}


@dataclass(frozen=True)
class Look:
    """How one phone draws things just now."""

    platform: str
    width: int
    height: int
    dark: bool
    switched_on: frozenset[str]

    def has(self, name: str) -> bool:
        return name in self.switched_on

    @property
    def ios(self) -> bool:
        return self.platform == "ios"

    @property
    def colours(self) -> Palette:
        return Palette(*PALETTES[self.platform, self.dark].split())

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)
