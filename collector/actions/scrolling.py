"""Scrolling through a screen, to search it or to sweep it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

from ...store.records import Observation
from ..screens.elements import Element
from ..screens.frames import Frame, frame_of
from ..screens.pages import Page, Spot, scrolled_by
from .observer import Observer

MOST_MOVES = 40  # in one direction; a feed has no end
LONGEST_TRIP = 12  # times `timing.deadline`, in one direction; a slow phone would spend many minutes on those moves
MOST_SCROLLERS = 6
STRIDE = 0.6  # of a container's height, so that frames overlap even under pinned headers
PROBE = 0.1  # too short a pull to refresh a list that is already at its top


def same_scroller(scroller: Element, frame: Frame) -> Element | None:
    def key(element: Element) -> object:
        return element.uid or (element.kind, element.id, element.box.left)

    return next((e for e in frame.screen.elements if key(e) == key(scroller) and e.scrolls), None)


class Survey:
    """One trip through a screen's scrolling containers, from where they stand now."""

    def __init__(self, observer: Observer):
        self.observer = observer
        self.observations: list[Observation] = []
        self.frames = [frame_of(observer.current)]
        self.reached_ends = True
        self._travel: dict[Element, tuple[float, float]] = {}
        self._paces: dict[Element, list[float]] = {}  # how far each full stride really took it

    @property
    def page(self) -> Page:
        return Page(list(self.frames), True, self.reached_ends)

    def move(self, scroller: Element, right: float, down: float) -> bool:
        """Scroll, and say whether anything moved."""
        earlier = self.frames[-1]
        here = same_scroller(scroller, earlier)
        ways = {"d": down > 0, "u": down < 0, "r": right > 0, "l": right < 0}
        if here is None or (here.uid and not any(ways[way] for way in here.scrolls)):
            return False
        self._drag(here, right, down)
        observation = self.observer.after_scroll()
        later = frame_of(observation)
        shift = _shift(earlier, later, here)
        if shift == (0, 0) and later.screen.content and len(later.shown) == len(earlier.shown):
            return False
        self.frames.append(later)
        self.observations.append(replace(observation, moment="sweep"))
        x, y = self._travel.get(scroller, (0, 0))
        self._travel[scroller] = x + (shift or (right, down))[0], y + (shift or (right, down))[1]
        if shift and abs(down) == STRIDE * scroller.box.height:
            self._paces.setdefault(scroller, []).append(abs(shift[1]))
        return True

    def _drag(self, scroller: Element, right: float, down: float) -> None:
        """Android's lists run on under the keyboard, where a finger would move nothing, or type."""
        box, edge = scroller.box, self.frames[-1].keyboard_top
        if edge and box.top < edge < box.bottom:
            scroller = replace(scroller, box=box._replace(bottom=edge))
        self.observer.device.scroll(scroller, right, down)

    def to_end(self, scroller: Element, right: int, down: int) -> Iterator[None]:
        """Yields after each move."""
        gentle = down < 0 and not scroller.uid
        give_up = time.monotonic() + LONGEST_TRIP * self.observer.timing.deadline
        for moves in range(MOST_MOVES):
            share = PROBE if gentle and moves == 0 else STRIDE
            if not self.move(scroller, right * share * scroller.box.width, down * share * scroller.box.height):
                return
            yield
            if time.monotonic() > give_up:
                break
        self.reached_ends = False

    def search(self, found: Callable[[Page], bool] = lambda page: False) -> bool:
        """Go to the start of each container and then to its end, stopping early once `found`."""
        done: set[object] = set()
        while waiting := [s for f in self.frames for s in f.screen.scrollers if (s.uid or "native") not in done]:
            if len(done) >= MOST_SCROLLERS:
                self.reached_ends = False
                break
            # A page names its containers, and scrolling one can uncover another. A phone's are taken as first seen.
            batch = waiting[:1] if waiting[0].uid else self.frames[0].screen.scrollers
            done.add(waiting[0].uid or "native")
            for scroller in batch:
                self._reveal(scroller)
                ways = [(0, -1), (0, 1)] + [(-1, 0), (1, 0)] * bool(scroller.uid)
                for right, down in ways:
                    for _ in self.to_end(scroller, right, down):
                        if min(right, down) == 0 and found(self.page):
                            return True
                    if found(self.page):
                        return True
        return False

    def _reveal(self, scroller: Element) -> None:
        here = same_scroller(scroller, self.frames[-1])
        if here and here.place == "fold":
            self.towards(here)

    def towards(self, element: Element) -> bool:
        """Scroll an element that the tree has out of view to the middle, innermost container first."""
        (x, y), window = element.bounds.centre, self.frames[-1].screen.window
        for holder in element.ancestors():
            if holder.scrolls:
                view = holder.box if holder.box.area else holder.bounds
                right, down = x - view.centre[0], y - view.centre[1]
                if not holder.uid:  # a finger can drag only so far
                    right, down = 0, max(-STRIDE * view.height, min(STRIDE * view.height, down))
                elif view.left <= element.bounds.left and element.bounds.right <= min(view.right, window.right):
                    right = 0
                if abs(right) + abs(down) > 2 and self.move(holder, right, down):
                    return True
        return False

    def revisit(self, spot: Spot) -> Spot | None:
        """Scroll back up to something that an earlier frame showed."""
        scroller = next((holder for holder in spot.element.ancestors() if holder.scrolls), None)
        trip = self.to_end(scroller, 0, -1) if scroller else iter(())
        while True:
            page, frame = self.page, self.frames[-1]
            if element := next((e for e in frame.shown if page.first_sight(e) is spot.element), None):
                return Spot(element, frame)
            if next(trip, False) is False:
                return None

    def as_a_sweep(self) -> list[Observation]:
        frames = list(self.observations) or [replace(self.observer.current, moment="sweep")]
        if self.reached_ends:
            frames[-1] = replace(frames[-1], moment="sweep_end")
        return frames

    def go_back(self) -> None:
        """To where the trip began."""
        for scroller in reversed(list(self._travel)):
            self._hurry_back(scroller)
            for _ in range(2 * MOST_MOVES):
                right, down = self._travel[scroller]
                reach = abs(down) if scroller.uid else STRIDE * scroller.box.height
                if abs(right) + abs(down) < scroller.box.height / 100:
                    break
                if not self.move(scroller, -right, -max(-reach, min(reach, down))):
                    break
                if abs(self._travel[scroller][1]) >= abs(down) and down:  # it cannot get any closer
                    break

    def _hurry_back(self, scroller: Element) -> None:
        """Go most of the way without looking. The last stride is measured, since one too many would refresh a list."""
        (right, down), pace = self._travel[scroller], median(self._paces.get(scroller, [0]))
        here = same_scroller(scroller, self.frames[-1])
        strides = int(abs(down) // pace) - 1 if pace and not scroller.uid else 0
        if here and strides > 1:
            way = 1 if down > 0 else -1
            for _ in range(strides):
                self._drag(here, 0, -way * STRIDE * scroller.box.height)
            self.frames.append(frame_of(self.observer.after_scroll()))
            self._travel[scroller] = right, down - way * strides * pace


def _shift(earlier: Frame, later: Frame, scroller: Element) -> tuple[float, float] | None:
    if not scroller.uid:
        down = scrolled_by(earlier, later, scroller)
        return None if down is None else (0, down)
    now = {element.uid: element.bounds for element in later.screen.elements}
    for element in scroller.walk():
        if (bounds := now.get(element.uid)) and element is not scroller and bounds[:2] != element.bounds[:2]:
            return element.bounds.left - bounds.left, element.bounds.top - bounds.top
    return (0, 0) if earlier.screen is later.screen else None
