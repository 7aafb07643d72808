"""One side of a comparison: its parts, and what the step did to them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ...config.packs import Pack
from ...screens.elements import Element
from ...screens.frames import Frame
from ...screens.pages import Page, alone
from ...screens.parts import Part, parts_of
from ...screens.text import contains, normal, words

# A comma that joins a container's labels, and the marks that stand between two texts on a line.
_JOINS = re.compile(r",(?= |$)|(?<!\S)[•·∙|›»/–—-](?!\S)")
_SPACES = re.compile(r"(?<!\d) | (?!\d)")
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])")
STEM = 5  # letters


@lru_cache(maxsize=65536)
def squashed(text: str) -> str:
    """The same however it is split into nodes or wrapped. A space between digits stays, since it parts two numbers."""
    return _SPACES.sub("", " ".join(_JOINS.sub(" ", text).split()))


def stems(name: str) -> frozenset[str]:
    """Of a label, so that "IncrementIcon" and "Increase quantity" have something in common."""
    return frozenset(word[:STEM] for word in words(_HUMPS.sub(" ", name)).split())


def joined(keys: Sequence[str]) -> str:
    whole = keys[0]
    for key in keys[1:]:
        whole += f" {key}" if whole[-1:].isdigit() and key[:1].isdigit() else key
    return whole


@dataclass(eq=False)
class View:
    side: str
    page: Page
    pack: Pack
    mask: Callable[[str], str] = normal
    earlier: Sequence[Frame] = ()  # as the step began, then as the case did; with none, all that it shows is new
    aimed_at: Frame | None = None  # the screen that its last action began on, after any scrolling to its target
    named: Sequence[str] = ()  # texts that the step quotes
    tapped: Sequence[str] = ()  # the names of what it acted on
    last_messages: set[str] = field(default_factory=set)  # texts that came and went in the step before
    swept_earlier: set[str] = field(default_factory=set)  # texts that the case has found by scrolling

    @property
    def frame(self) -> Frame:
        return self.page.frame

    @cached_property
    def parts(self) -> list[Part]:
        return [part for part in parts_of(self.page) if not self.ignores(part)]

    def ignores(self, part: Part) -> bool:
        return bool(self.pack.ignore) and self.pack.ignores(part.element, part.frame.screen)

    def _signature(self, part: Part) -> Hashable:
        what = self.mask(part.text) if part.text else part.element.glyph
        return part.kind, what, part.name, part.enabled, part.selected, part.element.checked

    def _census(self, frame: Frame) -> Counter[Hashable]:
        return Counter(self._signature(part) for part in parts_of(alone(frame)) if not self.ignores(part))

    @cached_property
    def _now(self) -> Counter[Hashable]:
        return self._census(self.frame)

    @cached_property
    def _then(self) -> list[Counter[Hashable]]:
        return [self._census(frame) for frame in self.earlier]

    def has_changed(self, part: Part, *, in_this_step: bool = False) -> bool:
        """Whether the case has changed how many like it this side has. It may be a part of the other side."""
        signature, then = self._signature(part), self._then[:1] if in_this_step else self._then
        if not then or part.place == "passing":
            return True
        if signature not in self._now and part.frame in self.page.frames[1:]:  # only scrolling showed it
            return not self.in_place or any(signature in census for census in then) or self.runs_past_the_fold
        return any(census[signature] != self._now[signature] for census in then)

    def has_dropped(self, text: str) -> bool:
        """Whether this step took these words away, however they were split into nodes."""
        had, has = (any(contains(e.text, text) for e in frame.shown) for frame in (self.earlier[0], self.frame))
        return had and not has

    @cached_property
    def covered(self) -> Counter[str]:
        """The names of what lies under a dialog or a menu."""
        elements = self.frame.screen.elements
        under = (e for e in elements if e.place == "dialog" or (e.obstructed and self._is_under_a_menu(e)))
        return Counter(normal(element.name) or element.glyph or element.role for element in under)

    def _is_under_a_menu(self, element: Element) -> bool:
        """Whether what hides it is a choice that this step brought up."""
        if element.place != "hidden" or not self.earlier or not self.in_place:
            return False
        over = (
            p for p in self.parts if p.place == "shown" and p.control.tappable and (p.control.box & element.bounds).area
        )
        return any(self.has_changed(part, in_this_step=True) for part in over)

    def names(self, part: Part) -> bool:
        return any(contains(part.called, text) or contains(part.text, text) for text in self.named)

    @cached_property
    def unmoved(self) -> bool:
        """Whether the step, or its last action, changed nothing."""
        starts = [*self._then[:1], *([self._census(self.aimed_at)] if self.aimed_at else [])]
        return self._now in starts and not self.page.passing

    @cached_property
    def in_place(self) -> bool:
        """Whether the step changed part of a screen, rather than opening another."""
        starts = [*self._then[:1], *([self._census(self.aimed_at)] if self.aimed_at and len(self.tapped) == 1 else [])]
        return any((self._now - start).total() <= self._now.total() / 2 for start in starts)

    @cached_property
    def runs_past_the_fold(self) -> bool:
        """Whether what the step changed reaches the edge of a list, and so may go on beyond it."""
        frame = self.frame
        brought = self._now - self._then[0] if self._then else self._now
        changed = [part for part in parts_of(alone(frame)) if part.text and self._signature(part) in brought]
        elements = {part.element for part in changed if not self.ignores(part)}
        for scroller in frame.screen.scrollers:
            inside = [e for e in frame.shown if scroller.first <= e.first < scroller.last]
            if "d" in scroller.scrolls and inside and not elements.isdisjoint(inside[-3:]):
                if inside[-1].box.bottom > scroller.box.bottom - scroller.box.height / 5:  # blank space is no fold
                    return True
        return any(element.place == "fold" for element in elements)
