"""For a walk, which has no expectations: what is wrong on its face, and what did not happen twice."""

import re
from collections.abc import Collection, Iterator

from ....store.records import Check, Difference, Kind, Step
from ...screens.frames import Frame
from ...screens.pages import readable
from ...screens.text import identity, shorten
from ..context import Context
from ..places import place_of
from .crashes import with_frames
from .errors import DECLINED, ORIGIN, gist, marks_of

LEAKED = re.compile(r"^(undefined|null)$|\bNaN\b|\[object Object\]|\{\{[\w. ]+\}\}")
UNREPEATED = "It did not happen again in the same way when its path was replayed from a clean start."


def broken(step: Step, context: Context) -> list[Check]:
    """The oracle of a lone side. The first step answers for the app's start too."""
    [side] = step.evidence
    starts = [past for past in context.history if past.phase == "launch" and step.number == 1]
    found = [difference for each in (*starts, step) for difference in _faults(each, side)]
    if any(difference.kind == "failure" for difference in found):
        return [Check("screen", (side,), "fail", differences=found)]
    return [Check("screen", (side,), "blocked", "needs_person", differences=found)] if found else []


def _faults(step: Step, side: str) -> Iterator[Difference]:
    evidence = step.evidence[side]
    for line in evidence.logs:
        text = shorten(ORIGIN.sub("", line.text), 100)
        declined = DECLINED.search(line.text) and (step.phase == "launch" or not line.text.endswith("404"))
        if line.kind == "exception" or (line.kind == "request" and not declined):
            title = f"The app throws {text}" if line.kind == "exception" else f"A request fails: {text}"
            marks = marks_of(step, {side: text})
            yield Difference("failure", line.kind, gist(line.text), title, with_frames(line), marks=marks)
    if not evidence.halt and (frame := readable(evidence.after)) and evidence.after and evidence.after.settled:
        yield from _on_screen(frame, side)


def _on_screen(frame: Frame, side: str) -> Iterator[Difference]:
    if not frame.shown and not frame.screen.having("canvas") and not frame.screen.having("image"):
        yield Difference("review", "screen", "blank", "The screen is blank", marks=[frame.mark(side, "blank")])
    for element in (e for e in frame.screen.elements if e.place == "shown" and e.zone != "system"):
        kind: Kind = "failure" if element.broken else "review"
        if element.broken:
            title = "A picture did not load"
        elif element.clipped:
            title = f"“{shorten(element.label)}” is clipped"
        elif element.text and frame.place(element) == "blank":
            title = f"“{shorten(element.text)}” cannot be seen"
        elif element.role != "field" and LEAKED.search(element.text):
            title = f"“{shorten(element.text)}” looks like code"
        else:
            continue
        marks = [frame.mark(side, element.text, [element])]
        yield Difference(kind, "screen", identity(title), title, marks=marks, place=place_of([frame]))


def doubt(step: Step, unrepeated: Collection[str]) -> None:
    """Leave these findings to a person. Their differences have been given their ids."""
    for check in step.checks:
        doubted = [d for d in check.differences if d.finding in unrepeated and d.kind in ("failure", "divergence")]
        for difference in doubted:
            difference.kind, difference.detail = "review", f"{difference.detail} {UNREPEATED}".strip()
        if doubted and not any(difference.kind in ("failure", "divergence") for difference in check.differences):
            check.status, check.reason = "blocked", "needs_person"
