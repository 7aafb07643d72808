"""Differences that the last screenshots need not show: a control's mode, a repeated message, and the address."""

from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import urlsplit

from ....store.records import Check, Difference, Evidence, Kind, Step, side_name
from ...screens.elements import WAITING
from ...screens.frames import Frame
from ...screens.pages import Spot, mark_spots, page_of, readable
from ...screens.text import identity, shape, shorten, shorten_both
from ..context import Context
from ..places import place_of
from ..trace.naming import without_ids
from .errors import checks_of, marks_of


def undrawn(step: Step, context: Context) -> list[Check]:
    """Called once the twin check is in place, and only for screens that it compared."""
    frames = list(filter(None, (readable(evidence.after) for evidence in step.evidence.values())))
    compared = any(check.oracle == "twin" and not check.apart for check in step.checks)
    if len(frames) != 2 or not compared or any(evidence.halt for evidence in step.evidence.values()):
        return []
    found = [*_modes(step, frames, context), *_repeats(step), *_addresses(step, frames)]
    for difference in found:
        difference.place = place_of(frames)
    return checks_of("twin", step, found)


def _modes(step: Step, frames: list[Frame], context: Context) -> Iterator[Difference]:
    """Of controls that both sides have, under one name. A read-only field may be one side's way to open a picker."""
    named: dict[str, list[list[Spot]]] = defaultdict(lambda: [[], []])
    for side, frame in enumerate(frames):
        for element in (e for e in frame.shown if e.name and not context.pack.ignores(e, frame.screen)):
            if control := next((holder for holder in element.lineage() if holder.mode and holder.enabled), None):
                named[element.name][side].append(Spot(control, frame))
    told = [mark for difference in step.differences for mark in difference.marks]
    for name, (ours, theirs) in named.items():
        for pair in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ():
            a, b = (spot.element for spot in pair)
            if a.mode == b.mode or a.role != b.role or any(rule.names(name, a) for rule in context.pack.expected):
                continue
            marks = [mark_spots(side, s.element.mode, [s]) for side, s in zip(step.evidence, pair, strict=True)]
            if not any(mark.overlaps(other) for mark in marks for other in told):
                kind: Kind = "review" if a.role == "field" else "divergence"
                title = f"“{shorten(name)}” is {_on_each(step, *shorten_both(a.mode, b.mode, 80))}"
                yield Difference(kind, "screen", f"mode of {identity(name)}", title, f"{title}.", marks=marks)


def _repeats(step: Step) -> Iterator[Difference]:
    """A short message is seen only in glimpses, so one side's second copy may have been missed."""
    ours, theirs = map(_copies, step.evidence.values())
    for text in (text for text in ours if text in theirs and len(ours[text]) != len(theirs[text])):
        times = ["once" if len(own[text]) == 1 else f"{len(own[text])} times" for own in (ours, theirs)]
        title = f"“{shorten(text)}” came and went {_on_each(step, *times)}"
        marks = [mark_spots(*each) for each in zip(step.evidence, times, (ours[text], theirs[text]), strict=True)]
        yield Difference("review", "screen", f"copies of {identity(text)}", title, f"{title}.", marks=marks)


def _copies(evidence: Evidence) -> dict[str, list[Spot]]:
    """Of each passing message, the most that showed at once."""
    frames = list(filter(None, map(readable, evidence.at("settling"))))
    texts = {spot.element.text for spot in page_of(evidence).passing if not WAITING.fullmatch(spot.element.text)}
    return {
        text: max(([Spot(e, frame) for e in frame.shown if e.text == text] for frame in frames), key=len)
        for text in sorted(texts)
    }


def _addresses(step: Step, frames: list[Frame]) -> Iterator[Difference]:
    """Two ports may have other routes by design, so only parting in both the path and the title is worth a look."""
    earlier = list(filter(None, (readable(evidence.before) for evidence in step.evidence.values())))
    if step.phase != "step" or len(earlier) != 2 or any(frame.screen.platform != "web" for frame in frames):
        return
    routes, titles = [_route(frame) for frame in frames], [frame.screen.title for frame in frames]
    if _route(earlier[0]) == _route(earlier[1]) and routes[0] != routes[1] and shape(titles[0]) != shape(titles[1]):
        values = [f"{route} (“{shorten(title)}”)" for route, title in zip(routes, titles, strict=True)]
        title = f"{shorten(step.do)} leads to {_on_each(step, *values)}"
        marks = marks_of(step, dict(zip(step.evidence, routes, strict=True)))
        fix = "If the two builds have other routes by design, accept this."
        yield Difference(
            "review", "screen", f"address after {shape(step.do)}", title, f"{title}.", fix=fix, marks=marks
        )


def _route(frame: Frame) -> str:
    address = urlsplit(frame.screen.app)
    return without_ids(address.fragment if address.fragment.startswith("/") else address.path).rstrip("/") or "/"


def _on_each(step: Step, ours: str, theirs: str) -> str:
    left, right = map(side_name, step.evidence)
    return f"{ours} on {left} but {theirs} on {right}"
