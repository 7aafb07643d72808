"""Getting a target into view, and proving that a tap would reach it."""

import time

from ...store.records import Halt, Reason
from ..devices.base import Point
from ..screens.elements import INPUTS, Element
from ..screens.frames import Frame, frame_of
from ..screens.layout import control_of
from ..screens.names import Target
from ..screens.pages import Page, Spot, alone
from ..screens.search import out_of_sight
from ..screens.targets import find
from ..screens.text import normal
from .observer import Observer
from .scrolling import MOST_MOVES, Survey


class Stopped(Exception):
    """The action cannot be carried out, and this side stops."""

    def __init__(self, reason: Reason, detail: str, target: str = "", *, about: str = "", by_app: bool = False):
        super().__init__(detail)
        self.halt = Halt(reason, detail, target, about=about, by_app=by_app)


def locate(observer: Observer, target: Target, want: str = "tap") -> Spot:
    """The one element that the target names, in view on the current screen."""
    # A page says when it is still working, and a phone does not. Bare words are often prose, which no wait will find.
    unknown = frame_of(observer.current).screen.platform != "web" and not target.bare
    give_up = time.monotonic() + (observer.timing.arrival if unknown else observer.timing.patience)
    while True:
        survey = Survey(observer)
        try:
            if spot := _search(survey, target, want):
                return spot
        except Stopped as covered:
            # A toast or a loading mask may lift, and a tooltip goes with the mouse.
            lifts = time.monotonic() < give_up + observer.timing.patience
            if not (covered.halt.by_app and (observer.device.move_away() or lifts)):
                raise
            observer.settle(brief=True)
            continue
        if observer.device.move_away():  # a menu that it held open may hide the target
            observer.settle(brief=True)
            continue
        page = survey.page
        survey.go_back()
        deadline = give_up + (observer.timing.deadline if observer.busy else 0)
        if time.monotonic() > deadline or not observer.wait_for_change(lambda: time.monotonic() > deadline):  # noqa: B023
            raise _not_found(target, page, settled=observer.current.settled and not observer.busy)


def _search(survey: Survey, target: Target, want: str) -> Spot | None:
    frame = survey.frames[0]
    # A phone's tree lacks far rows, so "the second" is counted from the top of the list.
    counted = target.ordinal and frame.screen.platform != "web" and frame.screen.scrollers
    if not counted and find(target, alone(frame).reachable, want=want):
        return _bring(survey, target, want)
    survey.search(lambda page: target.ordinal >= 0 and bool(find(target, page.spots, want=want)))
    if not target.ordinal:
        return _bring(survey, target, want)
    found = find(target, survey.page.spots, want=want)
    spot = survey.revisit(found[0]) if found and (target.ordinal > 0 or survey.page.complete) else None
    return spot if spot and _trouble(spot) is None else None


def _bring(survey: Survey, target: Target, want: str) -> Spot | None:
    for _ in range(MOST_MOVES):
        found = find(target, Page(survey.frames[-1:]).reachable, want=want)
        if len(found) > 1:
            raise Stopped("ambiguous_step", f"{len(found)} elements match {target} equally well.")
        if not found:
            return None
        trouble = _trouble(found[0])
        if trouble is None:
            return found[0]
        if not survey.towards(found[0].element):
            if trouble == "fold":
                return None
            hint = ' Add "Hide the keyboard".' if trouble == "the keyboard" else ""
            raise Stopped("unexpected_screen", f"{target} is covered by {trouble}.{hint}", by_app=not hint)
    return None


def _trouble(spot: Spot) -> str | None:
    element, frame = spot
    place = frame.place(element)
    if place == "keyboard":
        return "the keyboard"
    if place != "shown" or not element.box.area:
        return "fold"
    return "another element" if element.obstructed or _lies_on_top(element, frame) else None


def _lies_on_top(element: Element, frame: Frame) -> bool:
    """A phone's tree does not say what covers what, but a later control with words of its own is drawn on top."""
    if element.uid or element not in frame.screen.content:
        return False
    own, elements = control_of(element), frame.screen.elements
    related = {*own.walk(), *own.ancestors()}
    return any(
        other.box.holds(*point_on(element)) and other.place == "shown" and other not in related
        for other in elements[elements.index(element) :]
        if (other.tappable and other.name and normal(other.name) != normal(element.name))
        or (other.zone == "bar" and element.zone == "app" and other.box.height < frame.screen.window.height / 5)
    )


def point_on(element: Element) -> Point:
    box = element.box
    if element.role == "switch" and not element.uid and box.width > 4 * box.height:
        return box.right - box.height / 2, box.centre[1]  # the row is its frame, but only the switch responds
    if len(element.lines) > 1 and element.role not in INPUTS:  # the middle of a wrapped link may be beside its words
        return max((line & box for line in element.lines), key=lambda seen: seen.area).centre
    return box.centre


def _not_found(target: Target, page: Page, *, settled: bool) -> Stopped:
    frame = page.frame
    unseen = out_of_sight(page, target.text)
    if unseen and unseen.frame.place(unseen.element) == "dialog":
        return Stopped("unexpected_screen", f"{target} is behind a dialog.", by_app=True)
    if frame.screen.having("canvas") or not frame.shown:
        return Stopped("needs_model", f"{target} is not in the tree, and part of the screen has no elements.")
    hidden_by_keyboard = frame.keyboard and frame.screen.platform == "android" and not frame.screen.scrollers
    searched = page.complete and settled and not hidden_by_keyboard
    if target.bare or (target.rather and not target.text):
        return Stopped("needs_model", f"No element is named exactly {target}.", str(target) if searched else "")
    where = "on the screen" if searched else "in the part of the screen that could be searched"
    return Stopped("element_not_found", f"{target} is not {where}.", str(target) if searched else "")
