"""A page is all that one side showed in a step: its last frame, any sweep, and text that came and went."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...store.records import Evidence, Mark, Observation
from .elements import Element, Unreadable
from .frames import Frame, frame_of
from .text import normal, shape

MOST_TOAST_TEXTS = 3  # more than this coming and going together is a passing screen, not a message
AT_REST = 0.7  # of the texts that stay
UNSEEN = ("hidden", "blank", "dialog")


class Spot(NamedTuple):
    """An element, in the frame that shows it."""

    element: Element
    frame: Frame


def mark_spots(side: str, value: str, spots: Sequence[Spot]) -> Mark:
    """Box the spots that share a frame with the first."""
    frame = spots[0].frame
    mark = frame.mark(side, value, [spot.element for spot in spots if spot.frame is frame])
    mark.dashed = spots[0].element.kind == "ocr"  # read from the pixels, with no element behind it
    return mark


@dataclass(eq=False)
class Page:
    frames: list[Frame]  # where the step ended, then each frame of the sweep in turn
    swept: bool = False  # a sweep was tried
    reached_ends: bool = False
    passing: dict[Spot, float] = field(default_factory=dict)  # toasts, with the seconds they were seen for

    @property
    def frame(self) -> Frame:
        return self.frames[0]

    @cached_property
    def _stitched(self) -> "Stitcher":
        stitcher = Stitcher()
        for frame in self.frames:
            stitcher.add(frame)
        return stitcher

    @cached_property
    def spots(self) -> list[Spot]:
        """Everything seen, once each, in reading order."""
        if len(self.frames) == 1:
            return [Spot(element, self.frame) for element in self.frame.shown]
        return self._stitched.spots

    @cached_property
    def reachable(self) -> list[Spot]:
        """`spots`, with what the tree has out of view where no sweep has gone to look."""
        if len(self.frames) > 1:
            return self.spots
        return [Spot(e, self.frame) for e in self.frame.screen.content if self.frame.place(e) not in UNSEEN]

    def first_sight(self, element: Element) -> Element:
        """The same element as it stands in `spots`, where an earlier frame showed it too."""
        spot = self._stitched.same_as(element) if len(self.frames) > 1 else None
        return spot.element if spot else element

    @cached_property
    def complete(self) -> bool:
        """Whether no scrolling could show more."""
        if not self.frame.screen.scrollers:
            return True
        return self.reached_ends and not self.has_gap

    @property
    def has_gap(self) -> bool:
        """Whether a sweep may have jumped over something."""
        return len(self.frames) > 1 and self._stitched.gap

    @property
    def can_sweep(self) -> bool:
        return not self.swept and not self.complete


@lru_cache(maxsize=256)
def alone(frame: Frame) -> Page:
    """The page of one frame. Most screens come up again and again, and all that is read from them with them."""
    return Page([frame])


def page_of(evidence: Evidence) -> Page:
    """Raises `Unreadable` when the step's last screen is."""
    frame, sweep = frame_of(evidence.after), evidence.at("sweep", "sweep_end")
    if not sweep and not evidence.at("settling"):
        return alone(frame)
    page = Page([frame], swept=bool(sweep))
    try:
        page.frames += [frame_of(observation) for observation in sweep]
        page.reached_ends = any(observation.moment == "sweep_end" for observation in sweep)
    except Unreadable:
        pass
    if evidence.at("settling"):
        page.passing = _came_and_went(evidence, page.frame)
    return page


def readable(observation: Observation | None) -> Frame | None:
    try:
        return frame_of(observation)
    except Unreadable:
        return None


def _came_and_went(evidence: Evidence, after: Frame) -> dict[Spot, float]:
    steady = [after, *filter(None, map(readable, evidence.at("before", "turn")))]
    lasting = {normal(e.text) for frame in steady for e in frame.screen.content if e.place != "hidden"}
    resting = {(element.text, element.bounds.left) for frame in steady for element in frame.screen.content}
    found: dict[str, Spot] = {}
    seconds: dict[str, float] = defaultdict(float)
    for observation, following in pairwise(evidence.at("settling", "after")):
        frame = readable(observation)
        if frame is None or observation.app_state != "front":
            continue
        staying = [element for element in frame.shown if normal(element.text) in lasting]
        if sum((e.text, e.bounds.left) in resting for e in staying) < AT_REST * len(staying):
            continue  # one screen is sliding over another, and bares what lies between them
        gone = [e for e in frame.shown if e.text and e.role != "field" and normal(e.text) not in lasting and not e.cut]
        alongside = {normal(element.text) for element in frame.shown}
        later = [element for element in after.shown if element.text and normal(element.text) not in alongside]
        beneath = {(element.text, element.bounds) for element in frame.screen.content}
        for element in gone:
            replaced = (_replaces(other, element, (other.text, other.bounds) in beneath) for other in later)
            if (element.role == "toast" and not element.uid) or not (len(gone) > MOST_TOAST_TEXTS or any(replaced)):
                found.setdefault(normal(element.text), Spot(element, frame))
                seconds[normal(element.text)] += following.at - observation.at
    return {spot: seconds[text] for text, spot in found.items()}


def _replaces(later: Element, earlier: Element, was_beneath: bool) -> bool:
    """A loading `$0.00` that becomes `$29.99` was never a message. What a toast only covered does not replace it."""
    same_node = (later.uid or later.id) and (later.uid, later.id) == (earlier.uid, earlier.id)
    overlap = (later.box & earlier.box).area > min(later.box.area, earlier.box.area) / 4
    return bool(same_node) or (overlap and not was_beneath) or shape(later.text) == shape(earlier.text)


def _scroller_key(scroller: Element) -> tuple[str, str, float]:
    return scroller.kind, scroller.id, scroller.box.left


def _look(element: Element) -> tuple[str, str, str, str, int]:
    return element.role, element.text, element.label, element.id, round(element.bounds.left)


def scrolled_by(earlier: Frame, later: Frame, scroller: Element) -> float | None:
    """How far down the content went between two frames, by the vote of what both show; None if it is unclear."""
    tops: dict[object, list[float]] = {}
    for element in later.screen.content:
        if element.place in ("shown", "fold"):
            tops.setdefault(_look(element), []).append(element.bounds.top)
    inside = [e for e in earlier.screen.content[scroller.first : scroller.last] if e.place == "shown"]
    looks = Counter(map(_look, inside))
    votes: dict[int, float] = {}
    for element in inside:
        places = tops.get(_look(element), [])
        if len(places) == 1 and looks[_look(element)] == 1:  # repeated things would agree on any row's height
            shift = round(element.bounds.top - places[0])
            votes[shift] = votes.get(shift, 0) + (0.1 if earlier.cut_off(element) else 1)
    same = [(_look(e), e.bounds) for e in earlier.shown] == [(_look(e), e.bounds) for e in later.shown]
    if same and (votes or earlier.screenshot == later.screenshot):
        return 0
    # What stays put while the rest changes is a pinned header, and says nothing of the distance.
    moving = {shift: weight for shift, weight in votes.items() if shift}
    if not moving and sum(votes.values()) > len(inside) / 2:
        return 0
    return max(moving, key=moving.__getitem__) if moving else None


class Stitcher:
    """Joins overlapping frames, so that a row seen in three of them is one row."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.gap = False  # two frames did not overlap, so something may lie between them
        self.offsets: dict[object, float] = {}
        self._known: dict[object, list[tuple[float, float, Spot]]] = {}
        self._previous: Frame | None = None
        self._aliases: dict[Element, Spot] = {}

    def same_as(self, element: Element) -> Spot | None:
        """The spot under which an element of any added frame was first seen."""
        return self._aliases.get(element)

    def add(self, frame: Frame) -> None:
        previous, self._previous = self._previous, frame
        native = frame.screen.platform != "web"
        for scroller in previous.screen.scrollers if previous and native else ():
            assert previous
            shift = scrolled_by(previous, frame, scroller)
            self.gap |= shift is None
            key = _scroller_key(scroller)
            self.offsets[key] = self.offsets.get(key, 0) + (scroller.box.height if shift is None else shift)
        pinned = {(_look(e), e.bounds): e for e in previous.shown} if previous and native else {}
        looks = Counter(map(_look, frame.shown))
        following: dict[Spot | None, list[Spot]] = {}
        first = last = None  # of the known ones
        for element in frame.shown:
            spot = self._seen_before(element, frame)
            if spot is None and looks[_look(element)] == 1 and (twin := pinned.get((_look(element), element.bounds))):
                spot = self._aliases[twin]
            if spot is None:
                spot = self._remember(element, frame)
                following.setdefault(last, []).append(spot)
            else:
                first, last = first or spot, spot
            self._aliases[element] = spot
        if last is None:  # nothing in common: it goes after all that is known
            self.spots += following.get(None, [])
        else:
            before = {first: following.get(None, [])}
            self.spots = [s for old in self.spots for s in (*before.get(old, ()), old, *following.get(old, ()))]

    def _position(self, element: Element) -> tuple[object, float, float]:
        if element.uid:
            return (element.uid, element.text), 0, 1
        offset = sum(self.offsets.get(_scroller_key(holder), 0) for holder in element.ancestors())
        return _look(element), element.bounds.top + offset, element.bounds.bottom + offset

    def _seen_before(self, element: Element, frame: Frame) -> Spot | None:
        key, top, bottom = self._position(element)
        for known_top, known_bottom, spot in self._known.get(key, ()):
            overlap = min(bottom, known_bottom) - max(top, known_top)
            if overlap >= min(bottom - top, known_bottom - known_top) / 2 and (
                spot.element is element or spot.frame is not frame
            ):
                return spot
        return None

    def _remember(self, element: Element, frame: Frame) -> Spot:
        key, top, bottom = self._position(element)
        spot = Spot(element, frame)
        self._known.setdefault(key, []).append((top, bottom, spot))
        return spot
